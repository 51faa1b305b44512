"""Aiming without a mouse: with the arrows, or by typing a cell's name."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from searchlab.battleship.notation import cell_name, parse_cell
from searchlab.battleship.rules import Cell
from searchlab.core.i18n import _
from searchlab.ui.actions import add_action, add_arrows
from searchlab.ui.battleship.board import Board


class Keyboard:
    """Turns key presses into aiming and firing on a board."""

    def __init__(
        self, board: Board, choose: Callable[[Cell], object], say: Callable[[str], object]
    ) -> None:
        self._board, self._choose, self._say = board, choose, say
        self._typed = ""
        add_arrows(board, "aim", self._step)
        add_action(board, "choose_cell", self._confirm)

    def type(self, event: QKeyEvent) -> None:
        letter = event.text()
        if letter.isalpha():
            self._show(letter)
        elif self._typed and (letter.isdigit() or letter == "-"):
            self._show((self._typed + letter)[:5])
        elif event.key() == Qt.Key.Key_Backspace:
            self._show(self._typed[:-1])
        else:
            event.ignore()

    def forget(self) -> None:
        self._show("")

    def _show(self, typed: str) -> None:
        self._typed = typed.upper()
        cell = parse_cell(typed, self._board.scene.position.rules)
        if typed:
            self._board.point_at(cell)
        if cell:
            self._say(_("<b>{cell}</b> Press Enter.").format(cell=cell_name(cell)))
        else:
            text = _("<b>{typed}</b> Type the number, then press Enter.") if typed else ""
            self._say(text.format(typed=html.escape(self._typed)))

    def _step(self, right: int, down: int) -> None:
        """The first press shows the cursor, on the best shot if the map is up."""
        self.forget()
        scene, aim = self._board.scene, self._board.pointer
        if aim is None:
            self._board.point_at(scene.best[0] if scene.best else Cell(0, 0))
        elif scene.position.rules.on_board(moved := Cell(aim.row + down, aim.col + right)):
            self._board.point_at(moved)

    def _confirm(self) -> None:
        typed, rules = self._typed, self._board.scene.position.rules
        cell = parse_cell(typed, rules) if typed else self._board.pointer
        self.forget()
        if cell and rules.on_board(cell) and self._board.aiming:
            self._choose(cell)
        elif typed:
            self._say(_("There is no cell <b>{typed}</b>.").format(typed=html.escape(typed)))
        else:
            self._step(0, 0)
