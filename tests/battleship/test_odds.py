from math import comb
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest
from hypothesis import given

from searchlab.battleship.advisor import record
from searchlab.battleship.candidates import candidates_for, open_cells, wrecks
from searchlab.battleship.odds import Odds, branching, estimating, frontier, odds_for, sampling
from searchlab.battleship.odds.book import count_book, opening_book
from searchlab.battleship.odds.counting import odds_from
from searchlab.battleship.odds.symmetry import standard_form
from searchlab.battleship.placement import uniform
from searchlab.battleship.position import Position, answer
from searchlab.battleship.rules import CLASSIC, NAMED_RULES, RUSSIAN, Cell, Rules, Ship
from searchlab.core.work import Progress
from tests.battleship.reference import brute_force, shoot, small_positions, written


@given(small_positions())
def test_every_exact_counter_equals_brute_force(position):
    expected, left = Odds(*brute_force(position)), candidates_for(position)
    assert odds_for(position) == expected
    if left.fleet:
        assert odds_from(left, frontier.count(left)) == expected
        if position.rules.may_touch:
            assert odds_from(left, branching.count(left)) == expected


@pytest.mark.parametrize("seed", range(5))
def test_the_two_counters_agree_on_classic_games(seed):
    rng = Random(seed)
    position = shoot(CLASSIC, uniform(CLASSIC, rng, Progress()), rng.sample(CLASSIC.cells(), 30))
    left = candidates_for(position)
    assert branching.count(left) == frontier.count(left) is not None


def test_the_empty_russian_board():
    odds = odds_for(Position(RUSSIAN))
    best = odds.best(Position(RUSSIAN))
    assert odds.layouts == 1_855_545_978_831_780
    assert (len(best), best[0], odds.percent(best[0], 1)) == (8, (0, 2), "25.6")


def test_which_way_from_a_hit_beside_a_miss():
    odds = odds_for(written(RUSSIAN, "E5 hit, E6 miss"))
    left, right, up = Cell(4, 3), Cell(4, 5), Cell(3, 4)
    assert [odds.percent(cell, 1) for cell in (left, right, up)] == ["45.9", "46.4", "26.8"]


def test_it_can_stay_open_which_touching_ship_sank():
    rules = Rules(5, 5, (3, 2), may_touch=True)
    position = written(rules, "B3 hit, D3 hit, C3 sunk 2")
    assert wrecks(position) == []
    assert odds_for(position) == Odds(*brute_force(position))


def test_the_order_of_hits_matters():
    rules = Rules(5, 5, (3, 2), may_touch=True)
    early, late = "B3 hit, C3 sunk 2, D3 hit", "B3 hit, D3 hit, C3 sunk 2"
    assert wrecks(written(rules, early)) == [Ship(2, 1, 2)]
    assert odds_for(written(rules, early)).layouts < odds_for(written(rules, late)).layouts


def test_the_water_round_a_wreck_is_closed_only_where_ships_may_not_touch():
    assert len(open_cells(written(RUSSIAN, "B2 hit, B3 sunk 2"))) == 100 - 12
    assert len(open_cells(written(CLASSIC, "B2 hit, B3 sunk 2"))) == 100 - 2


def test_counts_beyond_64_bits_are_exact():
    odds = odds_for(Position(Rules(15, 15, (1,) * 14, may_touch=True)))
    assert odds.layouts == comb(225, 14) > 2**64
    assert odds.count(Cell(7, 3)) == comb(224, 13)


def test_branching_declines_a_fleet_with_countless_dead_ends():
    assert branching.count(candidates_for(Position(Rules(8, 8, (1,) * 63, True)))) is None


def test_classic_odds_stay_exact_with_a_hit_on_every_ship():
    assert odds_for(written(CLASSIC, "C3 hit, H4 hit, D8 hit, G7 hit, E5 hit")).exact


def test_a_large_game_is_estimated_and_turns_exact():
    rules, rng = Rules(15, 15, (6, *RUSSIAN.fleet)), Random(1)
    position = shoot(rules, uniform(rules, rng, Progress()), rng.sample(rules.cells(), 110))
    assert 0 < odds_for(position.first(3)).error < 0.05
    assert odds_for(position).exact


