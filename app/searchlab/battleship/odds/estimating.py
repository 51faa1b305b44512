"""Estimates the odds where the layouts are too many to count, and says how far off that may be."""

from fractions import Fraction
from math import exp
from statistics import fmean
from typing import NamedTuple

import numpy as np

from searchlab.battleship.candidates import Candidates, Floats
from searchlab.battleship.odds import sampling
from searchlab.battleship.odds.annealing import Annealer
from searchlab.battleship.odds.result import Tally
from searchlab.battleship.odds.symmetry import own_symmetries

BATCHES, WALKS = 40, 8
ENOUGH_SAMPLES = 100  # Samples that are worth fewer give way to annealing.


class _Batches(NamedTuple):
    """Independent estimates. How far they disagree gives the error."""

    uses: Floats  # [batch, free place]. Summed over the batches, it is the place's chance.
    layouts: float
    worth: float  # As a number of independent layouts.


def estimate(candidates: Candidates, seed: int = 0) -> Tally:
    """No layouts means that none was found. The fixed seed keeps a position's map steady."""
    batches = _sampled(candidates, seed)
    if batches is None or batches.worth < ENOUGH_SAMPLES:
        batches = _annealed(candidates, seed) or batches
    if batches is None:
        return Tally(0, [0] * int(candidates.free.sum()), error=1.0)
    # A mirror image of a sample fits too, if the position is its own mirror image.
    uses = np.mean([batches.uses[:, images] for images in own_symmetries(candidates)], axis=0)
    # Layouts that all agree prove nothing. So one more is imagined, with its ships anywhere.
    doubt = 1 / (batches.worth + 1)
    chances = (1 - doubt) * uses.sum(axis=0) + doubt * candidates.even_chances()
    total = max(100, round(batches.layouts))  # With fewer, a chance could round to 0.
    counts = [max(1, round(total * Fraction(chance))) for chance in chances]
    return Tally(total, counts, min(1.0, max(_error(candidates, uses), 2 * doubt)))


def _sampled(candidates: Candidates, seed: int) -> _Batches | None:
    samples = sampling.affordable_samples(candidates) // BATCHES * BATCHES
    layouts, importance = sampling.draw(candidates, samples, seed)
    if not importance.any():
        return None
    shares = (importance / importance.sum()).repeat(layouts.shape[1])
    batches = zip(np.split(layouts.ravel(), BATCHES), np.split(shares, BATCHES), strict=True)
    uses = [np.bincount(used, share, candidates.free.sum()) for used, share in batches]
    return _Batches(np.array(uses), importance.mean(), sampling.worth(importance))


def _annealed(candidates: Candidates, seed: int) -> _Batches | None:
    annealer = Annealer(candidates)
    walks = [walk for number in range(WALKS) if (walk := annealer.walk(seed * WALKS + number))]
    if not walks:
        return None
    uses = np.array([walk.chances for walk in walks]) / len(walks)
    # A walk meets many layouts, but they are alike. Only the walks' agreement shows their worth,
    # and that of a few walks may be luck.
    error = max(_error(candidates, uses), 1 / len(walks))
    return _Batches(uses, exp(fmean(walk.log_layouts for walk in walks)), 1 / error**2)


def _error(candidates: Candidates, uses: Floats) -> float:
    """Two standard errors of the least sure cell."""
    covered = np.einsum("bp,cp->bc", uses, candidates.places.body[:, candidates.free])
    shares = uses.sum(axis=1) / len(candidates.fleet)
    misfit = covered - np.outer(shares, covered.sum(axis=0))
    return 2 * float(np.sqrt((misfit**2).sum(axis=0).max() * len(uses) / max(1, len(uses) - 1)))
