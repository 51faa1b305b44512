"""Uses the whole window at random, as a restless child would.

Events enter where the system's do, so Qt decides who gets them. Only the file dialogs are played
by us. A seed fixes the dice, but not how far the workers have got when each action lands.
"""

import shutil
import sys
import threading
import traceback
from collections import deque
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from time import monotonic
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QFileDialog,
    QLineEdit,
    QMenu,
    QWidget,
)
from shiboken6 import isValid

from searchlab.battleship.game import Mode, Side
from searchlab.core.resources import resource
from searchlab.maze.samples import SAMPLES
from searchlab.ui.jobs import Jobs
from searchlab.ui.state import other_windows
from tests.ui.bookkeeper import Bookkeeper

TESTS = Path(__file__).parents[1]
Mouse, PLAIN = Qt.MouseButton, Qt.KeyboardModifier.NoModifier
KEYS = (
    "Right Right Right Left Up Down Space Space Home End Esc Return Tab Shift+Tab PgUp PgDown "
    "+ - 0 Del Backspace A B H L M P P S 1 2 F1 F5 Ctrl+S Ctrl+P Ctrl+C"
)
TYPED = ["5", "9", "21", "60", "0", "", "x", "4 3 2", "3 3 1", "-1"]
PASTED = ["#####\n#S E#\n#####", "S#E", "S", "3 2\n1 2 1\n2 3 4", "hello", "ab\nba\nab", "{", ""]
BOARD = "o...x.....\n" + "..........\n" * 8 + "#......o.."
PASTED.append(BOARD)
GRAPH_TYPED = ["A B 2", "B -> Z", "h A 9", "start B", "at A 5 5", "-", "# x", '"']
ANSWERS = ["1,1 2,1 ", "(2, 22) (2, 21), ", "S A ", "1 2 3 ", "Ash, Birch ", "?"]
PATIENCE = 5  # Seconds, for the few actions that wait for their work.
SUFFIXES = ["", ".json", ".json", ".txt", ".png", ".gif", ".pdf", ".svg", ".csv", ".py"]


