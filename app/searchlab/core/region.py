"""How the user's region writes numbers and lists. A spreadsheet goes by that, in any language."""

import locale
import os
import sys
from contextlib import suppress
from typing import NamedTuple

from searchlab.core.i18n import number_text
from searchlab.core.mac import mac_setting


class Marks(NamedTuple):
    """What stands before a number's decimals, and what between the cells of a row."""

    decimal: str
    separator: str


def regional_marks() -> Marks:
    """Where the system names no region, the language decides."""
    decimal = separator = ""
    if sys.platform == "win32":
        decimal, separator = _windows_setting("sDecimal"), _windows_setting("sList")
    elif region := _unix_region():
        decimal = _decimal_mark_of(region)
    decimal = decimal or number_text(0.5)[1]
    if len(separator) != 1 or separator == decimal:
        separator = ";" if decimal == "," else ","
    return Marks(decimal, separator)


def _windows_setting(name: str) -> str:
    if sys.platform == "win32":
        import winreg

        with (
            suppress(OSError),
            winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key,
        ):
            return str(winreg.QueryValueEx(key, name)[0])
    return ""


def _unix_region() -> str:
    """Such as de_DE.UTF-8."""
    names = [os.environ.get(variable, "") for variable in ("LC_ALL", "LC_NUMERIC", "LANG")]
    name: str = mac_setting("AppleLocale") or next(filter(None, names), "")
    return name if "_" in name else ""


def _decimal_mark_of(region: str) -> str:
    """Empty if the system does not know the region."""
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, region)
        return locale.localeconv()["decimal_point"]
    except locale.Error:
        return ""
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)
