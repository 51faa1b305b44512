from random import Random
from unittest.mock import patch

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from searchlab.battleship.game import Side
from searchlab.battleship.notation import parse_cell
from searchlab.ui.battleship import pages
from searchlab.ui.battleship.tab import BattleshipTab


class Player:
    """Works the tab with real mouse and key events."""

    def __init__(self, qtbot, window, settle):
        self.qtbot, self.window, self.settle = qtbot, window, settle
        self.tab = next(tab for tab in window.tabs if isinstance(tab, BattleshipTab))

    @property
    def game(self):
        return self.tab.session.played

    @property
    def status(self):
        return self.tab.page.status.line.label.text()

    def card(self, shooter=Side.PLAYER):
        return self.tab.page.cards[shooter]

    def press(self, button):
        assert button.isVisible() and button.isEnabled()
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        self.settle()

    def pick(self, menu, action):
        assert menu.isVisible()
        where = menu.actionGeometry(action).center()
        self.qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=where)
        self.settle()

    def choose(self, drop_down, value):
        self.press(drop_down)
        self.pick(drop_down.menu, drop_down.menu.entries[value])

    def click(self, cell, shooter=Side.PLAYER):
        self.drag(cell, cell, shooter)

    def drag(self, start, end, shooter):
        board = self.card(shooter).board
        cells = (parse_cell(c, self.game.rules) if isinstance(c, str) else c for c in (start, end))
        start, end = (board.box(*cell).center().toPoint() for cell in cells)
        self.qtbot.mousePress(board, Qt.MouseButton.LeftButton, pos=start)
        self.qtbot.mouseMove(board, end)
        self.qtbot.mouseRelease(board, Qt.MouseButton.LeftButton, pos=end)
        self.settle()

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.qtbot.keyClick(self.window.focusWidget(), key, modifier)
        self.settle()

    def save(self, path):
        with patch.object(QFileDialog, "getSaveFileName", return_value=(str(path), "")):
            self.key(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)

    def await_turn(self):
        self.qtbot.waitUntil(
            lambda: self.game.turn == Side.PLAYER or bool(self.game.winner), timeout=60_000
        )
        self.settle()


@pytest.fixture(autouse=True)
def _seeded_and_hasty(monkeypatch):
    monkeypatch.setattr(pages, "Random", lambda: Random(0))
    monkeypatch.setattr(pages, "BOT_PAUSE_MS", 0)


@pytest.fixture
def player(qtbot, window, settle):
    player = Player(qtbot, window, settle)
    player.press(window.tab_buttons[window.tabs.index(player.tab)])
    return player
