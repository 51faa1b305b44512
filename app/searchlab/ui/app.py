"""Starts the application."""

import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing import active_children
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.core.resources import resource
from searchlab.ui import language, theme
from searchlab.ui.battleship.tab import BattleshipTab
from searchlab.ui.compare.tab import CompareTab
from searchlab.ui.faults import Faults
from searchlab.ui.jobs import share_one_heap
from searchlab.ui.maze.tab import MazeTab
from searchlab.ui.pauses import shorten_pauses
from searchlab.ui.state.preferences import Preferences
from searchlab.ui.state.recovery import Recovery
from searchlab.ui.window import Window


class App:
    """One launch: a window, and what outlasts it."""

    def __init__(self, home: Path, file: Path | None = None) -> None:
        with suppress(OSError):  # Then nothing is remembered, but all else works.
            home.mkdir(0o700, parents=True, exist_ok=True)
        self.preferences = Preferences(home / "settings.json")
        self.recovery = Recovery(home)
        self._make_window()
        if self.preferences.problem:
            self.window.announce(self.preferences.problem)
        self.recovery.bring_back()
        if file:
            self.window.show_tab(self.window.tabs[0])  # Or Compare, if left in front, takes it.
            self.window.open(file)
        self.window.show()

    def close(self) -> None:
        self.preferences.jobs.close()
        self.recovery.close()

    def _make_window(self) -> None:
        language.apply(self.preferences.now.language)
        self.window = make_window(self.preferences)
        self.window.menu.language_chosen.connect(self._speak, Qt.ConnectionType.QueuedConnection)
        self.recovery.watch(self.window)

    def _speak(self, code: str | None) -> None:
        """A widget is given its words when it is made, so the work moves to a new window."""
        if code == self.preferences.now.language:
            return
        old, work = self.window, self.recovery.work
        old.stop()
        self.preferences.change(language=code)
        self._make_window()
        self.recovery.restore(work, self.window.tabs[0].report)
        self.window.show()
        old.hide()
        old.deleteLater()


def make_window(preferences: Preferences | None = None) -> Window:
    QApplication.setStyle("Fusion")
    QApplication.setFont(theme.font())  # Styled widgets keep the font that they were made with.
    maze = MazeTab()
    window = Window([maze, BattleshipTab(), CompareTab(maze)], preferences or Preferences())
    window.setWindowIcon(QIcon(str(resource("resources/icons/searchlab.svg"))))
    return window


def state_folder() -> Path:
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericStateLocation)
    return Path(os.environ.get("SEARCHLAB_STATE") or Path(usual, "searchlab"))


def run(file: Path | None) -> NoReturn:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(os.environ.get(name) for name in displays):
        raise InputError(_("the window needs a display. `searchlab --help` lists what does not."))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    shorten_pauses()
    share_one_heap()
    qt = QApplication(["SearchLab"])
    faults = Faults(lambda: app.window.tab.banner)
    faults.catch_all(state_folder() / "log.txt")
    app = App(state_folder(), file)
    status = qt.exec()
    app.close()
    _end_processes()
    sys.stdout.flush()
    os._exit(status)  # A worker in the middle of compiling cannot be interrupted, nor matters.


def _end_processes() -> None:
    """A student's, or a tournament's. The threads that started them get a moment to tidy up."""
    children = active_children()
    for child in children:
        child.kill()
    for thread in threading.enumerate() if children else ():
        if not (thread.daemon or thread is threading.main_thread()):
            thread.join(0.5)
