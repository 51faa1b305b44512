"""The menu that asks for the answer to a shot, in a game on paper."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from searchlab.battleship.rules import Cell
from searchlab.ui.actions import SAME_KEY
from searchlab.ui.battleship.board import Board
from searchlab.ui.widgets.layout import row
from searchlab.ui.widgets.text import Label


class _Asked(NamedTuple):
    cell: Cell
    title: str
    answers: Mapping[str, Callable[[], object]]


class Question(QMenu):
    """It opens at its cell. A second question waits until the first is closed."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._board = board
        self._waiting: deque[_Asked] = deque()
        self.aboutToHide.connect(self._ask_next, Qt.ConnectionType.QueuedConnection)

    def ask(self, cell: Cell, title: str, answers: Mapping[str, Callable[[], object]]) -> None:
        self._waiting.append(_Asked(cell, title, answers))
        self._ask_next()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An answer's letter works in either keyboard layout."""
        twin = "&" + SAME_KEY.get(event.text().upper(), "&")
        if answer := next((each for each in self.actions() if twin in each.text()), None):
            self.close()
            answer.trigger()
        else:
            super().keyPressEvent(event)

    def _ask_next(self) -> None:
        if self.isVisible() or not self._waiting:
            return
        cell, title, answers = self._waiting.popleft()
        self._board.point_at(cell)
        self.clear()
        heading, label = QWidgetAction(self), QWidget()
        label.setLayout(row(Label(f"<b>{title}</b>"), margins=(12, 4, 12, 4)))
        heading.setDefaultWidget(label)
        heading.setEnabled(False)
        self.addAction(heading)
        for text, enter in answers.items():
            self.addAction(text, enter)
        self.popup(self._board.mapToGlobal(self._board.box(*cell).topRight().toPoint()))
        self.setActiveAction(self.actions()[1])
