"""The Strategy pattern: each bot is one way to choose a shot. A bot never sees the fleet."""

from abc import ABC, abstractmethod
from random import Random

import numpy as np

from searchlab.battleship.candidates import candidates_for, open_cells, wrecks
from searchlab.battleship.odds import odds_for
from searchlab.battleship.odds.result import highest
from searchlab.battleship.position import Position, Result, answer
from searchlab.battleship.rules import Cell, Layout, Rules
from searchlab.core.i18n import N_


class Bot(ABC):
    title: str
    summary: str

    def choose(self, position: Position, rng: Random) -> Cell:
        return rng.choice(self.favourites(position, open_cells(position)))

    @abstractmethod
    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        """Of the cells that are open to fire at, those that this bot likes best."""


class RandomBot(Bot):
    title, summary = N_("random"), N_("fires anywhere")

    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        return cells


class HuntBot(Bot):
    title, summary = N_("hunt"), N_("searches at random, finishes along the line")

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
    title, summary = N_("density"), N_("counts the places of each ship on its own")
    WOUND_WEIGHT = 30.0  # How much likelier a place is for each hit that it would explain.

    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        left = candidates_for(position)
        if certain := [c for ship in left.settled for c in ship.cells() if c in cells]:
            return certain
        places = left.places
        ships = np.bincount(left.fleet, minlength=position.rules.fleet[0] + 1)[places.lengths]
        weights = left.free * ships * self.WOUND_WEIGHT ** places.body[left.hits].sum(axis=0)
        density = (places.body[places.numbers(cells)] * weights).sum(axis=1)
        return [cells[i] for i in np.flatnonzero(density == density.max())]


class BisectionBot(Bot):
    title, summary = N_("bisection"), N_("halves the layouts, and takes certain hits last")

    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        odds = odds_for(position)
        if uncertain := [cell for cell in cells if 0 < odds.count(cell) < odds.layouts]:
            return highest(uncertain, lambda cell: -abs(2 * odds.count(cell) - odds.layouts))
        return ExactBot().favourites(position, cells)


class ExactBot(Bot):
    title, summary = N_("exact"), N_("fires at the likeliest cell")

    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        odds = odds_for(position)
        if not odds.layouts:  # On a large, crowded board an estimate may find none.
            return DensityBot().favourites(position, cells)
        return highest(cells, odds.count)


BOTS: dict[str, Bot] = {
    "random": RandomBot(),
    "hunt": HuntBot(),
    "density": DensityBot(),
    "bisection": BisectionBot(),
    "exact": ExactBot(),
}


def shots_to_sink(bot: Bot, rules: Rules, layout: Layout, rng: Random) -> int:
    position = Position(rules)
    while not position.all_sunk:
        position = position.after(answer(layout, position, bot.choose(position, rng)))
    return len(position.shots)