class Driver(ExitStack):
    """`faults` gathers every exception or loss of work, with the actions that led to it."""

    def __init__(self, app, folder, seed):
        super().__init__()
        self.app, self.folder, self.rng = app, folder, Random(seed)
        self.faults, self.recent = [], deque(maxlen=12)
        self.seen = set()  # Every kind of widget that has been on the screen.
        self.loop, self.books = QEventLoop(), Bookkeeper(app, self._note)
        self._names = (f"out{number:05}" for number in count())
        for file in (*SAMPLES, *TESTS.glob("maze/saved/*"), *TESTS.glob("battleship/*.json")):
            shutil.copy(file, folder)
        for template in "template.py", "bot_template.py":
            shutil.copy(resource(f"resources/{template}"), folder)
        (folder / "board.txt").write_text(BOARD)
        (folder / "numbers.txt").write_text("0 4 1 7\n4 0 2 5\n1 2 0 3\n7 5 3 0")
        (folder / "symbols.txt").write_text("#####\n#S~E#\n#   #\n#####\n")
        (folder / "binary.txt").write_bytes(bytes(range(256)))
        (folder / "cut.png").write_bytes((folder / "round.png").read_bytes()[:900])
        (folder / "one cell.txt").write_text("S")
        (folder / "reports").mkdir()

    def __enter__(self):
        stand_ins = [
            (QFileDialog, "getOpenFileName", lambda *_, **__: (self._old_file(), "")),
            (QFileDialog, "getOpenFileNames", lambda *_, **__: ([self._old_file()], "")),
            (QFileDialog, "getSaveFileName", lambda *_, **__: (self._new_file(), "")),
            (QFileDialog, "getExistingDirectory", lambda *_: str(self.folder / "reports")),
            (QPrintDialog, "exec", lambda _dialog: 0),  # Nothing may reach a real printer.
            (QDesktopServices, "openUrl", lambda _url: True),
            (other_windows, "launch_again", lambda: True),
            *self.books.stand_ins,
            (sys, "excepthook", lambda _kind, error, _trace: self._note(error)),
            (sys, "unraisablehook", lambda raised: self._note(raised.exc_value)),
            (threading, "excepthook", lambda raised: self._note(raised.exc_value)),
        ]
        for stand_in in stand_ins:
            self.enter_context(patch.object(*stand_in))
        return self

    @property
    def front(self):
        return (
            QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.app.window
        )

    def act(self):
        weights = {self.press: 26, self.click: 24, self.key: 20, self.drag: 9, self.undo: 7}
        weights |= {self.wheel: 4, self.hover: 3, self.open: 3, self.change_tab: 3}
        weights |= {self.paste: 0.7, self.resize: 0.3, self.change_language: 0.3}
        weights |= {self.paint: 4, self.edit_graph: 3, self.save: 3, self.check_answer: 1}
        weights |= {self.play: 2, self.place_ship: 1, self.mark_paper: 1}
        weights |= {self.type_on_graph: 1, self.beat_expert: 0.1, self.compare: 0.1}
        if isinstance(self.front, QMenu):
            weights = {self.pick: 8, self.key: 2}
        elif self.front is not self.app.window:
            weights = {self.press: 8, self.type: 3, self.key: 3, self.drag: 1, self.leave: 1}
        [action] = self.rng.choices(list(weights), list(weights.values()))
        self.recent.append(f"{action.__name__} in {type(self.front).__name__}")
        window = self.app.window
        try:
            action()
        except Exception as error:  # PySide hands an event handler's to whoever sent the event.
            # A change of language may replace the window, and delete the widgets that we hold.
            is_ours = traceback.extract_tb(error.__traceback__)[-1].filename == __file__
            if not (is_ours and window is not self.app.window):
                self._note(error)
        self._look()
        self.wait(self.rng.choice([0, 0, 0.02, 0.1]))  # Often the next action lands amid the work.

    def _look(self):
        shown = (each for each in self.front.findChildren(QWidget) if each.isVisible())
        self.seen.update(map(type, [self.front, *shown]))

    def wait(self, seconds):
        """Until the work is done, or the time is up."""
        deadline = monotonic() + seconds
        while True:
            QTimer.singleShot(2, self.loop.quit)
            self.loop.exec()
            self.books.look()
            is_busy = any(jobs.running for jobs in self.app.window.findChildren(Jobs))
            if not is_busy or monotonic() > deadline:
                return

    def press(self):
        if control := self._any(QAbstractButton, QAbstractSlider):
            self._stroke(control, [self._spot(control)])

    def click(self):
        area = self._area()
        self._stroke(
            area, [self._spot(area)], self.rng.choice([Mouse.LeftButton] * 9 + [Mouse.RightButton])
        )

    def drag(self):
        area = (self.rng.random() < 0.2 and self._any(QAbstractSlider)) or self._area()
        spots = [self._spot(area), self._spot(area), self._spot(self.front), self._spot(area)]
        button = self.rng.choice([Mouse.LeftButton] * 7 + [Mouse.MiddleButton])
        self._stroke(area, spots[: self.rng.randint(2, 4)], button)

    def paint(self):
        """Too few random strokes would land on the maze while Edit is open."""
        self._keys("Ctrl+1")
        tab = self.app.window.tabs[0]
        edit = tab.toolbar.panels["edit"]
        if self.front is self.app.window and edit.isVisible() and not edit.isChecked():
            self._stroke(edit, [self._spot(edit)])
        if self.front is self.app.window:
            self._stroke(tab.canvas, [self._spot(tab.canvas), self._spot(tab.canvas)])

    def edit_graph(self):
        """Likewise, too few would land on a vertex, and too few keys in the graph's text."""
        tab = self.app.window.tabs[0]
        if not (tab.session.document and tab.session.document.graph):
            tab.open(self.folder / self.rng.choice(["roads.txt", "one-way.txt", "graph.txt"]))
        elif not tab.side.graph.text_box.isVisible():
            self.paint()
        elif self.rng.random() < 0.2:  # The vertex's menu can ask for a name or a number.
            self._stroke(tab.canvas, [self._near_vertex(tab)], Mouse.RightButton)
        elif self.rng.random() < 0.4:
            self._stroke(tab.side.graph.text_box, [self._spot(tab.side.graph.text_box)])
            QTest.keyClicks(tab.side.graph.text_box, self.rng.choice(GRAPH_TYPED))
            self._keys(self.rng.choice(["Return", "Backspace", "Ctrl+A"]))
        else:
            button = self.rng.choice([Mouse.LeftButton] * 4 + [Mouse.RightButton])
            spots = [self._near_vertex(tab), self._near_vertex(tab)][: self.rng.randint(1, 2)]
            self._stroke(tab.canvas, spots, button)

    def type_on_graph(self):
        """A click on an edge opens a field for its weight."""
        self._keys("Ctrl+1")
        tab = self.app.window.tabs[0]
        editor = tab.graph_mice[0].editor
        if not (editor.shown and editor.shown.projection.seen_lines):
            self.edit_graph()
        elif self.front is self.app.window:
            spot = editor.shown.spot_of_weight(self.rng.choice(editor.shown.projection.seen_lines))
            self._stroke(tab.canvas, [tab.canvas.mapTo(tab.window(), spot.toPoint())])
        if editor.field.isVisible():
            self._look()
            QTest.keyClicks(editor.field, self.rng.choice(TYPED))
            self.rng.choice([self.key, self.click, partial(self._keys, "Return")])()

    def _near_vertex(self, tab):
        box = tab.canvas.scene.box_of((self.rng.randint(1, 8), 0))
        spot = box.center() + QPointF(self.rng.choice([0, 0.6, 2]) * box.width(), 0)
        return tab.canvas.mapTo(tab.window(), spot.toPoint())

    def check_answer(self):
        tab = self.app.window.tabs[0]
        inspector = tab.side.inspector
        for button in (tab.toolbar.panels["inspector"], inspector.check_button):
            if self.front is self.app.window and button.isVisible() and not button.isChecked():
                self._stroke(button, [self._spot(button)])
        if inspector.check.isVisible():
            QTest.keyClicks(inspector.check.text_box, self.rng.choice(ANSWERS))

    def play(self):
        """Random clicks would never finish a game, so these go where the enemy's ships are."""
        if page := self._battleship_page(Mode.PLAY):
            self._fire_at_ships(page, self.rng.randint(1, 12))

    def beat_expert(self):
        """Only a whole game against the Expert shows what it has learned."""
        self.app.window.resize(1280, 720)  # A narrow window has no buttons for the levels.
        if page := self._battleship_page(Mode.PLAY):
            for button in self.app.window.new_button, page.opponent.levels.buttons["expert"]:
                if button.isVisible() and self.front is self.app.window:
                    self._stroke(button, [self._spot(button)])
                    self.wait(PATIENCE)
            self._fire_at_ships(page, 20)
            self.wait(PATIENCE)

    def _fire_at_ships(self, page, shots):
        game, board = page.session.game, page.cards[Side.PLAYER].board
        cells = [cell for ship in game.fleets[Side.BOT].ships for cell in ship.cells()]
        for cell in [cell for cell in cells if cell in board.scene.open][:shots]:
            if board.isVisible() and self.front is self.app.window:
                self._stroke(board, [self._on_cell(board, cell)])

    def compare(self):
        """Most runs are cancelled by the next action, before they have any results to show."""
        self._keys("Ctrl+3")
        run = self.app.window.tabs[2].bench.run
        if run.isVisible() and self.front is self.app.window:
            self._stroke(run, [self._spot(run)])
            self.wait(PATIENCE)

    def place_ship(self):
        if page := self._battleship_page(self.rng.choice(list(Mode))):
            card, dock = page.cards[Side.BOT], page.dock.dock
            if dock.isVisible():
                source = self.rng.choice([dock, card.board])
                self._stroke(source, [self._spot(source), self._spot(card.board)])
            elif card.by_hand.isVisible():
                self._stroke(card.by_hand, [self._spot(card.by_hand)])

    def mark_paper(self):
        if page := self._battleship_page(Mode.PAPER):
            board = page.cards[Side.PLAYER].board
            spot = self._on_cell(board, self.rng.choice(page.session.game.rules.cells()))
            for _click in range(self.rng.randint(1, 3)):
                if board.isVisible() and self.front is self.app.window:
                    self._stroke(board, [spot])
            if self.rng.random() < 0.2:  # This asks what the answer was.
                self._keys("Return")

    def _battleship_page(self, mode):
        self._keys("Ctrl+2")
        tab = self.app.window.tabs[1]
        button = tab.toolbar.modes.buttons[mode]
        if self.front is self.app.window and button.isVisible():
            self._stroke(button, [self._spot(button)])
        return tab.page if tab.isVisible() and tab.session.mode == mode else None

    def _on_cell(self, board, cell):
        return board.mapTo(board.window(), board.box(*cell).center().toPoint())

    def save(self):
        self._keys("Ctrl+S")

    def change_language(self):
        self.rng.choice([*self.app.window.menu.languages.entries.values()]).trigger()

    def hover(self):
        QTest.mouseMove(self.front.windowHandle(), self._spot(self._area()))

    def wheel(self):
        turn = QPoint(0, self.rng.choice([-600, -120, 120, 600]))
        QTest.wheelEvent(self.front.windowHandle(), QPointF(self._spot(self._area())), turn)

    def key(self):
        self._keys(self.rng.choice(KEYS.split()))

    def undo(self):
        self._keys(self.rng.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"]))

    def open(self):
        self._keys("Ctrl+O")

    def change_tab(self):
        self._keys(self.rng.choice(["Ctrl+1", "Ctrl+1", "Ctrl+1", "Ctrl+2", "Ctrl+2", "Ctrl+3"]))

    def leave(self):
        self._keys("Esc")

    def paste(self):
        if self.rng.random() < 0.3:
            QApplication.clipboard().setImage(QImage(self._old_file()))
        else:
            QApplication.clipboard().setText(self.rng.choice(PASTED))
        self._keys("Ctrl+V")

    def type(self):
        if field := self._any(QLineEdit, QAbstractSpinBox):
            self._stroke(field, [self._spot(field)])
            self._keys("Ctrl+A")
            QTest.keyClicks(field, self.rng.choice(TYPED))

    def pick(self):
        menu = self.front
        entry = self.rng.choice([each for each in menu.actions() if each.isVisible()])
        self.recent[-1] += f": {entry.text()}"
        self._stroke(menu, [menu.actionGeometry(entry).center()])

    def resize(self):
        if not self.app.window.isFullScreen():
            self.app.window.resize(self.rng.randint(600, 1500), self.rng.randint(400, 900))

    def _keys(self, keys):
        self.recent[-1] += f" {keys}"
        if not QApplication.activePopupWidget() and QApplication.activeWindow() is not self.front:
            self.front.activateWindow()  # Offscreen, no window manager does it.
            self.wait(0)
        key = QKeySequence(keys)[0]
        QTest.keyClick(self.front.windowHandle(), key.key(), key.keyboardModifiers())

    def _stroke(self, widget, spots, button=Mouse.LeftButton):
        name = widget.accessibleName() or getattr(widget, "text", str)()
        self.recent[-1] += f" {type(widget).__name__} {name} {[s.toTuple() for s in spots]}"
        pressed = self.front.windowHandle()

        def handle():
            """Any event may close the pop-over under the mouse."""
            return pressed if isValid(pressed) else self.front.windowHandle()

        QTest.mouseMove(handle(), spots[0])
        if button == Mouse.RightButton:  # Qt's own context menus do not return until they close.
            QTimer.singleShot(0, self._answer_menu)
        QTest.mousePress(handle(), button, PLAIN, spots[0])
        for spot in spots[1:]:
            QTest.mouseMove(handle(), spot)
            if self.rng.random() < 0.05:  # The other hand is not idle.
                self.rng.choice([self.key, self.undo, self.open, self.change_tab])()
            self.wait(0)
        QTest.mouseRelease(handle(), button, PLAIN, spots[-1])

    def _answer_menu(self):
        if isinstance(menu := self.front, QMenu):
            self.pick()
            if isValid(menu):  # Qt's own are deleted once something is picked.
                menu.close()

    def _any(self, *kinds):
        found = [w for kind in kinds for w in self.front.findChildren(kind) if w.isVisible()]
        return self.rng.choice(found) if found else None

    def _area(self):
        """Whatever lies under a random point, so mostly a canvas, a board or a table."""
        return self.front.childAt(self._spot(self.front)) or self.front

    def _spot(self, widget: QWidget):
        x, y = (self.rng.randrange(max(side, 1)) for side in widget.size().toTuple())
        return widget.mapTo(widget.window(), QPoint(x, y))

    def _old_file(self):
        return str(self.rng.choice([*sorted(self.folder.iterdir()), self.folder / "missing"]))

    def _new_file(self):
        folder = self.rng.choice([self.folder, self.folder, self.folder / "missing"])
        name = str(folder / next(self._names)) + self.rng.choice(SUFFIXES)
        self.books.expect_save(name)
        return name

    def _note(self, error):
        self.faults.append("\n".join([*self.recent, "".join(traceback.format_exception(error))]))
