"""Starts the application."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.core.resources import resource
from searchlab.ui import theme
from searchlab.ui.battleship.tab import BattleshipTab
from searchlab.ui.compare.tab import CompareTab
from searchlab.ui.maze.tab import MazeTab
from searchlab.ui.window import Window


def make_window() -> Window:
    QApplication.setStyle("Fusion")
    QApplication.setFont(theme.font())  # Styled widgets keep the font that they were made with.
    maze = MazeTab()
    window = Window([maze, BattleshipTab(), CompareTab(maze)])
    window.setWindowIcon(QIcon(str(resource("resources/icons/searchlab.svg"))))
    return window


def run(file: Path | None) -> NoReturn:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(os.environ.get(name) for name in displays):
        raise InputError(_("the window needs a display. `searchlab --help` lists what does not."))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(0.0005)  # While a worker imports or compiles, frames get the GIL sooner.
    app = QApplication(["SearchLab"])
    window = make_window()
    if file:
        window.open(file)
    window.show()
    status = app.exec()
    sys.stdout.flush()
    os._exit(status)  # A worker in the middle of compiling cannot be interrupted, nor matters.
