from itertools import groupby
from math import log, prod
from random import Random

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from searchlab.battleship.bots import BOTS, endgame, shots_to_sink
from searchlab.battleship.bots.expert import ExpertBot
from searchlab.battleship.bots.habits import habit_of
from searchlab.battleship.bots.memory import MAX_FLEETS, Memory
from searchlab.battleship.bots.mixture import mixture_for
from searchlab.battleship.bots.priors import fixed_priors
from searchlab.battleship.candidates import candidates_for, open_cells, places_for
from searchlab.battleship.odds import branching, frontier, sampling
from searchlab.battleship.odds.weighted import weigh
from searchlab.battleship.placement import uniform
from searchlab.battleship.position import answer
from searchlab.battleship.rules import CLASSIC, RUSSIAN, Rules, Ship
from searchlab.core.work import Progress
from tests.battleship.reference import all_layouts, fitting_layouts, small_positions, written

SEVEN = Rules(7, 7, (3, 2, 2, 1), extra_shot=True)


def numbered(rules, layouts):
    numbers = {ship: number for number, ship in enumerate(places_for(rules).ships)}
    return np.array([[numbers[ship] for ship in layout] for layout in layouts])


def weighed_by_brute_force(position, weights):
    """The weight of all the layouts that fit, and of those that use each place."""
    layouts = numbered(position.rules, fitting_layouts(position))
    each = weights[layouts].prod(axis=1)
    return each.sum(), np.bincount(layouts.ravel(), each.repeat(layouts.shape[1]), len(weights))


def random_weights(rules, seed):
    return np.exp(np.random.default_rng(seed).uniform(-2, 2, (2, len(places_for(rules).ships))))


def fleets_where(rules, is_liked, count, seed=0):
    rng, fleets = Random(seed), []
    while len(fleets) < count:
        if is_liked(fleet := uniform(rules, rng, Progress())):
            fleets.append(fleet)
    return fleets


def is_inland(fleet):
    return not any({0, 6} & set(cell) for ship in fleet for cell in ship.cells())


def after_games(rules, fleets):
    bot = ExpertBot()
    for fleet in fleets:
        bot = bot.after_game(rules, fleet)
    return bot


@given(small_positions(), st.integers(0, 1000))
def test_weighted_counts_equal_brute_force(position, seed):
    left, weights = candidates_for(position), random_weights(position.rules, seed)
    weighing = weigh(left, weights)
    assert weighing.samples is None
    for row, row_weights in enumerate(weights):
        total, uses = weighed_by_brute_force(position, row_weights)
        assert weighing.log_totals[row] == pytest.approx(log(total), abs=1e-4)
        assert weighing.chances[row] == pytest.approx(uses / total, abs=1e-4)
    if left.fleet and position.rules.may_touch:
        free = weights[:, left.free]
        expected = pytest.approx(branching.weigh(left, free), rel=1e-3, abs=1e-6)
        assert frontier.weigh(left, free) == expected


def test_weighted_samples_come_close_to_the_count():
    position = written(SEVEN, "C3 hit, E5 miss")
    left = candidates_for(position)
    weights = random_weights(SEVEN, 0)[:, left.free]
    exact, (sampled, _worths) = frontier.weigh(left, weights), sampling.weigh(left, weights)
    assert sampled[:, 0] == pytest.approx(exact[:, 0], rel=0.03)
    assert sampled / sampled[:, :1] == pytest.approx(exact / exact[:, :1], abs=0.03)


@given(small_positions())
def test_the_experts_map_follows_bayes_rule(position):
    rules = position.rules
    places, everything = places_for(rules), numbered(rules, all_layouts(rules))
    fitting = numbered(rules, fitting_layouts(position))
    chances = sum(
        prior.share * prior.weights[fitting].prod(1) / prior.weights[everything].prod(1).sum()
        for prior in fixed_priors(places)
    )
    expected = places.body[:, fitting].any(axis=2) @ chances / chances.sum()
    odds = ExpertBot().own_map(position)
    assert [odds.chance(cell) for cell in rules.cells()] == pytest.approx(expected, abs=1e-3)


