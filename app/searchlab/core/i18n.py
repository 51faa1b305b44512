"""Every user-facing string passes through here.

The language can change while the app runs, so nothing is translated at import time or cached.
"""

import ctypes
import gettext
import locale
import os
import plistlib
import re
import sys
from contextlib import suppress
from pathlib import Path

from searchlab.core.resources import resource

LANGUAGES = {"en": "English", "ru": "Русский"}

_language = "en"
_catalogue = gettext.NullTranslations()


def language() -> str:
    return _language


def set_language(code: str | None) -> None:
    """Speak one of LANGUAGES from now on. None follows the system."""
    global _language, _catalogue
    wishes = [code] if code else _system_languages()
    codes = (re.split("[-_.@]", wish)[0] for wish in wishes)  # ru_RU.UTF-8, ru-RU
    _language = next((code for code in codes if code in LANGUAGES), "en")
    folder = resource("resources/translations")
    _catalogue = gettext.translation("searchlab", folder, [_language], fallback=True)


def _system_languages() -> list[str]:
    """The favourite comes first. Windows and macOS keep theirs outside the environment."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if wishes := os.environ.get(name):
            return wishes.split(":")
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        with suppress(OSError, ValueError, KeyError):
            settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(settings.read_bytes())["AppleLanguages"])
    return []


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a string in a table for translation; `_` translates it when it is shown."""
    return message


set_language(None)
