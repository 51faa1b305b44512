"""Draws random layouts that fit the shots, where there are too many to count.

A sample places ship after ship, each at random among its free places. That favours layouts with
few choices on the way, so a sample's *importance* is the product of its numbers of choices. The
mean importance then estimates the number of layouts without bias.
"""

import numpy as np

from searchlab.battleship.candidates import Candidates, Flags, Floats, Integers
from searchlab.core.compiler import njit

MAX_SAMPLES = 40_000
MAX_STEPS = 300_000_000  # Places looked at, in all: under a second.


def affordable_samples(candidates: Candidates) -> int:
    steps = len(candidates.fleet) * max(1, int(candidates.free.sum()))
    return min(MAX_SAMPLES, MAX_STEPS // steps)


def draw(
    candidates: Candidates, samples: int, seed: int, weights: Floats | None = None
) -> tuple[Integers, Floats]:
    """Layouts, as indices among the free places, and their importance: 0 for a dead end."""
    places, free = candidates.places, candidates.free
    return _draw(
        places.lengths[free],
        np.ones(free.sum()) if weights is None else weights.copy(),
        ~np.ascontiguousarray(places.clash[np.ix_(free, free)]),
        np.ascontiguousarray(places.body[np.ix_(candidates.hits, free)]),
        np.bincount(candidates.fleet),
        np.random.default_rng(seed).random((samples, len(candidates.fleet))),
    )


def worth(importance: Floats) -> float:
    """How many equally important samples these are worth."""
    if not importance.any():
        return 0.0
    return float(1 / ((importance / importance.sum()) ** 2).sum())


def weigh(candidates: Candidates, weights: Floats) -> tuple[Floats, Floats]:
    """For each row of weights: all the layouts, and then those that use each free place.

    Also the worth of each row's samples. The fixed seeds keep a position's map steady.
    """
    rows, places = weights.shape
    samples = affordable_samples(candidates) // rows
    counts, worths = np.zeros((rows, 1 + places)), np.zeros(rows)
    for row in range(rows):
        layouts, importance = draw(candidates, samples, row, weights[row])
        uses = np.bincount(layouts.ravel(), importance.repeat(layouts.shape[1]), places or 1)
        counts[row] = np.append(importance.sum(), uses[:places]) / samples
        worths[row] = worth(importance)
    return counts, worths


@njit(cache=True, nogil=True)
def _draw(
    lengths: Integers, weights: Floats, apart: Flags, covers: Flags, fleet: Integers, throws: Floats
) -> tuple[Integers, Floats]:
    """Ships go on the hits first, and then the longest that is left goes anywhere.

    `fleet[length]` is the number of ships of that length. A place is chosen in proportion to its
    weight, so the weight that there was to choose from stands for the number of choices.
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
