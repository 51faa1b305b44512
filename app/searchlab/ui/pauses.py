"""Keeps Python's own pauses too short to see."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from PySide6.QtCore import QTimer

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
_BETWEEN_IMPORTS_MS = 100


def import_the_rest(modules: Sequence[str] = _LATER_MODULES) -> None:
    """Once the window is open, one piece at a time. Then no tab has to wait for its imports."""

    def import_next() -> None:
        import_module(modules[0])
        import_the_rest(modules[1:])

    if modules:
        QTimer.singleShot(_BETWEEN_IMPORTS_MS, import_next)


def shorten_pauses() -> None:
    # While a worker imports or compiles, frames get the GIL sooner. Windows counts only whole
    # milliseconds, and with none the threads would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)
    known_modules = 0

    def spare_libraries(phase: str, _details: object) -> None:
        """Looking through all of numba and matplotlib for garbage takes a tenth of a second."""
        nonlocal known_modules
        if phase == "stop" and len(sys.modules) > known_modules + 50:
            known_modules = len(sys.modules)
            gc.freeze()

    gc.callbacks.append(spare_libraries)
