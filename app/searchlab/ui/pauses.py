"""Keeps Python's own pauses too short to see."""

import gc
import sys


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
