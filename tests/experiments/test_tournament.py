import multiprocessing
from dataclasses import dataclass, replace
from random import Random

import pytest

from searchlab.battleship.bots import BOTS, play_alone
from searchlab.battleship.bots.guessing import HuntBot, RandomBot
from searchlab.battleship.game import Fleet, Mode, Side
from searchlab.battleship.placement import uniform
from searchlab.battleship.rules import Rules
from searchlab.core.work import Cancelled, Progress
from searchlab.experiments.cores import on_all_cores
from searchlab.experiments.matches import Attack, starter_wins, turns_in
from searchlab.experiments.standings import standings
from searchlab.experiments.tournament import Referee, Results, Tournament

SMALL = Rules(6, 6, (3, 2, 1))
RANDOM, HUNT, DENSITY = BOTS["random"], BOTS["hunt"], BOTS["density"]


def on_one_core(contest):
    referee = Referee(contest, Progress())
    return referee.results_of(referee.play_round(n, Progress()) for n in range(contest.games))


def figures_of(*shots, wins=None):
    contest = Tournament(SMALL, (RANDOM, HUNT)[: len(shots)], len(shots[0]))
    wins = wins or [True] * contest.games
    matches = {(0, 1): wins, (1, 0): [not has_won for has_won in wins]}
    return standings(Results(contest, list(shots), matches, []))


class EdgeBot(HuntBot):
    name, placement = "edge", "edges"


@dataclass(frozen=True)
class Learner(RandomBot):
    """Fires where the last fleet lay."""

    last: tuple = ()

    def favourites(self, position, cells):
        return [cell for ship in self.last for cell in ship.cells() if cell in cells] or cells

    def after_game(self, rules, layout):
        return Learner(layout)


def test_the_cores_play_the_games_that_one_would():
    contest = Tournament(SMALL, (RANDOM, DENSITY), 8, "edges", seed=5)
    assert contest.run(Progress()) == on_one_core(contest)


def work_for_ever(number, progress):
    while number:
        progress.check()


def test_cancelling_stops_the_workers_in_the_middle_of_their_work():
    progress = Progress()
    results = on_all_cores(work_for_ever, 50, progress)
    next(results)
    progress.cancel()
    with pytest.raises(Cancelled):
        next(results)
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("extra_shot", [False, True])
def test_counting_turns_names_the_winner_of_the_real_match(extra_shot):
    rules, progress, ties = Rules(5, 5, (3, 2), extra_shot=extra_shot), Progress(), 0
    for seed in range(0, 80, 2):
        layouts = {n: uniform(rules, Random(n), progress) for n in (seed, seed + 1)}
        first, second = (
            turns_in(play_alone(HUNT, rules, layout, Random(-n), progress))
            for n, layout in layouts.items()
        )
        attacks = [Attack(HUNT, Fleet(layout, ""), Random(-n)) for n, layout in layouts.items()]
        assert starter_wins(rules, *attacks, progress) == (first <= second)
        ties += first == second
    assert ties


@pytest.mark.parametrize("salvo", [False, True])
def test_matches_do_not_depend_on_the_order_of_the_bots(salvo):
    contest = Tournament(replace(SMALL, salvo=salvo), (RANDOM, EdgeBot()), 20)
    one, other = on_one_core(contest), on_one_core(replace(contest, bots=contest.bots[::-1]))
    assert one.wins[0, 1] == other.wins[1, 0] != one.wins[1, 0]
    assert sum(one.wins[1, 0]) > 10


@pytest.mark.parametrize("salvo", [False, True])
def test_equal_bots_take_turns_to_start_and_to_win(salvo):
    rules = Rules(5, 5, (1,), salvo=salvo)
    layout = uniform(rules, Random(1), Progress())
    contest = Tournament(rules, (Learner(layout),) * 2, 4, fleets=(layout,) * 4)
    assert on_one_core(contest).wins[0, 1] == [True, False, True, False]


def test_a_bot_with_its_own_placement_hides_its_own_fleet():
    layout = uniform(SMALL, Random(1), Progress())
    contest = Tournament(SMALL, (Learner(layout), HUNT), 10, fleets=(layout,) * 10)
    assert all(on_one_core(contest).wins[0, 1])
    assert not all(on_one_core(replace(contest, bots=(Learner(layout), EdgeBot()))).wins[0, 1])


def test_a_fleet_is_shown_only_after_its_game():
    one, other = (uniform(SMALL, Random(seed), Progress()) for seed in (1, 2))
    contest = Tournament(SMALL, (Learner(),), 4, fleets=(one, one, other, other))
    assert min(on_one_core(contest).shots[0]) > 6
    (shots,) = on_one_core(replace(contest, has_memory=True)).shots
    assert [count == 6 for count in shots] == [False, True, False, True]


@pytest.mark.parametrize("salvo", [False, True])
def test_the_worst_game_is_one_to_watch(salvo):
    results = on_one_core(Tournament(replace(SMALL, salvo=salvo), (RANDOM, HUNT), 6))
    for bot, shots, game in zip((RANDOM, HUNT), results.shots, results.worst_games, strict=True):
        assert (game.mode, game.bot, game.winner) == (Mode.WATCH, bot, Side.BOT)
        assert len(game.moves) == max(shots)
        assert any(move.earlier_in_salvo for move in game.moves) == salvo


def test_differences_are_paired_by_fleet():
    first, second = figures_of([10, 20, 60], [12, 22, 62])
    assert first[:8] == ("random", 3, 30, pytest.approx(15.275, abs=1e-3), 20, 60, None, None)
    assert (second.difference, second.difference_error) == (2, 0)


def test_a_win_rate_has_a_standard_error():
    first, second = figures_of([1] * 4, [1] * 4, wins=[True, True, True, False])
    assert (first.win_rate, second.win_rate, first.win_rate_error) == (0.75, 0.25, 0.25)


def test_one_game_of_one_bot_has_no_error_and_no_match():
    (only,) = figures_of([10])
    assert (only.standard_error, only.win_rate) == (None, None)