@pytest.mark.parametrize(
    "position",
    [
        written(Rules(7, 7, (3, 2, 2, 1, 1)), ""),
        written(RUSSIAN, "E5 hit, E6 miss, A1 sunk 1, H8 hit, C3 miss, C8 miss, H2 miss"),
        written(CLASSIC, "B3 hit, D3 hit, C3 sunk 2, G7 hit, F5 miss"),
    ],
)
def test_the_estimate_has_no_bias_and_an_honest_error(position, monkeypatch):
    monkeypatch.setattr(sampling, "MAX_SAMPLES", 4000)
    exact, left, runs = odds_for(position), candidates_for(position), 30
    estimates = [odds_from(left, estimating.estimate(left, seed)) for seed in range(runs)]

    def within_noise(values, truth):
        return abs(fmean(values) - truth) <= 4.5 * stdev(values) / runs**0.5 + 1e-4

    assert within_noise([each.layouts / exact.layouts for each in estimates], 1)
    cells = position.rules.cells()
    assert all(within_noise([e.chance(c) for e in estimates], exact.chance(c)) for c in cells)
    inside = [abs(e.chance(c) - exact.chance(c)) <= e.error for e in estimates for c in cells]
    assert fmean(inside) > 0.95


def test_an_estimate_is_certain_only_of_what_must_be():
    position = written(Rules(15, 15, (6, *RUSSIAN.fleet)), "A1 hit, A2 hit")
    odds = odds_for(position)
    certain = [cell for cell in position.rules.cells() if odds.count(cell) >= odds.layouts]
    assert not odds.exact and certain == [(0, 0), (1, 0), (2, 0)]
    assert odds.count(Cell(2, 0)) == odds.layouts


@pytest.mark.parametrize(
    "position",
    [
        written(Rules(7, 7, RUSSIAN.fleet), ""),
        written(Rules(9, 9, (2,) * 14), "E4 hit, A1 miss"),
        written(Rules(6, 6, (5, 4, 4, 3, 3, 2), may_touch=True), "B3 hit, C3 hit, D3 hit, F6 miss"),
    ],
)
def test_annealing_comes_close_to_the_count(position, monkeypatch):
    monkeypatch.setattr(estimating, "ENOUGH_SAMPLES", float("inf"))
    exact, left = odds_for(position), candidates_for(position)
    odds = odds_from(left, estimating.estimate(left))
    assert 0.5 < odds.layouts / exact.layouts < 2 and odds.error < 0.15
    assert all(abs(odds.chance(c) - exact.chance(c)) <= odds.error for c in position.rules.cells())


def test_on_a_crowded_board_an_estimate_claims_no_certainty_and_refuses_no_true_answer():
    rules, rng = Rules(15, 15, (2,) * 36), Random(3)
    layout = uniform(rules, rng, Progress())
    position = shoot(rules, layout, rng.sample(rules.cells(), 4))
    odds, certain = odds_for(position), candidates_for(position).certain_cells()
    assert not odds.exact
    assert max(odds.chance(cell) for cell in rules.cells() if cell not in certain) < 0.99
    true = answer(layout, position, odds.best(position)[0])
    assert record(position, true).shots[-1] == true


def test_an_estimate_that_finds_no_layout_proves_nothing():
    assert Odds(0, ()).impossible and not Odds(0, (), error=1.0).impossible


def test_an_estimate_has_the_symmetries_of_its_position():
    odds = odds_for(written(Rules(15, 15, (6, *RUSSIAN.fleet)), "A1 miss"))
    chances = np.array(odds.counts, float) / odds.layouts
    assert chances == pytest.approx(chances.T, abs=1e-9)
    assert chances != pytest.approx(chances[::-1], abs=0.01)


def test_rules_that_differ_only_in_their_turns_share_the_book():
    for name in "salvo", "named-hits":
        assert standard_form(written(NAMED_RULES[name], "E5 miss"))[0] in opening_book()


def test_mirror_images_share_one_standard_form():
    images = ["B1 hit, D5 miss, F7 miss", "A2 hit, G6 miss, E4 miss", "G6 miss, I10 hit, E4 miss"]
    assert len({standard_form(written(RUSSIAN, text))[0] for text in images}) == 1


def test_the_shipped_book_equals_the_counter():
    assert opening_book() == count_book()


def test_a_chance_is_never_rounded_to_a_certainty():
    odds = Odds(10_000, ((0, 1, 2560, 9_999, 10_000),))
    assert [odds.percent(Cell(0, col)) for col in range(5)] == ["0", "<1", "26", ">99", "100"]
    assert [odds.percent(Cell(0, col), 1) for col in (1, 3)] == ["<0.1", ">99.9"]
