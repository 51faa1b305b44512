"""The bot for playing against people."""

from dataclasses import dataclass

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.bots.counting import ExactBot
from searchlab.battleship.bots.memory import MAX_FLEETS, Memory
from searchlab.battleship.odds import Odds, odds_for
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Cell, Layout, Rules
from searchlab.core.i18n import N_


@dataclass(frozen=True)
class ExpertBot(Bot):
    """Hides its fleet well, and remembers the opponent's."""

    name = "expert"
    title = N_("expert")
    summary = N_("hides well and learns your habits")
    placement = "packed"
    has_map = True

    memory: Memory = Memory()

    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        return ExactBot().favourites(position, cells)

    def own_map(self, position: Position) -> Odds:
        return odds_for(position)

    def after_game(self, rules: Rules, layout: Layout) -> "ExpertBot":
        odds = odds_for(Position(rules))
        baseline = tuple(
            round(odds.count(cell) / max(1, odds.layouts), 3) for cell in rules.cells()
        )
        return ExpertBot(Memory((*self.memory.fleets, layout)[-MAX_FLEETS:], (), baseline))
