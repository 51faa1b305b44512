"""What the one who fires knows: the rules, the shots and their answers. Never the fleet."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from searchlab.battleship.rules import Announce, Cell, Layout, Rules


class Result(StrEnum):
    """The answer to a shot."""

    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"


class Shot(NamedTuple):
    """A cell that was fired at, and the answer."""

    cell: Cell
    result: Result
    length: int | None = None  # Of the ship that was struck, if it was told.


class Position(NamedTuple):
    """The rules and the shots so far. The odds follow from these alone."""

    rules: Rules
    shots: tuple[Shot, ...] = ()

    def after(self, shot: Shot) -> "Position":
        return Position(self.rules, (*self.shots, shot))

    def first(self, count: int) -> "Position":
        """The position as it stood after `count` shots."""
        return Position(self.rules, self.shots[:count])

    def cells(self, *results: Result) -> list[Cell]:
        """The cells that got one of these answers, in the order fired."""
        return [shot.cell for shot in self.shots if shot.result in results]

    @property
    def struck(self) -> list[Cell]:
        return self.cells(Result.HIT, Result.SUNK)

    @property
    def all_sunk(self) -> bool:
        return len(self.struck) == sum(self.rules.fleet)


def answer(layout: Layout, position: Position, cell: Cell) -> Shot:
    """What the owner of this layout says to the next shot."""
    announce = position.rules.announce
    ship = next((ship for ship in layout if cell in ship.cells()), None)
    if ship is None:
        return Shot(cell, Result.MISS)
    if announce == Announce.NOTHING:
        return Shot(cell, Result.HIT)
    if {cell, *position.struck}.issuperset(ship.cells()):
        return Shot(cell, Result.SUNK, ship.length)
    return Shot(cell, Result.HIT, ship.length if announce == Announce.EVERY_HIT else None)


def fire_at(layout: Layout, position: Position, cells: Iterable[Cell]) -> Position:
    """The position after these shots, which are answered in their order."""
    for cell in cells:
        position = position.after(answer(layout, position, cell))
    return position


def ships_afloat(layout: Layout, position: Position) -> int:
    """The owner knows this, whatever has been announced."""
    struck = set(position.struck)
    return sum(not struck.issuperset(ship.cells()) for ship in layout)
