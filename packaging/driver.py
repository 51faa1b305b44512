"""Works the real window from a script, for the smoke test and the screenshots."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from time import monotonic, sleep

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from searchlab.battleship.bots import BOTS
from searchlab.battleship.game import Side
from searchlab.battleship.sessions.play import PlaySession
from searchlab.core.playback import END
from searchlab.core.work import Progress
from searchlab.maze.playable import Search
from searchlab.ui import language
from searchlab.ui.app import make_window
from searchlab.ui.battleship.tab import BattleshipTab
from searchlab.ui.compare.tab import CompareTab
from searchlab.ui.jobs import Jobs
from searchlab.ui.maze.tab import MazeTab

_PATIENCE_SECONDS = 300  # The first run compiles the kernels.


class Driver:
    def __init__(self, language_code: str = "en") -> None:
        self._faults: list[BaseException] = []  # Qt would print them, and carry on.
        sys.excepthook = self._on_fault
        qInstallMessageHandler(_on_qt_message)
        if sys.platform == "win32":  # Offscreen, Qt does not look for the system's fonts.
            os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + r"\Fonts"
        self._app = QApplication(["SearchLab", "-platform", "offscreen"])
        language.apply(language_code)
        self.window = make_window()
        maze, battleship, compare = self.window.tabs
        assert isinstance(maze, MazeTab) and isinstance(battleship, BattleshipTab)
        assert isinstance(compare, CompareTab)
        self.maze, self.battleship, self.compare = maze, battleship, compare
        self.window.resize(1280, 720)
        self.window.show()
        self.settle()

    def settle(self, until: Callable[[], object] = lambda: True) -> None:
        """Wait for the work to end. A fault, or a banner, ends the script."""
        deadline, quiet = monotonic() + _PATIENCE_SECONDS, 0
        while quiet < 3:  # One job may begin as another ends.
            sleep(0.005)
            self._app.processEvents()
            is_busy = any(jobs.running for jobs in self.window.findChildren(Jobs))
            quiet = 0 if is_busy or not until() else quiet + 1
            assert monotonic() < deadline, "the window never came to rest"
            assert not self._faults, self._faults
        banner = self.window.tab.banner
        assert not banner.isVisible(), banner.label.text()

    def solve(self, file: Path) -> Search:
        """Open a maze or a student's algorithm, and go to the end of the search."""
        self.window.show_tab(self.maze)
        self.window.open(file)
        self.settle()
        self.seek(END)
        assert self.maze.session.search, f"{file} was not searched"
        return self.maze.session.search

    def seek(self, step: int) -> None:
        self.maze.session.playback.jump(step)
        self.settle()

    def play(self, shots: int) -> PlaySession:
        """Fire at the likeliest cells until so many shots are made, or the game is over."""
        self.window.show_tab(self.battleship)
        session = self.battleship.session
        assert isinstance(session, PlaySession)
        self.settle()
        while not session.game.winner and len(session.game.moves) < shots:
            if session.is_turn_of(Side.PLAYER):
                position = session.game.position(Side.PLAYER)
                session.aim(*BOTS["exact"].aim(position, 1, Random(0), Progress()))
            else:
                session.let_bot_fire()
            self.settle()
        return session

    def run_comparison(self) -> None:
        self.window.show_tab(self.compare)
        self.settle()
        self.compare.bench.run.click()
        self.settle()

    def close(self) -> None:
        for jobs in self.window.findChildren(Jobs):
            jobs.close(wait=True)

    def _on_fault(self, kind: type[BaseException], error: BaseException, _trace: object) -> None:
        sys.__excepthook__(kind, error, error.__traceback__)
        self._faults.append(error)


def _on_qt_message(_kind: object, _context: object, message: str) -> None:
    if "propagateSizeHints" not in message:  # Offscreen, Qt says this of every window.
        print(message, file=sys.stderr)
