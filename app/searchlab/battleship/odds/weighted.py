"""Counts layouts that are not equally likely: each counts as the product of its places' weights.

Several rows of weights are counted at once. Where that would take too long, they are estimated.
"""

from typing import NamedTuple

import numpy as np

from searchlab.battleship.candidates import Candidates, Floats


class Weighing(NamedTuple):
    """The answer for each row of weights."""

    log_totals: Floats  # The logarithm of the weight of all the layouts. -inf if none was found.
    chances: Floats  # [row, place]: the share of that weight that has a ship on the place.
    samples: Floats | None  # Of an estimate: how many equally good samples it is worth.


def weigh(candidates: Candidates, weights: Floats) -> Weighing:
    """`weights[row, place]` is above 0, for every place of the empty board."""
    places, free = candidates.places, candidates.free
    settled = [places.number_of(ship) for ship in candidates.settled]
    log_scales = np.log(weights[:, settled]).sum(axis=1)
    # Make each ship's weights add up to 1, so that their products stay within a float's range.
    scaled, lengths = weights[:, free], places.lengths[free]
    for length in np.unique(lengths):
        ships = candidates.fleet.count(length)
        scale = scaled[:, lengths == length].sum(axis=1) / ships
        scaled[:, lengths == length] /= scale[:, None]
        log_scales += ships * np.log(scale)

    counts, samples = _count(candidates, scaled)
    totals, chances = counts[:, 0], np.zeros(weights.shape)
    chances[:, free] = counts[:, 1:] / np.where(totals > 0, totals, 1)[:, None]
    chances[:, settled] = 1
    with np.errstate(divide="ignore"):
        return Weighing(np.log(totals) + log_scales, chances, samples)


def _count(candidates: Candidates, weights: Floats) -> tuple[Floats, Floats | None]:
    """By the first counter that can afford it, or else from samples."""
    if not candidates.fleet:
        return np.full((len(weights), 1), 0.0 if len(candidates.hits) else 1.0), None
    # Not at the top: importing numba is slow, and the window starts without it.
    from searchlab.battleship.odds import branching, frontier, sampling

    counts = branching.weigh(candidates, weights) if candidates.places.rules.may_touch else None
    if counts is None:
        counts = frontier.weigh(candidates, weights)
    if counts is None:
        return sampling.weigh(candidates, weights)
    return counts, None