def misses_of_greedy_play(position, layouts, cell):
    """Summed over the layouts, which are keyed to their chances."""
    told = {layout: answer(layout, position, cell) for layout in layouts}
    misses = 0
    for shot, group in groupby(sorted(layouts, key=lambda each: str(told[each])), told.get):
        chances, after = {layout: layouts[layout] for layout in group}, position.after(shot)
        misses += sum(chances.values()) * (shot.result == "miss")
        if not after.all_sunk:
            cover = {
                cell: sum(p for each, p in chances.items() if any(cell in s.cells() for s in each))
                for cell in open_cells(after)
            }
            misses += misses_of_greedy_play(after, chances, max(cover, key=cover.get))
    return misses


@given(small_positions())
def test_the_endgame_lists_every_layout_and_plays_each_out(position):
    layouts, left = fitting_layouts(position), candidates_for(position)
    assume(left.fleet and len(layouts) < 60)
    listed = endgame.list_layouts(left)
    ships = [tuple(left.places.ships[place] for place in row) for row in listed]
    assert sorted(map(sorted, ships)) == sorted(map(sorted, layouts))
    chances, cell = np.random.default_rng(0).integers(1, 2**40, len(ships)), open_cells(position)[0]
    expected = misses_of_greedy_play(position, dict(zip(ships, chances, strict=True)), cell)
    assert endgame.expected_misses(position, listed, chances * 1.0, [cell]) == {cell: expected}


def test_people_are_expected_only_under_the_classic_fleet():
    def names(rules):
        return {prior.name: prior for prior in fixed_priors(places_for(rules))}

    corner = places_for(CLASSIC).number_of(Ship(0, 0, 3))
    assert names(CLASSIC)["people"].weights[corner] == pytest.approx(prod([2.2, 1.35, 1.15]))
    assert "people" not in names(RUSSIAN)


def test_within_one_game_it_notices_a_fleet_that_avoids_the_edge():
    fleets = fleets_where(SEVEN, is_inland, 8)
    expert, exact = (
        sum(shots_to_sink(BOTS[name], SEVEN, fleet, Random(0)) for fleet in fleets) / 8
        for name in ("expert", "exact")
    )
    assert expert < exact - 3


def test_it_finds_a_fleet_that_it_has_seen_and_its_mirror_image():
    (fleet,) = fleets_where(SEVEN, bool, 1)
    mirrored = tuple(ship._replace(row=7 - ship.row - ship.height) for ship in fleet)
    bot = after_games(SEVEN, [fleet] * 3)
    assert shots_to_sink(bot, SEVEN, fleet, Random(0)) == sum(SEVEN.fleet)
    assert mixture_for(SEVEN, bot.memory).posterior(mirrored)["mirrored places"] > 0.5


def test_a_habit_that_is_dropped_costs_it_little():
    habit, *others = fleets_where(SEVEN, bool, 9)
    trained, fresh = (
        sum(shots_to_sink(bot, SEVEN, fleet, Random(0)) for fleet in others) / 8
        for bot in (after_games(SEVEN, [habit] * 5), ExpertBot())
    )
    assert trained < fresh + 4


def test_the_memory_stays_small_and_valid():
    memory = after_games(SEVEN, fleets_where(SEVEN, bool, MAX_FLEETS + 2)).memory
    assert len(memory.fleets) == MAX_FLEETS and memory.fits(SEVEN) and not memory.fits(RUSSIAN)
    posterior = mixture_for(SEVEN, memory).posterior(memory.fleets[-1])
    assert sum(posterior.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("is_liked", "sentence"),
    [
        (is_inland, "You keep away from the edges."),
        (lambda fleet: all(s.row + s.height <= 3 for s in fleet), "You like the top half."),
        (lambda fleet: all(s.vertical for s in fleet[:3]), "You like to place ships vertically."),
        (bool, "No clear habit shows yet."),
    ],
)
def test_a_habit_is_put_into_words(is_liked, sentence):
    habit = habit_of(SEVEN, after_games(SEVEN, fleets_where(SEVEN, is_liked, 5)).memory)
    assert habit.sentence == sentence and habit.evidence.startswith("It remembers 5 fleets.")


def test_a_repeated_fleet_is_named_and_no_memory_has_no_habit():
    habit = habit_of(SEVEN, after_games(SEVEN, fleets_where(SEVEN, bool, 1) * 2).memory)
    assert habit.sentence == "You use the same places again." and "4 of 4" in habit.evidence
    assert habit_of(SEVEN, Memory()) is None
