"""How people write cells: D2, or Г-2 in Russian."""

import re

from searchlab.battleship.rules import Cell, Rules
from searchlab.core.i18n import _

ALPHABETS = ("ABCDEFGHIJKLMNO", "АБВГДЕЖЗИКЛМНОП")  # Russian boards have no Ё and no Й.


def column_name(col: int) -> str:
    return _("ABCDEFGHIJKLMNO")[col]


def row_name(row: int) -> str:
    return str(row + 1)


def cell_name(cell: Cell) -> str:
    return _("{column}{row}").format(column=column_name(cell.col), row=cell.row + 1)


def parse_cell(text: str, rules: Rules) -> Cell | None:
    """The cell named in either alphabet and any case, or None if the board has no such cell."""
    if match := re.fullmatch(r"(\w)[\s-]*([0-9]{1,2})", text.strip().upper()):
        col = max(alphabet.find(match[1]) for alphabet in ALPHABETS)
        cell = Cell(int(match[2]) - 1, col)
        if rules.on_board(cell):
            return cell
    return None
