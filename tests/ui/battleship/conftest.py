from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from searchlab.battleship.game import Fleet, Game, Mode, Side
from searchlab.battleship.notation import letter_rows, parse_cell
from searchlab.battleship.rules import Rules, Ship
from searchlab.ui.battleship import tab
from searchlab.ui.battleship.pages import paper, play
from searchlab.ui.battleship.tab import BattleshipTab


class Player:
    """Works the tab with real mouse and key events."""

    def __init__(self, qtbot, window, settle):
        self.qtbot, self.window, self.settle = qtbot, window, settle
        self.tab = window.findChild(BattleshipTab)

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

    def choose_rules(self, name):
        self.press(self.tab.toolbar.rules)
        self.press(self.tab.toolbar.rules.presets[name])

    def choose_bot(self, button, entry):
        self.press(button)
        self.pick(self.tab.page.bot_menu, self.tab.page.bot_menu.entries[entry])

    def spot(self, cell, shooter=Side.PLAYER):
        cell = parse_cell(cell, self.game.rules) if isinstance(cell, str) else cell
        return self.card(shooter).board.box(*cell).center().toPoint()

    def click(self, cell, shooter=Side.PLAYER):
        self.drag(cell, cell, shooter)

    def drag(self, start, end, shooter):
        board = self.card(shooter).board
        start, end = self.spot(start, shooter), self.spot(end, shooter)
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

    def open_small_game(self, **changes):
        """Both fleets: A1-C1 and E5."""
        fleets = dict.fromkeys(Side, Fleet((Ship(0, 0, 3), Ship(4, 4, 1)), "uniform"))
        rules = replace(Rules(6, 6, (3, 1), extra_shot=True), **changes)
        self.tab.session.open(Game(Mode.PLAY, rules, fleets=fleets))
        self.settle()

    def await_turn(self):
        self.qtbot.waitUntil(
            lambda: self.game.turn == Side.PLAYER or bool(self.game.winner), timeout=60_000
        )
        self.settle()


@pytest.fixture(autouse=True)
def _seeded_and_hasty(monkeypatch):
    monkeypatch.setattr(tab, "Random", lambda: Random(0))
    monkeypatch.setattr(play, "BOT_PAUSE_MS", 0)
    monkeypatch.setattr(paper, "QUICK_CLICKS_MS", 30)
    yield
    letter_rows(False)


@pytest.fixture
def player(qtbot, window, settle):
    player = Player(qtbot, window, settle)
    player.press(window.tab_buttons[window.tabs.index(player.tab)])
    return player
