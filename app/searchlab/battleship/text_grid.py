"""Finds the rows and columns of a board in text, among its title, headings and ruled lines."""

import re
from statistics import mode
from typing import NamedTuple

from searchlab.battleship.notation import ALPHABETS
from searchlab.battleship.position import Result
from searchlab.battleship.rules import MIN_SIDE

# Cyrillic о, м and х look like Latin letters, and are here too. None is a cell that was not shot.
MARKS: dict[str, Result | None] = {
    **dict.fromkeys(["", *"._~-·"]),
    **dict.fromkeys("o*•mом", Result.MISS),
    **dict.fromkeys("xhх×", Result.HIT),
    **dict.fromkeys("#s", Result.SUNK),
}
_LETTERS = [each.lower() for each in (*ALPHABETS, "АБВГДЕЖЗИЙКЛМНО", "АБВГДЕЁЖЗИЙКЛМН")]
_RULED_LINE = re.compile(r".*[+=─━═].*|[\s|:]*(--+[\s|:]+)+-*")
_ODDS_HEADING = re.compile(r"[aа] {5}[bб] {5}")  # As `searchlab odds` prints it.
_CHANCE = re.compile(r"(?<= )([<>]?\d\d?[.,]\d|100)(?!\S)")


class Row(NamedTuple):
    """A line of the text, counted from 1, and the symbols on it."""

    line: int
    symbols: list[str]


class Grid(NamedTuple):
    """The rows of a board, without their headings."""

    rows: list[Row]
    across: list[str]  # The headings of the columns, if there are any,
    down: list[str]  # and those of the rows.
    has_chances: bool  # It was printed by `searchlab odds`.


def find_grid(text: str) -> Grid:
    """It has no rows if nothing in the text is like a board."""
    text = text.lower().replace("…", "...").replace("│", "|")
    if has_chances := bool(_ODDS_HEADING.search(text)):
        text = _CHANCE.sub(".", text)
    if len(re.findall(r"^ *\d+\. ", text, re.MULTILINE)) >= MIN_SIDE:  # Rows numbered as a list.
        text = re.sub(r"^( *\d+)\. ", r"\1 ", text, flags=re.MULTILINE)
    lines = [
        Row(number, _symbols(line))
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip(" ") and not _RULED_LINE.fullmatch(line)
    ]
    rows = _board_among(lines)
    if not rows:
        return Grid([], [], [], has_chances)

    above = [_filled(row.symbols) for row in lines if row.line < rows[0].line]
    across = next(filter(_is_heading, reversed(above)), [])
    down = [row.symbols[0] for row in rows]
    if _is_heading(down) or all(symbol.isdecimal() for symbol in down):
        is_repeated = down == [row.symbols[-1] for row in rows]  # On the right of the board.
        rows = [Row(row.line, row.symbols[1 : -1 if is_repeated else None]) for row in rows]
    else:
        down = []
    if all("" in row.symbols[-1:] and "" not in row.symbols[:-1] for row in rows):
        rows = [Row(row.line, row.symbols[:-1]) for row in rows]  # Each row ends with a comma.
    return Grid(rows, across, down, has_chances)


def _symbols(line: str) -> list[str]:
    """Between two separators, nothing is a symbol too, as in a spreadsheet."""
    line = line.strip(" ").removeprefix("|").removesuffix("|")
    fields = re.split(r"[|,;]" if re.search(r"[|,;]", line) else r"\t", line)
    return [symbol for field in fields for symbol in re.findall(r"\d+|[^\s):]", field) or [""]]


def _board_among(lines: list[Row]) -> list[Row]:
    """From the first line that is like a row to the last, so that no faulty row is skipped."""
    likely = [row for row in lines if _is_mostly_marks(row.symbols)]
    if not likely:
        return []
    width = mode(len(row.symbols) for row in likely)
    numbers = [row.line for row in likely if len(row.symbols) == width or _is_plain(row.symbols)]
    rows = [row for row in lines if numbers[0] <= row.line <= numbers[-1]]
    return [row for row in rows if len(row.symbols) == width or set(row.symbols) != {"-"}]


def _is_mostly_marks(symbols: list[str]) -> bool:
    marks = sum(symbol in MARKS for symbol in symbols)
    return len(symbols) >= MIN_SIDE and marks >= 0.7 * len(symbols)


def _is_plain(symbols: list[str]) -> bool:
    """Only marks, unlike a title; and not a line of dashes or stars under a title."""
    is_underline = set(symbols) in ({"-"}, {"*"}, {"_"}, {"~"}, {"#"})
    return all(symbol in MARKS for symbol in symbols[1:]) and not is_underline


def _is_heading(symbols: list[str]) -> bool:
    if len(symbols) < MIN_SIDE:
        return False
    joined = "".join(symbols)
    numbers = ["".join(map(str, range(first, 30))) for first in (0, 1)]
    return any(series.startswith(joined) for series in (*_LETTERS, *numbers))


def _filled(symbols: list[str]) -> list[str]:
    return [symbol for symbol in symbols if symbol.isalnum()]
