"""Chooses the counter that can afford a position, and turns its tally into odds."""

from functools import cache
from itertools import compress

from searchlab.battleship.candidates import Candidates, candidates_for
from searchlab.battleship.odds.result import Odds, Tally
from searchlab.battleship.position import Position
from searchlab.battleship.rules import CLASSIC, RUSSIAN, Rules


def count_odds(position: Position) -> Odds:
    candidates = candidates_for(position)
    tally = exact_tally(candidates)
    if tally is None:
        from searchlab.battleship.odds import estimating

        tally = estimating.estimate(candidates)
    return odds_from(candidates, tally)


def exact_tally(candidates: Candidates) -> Tally | None:
    """None if counting would take over a second or two."""
    if not candidates.fleet:
        return Tally(0 if len(candidates.hits) else 1, [])
    if not (candidates.places.body[candidates.hits] & candidates.free).any(axis=1).all():
        return Tally(0, [0] * int(candidates.free.sum()))  # No ship can explain one of the hits.
    # Not at the top: importing numba is slow, and the opening book does without it.
    from searchlab.battleship.odds import branching, frontier

    if candidates.places.rules.may_touch and (tally := branching.count(candidates)):
        return tally
    return frontier.count(candidates)


def odds_from(candidates: Candidates, tally: Tally) -> Odds:
    rules = candidates.places.rules
    uses = dict(zip(compress(candidates.places.ships, candidates.free), tally.uses, strict=True))
    uses |= dict.fromkeys(candidates.settled, tally.layouts)
    counts = [[0] * rules.cols for _row in range(rules.rows)]
    for ship, layouts in uses.items():
        for row, col in ship.cells():
            counts[row][col] += layouts
    if tally.error is not None:  # Samples cannot prove a certainty, but the filter can.
        certain = candidates.certain_cells()
        for row, col in rules.cells():
            likely = min(counts[row][col], max(tally.layouts - 1, 0))
            counts[row][col] = tally.layouts if (row, col) in certain else likely
    return Odds(tally.layouts, tuple(map(tuple, counts)), tally.error)


def prepare(rules: Rules) -> None:
    """Load the counter that these rules need. The first time ever, that compiles it."""
    _count_empty_board(CLASSIC if rules.may_touch else RUSSIAN)


@cache
def _count_empty_board(rules: Rules) -> None:
    count_odds(Position(rules))
