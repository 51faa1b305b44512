"""The bot for playing against people. docs/bots.md explains how it works."""

from dataclasses import dataclass, field
from functools import lru_cache

from searchlab.battleship.bots import endgame
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.bots.guessing import DensityBot
from searchlab.battleship.bots.memory import Memory
from searchlab.battleship.bots.mixture import mixture_for, usual_chances
from searchlab.battleship.candidates import candidates_for, places_for
from searchlab.battleship.odds import Odds, odds_for
from searchlab.battleship.odds.result import highest
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Cell, Layout, Rules
from searchlab.core.i18n import N_

AS_GOOD = 0.99  # Of the best chance. Choosing among such cells makes it harder to foresee.


@dataclass(frozen=True)
class ExpertBot(Bot):
    """Hides its fleet well, works out what kind of opponent it faces, and remembers."""

    name = "expert"
    title = N_("expert")
    summary = N_("hides well and learns your habits")
    placement = "packed"
    has_map = True

    memory: Memory = field(default_factory=Memory)

    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        odds = self.own_map(position)
        if not odds.layouts:  # On a large, crowded board an estimate may find none.
            return DensityBot().favourites(position, cells)
        ranked = sorted(cells, key=odds.count, reverse=True)
        best = odds.count(ranked[0])
        if best == odds.layouts:
            return highest(cells, odds.count)
        if odds.exact and (misses := self.look_ahead(position, ranked[: endgame.CELLS_TRIED])):
            return highest(misses, lambda cell: -round(misses[cell], 9))
        return [cell for cell in cells if odds.count(cell) >= AS_GOOD * best]

    def look_ahead(self, position: Position, cells: list[Cell]) -> dict[Cell, float]:
        """The misses to expect after each of these shots. Empty if it is not time to search."""
        rules = position.rules
        # Where ships keep apart, searching gains next to nothing. It cannot plan a salvo.
        if not rules.may_touch or rules.salvo or odds_for(position).layouts > endgame.MAX_LAYOUTS:
            return {}
        layouts = endgame.list_layouts(candidates_for(position))
        if layouts is None:
            return {}
        chances = mixture_for(rules, self.memory).layout_chances(layouts)
        return endgame.expected_misses(position, layouts, chances, cells)

    def own_map(self, position: Position) -> Odds:
        return _remembered_map(position, self.memory)

    def after_game(self, rules: Rules, layout: Layout) -> "ExpertBot":
        posterior = mixture_for(rules, self.memory).posterior(layout)
        baseline = places_for(rules).body @ usual_chances(rules)
        return ExpertBot(self.memory.with_game(layout, posterior, baseline.tolist()))


@lru_cache(maxsize=1024)
def _remembered_map(position: Position, memory: Memory) -> Odds:
    return mixture_for(position.rules, memory).odds(position)
