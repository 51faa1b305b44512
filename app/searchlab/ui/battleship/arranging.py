"""Arranging ships without a mouse: Enter takes a ship and puts it down, and Space turns it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence

from searchlab.battleship.rules import Cell
from searchlab.core.i18n import _
from searchlab.ui.actions import ARROWS
from searchlab.ui.battleship.board import Board

_KEYS = (*ARROWS, "Return", "Enter", "Space", "Esc")


class ArrangingKeys(QObject):
    """They work while the board has the focus, which it takes only while ships may move."""

    def __init__(self, board: Board, say: Callable[[str], object]) -> None:
        super().__init__(board)
        self._board, self._say = board, say
        board.installEventFilter(self)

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
        board = self._board
        board.let_go()
        board.aim_at(self._first_ship() if has_focus and board.arranging else None)
        self._say(self._hint() if has_focus else "")

    def _on_key(self, key: str) -> None:
        board = self._board
        cell = board.aim or self._first_ship()
        if key in ARROWS:
            right, down = ARROWS[key]
            moved = Cell(cell.row + down, cell.col + right)
            cell = moved if board.scene.position.rules.on_board(moved) else cell
        elif key == "Esc" and not board.is_holding:
            board.done.emit()
            return
        elif key == "Esc":
            board.let_go()
        elif key == "Space" and board.is_holding:
            board.turn_held()
        elif board.is_holding:
            if not board.put_down(cell):
                return  # The board has said why.
        else:
            board.take(cell, to_carry=key != "Space")
            if key == "Space" and not board.put_down(cell):  # Like a click, which turns a ship.
                return
        board.carry(cell)
        self._say(self._hint())

    def _first_ship(self) -> Cell:
        return self._board.scene.ships[0].cells()[0]

    def _hint(self) -> str:
        if self._board.is_holding:
            return _("Arrows carry the ship, <b>Space</b> turns it, <b>Enter</b> puts it down.")
        return _("<b>Enter</b> takes a ship, <b>Space</b> turns it, <b>Esc</b> is done.")
