"""Every user-facing string passes through here.

The language can change while the app runs, so nothing is translated at import time or cached.
"""

import gettext
import locale
import os
import re
import string
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from searchlab.core.mac import mac_setting
from searchlab.core.resources import resource

LANGUAGES = {"en": "English", "ru": "Русский"}

# Text that may outlast a change of language is kept as a function that translates it.
Words = str | Callable[[], str]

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
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return list(mac_setting("AppleLanguages") or [])


def _(message: str) -> str:
    return _fillable(_catalogue.gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _fillable(_catalogue.ngettext(singular, plural, count))


def N_(message: str) -> str:
    """Mark a string in a table for translation; `_` translates it when it is shown."""
    return message


def spoken(words: Words) -> str:
    """The text, in the language that is in use now."""
    return words if isinstance(words, str) else words()


def translated(name: str) -> Path:
    """A file of `resources/`, or this language's own copy of it."""
    own = resource(f"resources/translations/{_language}/{name}")
    return own if own.exists() else resource(f"resources/{name}")


def number_text(value: float, spec: str = ",") -> str:
    """Like `format`, with this language's marks: 1,234.5 or 1 234,5."""
    example = _("1,234.5")  # Its translation shows the two marks.
    return format(value, spec).translate({ord(","): example[1], ord("."): example[5]})


class _Numbers(string.Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        return number_text(value, spec) if spec else format(value)


class _Template(str):
    """Its `format` passes `{count:,}` and `{ms:.1f}` to `number_text`. A bare `{x}` stays."""

    def format(self, *args: object, **kwargs: object) -> str:
        return _Numbers().vformat(self, args, kwargs)


def _fillable(text: str) -> str:
    """Where it can, it stays a true `str`: that is quicker, and msgspec writes no other."""
    return _Template(text) if "{" in text and _language != "en" else text


set_language(None)
