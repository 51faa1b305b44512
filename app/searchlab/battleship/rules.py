"""The board, the ships, and what a set of rules decides."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple

from searchlab.core.errors import InputError
from searchlab.core.i18n import _

MIN_SIDE, MAX_SIDE = 5, 15


class Cell(NamedTuple):
    """A square of the board. Rows and columns are counted from 0."""

    row: int
    col: int

    def distance(self, other: "Cell") -> int:
        """In steps along rows and columns."""
        return abs(self.row - other.row) + abs(self.col - other.col)


@cache
def _rectangle(top: int, left: int, height: int, width: int) -> tuple[Cell, ...]:
    return tuple(Cell(top + row, left + col) for row in range(height) for col in range(width))


class Ship(NamedTuple):
    """A ship in its place. `row` and `col` are its top left cell."""

    row: int
    col: int
    length: int
    vertical: bool = False

    @property
    def height(self) -> int:
        return self.length if self.vertical else 1

    @property
    def width(self) -> int:
        return 1 if self.vertical else self.length

    def cells(self, margin: int = 0) -> tuple[Cell, ...]:
        """The ship's cells; with a margin, those round it too, on the board or not."""
        height, width = self.height + 2 * margin, self.width + 2 * margin
        return _rectangle(self.row - margin, self.col - margin, height, width)


Layout = tuple[Ship, ...]  # A whole fleet in its places.


class Announce(StrEnum):
    """What the owner of a fleet tells, besides hit or miss."""

    SINKING = "sinking"  # That a ship sank, and its length.
    NOTHING = "nothing"
    EVERY_HIT = "every-hit"  # The same as SINKING, and the ship's length at every hit.


@dataclass(frozen=True)
class Rules:
    """The board, the ships, how the turns go, and what the answers tell."""

    rows: int
    cols: int
    fleet: tuple[int, ...]  # The ships' lengths, longest first.
    may_touch: bool = False
    extra_shot: bool = False  # Whether a hit earns another shot.
    salvo: bool = False  # A turn has a shot for each ship afloat, and the answers come after it.
    announce: Announce = Announce.SINKING

    def __post_init__(self) -> None:
        object.__setattr__(self, "fleet", tuple(sorted(self.fleet, reverse=True)))
        if not (MIN_SIDE <= self.rows <= MAX_SIDE and MIN_SIDE <= self.cols <= MAX_SIDE):
            message = _("a board has from {least} to {most} rows and columns.")
            raise InputError(message.format(least=MIN_SIDE, most=MAX_SIDE))
        longest = max(self.rows, self.cols)
        if not self.fleet or self.fleet[-1] < 1 or self.fleet[0] > longest:
            message = _("a fleet needs ships, each from 1 to {most} cells long on this board.")
            raise InputError(message.format(most=longest))
        # Give each ship the water to its right and below it: those areas never overlap.
        gap = self.margin
        needed = sum((length + gap) * (1 + gap) for length in self.fleet)
        if needed > (self.rows + gap) * (self.cols + gap):
            raise InputError(_("this fleet needs more room than the board has."))

    @property
    def margin(self) -> int:
        """How much water must lie between two ships."""
        return 0 if self.may_touch else 1

    @property
    def name(self) -> str | None:
        return next((name for name, rules in NAMED_RULES.items() if rules == self), None)

    def cells(self) -> tuple[Cell, ...]:
        return _rectangle(0, 0, self.rows, self.cols)

    def on_board(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.rows and 0 <= cell.col < self.cols

    def allows(self, layout: Layout) -> bool:
        return len(layout) == len(self.fleet) and self.allows_part(layout)

    def allows_part(self, ships: Layout) -> bool:
        """May these ships lie so, while the others are still to be placed?"""
        return (
            Counter(ship.length for ship in ships) <= Counter(self.fleet)
            and all(self.on_board(cell) for ship in ships for cell in ship.cells())
            and all(
                set(one.cells(self.margin)).isdisjoint(other.cells())
                for one, other in combinations(ships, 2)
            )
        )

    def missing_from(self, ships: Layout) -> list[int]:
        """The lengths of the ships that are still to be placed, longest first."""
        missing = Counter(self.fleet) - Counter(ship.length for ship in ships)
        return list(missing.elements())


RUSSIAN = Rules(10, 10, (4, 3, 3, 2, 2, 2, 1, 1, 1, 1), extra_shot=True)
CLASSIC = Rules(10, 10, (5, 4, 3, 3, 2), may_touch=True)
NAMED_RULES = {
    "russian": RUSSIAN,
    "classic": CLASSIC,
    "named-hits": replace(CLASSIC, announce=Announce.EVERY_HIT),
    "salvo": replace(CLASSIC, salvo=True),
    "sea-8": Rules(8, 8, (4, 3, 3, 3, 2, 2, 2), extra_shot=True),
    "sea-9": Rules(9, 9, (4, 4, 4, 3, 3, 3, 3, 3), extra_shot=True),
}
