"""Estimates weighted counts from random layouts, where counting would take too long."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from searchlab.battleship.candidates import Candidates, Flags, Integers

MAX_SAMPLES = 40_000  # Over all the rows of weights.
MAX_STEPS = 300_000_000  # Places that the samples look at, in all.

Floats = NDArray[np.float64]


def estimate(candidates: Candidates, weights: Floats) -> tuple[Floats, Floats]:
    """For each row of weights: all the layouts, and then those that use each free place.

    Also how many equally good samples each row is worth. The fixed seed keeps a map steady.
    """
    places, free, ships = candidates.places, candidates.free, len(candidates.fleet)
    lengths = places.lengths[free]
    apart = ~np.ascontiguousarray(places.clash[np.ix_(free, free)])
    covers = np.ascontiguousarray(places.body[np.ix_(candidates.hits, free)])
    fleet = np.bincount(candidates.fleet)
    samples = min(MAX_SAMPLES, MAX_STEPS // (ships * max(1, len(lengths)))) // len(weights)
    dice = np.random.default_rng(0)
    counts, worth = np.zeros((len(weights), 1 + len(lengths))), np.ones(len(weights))
    for row in range(len(weights)):
        throws = dice.random((samples, ships))
        layouts, importance = _draw(lengths, weights[row].copy(), apart, covers, fleet, throws)
        if importance.any():
            uses = np.bincount(layouts.ravel(), importance.repeat(ships), len(lengths))
            counts[row] = np.append(importance.sum(), uses) / samples
            worth[row] = 1 / ((importance / importance.sum()) ** 2).sum()
    return counts, worth


@njit(cache=True, nogil=True)
def _draw(
    lengths: Integers, weights: Floats, apart: Flags, covers: Flags, fleet: Integers, throws: Floats
) -> tuple[Integers, Floats]:
    """Layouts, placed ship after ship: on the hits first, and then the longest ship left.

    Each place is chosen in proportion to its weight. A sample's importance is the product of
    the weights that there were to choose from, and its mean estimates the weighted count.
    """
    layouts, importance = np.zeros(throws.shape, np.int64), np.ones(len(throws))
    running = np.zeros(len(lengths))  # The weight of the choices up to each place.
    # The places are sorted, longest first, so those of a length lie together.
    starts = np.array([(lengths > length).sum() for length in range(len(fleet))])
    for sample in range(len(throws)):
        left, free = fleet.copy(), np.ones(len(lengths), np.bool_)
        uncovered = [hit for hit in range(len(covers))]  # noqa: C416 - numba has no list(range).
        longest = len(fleet) - 1
        for ship in range(throws.shape[1]):
            while not left[longest]:
                longest -= 1
            first, end, total = starts[longest], starts[longest - 1], 0.0
            if uncovered:
                hit, end = uncovered[0], len(lengths)
                for place in range(first, end):
                    if covers[hit, place] and free[place] and left[lengths[place]]:
                        total += weights[place]
                    running[place] = total
                importance[sample] *= total
            else:
                for place in range(np.uint64(first), np.uint64(end)):
                    total += weights[place] * free[place]
                    running[place] = total
                importance[sample] *= total / left[longest]  # Equal ships come in any order.
            if not total:
                break
            chosen = first + np.searchsorted(running[first:end], total * (1 - throws[sample, ship]))
            layouts[sample, ship] = chosen
            left[lengths[chosen]] -= 1
            for other in range(len(lengths)):
                free[other] &= apart[chosen, other]
            if uncovered:
                uncovered = [hit for hit in uncovered if not covers[hit, chosen]]
        if uncovered:
            importance[sample] = 0
    return layouts, importance
