"""Bayes' rule over the priors: the better one explains the shots, the more say it has in the map.

The chance of the shots under a prior is the weight of the layouts that fit them, as a share of
the weight of all the layouts on the empty board.
"""

from functools import lru_cache

import numpy as np

from searchlab.battleship.bots.base import WHOLE
from searchlab.battleship.bots.memory import Memory
from searchlab.battleship.bots.priors import fixed_priors, learned_priors, places_of
from searchlab.battleship.candidates import Candidates, Floats, Integers, candidates_for, places_for
from searchlab.battleship.odds import Odds, odds_for
from searchlab.battleship.odds.weighted import weigh
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Layout, Rules

MAX_ERROR = 0.15  # Of an estimated map. Beyond it, the plain odds are the better guide.


@lru_cache(maxsize=4)
def usual_chances(rules: Rules) -> Floats:
    """The chance of each place in a uniform fleet. It is never 0, so one may divide by it."""
    empty = candidates_for(Position(rules))
    weighing = weigh(empty, np.ones((1, len(empty.places.ships))))
    if np.isinf(weighing.log_totals[0]):  # So crowded that no sample fitted.
        return empty.even_chances()
    return np.asarray(weighing.chances[0].clip(min=1e-4))


class Mixture:
    """All the priors for one opponent, and the trust in each before the first shot."""

    def __init__(self, rules: Rules, memory: Memory) -> None:
        self.places = places_for(rules)
        priors = fixed_priors(self.places)
        if memory.fleets:
            priors += learned_priors(self.places, memory, usual_chances(rules))
        credits = dict(memory.credits)
        self.names = [prior.name for prior in priors]
        self.weights = np.array([prior.weights for prior in priors])
        shares = np.array([prior.share + credits.get(prior.name, 0) for prior in priors])
        self._empty = weigh(candidates_for(Position(rules)), self.weights)
        totals = self._empty.log_totals
        # Times a layout's weight, this gives its chance. A prior with no known total is left out.
        self._log_trust = np.where(np.isinf(totals), -np.inf, np.log(shares) - totals)

    def odds(self, position: Position) -> Odds:
        """The priors' maps, averaged by their posteriors."""
        left = candidates_for(position)
        weighing = weigh(left, self.weights) if position.shots else self._empty
        posterior = _normalised(self._log_trust + weighing.log_totals)
        if not posterior.any():  # On a large, crowded board the samples may all fail.
            return odds_for(position)
        chances = self.places.body @ (posterior @ weighing.chances)
        if weighing.samples is None:
            # Floats cannot prove a certainty, but the plain count can.
            return _on_the_map(left, chances, odds_for(position), None)
        error = float(np.sqrt((posterior**2 / weighing.samples.clip(min=1)).sum()))
        if error > MAX_ERROR:
            return odds_for(position)
        return _on_the_map(left, chances, None, error)

    def layout_chances(self, layouts: Integers) -> Floats:
        """How likely each of these layouts is, among them. A row holds the places that it uses."""
        log_weights = np.log(self.weights)[:, layouts].sum(axis=2)
        return np.asarray(_normalised(self._log_trust[:, None] + log_weights).sum(axis=0))

    def posterior(self, layout: Layout) -> dict[str, float]:
        """How likely it is that each prior made this fleet."""
        log_weights = np.log(self.weights[:, places_of(self.places, layout)]).sum(axis=1)
        chances = _normalised(self._log_trust + log_weights)
        return dict(zip(self.names, chances.tolist(), strict=True))


mixture_for = lru_cache(maxsize=4)(Mixture)


def _normalised(logarithms: Floats) -> Floats:
    """Numbers in these proportions that add up to 1, or all 0 if each is 0."""
    if np.isinf(logarithms.max()):
        return np.zeros(logarithms.shape)
    values = np.exp(logarithms - logarithms.max())
    return np.asarray(values / values.sum())


def _on_the_map(left: Candidates, chances: Floats, plain: Odds | None, error: float | None) -> Odds:
    """The chances as counts out of WHOLE. Only what is proven becomes none or all."""
    places, rules = left.places, left.places.rules
    counts = (chances * WHOLE).round().astype(np.int64).clip(1, WHOLE - 1)
    if plain is not None and plain.exact:
        counts[[plain.count(cell) == 0 for cell in rules.cells()]] = 0
        certain = [cell for cell in rules.cells() if plain.count(cell) == plain.layouts]
    else:
        counts[~places.body[:, left.free].any(axis=1)] = 0
        certain = list(left.certain_cells())
    counts[places.numbers(certain)] = WHOLE
    return Odds(WHOLE, tuple(map(tuple, counts.reshape(rules.rows, -1).tolist())), error)
