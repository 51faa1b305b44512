"""The log of SearchLab's own faults."""

import logging
import platform
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from searchlab.core.folders import state_folder
from searchlab.core.resources import installed_version

LOG_BYTES = 200_000


def start_log() -> Path:
    """From now on, what is logged goes to this file and to standard error."""
    path = state_folder() / "log.txt"
    with suppress(OSError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
    logging.raiseExceptions = False  # A log that cannot be written is no further fault.
    file = RotatingFileHandler(path, "a", LOG_BYTES, 1, "utf-8", delay=True, errors="replace")
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    for handler in file, logging.StreamHandler():
        logging.root.addHandler(handler)
    return path


def versions() -> str:
    return f"SearchLab {installed_version()}, Python {platform.python_version()}, {sys.platform}"
