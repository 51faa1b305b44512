"""Takes ships from a board or from the dock, carries them, turns them and puts them down."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent

from searchlab.battleship.rules import Cell, Ship
from searchlab.battleship.sessions.placing import Placing
from searchlab.core.i18n import _
from searchlab.core.observer import Observable
from searchlab.ui.battleship.board import Board

_REFUSAL_MS = 700


@dataclass
class _Grip:
    ship: Ship | None  # Where it lay. None if it comes from the dock.
    length: int
    along: int  # Which of its cells is held.
    vertical: bool
    is_carried: bool = False  # A ship that is put down without being carried turns.

    def at(self, cell: Cell) -> Ship:
        down, right = (self.along, 0) if self.vertical else (0, self.along)
        return Ship(cell.row - down, cell.col - right, self.length, self.vertical)


class Hand(QObject):
    """While it is active, it takes the board's mouse events."""

    def __init__(self, board: Board, placing: Placing, say: Callable[[str], object]) -> None:
        super().__init__(board)
        self.board, self.placing, self._say = board, placing, say
        self.is_active = False
        self.selected: Ship | None = None  # The ship that was put down last.
        self.selection_changed = Observable()
        self._grip: _Grip | None = None
        self._taken_at: Cell | None = None
        self._refusal = QTimer(self, singleShot=True, interval=_REFUSAL_MS)
        self._refusal.timeout.connect(lambda: board.show_ghost(None))
        board.installEventFilter(self)

    @property
    def is_holding(self) -> bool:
        return self._grip is not None

    def set_active(self, is_active: bool) -> None:
        self.is_active = is_active
        policy = Qt.FocusPolicy.TabFocus if is_active else Qt.FocusPolicy.NoFocus
        self.board.setFocusPolicy(policy)
        if self.is_holding and not is_active:
            self.let_go()
        if self.board.hasFocus() and not is_active:
            self.board.done.emit()

    def ship_at(self, cell: Cell) -> Ship | None:
        return next((ship for ship in self.placing.fleet.ships if cell in ship.cells()), None)

    def take(self, cell: Cell, to_carry: bool = False) -> None:
        self.let_go()
        self._taken_at = cell
        if ship := self.ship_at(cell):
            self._grip = _Grip(ship, ship.length, ship.cells().index(cell), ship.vertical, to_carry)

    def take_from_dock(self, length: int) -> None:
        self.let_go()
        self._grip = _Grip(None, length, (length - 1) // 2, vertical=False, is_carried=True)

    def carry(self, cell: Cell) -> None:
        self.board.point_at(cell)
        if grip := self._grip:
            grip.is_carried |= cell != self._taken_at
            moved = self._moved(grip, cell)
            self.board.show_ghost((moved, self.placing.fits(grip.ship, moved)) if moved else None)

    def turn_held(self) -> None:
        if grip := self._grip:
            grip.vertical = not grip.vertical and grip.length > 1
            grip.is_carried = True

    def put_down(self, cell: Cell) -> bool:
        """Off the board, the ship goes back to the dock. False if there is no room."""
        grip = self._grip
        self.let_go()
        if grip is None or grip.ship not in (None, *self.placing.fleet.ships):
            return True  # The fleet has changed meanwhile, as by Undo.
        moved = self._moved(grip, cell) if grip.is_carried else self._turned(grip, cell)
        if self.placing.move(grip.ship, moved):
            self.selected = moved
            self.selection_changed.notify()
            return True
        self.board.show_ghost((moved, False) if moved else None)
        self._refusal.start()
        advice = "" if self.board.hasFocus() else _("A right click turns a ship while you drag it.")
        self._say(f"{_('<b>No room there.</b>')} {advice}")
        return False

    def let_go(self) -> None:
        self._grip = None
        self._refusal.stop()
        self.board.show_ghost(None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (self.is_active and isinstance(event, QMouseEvent)):
            return False
        self.follow(event, event.position())
        return True

    def follow(self, event: QMouseEvent, point: QPointF) -> None:
        """`point` is where the event happened, in the board's own coordinates."""
        cell, is_left = self.board.cell_at(point), event.button() == Qt.MouseButton.LeftButton
        if event.type() == QEvent.Type.MouseButtonRelease:
            if is_left:
                self.put_down(self._turn_button_cell(point) or cell)
        elif event.button() == Qt.MouseButton.RightButton:
            self.turn_held()
        elif is_left and not self.is_holding:
            self.take(self._turn_button_cell(point) or cell)
        if not self._turn_button_cell(point):
            self.carry(cell)
        shapes = Qt.CursorShape
        if self.is_holding:
            self.board.setCursor(shapes.ClosedHandCursor)
        else:
            is_on_ship = self.ship_at(cell) is not None
            self.board.setCursor(shapes.OpenHandCursor if is_on_ship else shapes.ArrowCursor)

    def _turn_button_cell(self, point: QPointF) -> Cell | None:
        """A click on the round button is a click on the selected ship."""
        button, ship = self.board.turn_button(), self.board.scene.selected
        return ship.cells()[0] if ship and button and button.contains(point) else None

    def _moved(self, grip: _Grip, cell: Cell) -> Ship | None:
        """None off the board. At its edge the ship stops, rather than stick out."""
        rules, ship = self.board.scene.position.rules, grip.at(cell)
        if not rules.on_board(cell):
            return None
        row = max(0, min(ship.row, rules.rows - ship.height))
        col = max(0, min(ship.col, rules.cols - ship.width))
        return ship._replace(row=row, col=col)

    def _turned(self, grip: _Grip, pivot: Cell) -> Ship:
        """Turned about the clicked cell, or failing that as near to it as there is room."""
        ship = grip.at(pivot)
        vertical = not ship.vertical and ship.length > 1
        turns = [
            _Grip(ship, ship.length, along, vertical).at(cell)
            for cell in sorted(ship.cells(), key=lambda cell: cell != pivot)
            for along in sorted(range(ship.length), key=lambda along: abs(along - grip.along))
        ]
        return next((turn for turn in turns if self.placing.fits(ship, turn)), turns[0])
