"""Bots that go by rules of thumb."""

import numpy as np
from numpy.typing import NDArray

from searchlab.battleship.bots.base import WHOLE, Bot
from searchlab.battleship.candidates import Candidates, candidates_for, wrecks
from searchlab.battleship.odds import Odds
from searchlab.battleship.odds.result import highest
from searchlab.battleship.position import Position, Result
from searchlab.battleship.rules import Cell
from searchlab.core.i18n import N_


class RandomBot(Bot):
    """Fires at any cell that is still open."""

    name = "random"
    title = N_("random")
    summary = N_("fires anywhere")

    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        return cells


class HuntBot(Bot):
    """Fires at random until it hits a ship, and then follows that ship until it sinks."""

    name = "hunt"
    title = N_("hunt")
    summary = N_("searches at random, finishes along the line")

    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        wounds = set(position.cells(Result.HIT))
        wounds.difference_update(*(ship.cells() for ship in wrecks(position)))

        def wounds_in_line(cell: Cell) -> int:
            """2 at the end of a line of wounds, 1 beside a single wound, and otherwise 0."""
            return max(
                1 + (Cell(cell.row + 2 * down, cell.col + 2 * right) in wounds)
                if Cell(cell.row + down, cell.col + right) in wounds
                else 0
                for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))
            )

        return highest(cells, wounds_in_line) if wounds else cells


class DensityBot(Bot):
    """Counts where each ship could lie if it were alone, and fires at the highest count."""

    name = "density"
    title = N_("density")
    summary = N_("counts the places of each ship on its own")
    has_map = True
    WOUND_WEIGHT = 30.0  # How much likelier a place is for each hit that it would explain.
    TOP_CHANCE = 0.95  # On its map. A density proves nothing, so it never shows as a certainty.

    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        left = candidates_for(position)
        if certain := [c for ship in left.settled for c in ship.cells() if c in cells]:
            return certain
        density = self._densities(left)[left.places.numbers(cells)]
        return [cells[i] for i in np.flatnonzero(density == density.max())]

    def own_map(self, position: Position) -> Odds:
        """The densities, scaled so that they add up to the ships' cells not yet found."""
        left, rules = candidates_for(position), position.rules
        known = {*position.struck, *(cell for ship in left.settled for cell in ship.cells())}
        found = left.places.numbers(list(known))
        density = self._densities(left)
        density[found] = 0
        chances = np.zeros(len(density))
        if density.any():
            # Near a hit, that sum would put a chance above 1. Scaling less keeps the order.
            hidden = sum(rules.fleet) - len(known)
            chances = density * min(hidden / density.sum(), self.TOP_CHANCE / density.max())
        counts = np.ceil(chances * WHOLE).astype(np.int64)
        counts[found] = WHOLE
        return Odds(WHOLE, tuple(map(tuple, counts.reshape(rules.rows, -1).tolist())))

    def _densities(self, left: Candidates) -> NDArray[np.float64]:
        """For each cell, in reading order."""
        places = left.places
        ships = np.bincount(left.fleet, minlength=places.rules.fleet[0] + 1)[places.lengths]
        weights = left.free * ships * self.WOUND_WEIGHT ** places.body[left.hits].sum(axis=0)
        return np.asarray((places.body * weights).sum(axis=1))
