"""Ways to hide a fleet."""

from collections.abc import Callable
from random import Random

import numpy as np

from searchlab.battleship.bots import shots_to_sink
from searchlab.battleship.bots.guessing import DensityBot
from searchlab.battleship.candidates import Candidates, candidates_for, places_for
from searchlab.battleship.odds.counting import exact_tally
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Layout, Rules
from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.core.work import Progress

ROUNDS, FLEETS_A_ROUND = 60, 8192  # One Russian fleet in 3,900 is legal.
EDGE_TRIES = 50
HARD_BATCH = 20


def uniform(rules: Rules, rng: Random, progress: Progress) -> Layout:
    """Every legal layout is equally likely.

    Placing ship after ship where there is room would not do that. Placing each without looking
    at the others, and starting over on any clash, does.
    """
    places, dice = places_for(rules), np.random.default_rng(rng.getrandbits(64))
    for _round in range(ROUNDS):
        fleets = np.empty((FLEETS_A_ROUND, 0), np.int64)
        for length in rules.fleet:
            new = dice.choice(np.flatnonzero(places.lengths == length), (len(fleets), 1))
            fleets = np.hstack([fleets, new])[~places.clash[fleets, new].any(axis=1)]
        if len(fleets):
            return tuple(places.ships[place] for place in fleets[0])
    return _crowded(candidates_for(Position(rules)), rng, progress)


def _crowded(left: Candidates, rng: Random, progress: Progress) -> Layout:
    """Where clashes are all but certain, choose each place by the layouts that use it.

    That is uniform too. If the layouts cannot be counted, weighted samples come close.
    """
    from searchlab.battleship.odds import sampling

    while left.fleet:
        progress.check()
        free = np.flatnonzero(left.free)
        tally = exact_tally(left)
        if tally is None:
            layouts, weights = sampling.draw(left, rng.getrandbits(64))
            if weights.any():
                (sample,) = rng.choices(range(len(layouts)), weights.tolist())
                return (*left.settled, *(left.places.ships[p] for p in free[layouts[sample]]))
        if tally is None or not tally.layouts:
            raise InputError(_("no way was found to fit this fleet on the board."))
        left = left.settle(rng.choices(free.tolist(), tally.uses)[0])
    return left.settled


def edges(rules: Rules, rng: Random, progress: Progress) -> Layout:
    """The folk strategy: pack the long ships along the edges, to leave the shortest more room."""
    places = places_for(rules)
    row, col, height, width = places.boxes.T
    on_edge = (height == 1) & np.isin(row, (0, rules.rows - 1))
    on_edge |= (width == 1) & np.isin(col, (0, rules.cols - 1))
    for _try in range(EDGE_TRIES):
        left, taken = candidates_for(Position(rules)), np.zeros(len(places.body), np.bool_)
        while left.fleet and (choices := left.free & (places.lengths == left.fleet[0])).any():
            if left.fleet[0] > rules.fleet[-1] or not left.settled:
                room = places.zone[~taken].sum(axis=0) + ~on_edge * len(taken)
                choices &= room == room[choices].min()
            place = rng.choice(np.flatnonzero(choices).tolist())
            left, taken = left.settle(place), taken | places.zone[:, place]
        if not left.fleet:
            return left.settled
    return uniform(rules, rng, progress)  # So crowded that every layout is packed.


def packed(rules: Rules, rng: Random, progress: Progress) -> Layout:
    """Pack the long ships where they use up little water, and scatter the shortest in the rest."""
    places = places_for(rules)
    for _try in range(EDGE_TRIES):
        left, taken = candidates_for(Position(rules)), np.zeros(len(places.body), np.bool_)
        while left.fleet and (choices := left.free & (places.lengths == left.fleet[0])).any():
            room = places.zone[~taken][:, choices].sum(axis=0)
            tightness = 3 if left.fleet[0] > rules.fleet[-1] else 0
            weights = np.exp(-tightness * (room - room.min()))
            (place,) = rng.choices(np.flatnonzero(choices).tolist(), weights.tolist())
            left, taken = left.settle(place), taken | places.zone[:, place]
        if not left.fleet:
            return left.settled
    return uniform(rules, rng, progress)


def hard(rules: Rules, rng: Random, progress: Progress) -> Layout:
    """Of a batch of uniform fleets, the one that takes the density bot longest."""
    progress.begin(_("Looking for a hard fleet…"), HARD_BATCH)

    def difficulty(layout: Layout) -> int:
        progress.advance()
        return shots_to_sink(DensityBot(), rules, layout, rng)

    return max((uniform(rules, rng, progress) for _fleet in range(HARD_BATCH)), key=difficulty)


BY_HAND = "hand"
PLACEMENTS: dict[str, Callable[[Rules, Random, Progress], Layout]] = {
    "uniform": uniform,
    "edges": edges,
    "hard": hard,
    "packed": packed,
}
