"""Tables for spreadsheets."""

import csv
import io
from collections.abc import Iterable

from searchlab.core.i18n import number_text

_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")


def sheet_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV with a BOM, without which Excel garbles Cyrillic. Text never becomes a formula."""
    file = io.StringIO()
    delimiter = ";" if "," in number_text(0.5) else ","  # As Excel expects in that language.
    csv.writer(file, delimiter=delimiter).writerows(map(_cell, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _cell(value: object) -> object:
    if isinstance(value, float):
        return number_text(value, "")
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_MARKS) else value
