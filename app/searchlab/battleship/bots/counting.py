"""Bots that go by the exact odds."""

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.bots.guessing import DensityBot
from searchlab.battleship.odds import Odds, odds_for
from searchlab.battleship.odds.result import highest
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Cell
from searchlab.core.i18n import N_


class BisectionBot(Bot):
    """Fires where a hit and a miss are about equally likely, to learn the most."""

    name = "bisection"
    title = N_("bisection")
    summary = N_("halves the layouts, and takes certain hits last")
    has_map = True

    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        odds = odds_for(position)
        if uncertain := [cell for cell in cells if 0 < odds.count(cell) < odds.layouts]:
            return highest(uncertain, lambda cell: -abs(2 * odds.count(cell) - odds.layouts))
        return ExactBot().favourites(position, cells)

    def own_map(self, position: Position) -> Odds:
        return odds_for(position)


class ExactBot(Bot):
    """Fires at the cell that the most layouts cover."""

    name = "exact"
    title = N_("exact")
    summary = N_("fires at the likeliest cell")
    has_map = True

    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        odds = odds_for(position)
        if not odds.layouts:  # On a large, crowded board an estimate may find none.
            return DensityBot().favourites(position, cells)
        return highest(cells, odds.count)

    def own_map(self, position: Position) -> Odds:
        return odds_for(position)
