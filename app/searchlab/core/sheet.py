"""Tables for spreadsheets."""

import csv
import io
from collections.abc import Iterable

from searchlab.core.region import regional_marks

_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")


def sheet_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV with a BOM, without which Excel garbles Cyrillic. Text never becomes a formula."""
    file = io.StringIO()
    decimal, separator = regional_marks()
    writer = csv.writer(file, delimiter=separator)
    writer.writerows([_cell(value, decimal) for value in row] for row in rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _cell(value: object, decimal: str) -> object:
    if isinstance(value, float):
        return str(value).replace(".", decimal)
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_MARKS) else value
