"""The user's own folders for SearchLab. Qt is not asked, since a fault in Qt must be logged too."""

import os
import sys
from pathlib import Path


def state_folder() -> Path:
    """For settings, unsaved work and the log."""
    if chosen := os.environ.get("SEARCHLAB_STATE"):
        return Path(chosen)
    if sys.platform == "win32":
        return _named_by("LOCALAPPDATA", "~/AppData/Local") / "State/searchlab"
    if sys.platform == "darwin":
        return _expanded("~/Library/Preferences/State/searchlab")
    return _named_by("XDG_STATE_HOME", "~/.local/state") / "searchlab"


def cache_folder() -> Path:
    """For what can be made again."""
    if sys.platform == "win32":
        return _named_by("LOCALAPPDATA", "~/AppData/Local") / "cache/searchlab"
    if sys.platform == "darwin":
        return _expanded("~/Library/Caches/searchlab")
    return _named_by("XDG_CACHE_HOME", "~/.cache") / "searchlab"


def can_write_in(folder: Path) -> bool:
    """Makes the folder, and tries. On Windows, `os.access` says yes for every folder."""
    trial = folder / f".searchlab-{os.urandom(4).hex()}.trial"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        trial.touch()
        trial.unlink()
    except OSError:
        return False
    return True


def _named_by(variable: str, usual: str) -> Path:
    folder = Path(os.environ.get(variable, ""))
    return folder if folder.is_absolute() else _expanded(usual)


def _expanded(path: str) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - pathlib raises if there is no home.
