"""Puts into words what the remembered fleets have in common."""

from dataclasses import dataclass

import numpy as np

from searchlab.battleship.bots.memory import Memory
from searchlab.battleship.rules import Rules
from searchlab.core.i18n import _, ngettext


@dataclass(frozen=True)
class Habit:
    """Where an opponent puts ships."""

    shares: tuple[tuple[float, ...], ...]  # [row][col]: the share of the fleets that cover it.
    games: int

    def sentence(self) -> str:
        return _("No habit shows yet.")

    def evidence(self) -> str:
        text = ngettext("It has seen {games} fleet.", "It has seen {games} fleets.", self.games)
        return text.format(games=self.games)


def habit_of(rules: Rules, memory: Memory) -> Habit | None:
    """None before the first game."""
    if not memory.fleets:
        return None
    covered = np.zeros((rules.rows, rules.cols))
    for fleet in memory.fleets:
        for ship in fleet:
            for cell in ship.cells():
                covered[cell] += 1
    shares = covered / len(memory.fleets)
    return Habit(tuple(map(tuple, shares.tolist())), len(memory.fleets))
