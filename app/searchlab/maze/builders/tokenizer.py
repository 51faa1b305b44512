"""Cuts text into a grid of symbols, leaving out what stands above, below and beside it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from string import ascii_uppercase

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.builders.tokens import BLANK, MAX_GRID_LINES, WALL_LIKE, Tokens, no_maze
from searchlab.maze.builders.wrapping import has_word, trimmed, unwrapped
from searchlab.maze.model import MAX_SIDE, MazeError, check_size

_QUOTES = "\"' \t"
_SEPARATORS = (",", ";", "\t", "|", None)
_BESIDE = 50  # Lines or columns of titles and labels.
_VALUE = re.compile(r".?|-?[1-9]\d{0,2}")
_SIZE_LINE = re.compile(r"\s*\d{1,5}([\s,;xX×]+\d{1,5}){0,3}[\s,;]*")


def tokenize(lines: Sequence[str], progress: Progress) -> Tokens:
    _refuse_if_far_too_large(lines)
    lines = unwrapped(lines)
    filled = [line for line in lines if line.strip()]
    if not filled:
        raise MazeError(_("the file is empty."))
    for separator in _SEPARATORS:
        progress.check()
        if tokens := _separated(filled, separator, progress):
            return tokens
    return _packed([line.expandtabs() for line in lines], progress)


def _refuse_if_far_too_large(lines: Sequence[str]) -> None:
    """By a rough count, to spare the wait. `Tokens.of` counts exactly."""
    filled = lines if len(lines) > MAX_GRID_LINES else [*filter(str.strip, lines)] or [""]
    middle = filled[len(filled) // 2].strip()
    width = max(len(_values(middle, separator)) for separator in _SEPARATORS) or len(middle)
    if max(width, len(filled)) > MAX_SIDE + _BESIDE:
        check_size(width, len(filled))


def _separated(lines: list[str], separator: str | None, progress: Progress) -> Tokens | None:
    """Values between separators, or between spaces if `separator` is None."""
    if not any(_values(line, separator) for line in lines[len(lines) // 2 :][:3]):
        return None  # A look at the middle rules most files out.
    rows = []
    for line in lines:
        progress.check()
        rows.append(_values(line, separator))
    width = Counter(len(row) for row in reversed(rows) if row).most_common(1)[0][0]

    def is_row(number: int) -> bool:
        """A spreadsheet pads a size line with empty values, and an editor may strip a row's."""
        row = rows[number]
        is_size = (
            number < 3 and width > 2 and not any(row[2:]) and _SIZE_LINE.fullmatch(lines[number])
        )
        return bool(row) and not is_size and (separator is not None or len(row) == width)

    found = list(filter(is_row, range(len(rows))))
    if not found or len(found) != found[-1] + 1 - found[0]:
        return None
    around = lines[: found[0]] + lines[found[-1] + 1 :]
    if any(_looks_like(line, rows[found[0]] + rows[found[-1]]) for line in around):
        return None
    grid = _without_numbering([rows[number] for number in found])
    if all(not row[-1] for row in grid):  # A separator after each row's last value.
        grid = [row[:-1] for row in grid]
    return Tokens.of(grid, lines[: found[0]], progress)


def _values(line: str, separator: str | None) -> list[str]:
    """Empty if the line is not a row of values."""
    if "[" in line or "{" in line:  # A list in source code.
        line = re.split(r"[\[{]", line)[-1].rstrip(",;]} ")
    values = line.split(separator)
    if any(quote in line for quote in _QUOTES if separator not in (None, quote)):
        values = [value.strip(_QUOTES) for value in values]
    return values if len(values) > 1 and all(map(_VALUE.fullmatch, set(values))) else []


def _looks_like(line: str, symbols: list[str]) -> bool:
    """It is made of the grid's symbols, so it is a row and no title: the cut was wrong."""
    ink = line.replace(BLANK, "")
    return (
        not _SIZE_LINE.fullmatch(line) and sum(map(ink.count, set(symbols) - {""})) > len(ink) / 2
    )


