from random import Random
from statistics import fmean

import pytest

from searchlab.battleship.bots import BOTS, shots_to_sink
from searchlab.battleship.candidates import open_cells
from searchlab.battleship.notation import cell_name
from searchlab.battleship.odds import odds_for
from searchlab.battleship.placement import uniform
from searchlab.battleship.position import Position, Result, answer
from searchlab.battleship.rules import CLASSIC, RUSSIAN, Rules
from searchlab.core.work import Progress
from tests.battleship.reference import SMALL_RULES, written


def favourites(bot, position):
    return {cell_name(cell) for cell in BOTS[bot].favourites(position, open_cells(position))}


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_sinks_all_and_never_fires_at_a_shot_cell_or_marked_water(bot):
    rng = Random(0)
    for rules in SMALL_RULES * 3:
        layout, position, closed = uniform(rules, rng, Progress()), Position(rules), set()
        while not position.all_sunk:
            (cell,) = BOTS[bot].aim(position, 1, rng, Progress())
            assert rules.on_board(cell) and cell not in closed
            position = position.after(answer(layout, position, cell))
            sinkings = set(position.cells(Result.SUNK))
            sunk = (ship for ship in layout if sinkings & set(ship.cells()))
            closed = closed.union([cell], *(ship.cells(rules.margin) for ship in sunk))


def test_random_deduces_nothing_from_a_hit():
    assert len(favourites("random", written(RUSSIAN, "E5 hit"))) == 99


def test_hunt_finishes_along_the_line():
    assert favourites("hunt", written(RUSSIAN, "E5 hit, E6 miss")) == {"D5", "F5", "E4"}
    assert favourites("hunt", written(CLASSIC, "E5 hit, F5 hit")) == {"D5", "G5"}


def test_bisection_takes_the_cell_nearest_a_half_and_certain_hits_last():
    position = written(Rules(6, 6, (3, 2)), "A1 hit, B1 hit")
    odds = odds_for(position)
    distance = {cell_name(cell): abs(odds.chance(cell) - 0.5) for cell in open_cells(position)}
    assert {distance[name] for name in favourites("bisection", position)} == {
        min(distance.values())
    }
    assert favourites("exact", position) == {"C1"}
    assert favourites("bisection", written(Rules(6, 6, (3,)), "A1 hit, B1 hit")) == {"C1"}


def test_ties_are_broken_at_random():
    first = {BOTS["exact"].aim(Position(RUSSIAN), 1, Random(n), Progress())[0] for n in range(60)}
    assert len(first) == 8


@pytest.mark.parametrize(
    ("rules", "bot", "published"),
    [(RUSSIAN, "random", 75.4), (RUSSIAN, "density", 57.6), (CLASSIC, "density", 44.6)],
)
def test_mean_shots_are_near_the_independent_figures(rules, bot, published):
    rng = Random(0)
    fleets = [uniform(rules, rng, Progress()) for _game in range(60)]
    mean = fmean(shots_to_sink(BOTS[bot], rules, fleet, rng) for fleet in fleets)
    assert mean == pytest.approx(published, abs=3.5)  # Three standard errors.
