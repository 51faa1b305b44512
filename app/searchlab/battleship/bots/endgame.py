"""Looks ahead when few layouts are left. The likeliest cell is not always the quickest way to win.

Each of the likeliest cells is tried as the next shot. The game is then played out against every
layout, firing at the likeliest cell from there on, and the misses are counted.
"""

import numpy as np
from numpy.typing import NDArray

from searchlab.battleship.candidates import Candidates, Floats, Integers, candidates_for
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Announce, Cell

MAX_LAYOUTS = 3000
MAX_BRANCHES = 3000  # While listing them. A crowded board has many dead ends.
CELLS_TRIED = 8

# [layout, cell]: the place that covers the cell, or -1 for water and for what is struck.
Covers = NDArray[np.int16]


def list_layouts(left: Candidates) -> Integers | None:
    """A row for each layout, with the numbers of its places. None if there are too many."""
    places = left.places
    layouts: list[list[int]] = []
    stack = [(left, [places.number_of(ship) for ship in left.settled])]
    for _branch in range(MAX_BRANCHES):
        if not stack:
            return np.array(layouts)
        left, chosen = stack.pop()
        if len(left.fleet) == 1:
            lasts = np.flatnonzero(left.free & places.body[left.hits].all(axis=0))
            layouts += [[*chosen, last] for last in lasts.tolist()]
            continue
        # Some ship must cover the first hit. With no hits, the longest must lie somewhere.
        wanted = places.body[left.hits[0]] if len(left.hits) else places.lengths == left.fleet[0]
        for place in np.flatnonzero(left.free & wanted).tolist():
            after = left.settle(place)
            if not len(left.hits):  # Or two equal ships would be listed in both orders.
                after.free[:place] = False
            stack.append((after, [*chosen, place]))
    return None


def expected_misses(
    position: Position, layouts: Integers, chances: Floats, cells: list[Cell]
) -> dict[Cell, float]:
    """For each of these first shots: the misses to expect from now to the end of the game."""
    places = candidates_for(position).places
    ships: Covers = np.full((len(layouts), len(places.body)), -1, np.int16)
    for column in layouts.T:
        ships = np.where(places.body.T[column], column[:, None].astype(np.int16), ships)
    ships[:, places.numbers(position.struck)] = -1
    firsts = places.numbers(cells)
    matters = np.union1d(np.flatnonzero((ships >= 0).any(axis=0)), firsts)
    ships = np.ascontiguousarray(ships[:, matters])
    announce = position.rules.announce
    return {
        cell: _play_out(ships.copy(), chances, int(first), places.lengths, announce)
        for cell, first in zip(cells, np.searchsorted(matters, firsts), strict=True)
    }


def _play_out(
    ships: Covers, chances: Floats, first: int, lengths: Integers, announce: Announce
) -> float:
    """Plays against all the layouts at once. Those that have answered alike form a group."""
    groups, targets = np.zeros(len(ships), np.int64), np.full(len(ships), first)
    misses = 0.0
    while True:
        rows = np.arange(len(ships))
        struck = ships[rows, targets]
        ships[rows, targets] = -1
        misses += chances[struck < 0].sum()
        answers = _answers(ships, struck, lengths, announce)
        keys = groups * (answers.max() + 1) + answers
        _keys, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        # A layout that is alone in its group is known, and will cost no more misses.
        playing = np.flatnonzero((sizes[groups] > 1) & (ships >= 0).any(axis=1))
        if not len(playing):
            return float(misses)
        playing = playing[np.argsort(groups[playing], kind="stable")]
        ships, chances = ships[playing], chances[playing]
        _keys, starts, groups = np.unique(groups[playing], return_index=True, return_inverse=True)
        maps = np.add.reduceat((ships >= 0) * chances[:, None], starts)
        targets = maps.argmax(axis=1)[groups]


def _answers(ships: Covers, struck: Covers, lengths: Integers, announce: Announce) -> Integers:
    """A number for each answer: 0 for a miss, and a different one for all that a hit can tell."""
    is_hit = (struck >= 0).astype(np.int64)
    if announce == Announce.NOTHING:
        return is_hit
    sunk = ~(ships == struck[:, None]).any(axis=1)
    is_named = sunk | (announce == Announce.EVERY_HIT)
    return np.asarray(is_hit * (1 + sunk + 2 * lengths[struck] * is_named))
