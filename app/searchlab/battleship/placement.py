"""Ways to hide a fleet."""

from collections.abc import Callable
from random import Random

import numpy as np

from searchlab.battleship.bots import shots_to_sink
from searchlab.battleship.bots.guessing import DensityBot
from searchlab.battleship.candidates import Candidates, Integers, candidates_for, places_for
from searchlab.battleship.odds.counting import exact_tally
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Layout, Rules
from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.core.work import Progress

ROUNDS, FLEETS_A_ROUND = 60, 8192  # One Russian fleet in 3,900 is legal.
ANNEALING_TRIES = 40
PACKING_TRIES = 50
TIGHTNESS = 3  # Each further cell that a packed ship uses up makes its place e³ times rarer.
HARD_BATCH = 20


def uniform(rules: Rules, rng: Random, progress: Progress) -> Layout:
    """Every legal layout is equally likely."""
    if layout := _fill(candidates_for(Position(rules)), rng, progress):
        return layout
    raise InputError(_("no way was found to fit this fleet on the board."))


def complete(rules: Rules, placed: Layout, rng: Random, progress: Progress) -> Layout:
    """These ships stay, and every legal way to add the others is equally likely."""
    left = candidates_for(Position(rules))
    for ship in placed:
        left = left.settle(left.places.number_of(ship))
    if layout := _fill(left, rng, progress):
        return (*placed, *layout[len(placed) :])
    raise InputError(_("there is no room for the other ships. Move a ship, or take one back."))


def _fill(left: Candidates, rng: Random, progress: Progress) -> Layout | None:
    """Placing ship after ship where there is room would not be uniform.

    Placing each without looking at the others, and starting over on any clash, is.
    """
    places, dice = left.places, np.random.default_rng(rng.getrandbits(64))
    choices = [np.flatnonzero(left.free & (places.lengths == length)) for length in left.fleet]
    if not all(map(len, choices)):
        return None
    for _round in range(ROUNDS):
        fleets = np.empty((FLEETS_A_ROUND, 0), np.int64)
        for ship_choices in choices:
            new = dice.choice(ship_choices, (len(fleets), 1))
            fleets = np.hstack([fleets, new])[~places.clash[fleets, new].any(axis=1)]
        if len(fleets):
            return (*left.settled, *(places.ships[place] for place in fleets[0]))
    return _by_counting(left, rng, progress)


def _by_counting(left: Candidates, rng: Random, progress: Progress) -> Layout | None:
    """Where clashes are all but certain, choose each place by the layouts that use it."""
    while left.fleet:
        progress.check()
        tally = exact_tally(left)
        if tally is None:
            return _by_annealing(left, rng, progress)
        if not tally.layouts:
            return None
        left = left.settle(rng.choices(np.flatnonzero(left.free).tolist(), tally.uses)[0])
    return left.settled


def _by_annealing(left: Candidates, rng: Random, progress: Progress) -> Layout | None:
    """Where the layouts cannot be counted either. This is only nearly uniform."""
    from searchlab.battleship.odds.annealing import Annealer  # Importing numba is slow.

    annealer, free = Annealer(left), np.flatnonzero(left.free)
    for _try in range(ANNEALING_TRIES):
        progress.check()
        if walk := annealer.walk(rng.getrandbits(64)):
            return (*left.settled, *(left.places.ships[place] for place in free[walk.layout]))
    return None


def edges(rules: Rules, rng: Random, progress: Progress) -> Layout:
    """The folk strategy: pack the long ships along the edges, to leave the shortest more room."""
    row, col, height, width = places_for(rules).boxes.T
    on_edge = (height == 1) & np.isin(row, (0, rules.rows - 1))
    on_edge |= (width == 1) & np.isin(col, (0, rules.cols - 1))

    def tightest_on_edge(choices: Integers, room: Integers) -> int:
        room = room + np.where(on_edge[choices], 0, rules.rows * rules.cols)
        return int(rng.choice(choices[room == room.min()].tolist()))

    return _pack(rules, tightest_on_edge, rng) or uniform(rules, rng, progress)


def packed(rules: Rules, rng: Random, progress: Progress) -> Layout:
    """Pack the long ships where they use up little water, and scatter the shortest in the rest."""

    def tight(choices: Integers, room: Integers) -> int:
        weights = np.exp(-TIGHTNESS * (room - room.min()))
        return int(rng.choices(choices.tolist(), weights.tolist())[0])

    return _pack(rules, tight, rng) or uniform(rules, rng, progress)


def _pack(rules: Rules, choose: Callable[[Integers, Integers], int], rng: Random) -> Layout | None:
    """Longest ship first. None if the board is so crowded that every layout is packed.

    `choose` gets a long ship's free places, and how many new cells each would use up.
    """
    places = places_for(rules)
    for _try in range(PACKING_TRIES):
        left, taken = candidates_for(Position(rules)), np.zeros(len(places.body), np.bool_)
        while left.fleet and (is_choice := left.free & (places.lengths == left.fleet[0])).any():
            choices = np.flatnonzero(is_choice)
            if left.fleet[0] > rules.fleet[-1] or not left.settled:
                place = choose(choices, places.zone[~taken].sum(axis=0)[choices])
            else:
                place = rng.choice(choices.tolist())
            left, taken = left.settle(place), taken | places.zone[:, place]
        if not left.fleet:
            return left.settled
    return None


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
