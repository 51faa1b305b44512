"""Visits every tab, mode, panel, pop-up and banner, and stops at each to be looked at."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from searchlab.battleship.game import Mode, Side
from searchlab.battleship.rules import Cell
from searchlab.core.i18n import translated
from searchlab.core.resources import resource
from tests.maze.drawing import draw


class Tour:
    def __init__(self, qtbot, window, settle, folder):
        self._qtbot, self._window, self._settle, self._folder = qtbot, window, settle, folder

    def __iter__(self):
        """Gives each stop's name, and the window or pop-up that is in front."""
        for part in (self._maze, self._battleship, self._compare, self._pictures_and_files):
            for name in part():
                self._wait()
                front = QApplication.activePopupWidget() or QApplication.activeModalWidget()
                yield name, front or self._window
                if front:
                    front.close()

    def _wait(self):
        for _ in range(3):  # One job may begin as another ends.
            self._qtbot.wait(10)
            self._settle()

    def _press(self, *buttons):
        for button in buttons:
            self._wait()
            self._qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def _key(self, *keys):
        self._window.activateWindow()
        self._qtbot.waitUntil(lambda: QApplication.activeWindow() is self._window)
        for key in keys:
            self._wait()
            self._qtbot.keySequence(self._window.focusWidget(), key)

    def _open(self, name, text=None):
        """A sample, or a new file with this text."""
        path = resource(f"mazes/{name}") if text is None else self._folder / name
        if text is not None:
            path.write_bytes(text)
        self._window.open(path)
        self._wait()

    def _maze(self):
        window, tab = self._window, self._window.tabs[0]
        toolbar = tab.toolbar
        yield "launch"
        for name, button in (
            ("gallery", window.new_button),
            ("menu", window.menu_button),
            ("more", toolbar.more),
            ("rules of the search", toolbar.rules),
            ("speeds", tab.playback_bar.speed),
        ):
            self._press(button)
            yield name
        self._key("F1")
        yield "keys"
        self._key("Ctrl+P")
        yield "print"
        self._key("Shift+Right")
        yield "cursor"
        self._key("Shift+Return")
        yield "cell menu"
        self._key("Esc", "End")
        yield "route"
        self._press(toolbar.panels["inspector"])
        yield "inspector at the exit"
        tab.session.playback.seek(300)
        yield "inspector"
        self._press(tab.side.inspector.halves.buttons[True])
        self._key("Shift+Right")
        yield "read-out and code"
        self._press(toolbar.race)
        self._key("End")
        yield "race with a panel"
        self._press(toolbar.panels["inspector"])
        yield "race"
        self._press(toolbar.race, toolbar.walk)
        yield "walk"
        self._open("terrain.txt")
        self._press(toolbar.algorithms.buttons["bfs"], toolbar.panels["edit"])
        self._press(tab.side.editor.brushes.buttons["terrain"])
        yield "edit"
        self._key("Shift+Right")
        yield "edit by keys"

    def _pictures_and_files(self):
        tab = self._window.tabs[0]
        self._key("Ctrl+1", "Esc")
        self._open("no-exit.txt")
        self._key("End")
        yield "no route"
        self._open("graph.txt")
        self._press(tab.toolbar.algorithms.buttons["astar"])
        yield "graph"
        self._open("roads.txt")
        self._key("Right", "Right")
        yield "road map"
        self._press(tab.toolbar.panels["edit"])
        yield "graph editor"
        self._open("0.txt", b"0 4 1 7\n4 0 2 5\n1 2 0 3\n7 5 3 0")
        yield "matrix or grid"
        self._open("lesson.txt", b"S.....\n.##.#.\n...#..\n.#.5.#\n.#.#..\n...#.E\n")
        self._key("P", "Down", "Return")
        yield "quiz"
        self._key("Esc")
        inspector = tab.side.inspector
        self._press(inspector.halves.buttons[False])
        self._press(inspector.check_button)
        inspector.check.text_box.setPlainText("0,0 1,0 2,0 3,0")
        self._press(inspector.check.text_box.viewport())
        yield "check my answer"
        self._key("Esc", "Esc")
        self._open("shaded-paper.jpg")
        yield "picture"
        self._press(tab.toolbar.panels["walls"])
        yield "walls"
        self._press(tab.step_by.buttons["pixel"])
        yield "pixels"
        self._press(tab.toolbar.race)
        self._key("End")
        yield "race on a picture"
        self._press(tab.toolbar.race)
        self._open("round.png")
        yield "cells along corridors"
        blocked = draw()
        blocked.pixels[170:174, 50:78] = 0
        self._open("blocked.png", blocked.encoded())
        yield "picture with no route"
        self._open("1.txt", b"")
        yield "bad file"
        self._open("2.txt", b"#####\n#S~E#\n#   #\n#####\n")
        yield "symbols"
        self._open("terrain.txt")
        self._open("3.py", translated("template.py").read_bytes())
        yield "own algorithm"
        self._press(tab.side.own.test)
        yield "own algorithm tested"

    def _battleship(self):
        tab = self._window.tabs[1]
        self._key("Ctrl+2")
        yield "play"
        self._key("F1")
        yield "battleship keys"
        page = tab.page
        own = page.cards[Side.BOT]
        for name, button in (
            ("rules", tab.toolbar.rules),
            ("bots", page.opponent.more),
            ("placements", own.shuffle.more),
        ):
            self._press(button)
            yield name
        tab.toolbar.rules.make_custom.click()
        yield "custom rules"
        self._key("F2", "Return")
        yield "arranging"
        self._key("Esc", "Esc")
        self._press(own.by_hand, own.clear)
        yield "dock"
        self._press(page.status.action, page.opponent.levels.buttons["expert"])
        yield "expert"
        yield from self._game_to_its_end(tab)
        self._press(tab.toolbar.modes.buttons[Mode.WATCH])
        yield "watch"
        self._key("Right", "Right")
        yield "watching"
        self._press(tab.page.bot_button)
        yield "watched bots"
        self._press(tab.toolbar.modes.buttons[Mode.PAPER])
        yield "paper"
        for cell in (Cell(0, 0), Cell(1, 1)):
            tab.page.choose(cell)
            yield "question"
            tab.page.question.actions()[2].trigger()
            self._wait()
        yield "refusal"

    def _game_to_its_end(self, tab):
        """The first ship is left wounded, so that the coach has something to say."""
        session = tab.session
        first, *others = session.game.fleets[Side.BOT].ships
        for cell in (first.cells()[0], *others[0].cells()):
            tab.page.choose(cell)
            self._wait()
        yield "sunk"
        self._key("PgUp", "PgUp", "PgUp")
        yield "review"
        self._key("Esc")
        for ship in (*others[1:], first):
            for cell in ship.cells():
                tab.page.choose(cell)
        yield "ending"

    def _compare(self):
        self._key("Ctrl+3")
        bench = self._window.tabs[2].bench
        yield "compare"
        self._press(bench.mazes.options.algorithms)
        yield "contestants"
        self._press(bench.run)
        yield "compared"
        self._press(bench.mazes.conclusions)
        yield "conclusions"
        self._press(bench.modes.buttons[bench.growth])
        yield "growth"
        self._press(bench.modes.buttons[bench.bots])
        yield "tournament"