def _without_numbering(rows: list[list[str]]) -> list[list[str]]:
    """A spreadsheet may number or letter the columns and the rows."""

    def counts_up(values: Sequence[str]) -> bool:
        labels = [value for value in values if value]
        runs = [[str(first + n) for n in range(len(labels))] for first in (0, 1)]
        return len(labels) > 3 and labels in [*runs, [*ascii_uppercase[: len(labels)]]]

    if counts_up(rows[0]) and len(rows) > 1:
        rows = rows[1:]
    return [row[1:] for row in rows] if counts_up([row[0] for row in rows]) else rows


def _packed(lines: list[str], progress: Progress) -> Tokens:
    """Every character is a cell."""
    ink = _ink(lines)
    drawn = [number for number, line in enumerate(lines) if _is_drawn(line, ink)]
    width = max((len(lines[number].strip()) for number in drawn), default=0)
    drawn = [
        n for n in drawn if len(lines[n].strip()) == width or not _SIZE_LINE.fullmatch(lines[n])
    ]
    if not drawn:
        raise no_maze()

    def is_open(side: str) -> bool:
        return side.upper().count(ink[0]) < 0.8 * len(side)

    def continues(edge: int, line: str) -> bool:
        """A row with no wall has a mark in it, or else is as wide as a side that is no wall."""
        is_marked = re.fullmatch(r"[ .\d]*[A-Za-z]([ .\d]+[A-Za-z])?[ .\d]*", line)
        is_floor = len(line) >= width and not line.strip(" .123456789")
        return bool(is_marked or (is_floor and is_open(lines[edge].strip().ljust(width))))

    first, last = drawn[0], drawn[-1]
    while first and continues(drawn[0], lines[first - 1]):
        first -= 1
    while last + 1 < len(lines) and continues(drawn[-1], lines[last + 1]):
        last += 1
    given = [line for line in lines[first : last + 1] if line.strip() or len(line) >= width]
    if not set(ink) & set(WALL_LIKE) and sum(map(has_word, given[:50])) > len(given[:50]) / 2:
        raise no_maze()
    is_double_spaced = len(given) <= (last - first) / 2 + 1
    if not is_double_spaced and is_open("".join(line.ljust(1)[0] for line in trimmed(given, ink))):
        given = lines[first : last + 1]  # With no wall at the side, an empty line is all floor.
    rows = trimmed(given, ink)
    if rows[0].upper().count(ink[0]) > 2 and not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]  # A space between all symbols.
    else:
        rows = _with_open_sides(given, rows, is_open)
    return Tokens.of(rows, lines[:first], progress)


def _ink(lines: list[str]) -> str:
    """The one or two characters that the maze is mostly drawn with, a likely wall first."""
    drawing = [
        line for line in lines if line.strip("-= ") and not _SIZE_LINE.fullmatch(line)
    ] or lines
    counts = Counter("".join(drawing[:: len(drawing) // 50 | 1]).upper().replace(BLANK, ""))
    common = [symbol for symbol, count in counts.most_common() if count > max(counts.values()) / 4]
    walls = [symbol for symbol in common if symbol in WALL_LIKE]
    return "".join(
        [*walls[:1], *{"."} & set(common)] if walls else sorted(common[:2], key=".".__eq__)
    )


def _is_drawn(line: str, ink: str) -> bool:
    """A row with a slip of the finger is still a row, and a title with a # in it is not."""
    line = line.upper().strip()
    inked = sum(map(line.count, ink))
    if len(line) - line.count(BLANK) <= 2 * inked:
        return inked > 0
    letters = sum(map(str.isalpha, line)) - sum(line.count(each) for each in ink if each.isalpha())
    return inked > 0 and letters <= (inked if has_word(line) else max(inked, 2))


def _with_open_sides(
    given: list[str], rows: list[str], is_open: Callable[[str], bool]
) -> list[str]:
    """Where no wall closes a side, the spaces of equally long lines there are floor."""
    width = max(map(len, rows))
    if len(set(map(len, given))) > 1 or [*map(str.strip, given)] != [*map(str.strip, rows)]:
        return rows
    indent = min(len(line) - len(line.lstrip()) for line in given if line.strip())
    left, right = ("".join(row.ljust(width)[x] for row in rows) for x in (0, width - 1))
    return [
        line[0 if is_open(left) else indent : None if is_open(right) else indent + width]
        for line in given
    ]
