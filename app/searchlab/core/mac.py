"""A Mac keeps the user's language and region in a file, and not in the environment."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

_SETTINGS = "Library/Preferences/.GlobalPreferences.plist"


def mac_setting(name: str) -> Any:
    """None on another system, or if there is no such setting."""
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError):
            return plistlib.loads((Path.home() / _SETTINGS).read_bytes()).get(name)
    return None
