"""Arranging ships without a mouse: Enter takes a ship and puts it down, and Space turns it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence

from searchlab.battleship.rules import Cell
from searchlab.core.i18n import _
from searchlab.ui.actions import ARROWS
from searchlab.ui.battleship.hand import Hand

_REMOVE = ("Del", "Backspace")
_KEYS = (*ARROWS, *_REMOVE, "Return", "Enter", "Space", "Esc")


class ArrangingKeys(QObject):
    """They work while the board has the focus, which it takes only while ships may move."""

    def __init__(self, hand: Hand, say: Callable[[str], object]) -> None:
        super().__init__(hand.board)
        self._hand, self._board, self._say = hand, hand.board, say
        hand.board.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._on_focus(event.gotFocus())
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if (key := QKeySequence(event.key()).toString()) not in _KEYS:
            return False
        if event.type() == QEvent.Type.KeyPress:
            self._on_key(key)
        event.accept()  # For ShortcutOverride, this wins the key from the window's shortcuts.
        return True

    def _on_focus(self, has_focus: bool) -> None:
        self._hand.let_go()
        self._board.point_at(self._first_cell() if has_focus and self._hand.is_active else None)
        self._say(self._hint() if has_focus else "")

    def _on_key(self, key: str) -> None:
        hand = self._hand
        cell = self._board.pointer or self._first_cell()
        if key in ARROWS:
            right, down = ARROWS[key]
            moved = Cell(cell.row + down, cell.col + right)
            cell = moved if self._board.scene.position.rules.on_board(moved) else cell
        elif key == "Esc" and not hand.is_holding:
            self._board.done.emit()
            return
        elif key == "Esc":
            hand.let_go()
        elif key in _REMOVE:
            hand.let_go()
            hand.placing.move(hand.ship_at(cell), None)
        elif key == "Space" and hand.is_holding:
            hand.turn_held()
        elif key == "Space":  # Like a click, which turns a ship.
            hand.take(cell)
            if not hand.put_down(cell):
                return  # The hand has said why.
        elif not hand.is_holding:
            self._take(cell)
        elif not hand.put_down(cell):
            return
        hand.carry(cell)
        self._say(self._hint())

    def _take(self, cell: Cell) -> None:
        """On water, the longest ship at the dock is taken."""
        hand = self._hand
        waiting = self._board.scene.position.rules.missing_from(hand.placing.fleet.ships)
        if waiting and not hand.ship_at(cell):
            hand.take_from_dock(waiting[0])
        else:
            hand.take(cell, to_carry=True)

    def _first_cell(self) -> Cell:
        ships = self._hand.placing.fleet.ships
        return ships[0].cells()[0] if ships else Cell(0, 0)

    def _hint(self) -> str:
        if self._hand.is_holding:
            return _("Arrows carry the ship, <b>Space</b> turns it, <b>Enter</b> puts it down.")
        return _("<b>Enter</b> takes a ship, <b>Space</b> turns it, <b>Esc</b> is done.")
