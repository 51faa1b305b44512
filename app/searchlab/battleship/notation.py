"""How people write cells: D2, or Г-2 in Russian. The letter is the column, unless they wish."""

import re

from searchlab.battleship.rules import Cell, Rules
from searchlab.core.i18n import _

ALPHABETS = ("ABCDEFGHIJKLMNO", "АБВГДЕЖЗИКЛМНОП")  # Russian boards have no Ё and no Й.
LOOKS_LIKE_A_DIGIT = "З"

_rows_are_lettered = False


def letter_rows(rows_are_lettered: bool) -> None:
    """Like the language, this holds for everything that is written or typed from now on."""
    global _rows_are_lettered
    _rows_are_lettered = rows_are_lettered


def column_name(col: int) -> str:
    return str(col + 1) if _rows_are_lettered else _letter(col)


def row_name(row: int) -> str:
    return _letter(row) if _rows_are_lettered else str(row + 1)


def cell_name(cell: Cell) -> str:
    lettered, numbered = (cell.row, cell.col) if _rows_are_lettered else (cell.col, cell.row)
    letter = _letter(lettered)
    if letter == LOOKS_LIKE_A_DIGIT:  # Or З-1 would read as 3-1.
        letter = f"«{letter}»"
    return _("{letter}{number}").format(letter=letter, number=numbered + 1)


def parse_cell(text: str, rules: Rules) -> Cell | None:
    """The cell named in either alphabet and any case, or None if the board has no such cell."""
    match = re.fullmatch(r"«?(\w)»?[\s-]*([0-9]{1,2})", text.strip().upper())
    if not match:
        return None
    lettered = max(alphabet.find(match[1]) for alphabet in ALPHABETS)
    numbered = int(match[2]) - 1
    cell = Cell(lettered, numbered) if _rows_are_lettered else Cell(numbered, lettered)
    return cell if rules.on_board(cell) else None


def _letter(index: int) -> str:
    return _("ABCDEFGHIJKLMNO")[index]
