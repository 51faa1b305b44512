"""Keeps Python's own pauses too short to see."""

import gc
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module

from PySide6.QtCore import QTimer

from searchlab.ui.tab import Tab
from searchlab.ui.window import Window

# What the other tabs need, in pieces. A later one imports the earlier ones.
_LATER_MODULES = (
    "searchlab.ui.battleship.board_view",
    "searchlab.ui.battleship.board_card",
    "searchlab.ui.battleship.pages",
    "searchlab.experiments.tournament",
    "searchlab.experiments.reporting.report",
    "searchlab.ui.compare.maze_page",
    "searchlab.ui.compare.bench",
)
_BETWEEN_STEPS_MS = 150


def prepare_tabs(window: Window) -> QTimer:
    """Once the window is open, get the other tabs ready in small steps. Then they open at once.

    The timer runs until that is done.
    """
    steps: list[Callable[[], object]] = [partial(import_module, name) for name in _LATER_MODULES]
    for tab in window.tabs:
        steps += [tab.prepare, partial(_paint_unseen, tab, window)]

    def take_step() -> None:
        step = steps.pop(0)
        if not steps:
            timer.stop()
        step()

    timer = QTimer(window, interval=_BETWEEN_STEPS_MS)
    timer.timeout.connect(take_step)
    timer.start()
    return timer


def _paint_unseen(tab: Tab, window: Window) -> None:
    """The first painting is the slow one: it lays the widgets out, and loads their fonts."""
    if tab is not window.tab:
        tab.resize(window.tab.size())
        tab.grab()


def shorten_pauses() -> None:
    # While a worker imports or compiles, frames get the GIL sooner. Windows counts only whole
    # milliseconds, and with none the threads would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)
    spare_libraries_from_gc()


def spare_libraries_from_gc() -> None:
    """Looking through all of numba and matplotlib for garbage takes a tenth of a second."""
    known_modules = 0

    def freeze_after_imports(phase: str, _details: object) -> None:
        nonlocal known_modules
        if phase == "stop" and len(sys.modules) > known_modules + 50:
            known_modules = len(sys.modules)
            gc.freeze()

    gc.callbacks.append(freeze_after_imports)
