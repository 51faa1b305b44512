"""Counts the layouts of a few ships that may touch, where the frontier's graph is too large.

It tries every place for all but three of the ships, and counts the last three at once by
inclusion and exclusion. docs/odds.md derives the formula.

A layout counts as the product of its places' weights. For a plain count they are all 1.
"""

from collections import Counter
from math import comb, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchlab.battleship.candidates import Candidates, Flags, Integers
from searchlab.battleship.odds.result import Tally
from searchlab.core.compiler import njit

MAX_STEPS = 3_000_000_000  # Places looked at: a second or two.
MAX_WEIGHED_STEPS = 200_000_000  # Over all the rows of weights: about a quarter of a second.
STEPS_FOR_THREE = 24  # Counting three ships takes as long as this many branches.
ORDERS = 6  # Of three ships. Layouts are counted this many times over, to stay whole.
GAVE_UP = -1

Numbers = NDArray[Any]  # Integers for plain counts, and floats for weighted ones.


def count(candidates: Candidates) -> Tally | None:
    """None if there are too many branches."""
    lengths = candidates.places.lengths[candidates.free]
    tried = Counter(candidates.fleet[:-3])
    sizes = {length: int((lengths == length).sum()) for length in tried}
    # Dead ends count too, and there are most of them when half the places are taken.
    branches = prod(comb(sizes[n], min(ships, sizes[n] // 2)) for n, ships in tried.items())
    if branches * len(lengths) * STEPS_FOR_THREE > MAX_STEPS:
        return None
    counts = _count(candidates, np.ones((1, len(lengths)), np.int64), MAX_STEPS)
    if counts is None:
        return None
    layouts, *uses = (counts[0] // ORDERS).tolist()
    return Tally(layouts, uses)


def weigh(candidates: Candidates, weights: Numbers) -> Numbers | None:
    """For each row of weights: all the layouts, and then those that use each free place.

    None if the rows would take too long.
    """
    counts = _count(candidates, np.ascontiguousarray(weights), MAX_WEIGHED_STEPS // len(weights))
    # The formula subtracts, so rounding can leave a little less than nothing.
    return None if counts is None else counts.clip(min=0) / ORDERS


def _count(candidates: Candidates, weights: Numbers, max_steps: int) -> Numbers | None:
    places, free = candidates.places, candidates.free
    lengths = places.lengths[free]
    # On a grid twice as fine, a ship is a run of sites: cell, joint, cell, joint, cell.
    row, col, height, _width = places.boxes[free].T
    pitch = 2 * places.rules.cols
    runs = np.column_stack(
        [2 * (row * pitch + col), np.where(height > 1, pitch, 1), 2 * lengths - 1]
    ).astype(np.uint64)  # Unsigned indices are faster.
    apart = ~np.ascontiguousarray(places.clash[np.ix_(free, free)])
    covers = np.ascontiguousarray(places.body[np.ix_(candidates.hits, free)])
    fleet = np.bincount(candidates.fleet)
    sites = np.zeros((2, 3, 2 * places.rules.rows * pitch), weights.dtype)
    counts = np.zeros((len(weights), 1 + len(lengths)), weights.dtype)
    for row_weights, found in zip(weights, counts, strict=True):
        found[0] = _branch(
            lengths, row_weights, runs, apart, covers, fleet, sites, found[1:], max_steps
        )
        if found[0] == GAVE_UP:
            return None
    return counts


@njit(cache=True, nogil=True)
def _branch(
    lengths: Integers,
    weights: Numbers,
    runs: Numbers,
    apart: Flags,
    covers: Flags,
    left: Integers,
    sites: Numbers,
    uses: Numbers,
    max_steps: int,
) -> Any:
    """A depth-first search with its own stack, since numba cannot cache recursion safely.

    `left[length]` is the number of ships of that length still to place. Gives GAVE_UP if there are
    too many branches.
    """
    ships, places = left.sum(), len(lengths)
    free = np.ones((ships + 1, places), np.bool_)
    chosen = np.zeros(ships + 1, np.int64)  # At each depth: the place being tried,
    above = np.ones(ships + 1, weights.dtype)  # the product of the weights chosen before it,
    layouts = np.zeros(ships + 1, weights.dtype)  # and the layouts found so far.
    lists, scratch = (
        np.zeros((3, places + 1), np.int64),
        np.zeros((2, 3, places + 1), weights.dtype),
    )
    depth = place = steps = 0
    while steps < max_steps:
        hit = _first_uncovered(covers, chosen, depth)
        longest = _length_of(left, 0)
        if hit < 0 and ships - depth <= 1:  # Many hits lead here, so it has to be quick.
            ways = 0 if longest else ORDERS * above[depth]
            for last in range(places if longest else 0):
                fits = free[depth, last] & (lengths[last] == longest)
                through = fits * ORDERS * above[depth] * weights[last]
                uses[last] += through
                ways += through
            layouts[depth], place = ways, places
        elif hit < 0 and ships - depth <= 3:
            steps += STEPS_FOR_THREE * places
            layouts[depth] = _count_three(
                lengths, weights, runs, free[depth], left, above[depth], sites, lists, scratch, uses
            )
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
            chosen[depth], above[depth + 1] = place, above[depth] * weights[place]
            left[lengths[place]] -= 1
            depth, place, steps = depth + 1, 0, steps + places
            layouts[depth] = 0
        elif depth > 0:
            depth -= 1
            place = chosen[depth]
            left[lengths[place]] += 1
            uses[place] += layouts[depth + 1]
            layouts[depth] += layouts[depth + 1]
        else:
            return layouts[0]
    return GAVE_UP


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
    weights: Numbers,
    runs: Numbers,
    free: Flags,
    left: Integers,
    above: Any,
    sites: Numbers,
    places: Integers,
    scratch: Numbers,
    uses: Numbers,
) -> Any:
    """The layouts of the last three ships, or two: a missing one has one place and meets nobody.

    Where ships overlap, they share one more cell than joints. So if cells count 1 and joints
    count -1, a sum along a ship counts each ship that it meets exactly once.
    """
    three = (_length_of(left, 0), _length_of(left, 1), _length_of(left, 2))
    cover, relief = sites[0], sites[1]
    meets_next, meets_last = scratch[0], scratch[1]
    sites[:] = 0
    sizes, clashes, totals = places[:, -1], meets_next[:, -1], meets_last[:, -1]
    for ship in range(3):
        size = 0
        for place in range(len(lengths)):
            places[ship, size] = place
            size += free[place] & (lengths[place] == three[ship])
        sizes[ship], totals[ship] = size, three[ship] == 0
        for place in places[ship, :size]:
            totals[ship] += weights[place]
            _spread(cover, ship, runs, place, weights[place])
    for ship in range(3):
        one, other = (ship + 1) % 3, (ship + 2) % 3
        clashes[other] = 0  # The overlapping pairs of the two ships that are not `other`.
        for place in places[ship, : sizes[ship]]:
            meets_next[ship, place] = _gather(cover, one, runs, place)
            meets_last[ship, place] = _gather(cover, other, runs, place)
            clashes[other] += weights[place] * meets_next[ship, place]
            _spread(relief, other, runs, place, weights[place] * meets_next[ship, place])
            _spread(relief, one, runs, place, weights[place] * meets_last[ship, place])
        for site in range(cover.shape[1]):
            relief[ship, site] -= cover[one, site] * abs(cover[other, site])

    equal = sum([three[ship] == three[ship - 1] > 0 for ship in range(3)])
    times = above * (ORDERS // (1, 2, 0, 6)[equal])  # Equal ships are counted in every order.
    layouts = 0
    for ship in range(3):
        one, other = (ship + 1) % 3, (ship + 2) % 3
        for place in places[ship, : sizes[ship]]:
            ways = (totals[one] - meets_next[ship, place]) * (
                totals[other] - meets_last[ship, place]
            )
            ways -= clashes[ship] - _gather(relief, ship, runs, place)
            ways *= times * weights[place]
            uses[place] += ways
            layouts += ways * (ship == 0)
    return layouts


@njit(cache=True, nogil=True)
def _spread(sites: Numbers, ship: int, runs: Numbers, place: int, value: Any) -> None:
    site, step = runs[place, 0], runs[place, 1]
    for _site in range(runs[place, 2]):
        sites[ship, site] += value
        site, value = site + step, -value


@njit(cache=True, nogil=True)
def _gather(sites: Numbers, ship: int, runs: Numbers, place: int) -> Any:
    site, step, total = runs[place, 0], runs[place, 1], 0
    for _site in range(runs[place, 2]):
        total += sites[ship, site]
        site += step
    return total
