"""numba, with a folder in which it can keep what it compiles. Importing this is slow."""

import atexit
import sys
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

from numba import config, njit

from searchlab.core.folders import cache_folder, can_write_in

__all__ = ["njit"]


def kernel_folder() -> str:
    """Empty means beside our code. On Windows, numba would try a read-only folder for ever."""
    is_bundle = getattr(sys, "frozen", False)
    if not is_bundle and can_write_in(Path(__file__).parent):
        return ""
    # In a bundle, a kernel is valid only for the program that compiled it.
    folder = cache_folder() / (Path(sys.executable).stem if is_bundle else "kernels")
    if folder.is_absolute() and can_write_in(folder):
        return str(folder)
    temporary = mkdtemp(prefix="searchlab-")
    atexit.register(rmtree, temporary, ignore_errors=True)
    return temporary


config.CACHE_DIR = config.CACHE_DIR or kernel_folder()  # type: ignore[attr-defined]
