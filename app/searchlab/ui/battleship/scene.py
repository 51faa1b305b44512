"""What a board shows, apart from how it is painted."""

from dataclasses import dataclass
from functools import cached_property

from searchlab.battleship.candidates import open_cells, wrecks
from searchlab.battleship.odds import Odds
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Cell, Layout, Ship

_LIKELIEST = 5  # How many cells show their number without being asked.


@dataclass(frozen=True)
class Callout:
    """Rings round a costly shot and round a better cell, with a bubble at the better one."""

    badge: Cell
    cell: Cell
    markup: str


@dataclass(frozen=True)
class BoardScene:
    """All that a board shows at one moment."""

    position: Position
    odds: Odds | None = None
    counting: bool = False  # There will be odds soon.
    ships: Layout = ()  # Those that the viewer may see.
    sea: bool = False  # The enemy's board, where the odds are discs. Otherwise it is a heat map.
    all_numbers: bool = False
    best: tuple[Cell, ...] = ()  # They get brackets.
    outlined: tuple[Cell, ...] = ()  # The bot's last turn, or the shot under review.
    aimed: tuple[Cell, ...] = ()  # Chosen, and not answered yet.
    badges: tuple[Cell, ...] = ()  # The costliest shots, numbered from 1.
    callout: Callout | None = None
    ruled_out: frozenset[Cell] = frozenset()  # Besides those that the shots rule out.
    selected: Ship | None = None  # It gets an outline and a button that turns it.
    finished: bool = False

    @cached_property
    def open(self) -> set[Cell]:
        """Where one may fire."""
        return set(open_cells(self.position))

    @cached_property
    def possible(self) -> set[Cell]:
        """The open cells where a ship may still lie. Even an estimate has 0 only if proven."""
        cells = set() if self.position.all_sunk else self.open - self.ruled_out
        if self.odds:
            return {cell for cell in cells if self.odds.count(cell)}
        return cells

    @cached_property
    def chances(self) -> dict[Cell, float]:
        """The map, in reading order. It is empty when there are no odds."""
        if self.odds is None:
            return {}
        return {cell: self.odds.chance(cell) for cell in sorted(self.possible)}

    @cached_property
    def wrecks(self) -> dict[Cell, Ship]:
        """The cells of the ships that the viewer knows to be sunk."""
        struck = set(self.position.struck)
        seen = [ship for ship in self.ships if struck.issuperset(ship.cells())]
        return {cell: ship for ship in (*wrecks(self.position), *seen) for cell in ship.cells()}

    @cached_property
    def afloat(self) -> dict[Cell, Ship]:
        """The cells of the other ships that the viewer sees."""
        cells = {cell: ship for ship in self.ships for cell in ship.cells()}
        return {cell: ship for cell, ship in cells.items() if cell not in self.wrecks}

    @cached_property
    def numbered(self) -> set[Cell]:
        """The cells that show their chance as a number, wherever the pointer is."""
        if self.all_numbers:
            return set(self.chances)
        if self.finished:
            return set()
        likeliest = sorted(self.chances, key=lambda cell: -self.chances[cell])[:_LIKELIEST]
        # A number would hide a part of a ship, so only a best shot may put one there.
        in_the_open = {cell for cell in likeliest if cell not in self.afloat}
        return in_the_open | {cell for cell in self.best if cell in self.chances}
