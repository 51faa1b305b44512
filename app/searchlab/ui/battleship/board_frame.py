"""One frame of a board's animation: what the painting functions need to know."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from searchlab.battleship.rules import Cell, Ship
from searchlab.ui.battleship.scene import BoardScene


@dataclass(frozen=True)
class BoardFrame:
    """A scene, its place on the widget, and how far the change to it has come."""

    scene: BoardScene
    corner: QPointF  # The top left of the first cell.
    pitch: int  # The side of a cell, in pixels.
    earlier: BoardScene
    faded: float  # From 0 to 1, as the earlier map turns into this one.
    new_shots: frozenset[Cell]
    splashed: float  # From 0 to 1, as the new shots appear.
    pointer: Cell | None
    aim: Cell | None  # The pointer again, if a click would fire.

    def box(self, row: int, col: int, height: int = 1, width: int = 1) -> QRectF:
        left, top = self.corner.x() + col * self.pitch, self.corner.y() + row * self.pitch
        return QRectF(left, top, width * self.pitch, height * self.pitch)

    def ship_box(self, ship: Ship) -> QRectF:
        return self.box(ship.row, ship.col, ship.height, ship.width)

    @property
    def board_box(self) -> QRectF:
        rules = self.scene.position.rules
        return self.box(0, 0, rules.rows, rules.cols)

    @property
    def numbered(self) -> set[Cell]:
        if self.pointer in self.scene.chances:
            return self.scene.numbered | {self.pointer}
        return self.scene.numbered

    def between(self, before: float, after: float) -> float:
        return before + (after - before) * self.faded
