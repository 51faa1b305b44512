"""Supplies what an installed program may find missing."""

import io
import os
import sys
from pathlib import Path


def supply_streams() -> None:
    """On Windows a windowed program has no streams, and a redirected one has few letters."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
