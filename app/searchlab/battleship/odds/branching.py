"""Counts the layouts of a few ships that may touch, where the frontier's graph is too large.

It tries every place for all but three of the ships, and counts the last three at once by
inclusion and exclusion. docs/odds.md derives the formula.
"""

from collections import Counter
from math import comb, prod

import numpy as np
from numba import njit

from searchlab.battleship.candidates import Candidates, Flags, Integers
from searchlab.battleship.odds.result import Tally

MAX_STEPS = 3_000_000_000  # Places looked at: a second or two.
STEPS_FOR_THREE = 24  # Counting three ships takes as long as this many branches.
ORDERS = 6  # Of three ships. `uses` is counted this many times over, to stay whole.


def count(candidates: Candidates) -> Tally | None:
    """None if there are too many branches."""
    places, free = candidates.places, candidates.free
    lengths = places.lengths[free]
    tried = Counter(candidates.fleet[:-3])
    sizes = {length: int((lengths == length).sum()) for length in tried}
    # Dead ends count too, and there are most of them when half the places are taken.
    branches = prod(comb(sizes[n], min(ships, sizes[n] // 2)) for n, ships in tried.items())
    if branches * len(lengths) * STEPS_FOR_THREE > MAX_STEPS:
        return None

    # On a grid twice as fine, a ship is a run of sites: cell, joint, cell, joint, cell.
    row, col, height, _width = places.boxes[free].T
    pitch = 2 * places.rules.cols
    runs = np.column_stack(
        [2 * (row * pitch + col), np.where(height > 1, pitch, 1), 2 * lengths - 1]
    )
    uses = np.zeros(len(lengths), np.int64)
    layouts = _branch(
        lengths,
        runs.astype(np.uint64),  # Unsigned indices are faster.
        ~np.ascontiguousarray(places.clash[np.ix_(free, free)]),
        np.ascontiguousarray(places.body[np.ix_(candidates.hits, free)]),
        np.bincount(candidates.fleet),
        np.zeros((2, 3, 2 * places.rules.rows * pitch), np.int64),
        uses,
    )
    return Tally(layouts, (uses // ORDERS).tolist()) if layouts >= 0 else None


@njit(cache=True, nogil=True)
def _branch(
    lengths: Integers,
    runs: Integers,
    apart: Flags,
    covers: Flags,
    left: Integers,
    sites: Integers,
    uses: Integers,
) -> int:
    """A depth-first search with its own stack, since numba cannot cache recursion safely.

    `left[length]` is the number of ships of that length still to place. Gives -1 if the hits
    make for too many branches.
    """
    ships, places = left.sum(), len(lengths)
    free = np.ones((ships + 1, places), np.bool_)
    chosen = np.zeros(ships + 1, np.int64)  # At each depth: the place being tried,
    layouts = np.zeros(ships + 1, np.int64)  # and the layouts found so far.
    scratch = np.zeros((3, 3, places + 1), np.int64)
    depth = place = steps = 0
    while steps < MAX_STEPS:
        hit = _first_uncovered(covers, chosen, depth)
        longest = _length_of(left, 0)
        if hit < 0 and ships - depth <= 1:  # Many hits lead here, so it has to be quick.
            ways = 0 if longest else 1
            for last in range(places if longest else 0):
                fits = free[depth, last] & (lengths[last] == longest)
                uses[last] += ORDERS * fits
                ways += fits
            layouts[depth], place = ways, places
        elif hit < 0 and ships - depth <= 3:
            steps += STEPS_FOR_THREE * places
            layouts[depth] = _count_three(lengths, runs, free[depth], left, sites, scratch, uses)
            place = places
        elif ships == depth:
            place = places
        while place < places:  # Some ship must cover that hit. With none, place the longest.
            wanted = covers[hit, place] if hit >= 0 else lengths[place] == longest
            if wanted and free[depth, place] and left[lengths[place]]:
                break
            place += 1
        if place < places:
            free[depth, place] = False  # For good, or two equal ships would swap places.
            for other in range(places):
                free[depth + 1, other] = free[depth, other] & apart[place, other]
            chosen[depth] = place
            left[lengths[place]] -= 1
            depth, place, steps = depth + 1, 0, steps + places
            layouts[depth] = 0
        elif depth > 0:
            depth -= 1
            place = chosen[depth]
            left[lengths[place]] += 1
            uses[place] += ORDERS * layouts[depth + 1]
            layouts[depth] += layouts[depth + 1]
        else:
            return int(layouts[0])
    return -1


@njit(cache=True, nogil=True)
def _first_uncovered(covers: Flags, chosen: Integers, depth: int) -> int:
    for hit in range(len(covers)):
        covered = False
        for earlier in range(depth):
            covered |= covers[hit, chosen[earlier]]
        if not covered:
            return hit
    return -1


@njit(cache=True, nogil=True)
def _length_of(left: Integers, rank: int) -> int:
    """The length of the longest ship left, for rank 0, and so on down; 0 past the last."""
    for length in range(len(left) - 1, 0, -1):
        rank -= left[length]
        if rank < 0:
            return length
    return 0


@njit(cache=True, nogil=True)
def _count_three(
    lengths: Integers,
    runs: Integers,
    free: Flags,
    left: Integers,
    sites: Integers,
    scratch: Integers,
    uses: Integers,
) -> int:
    """The layouts of the last three ships, or two: a missing one has one place and meets nobody.

    Where ships overlap, they share one more cell than joints. So if cells count 1 and joints
    count -1, a sum along a ship counts each ship that it meets exactly once.
    """
    three = (_length_of(left, 0), _length_of(left, 1), _length_of(left, 2))
    cover, relief = sites[0], sites[1]
    places, meets_next, meets_last = scratch[0], scratch[1], scratch[2]
    sites[:] = 0
    sizes, clashes = places[:, -1], meets_next[:, -1]
    for ship in range(3):
        size = 0
        for place in range(len(lengths)):
            places[ship, size] = place
            size += free[place] & (lengths[place] == three[ship])
        sizes[ship] = size
        for place in places[ship, :size]:
            _spread(cover, ship, runs, place, 1)
    for ship in range(3):
        one, other = (ship + 1) % 3, (ship + 2) % 3
        clashes[other] = 0  # The overlapping pairs of the two ships that are not `other`.
        for place in places[ship, : sizes[ship]]:
            meets_next[ship, place] = _gather(cover, one, runs, place)
            meets_last[ship, place] = _gather(cover, other, runs, place)
            clashes[other] += meets_next[ship, place]
            _spread(relief, other, runs, place, meets_next[ship, place])
            _spread(relief, one, runs, place, meets_last[ship, place])
        for site in range(cover.shape[1]):
            relief[ship, site] -= cover[one, site] * abs(cover[other, site])

    equal = sum([three[ship] == three[ship - 1] > 0 for ship in range(3)])
    swaps = (1, 2, 0, 6)[equal]
    layouts = 0
    for ship in range(3):
        one, other = (ship + 1) % 3, (ship + 2) % 3
        for place in places[ship, : sizes[ship]]:
            ways = (sizes[one] + (three[one] == 0) - meets_next[ship, place]) * (
                sizes[other] + (three[other] == 0) - meets_last[ship, place]
            )
            ways -= clashes[ship] - _gather(relief, ship, runs, place)
            uses[place] += ways * (ORDERS // swaps)
            layouts += ways * (ship == 0)
    return layouts // swaps


@njit(cache=True, nogil=True)
def _spread(sites: Integers, ship: int, runs: Integers, place: int, value: int) -> None:
    site, step = runs[place, 0], runs[place, 1]
    for _site in range(runs[place, 2]):
        sites[ship, site] += value
        site, value = site + step, -value


@njit(cache=True, nogil=True)
def _gather(sites: Integers, ship: int, runs: Integers, place: int) -> int:
    site, step, total = runs[place, 0], runs[place, 1], 0
    for _site in range(runs[place, 2]):
        total += sites[ship, site]
        site += step
    return total
