from random import Random

import pytest

from searchlab.battleship import fleet_test
from searchlab.battleship.fleet_test import play_shipped_game, shipped_games, try_fleet
from searchlab.battleship.rules import NAMED_RULES, Rules, Ship
from searchlab.core.work import Cancelled, Progress

SMALL = Rules(6, 6, (3, 1))


@pytest.fixture(autouse=True)
def _few_games(monkeypatch):
    monkeypatch.setattr(fleet_test, "MAX_GAMES", 25)
    monkeypatch.setattr(fleet_test, "SECONDS", 600)
    monkeypatch.setattr(fleet_test, "FIRST_GAME_SECONDS", 600)


def test_a_ship_where_the_bot_looks_first_is_easier_than_one_in_a_corner():
    rules, ships = Rules(6, 6, (3,)), (Ship(2, 2, 3), Ship(0, 0, 3))
    easy, hard = (try_fleet(rules, (ship,), Random(0), Progress()) for ship in ships)
    assert (easy.bot.name, len(easy.shots), easy.random_shots.total()) == ("exact", 25, 24)
    assert easy.mean_shots < hard.mean_shots and easy.harder_than < 0.5 < hard.harder_than


def test_the_ships_at_the_dock_are_placed_anew_for_each_game():
    report = try_fleet(SMALL, (Ship(0, 0, 3),), Random(0), Progress())
    assert report.missing_ships == 1 and len(set(report.shots)) > 8


def test_on_a_slow_board_a_quicker_bot_plays_and_the_time_limit_holds(monkeypatch):
    monkeypatch.setattr(fleet_test, "SECONDS", 1e-9)
    monkeypatch.setattr(fleet_test, "FIRST_GAME_SECONDS", -1)
    report = try_fleet(SMALL, (), Random(0), Progress())
    assert (report.bot.name, len(report.shots), report.random_shots.total()) == ("density", 1, 0)


def test_it_can_be_cancelled():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        try_fleet(SMALL, (), Random(0), progress)


@pytest.mark.parametrize("name", NAMED_RULES)
def test_the_shipped_games_are_those_that_the_bot_plays(name):
    games = shipped_games()[name]
    assert len(games) == fleet_test.SHIPPED_GAMES
    assert games[7] == play_shipped_game(NAMED_RULES[name], 7)
