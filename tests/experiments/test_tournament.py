import multiprocessing

import pytest

from searchlab.battleship.rules import Rules
from searchlab.experiments.tournament import Standing, Tournament, standings

SMALL = Rules(6, 6, (3, 2, 1))


def test_the_cores_play_the_games_that_one_would():
    tournament = Tournament(SMALL, ("random", "density"), 8, "edges", seed=5)
    assert list(tournament.play()) == [tournament.play_one(number) for number in range(8)]


def test_closing_stops_the_workers():
    games = Tournament(SMALL, ("random",), 5000).play()
    next(games)
    games.close()
    assert multiprocessing.active_children() == []


def test_differences_are_paired_by_fleet():
    first, second = standings(["a", "b"], [[10, 12], [20, 22], [60, 62]])
    assert first == Standing("a", 3, 30, pytest.approx(15.275, abs=1e-3), 20, 60, None, None)
    assert (second.difference, second.difference_error) == (2, 0)


def test_one_game_has_no_error():
    assert standings(["a"], [[10]])[0].standard_error is None
