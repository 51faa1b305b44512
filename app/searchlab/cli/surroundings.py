"""Supplies what an installed program may find missing."""

import atexit
import io
import os
import sys
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp


def supply_streams() -> None:
    """On Windows a windowed program has no streams, and a redirected one has few letters."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def supply_kernel_cache() -> None:
    """numba caches beside our code, or else under the user's home, and fails if it can neither."""
    places = Path(__file__).parent, os.path.expanduser("~")  # noqa: PTH111 - Path.home() may raise.
    if not ("NUMBA_CACHE_DIR" in os.environ or any(os.access(each, os.W_OK) for each in places)):
        os.environ["NUMBA_CACHE_DIR"] = folder = mkdtemp(prefix="searchlab-")
        atexit.register(rmtree, folder, ignore_errors=True)
