"""Starts the application."""

import ctypes
import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing import active_children
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from searchlab.core.errors import InputError
from searchlab.core.folders import state_folder
from searchlab.core.i18n import _
from searchlab.core.resources import resource
from searchlab.ui import language, theme
from searchlab.ui.battleship.tab import BattleshipTab
from searchlab.ui.compare.tab import CompareTab
from searchlab.ui.faults import Faults
from searchlab.ui.jobs import share_one_heap
from searchlab.ui.maze.tab import MazeTab
from searchlab.ui.pauses import prepare_tabs, shorten_pauses
from searchlab.ui.printing.actions import TabPrinting
from searchlab.ui.state.preferences import Preferences
from searchlab.ui.state.recovery import Recovery
from searchlab.ui.window import Window

_LANGUAGE_POLL_MS = 20


class App(QObject):
    """One launch: a window, and what outlasts it."""

    def __init__(self, home: Path, file: Path | None = None) -> None:
        super().__init__()
        with suppress(OSError):  # Then nothing is remembered, but all else works.
            home.mkdir(0o700, parents=True, exist_ok=True)
        self.preferences = Preferences(home / "settings.json")
        self.recovery = Recovery(home)
        self.language_timer = QTimer(self, interval=_LANGUAGE_POLL_MS)
        self.language_timer.timeout.connect(self._change_language_if_idle)
        self._make_window()
        if self.preferences.problem:
            self.window.announce(self.preferences.problem)
        self.recovery.bring_back()
        if file:
            self.window.show_tab(self.window.tabs[0])  # Or Compare, if left in front, takes it.
            self.window.open(file)
        self.window.show()

    def close(self) -> None:
        self.language_timer.stop()
        self.preparing_timer.stop()
        self.preferences.jobs.close()
        self.recovery.close()

    def _make_window(self, old: Window | None = None) -> None:
        language.apply(self.preferences.now.language)
        self.window = make_window(self.preferences, old)
        self.window.menu.language_chosen.connect(self._choose_language)
        self.recovery.watch(self.window)
        self.preparing_timer = prepare_tabs(self.window)

    def _choose_language(self, code: str | None) -> None:
        if code == self.preferences.now.language:
            return
        self.preferences.change(language=code)
        self.language_timer.start()
        if any(job.progress.label for tab in self.window.tabs for job in tab.jobs.running):
            self.window.announce(_("The language will change when the running work has ended."))

    def _change_language_if_idle(self) -> None:
        """A widget gets its words when it is made, so the models move to a new window.

        Work that is running and dialogs that are open would answer to the old one, so we wait.
        """
        old = self.window
        is_asking = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        if is_asking or any(tab.jobs.running for tab in old.tabs):
            return
        self.language_timer.stop()
        old.stop()
        old.hide()
        self._make_window(old)
        self.window.show()
        _discard(old)


def _discard(window: Window) -> None:
    """Qt deletes it a moment later. Until then, no click or timer may start work for it."""
    window.setEnabled(False)
    for timer in window.findChildren(QTimer):
        timer.stop()
    window.deleteLater()


def make_window(preferences: Preferences | None = None, old: Window | None = None) -> Window:
    """The new window takes over all the work of an `old` one."""
    if QApplication.style().name() != "fusion":  # Setting it styles every widget again.
        QApplication.setStyle("Fusion")
    QApplication.setFont(theme.font())  # Styled widgets keep the font that they were made with.
    QApplication.setWindowIcon(QIcon(str(resource("resources/icons/searchlab.svg"))))
    # With the Mac's usual setting, Tab would reach only text fields and lists.
    QApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    preferences = preferences or Preferences()
    maze = MazeTab(old.findChild(MazeTab) if old else None)
    maze.side.own.files.preferences = preferences
    battleship = BattleshipTab(preferences, old.findChild(BattleshipTab) if old else None)
    compare = CompareTab(maze, old.findChild(CompareTab) if old else None)
    compare.game_wanted.connect(battleship.watch)
    for tab in (battleship, compare):  # The Maze tab has more to print, and does that itself.
        TabPrinting(tab)
    window = Window([maze, battleship, compare], preferences)
    if old:
        window.show_tab(window.tabs[old.tabs.index(old.tab)])
    return window


def run(file: Path | None) -> NoReturn:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(os.environ.get(name) for name in displays):
        raise InputError(_("the window needs a display. `searchlab --help` lists what does not."))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    shorten_pauses()
    share_one_heap()
    if sys.platform == "win32":  # Or the taskbar takes the window for Python's, with that icon.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("SearchLab.SearchLab")
    qt = QApplication(["SearchLab"])
    qt.setDesktopFileName("searchlab")
    faults = Faults(lambda: app.window.tab.banner)
    faults.catch_all()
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
