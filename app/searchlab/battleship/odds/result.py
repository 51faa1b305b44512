"""What counting gives."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from searchlab.battleship.position import Position
from searchlab.battleship.rules import Cell
from searchlab.core.i18n import number_text


class Tally(NamedTuple):
    """A counter's answer: the layouts, and how many of them use each free place."""

    layouts: int
    uses: list[int]
    error: float | None = None


class Odds(NamedTuple):
    """How many layouts of the fleet fit a position, and how many of them cover each cell."""

    layouts: int
    counts: tuple[tuple[int, ...], ...]  # How many of the layouts cover each cell.
    error: float | None = None  # Of an estimate: two standard errors of the least sure chance.

    @property
    def exact(self) -> bool:
        return self.error is None

    @property
    def impossible(self) -> bool:
        """It is proven that no layout fits. An estimate that found none proves nothing."""
        return self.exact and not self.layouts

    def count(self, cell: Cell) -> int:
        return self.counts[cell.row][cell.col]

    def chance(self, cell: Cell) -> float:
        return self.count(cell) / self.layouts

    def best(self, position: Position) -> list[Cell]:
        """All the unshot cells with the highest count."""
        fired = {shot.cell for shot in position.shots}
        return highest((cell for cell in position.rules.cells() if cell not in fired), self.count)

    def percent(self, cell: Cell, decimals: int = 0) -> str:
        """The chance as a number to show, never rounded to a certainty."""
        if self.count(cell) in (0, self.layouts):
            return "100" if self.count(cell) else "0"
        value, least = round(100 * self.chance(cell), decimals), 10**-decimals
        if value in (0, 100):
            return f">{number_text(100 - least)}" if value else f"<{number_text(least)}"
        return number_text(value, f".{decimals}f")


def highest(cells: Iterable[Cell], score: Callable[[Cell], float]) -> list[Cell]:
    scores = {cell: score(cell) for cell in cells}
    top = max(scores.values(), default=0)
    return [cell for cell in scores if scores[cell] == top]
