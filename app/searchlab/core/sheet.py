"""Tables for spreadsheets."""

import csv
import io
from collections.abc import Iterable

_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")


def sheet_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV with a BOM, without which Excel garbles Cyrillic. Text never becomes a formula."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_inert, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_MARKS) else value
