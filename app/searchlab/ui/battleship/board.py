"""A board that takes the mouse. It only tells what the user did to which cell."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from searchlab.battleship.rules import Cell, Ship
from searchlab.core.observer import Event
from searchlab.ui.battleship.board_view import BoardView


class Board(BoardView):
    """A BoardView that the user can aim at. While ships may move, a `Hand` takes the mouse."""

    done = Signal()  # With arranging, so the keys should go back to the game.

    def __init__(self) -> None:
        super().__init__()
        self.clicked = Event[Cell]()
        self.right_clicked = Event[Cell]()
        self.shift_clicked = Event[Cell]()
        self.stroked = Event[Ship]()  # A drag along a row or a column.
        self.takes_gestures = False  # Then strokes count, and so does each click of a double one.
        self._pressed: Cell | None = None
        self.setMouseTracking(True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self.cell_at(event.position())
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.takes_gestures or self.cell_at(event.position()) != self._pressed:
            self.mousePressEvent(event)
        else:
            self._pressed = None  # One shot, not two.

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cell = self.cell_at(event.position())
        self.point_at(cell)
        is_dragging = bool(event.buttons() & Qt.MouseButton.LeftButton)
        stroke = self._stroke_to(cell) if is_dragging else None
        self.show_ghost((stroke, True) if stroke else None)
        is_target = (self.aiming and cell in self.scene.open) or cell in self.scene.badges
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if is_target else shapes.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        cell = self.cell_at(event.position())
        self.show_ghost(None)
        if event.button() == Qt.MouseButton.LeftButton and (stroke := self._stroke_to(cell)):
            self.stroked.notify(stroke)
        elif cell != self._pressed or not self.scene.position.rules.on_board(cell):
            return
        elif event.button() == Qt.MouseButton.RightButton:
            self.right_clicked.notify(cell)
        elif self.takes_gestures and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.shift_clicked.notify(cell)
        elif event.button() == Qt.MouseButton.LeftButton:
            self.clicked.notify(cell)

    def leaveEvent(self, event: QEvent) -> None:
        # The keys, or a question about the cell, keep it marked.
        if not (self.hasFocus() or QApplication.activePopupWidget()):
            self.point_at(None)

    def _stroke_to(self, cell: Cell) -> Ship | None:
        """The hand may stray a little, so the longer direction counts."""
        start, rules = self._pressed, self.scene.position.rules
        if not (self.takes_gestures and start and rules.on_board(start)):
            return None
        row = min(max(cell.row, 0), rules.rows - 1)
        col = min(max(cell.col, 0), rules.cols - 1)
        down, across = abs(row - start.row), abs(col - start.col)
        if down > across:
            return Ship(min(row, start.row), start.col, down + 1, vertical=True)
        return Ship(start.row, min(col, start.col), across + 1) if across else None
