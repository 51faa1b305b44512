"""Estimates the odds from random layouts, where there are too many to count.

A sample places ship after ship, each at random among its free places. That favours layouts with
few choices on the way, so each sample is weighed by the product of its numbers of choices. The
mean weight then estimates the number of layouts without bias.
"""

from fractions import Fraction

import numpy as np
from numba import njit
from numpy.typing import NDArray

from searchlab.battleship.candidates import Candidates, Flags, Integers
from searchlab.battleship.odds.result import Tally

MAX_SAMPLES = 40_000
MAX_STEPS = 400_000_000  # Places looked at, in all: under a second.
BATCHES = 40  # How far they disagree gives the error.


def estimate(candidates: Candidates, seed: int = 0) -> Tally:
    """No layouts means that none was found. The fixed seed keeps a position's map steady."""
    layouts, weights = draw(candidates, seed)
    body = candidates.places.body[:, candidates.free]
    if not weights.any():
        return Tally(0, [0] * body.shape[1], error=1.0)
    shares = weights / weights.sum()
    batches = zip(np.split(layouts, BATCHES), np.split(shares, BATCHES), strict=True)
    ships = layouts.shape[1]
    uses = np.array([np.bincount(a.ravel(), b.repeat(ships), body.shape[1]) for a, b in batches])
    covered, batch_shares = np.einsum("bp,cp->bc", uses, body), uses.sum(axis=1) / ships
    misfit = covered - np.outer(batch_shares, covered.sum(axis=0))
    error = 2 * float(np.sqrt((misfit**2).sum(axis=0).max() * BATCHES / (BATCHES - 1)))
    # When a few samples carry all the weight, their agreement proves little.
    error = min(1.0, max(error, float(np.sqrt((shares**2).sum())) / 2))
    total = max(1, round(weights.mean()))
    # A place that no sample took is unlikely, not ruled out.
    return Tally(total, [max(1, round(total * Fraction(use))) for use in uses.sum(axis=0)], error)


def draw(candidates: Candidates, seed: int) -> tuple[Integers, NDArray[np.float64]]:
    """Layouts, as indices among the free places, and their weights: 0 for a dead end."""
    places, free = candidates.places, candidates.free
    steps = len(candidates.fleet) * max(1, int(free.sum()))
    samples = min(MAX_SAMPLES, MAX_STEPS // steps) // BATCHES * BATCHES
    layouts, weights = np.zeros((samples, len(candidates.fleet)), np.int64), np.ones(samples)
    _draw(
        places.lengths[free],
        np.ascontiguousarray(places.clash[np.ix_(free, free)]),
        np.ascontiguousarray(places.body[np.ix_(candidates.hits, free)]),
        np.bincount(candidates.fleet),
        np.random.default_rng(seed).random(layouts.shape),
        layouts,
        weights,
    )
    return layouts, weights


@njit(cache=True, nogil=True)
def _draw(
    lengths: Integers,
    clash: Flags,
    covers: Flags,
    fleet: Integers,
    dice: NDArray[np.float64],
    layouts: Integers,
    weights: NDArray[np.float64],
) -> None:
    """`fleet[length]` is the number of ships of that length."""
    choices = np.empty(len(lengths) + 1, np.int64)
    for sample in range(len(layouts)):
        left, free = fleet.copy(), np.ones(len(lengths), np.bool_)
        uncovered = [hit for hit in range(len(covers))]  # noqa: C416 - numba has no list(range).
        for ship in range(layouts.shape[1]):
            longest, count = len(left) - 1, 0
            while not left[longest]:
                longest -= 1
            if uncovered:
                hit = uncovered[0]
                for place in range(len(lengths)):
                    if covers[hit, place] and free[place] and left[lengths[place]]:
                        choices[count] = place
                        count += 1
                weights[sample] *= count
            else:
                for place in range(len(lengths)):
                    choices[count] = place
                    count += free[place] & (lengths[place] == longest)
                weights[sample] *= count / left[longest]  # Equal ships come in any order.
            if not count:
                break
            place = layouts[sample, ship] = choices[int(dice[sample, ship] * count)]
            left[lengths[place]] -= 1
            for other in range(len(lengths)):
                free[other] &= not clash[place, other]
            if uncovered:
                uncovered = [hit for hit in uncovered if not covers[hit, place]]
        if uncovered:
            weights[sample] = 0
