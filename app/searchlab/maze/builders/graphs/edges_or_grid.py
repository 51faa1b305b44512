"""Tells a list of edges from a grid that is two or three cells wide."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from searchlab.core.i18n import _
from searchlab.maze.builders.base import Source
from searchlab.maze.builders.graphs.margins import GLANCE, Margins
from searchlab.maze.builders.graphs.statements import (
    KEYWORDS,
    LONGEST_LINE,
    Statement,
    fields_of,
    is_filled,
    is_wordlike,
    number_of,
)
from searchlab.maze.builders.wall_bits import are_wall_bits
from searchlab.maze.model import MazeError

_HIGHEST_WALL_BITS = 15  # A cell with all four walls.
_MANY_EDGES = 12  # A grid of three columns is seldom taller.


def may_be_edges(lines: list[str]) -> bool:
    """A quick look, so that a large grid is not held up."""
    glance = list(islice(filter(str.strip, lines), GLANCE))
    short = [line for line in glance if len(line) <= LONGEST_LINE and is_filled(line)]
    drawn = sum(not re.search(r"\w", line) for line in glance)
    wordlike = sum(all(map(is_wordlike, fields_of(line)[:1])) for line in short)
    return bool(short) and wordlike >= max(len(short) / 2, drawn)


def are_edges(margins: Margins, source: Source) -> bool:
    """A header row, an arrow, a keyword or the user's word settles it. Otherwise the names do."""
    if not margins.body:
        last_line = next(line for line in reversed(source.lines) if line.strip())
        is_only_counts = fields_of(last_line) == [str(count) for count in margins.counts]
        return is_only_counts and len(margins.counts) == 2 and margins.counts[0] > 0
    if margins.headings:
        return True
    lines = len(margins.sample)
    said = [each for each in margins.sample if each and all(map(is_wordlike, each.names))]
    edges = [each for each in said if each.kind == "edge"]
    keywords = sum(each.kind in KEYWORDS for each in said)
    if source.walls is not None or 2 * (len(edges) + keywords) < lines:
        return False
    are_figures = all(_is_figure_of_name(edge) and not edge.numbers for edge in edges)
    if len(edges) > 2 and are_figures and not (keywords or any(edge.is_one_way for edge in edges)):
        raise MazeError(
            _(
                "each line has one name and a number. An edge needs two names, as in “A B 4”. "
                "If this is a table of heuristics, drop it on its graph, or give it to --h-table."
            )
        )
    if keywords or source.names_vertices or any(edge.is_one_way for edge in edges):
        return True
    if _is_contest_form(edges, margins) or lists_figures(margins):
        return True
    if has_few_symbols(margins.lines):
        return False
    return not _are_like_a_grid(edges, margins, source) and _are_like_a_graph(edges, margins)


def has_few_symbols(lines: Sequence[str]) -> bool:
    """A grid repeats its wall and its floor, and marks two ends. A graph has many names.

    A grid of wall bits has many symbols too, but they fit together.
    """
    rows = [fields_of(line[:LONGEST_LINE]) for line in islice(filter(is_filled, lines), GLANCE)]
    width = len(rows[-1])
    titles = next((index for index, row in enumerate(rows) if len(row) == width), 0)
    rows = rows[titles:]
    if any(len(row) != width for row in rows) or titles > len(rows):
        return False
    if are_wall_bits(rows):
        return True
    if all([number_of(each) is None for each in row] == [True, True, False] for row in rows):
        return False  # Two names and a weight, on every line.
    if width == 2 and rows[0] == [str(len(rows) - 1), "2"]:
        del rows[0]  # That is its size.
    symbols = Counter(symbol for row in rows for symbol in row)
    if len(rows) < 2 or any(len(symbol) > 2 and number_of(symbol) is None for symbol in symbols):
        return False
    drawn = sum(count for symbol, count in symbols.items() if symbol in (".", "#", "*", "_"))
    return sum(sorted(symbols.values())[:-2]) <= 2 or 4 * drawn >= symbols.total()


def _is_contest_form(edges: list[Statement], margins: Margins) -> bool:
    """`N M`, and then weighted edges between numbered vertices."""
    names = {name for edge in edges for name in edge.names}
    has_closing_line = any(index > margins.body[0] for index in margins.left_out)
    if len(margins.counts) != 2 or not margins.is_weighted or has_closing_line:
        return False
    if not all(map(str.isdecimal, names)):
        return False
    is_counted = margins.counts[1] == len(margins.body)
    if "0" in names:  # Unless the two numbers may be the size of a grid.
        return is_counted and sorted(margins.counts) != sorted([len(margins.body), 3])
    return is_counted or names != {"1"}


def lists_figures(margins: Margins) -> bool:
    """Beside edges between names, a file may list a heuristic or a place for each name."""
    rows = [edge for edge in margins.sample_edges if _is_figure_of_name(edge)]
    edges = [edge for edge in margins.sample_edges if not _is_figure_of_name(edge)]
    names = {name for edge in edges for name in edge.names}
    if any(number_of(name) is not None for name in names):
        return False
    is_once_each = len({(row.names[0], len(row.numbers)) for row in rows}) == len(rows)
    return bool(edges) and is_once_each and len(rows) >= max(2, min(len(names), GLANCE) / 2)


def _is_figure_of_name(edge: Statement) -> bool:
    """Like `Arad 366` or `Arad 91 492`: a name, and then only numbers."""
    return number_of(edge.names[0]) is None and number_of(edge.names[1]) is not None


def _are_like_a_grid(edges: list[Statement], margins: Margins, source: Source) -> bool:
    names = [name for edge in edges for name in edge.names]
    entries = [*names, *(str(edge.numbers[0]) for edge in edges if edge.numbers)]
    is_counted = len(margins.counts) > 1 and len(margins.body) in margins.counts[:2]
    letters = [name for name in names if number_of(name) is None]
    are_end_marks = len(set(letters)) == len(letters) <= 2 < len(set(names))
    has_end_marks = bool(letters) and are_end_marks and all(len(each) == 1 for each in letters)
    binary = sum(entry in ("0", "1", "-1") for entry in entries)
    is_mostly_binary = "0" in entries and binary >= 0.7 * len(entries)
    pairs = {edge.names for edge in edges if edge.names[0] != edge.names[1]}
    repeats_itself = len(pairs) < (0.5 if is_counted else 0.8) * len(edges)
    is_told = bool(source.points) and not letters
    return has_end_marks or is_mostly_binary or repeats_itself or is_told


def _are_like_a_graph(edges: list[Statement], margins: Margins) -> bool:
    names = Counter(name for edge in edges for name in edge.names)
    numbers = [number for name in names if (number := number_of(name)) is not None]
    repeats_a_name = max(names.values(), default=0) > 1
    is_whole = len(edges) == len(margins.sample) and not margins.left_out
    is_counted = len(margins.counts) > 1 and (margins.is_weighted or len(edges) in margins.counts)
    if is_counted and len(numbers) in (0, len(names)):
        return True
    if len(numbers) == len(names):
        is_numbering = min(numbers) in (0, 1) or max(numbers) > _HIGHEST_WALL_BITS
        is_no_grid = is_numbering or len(edges) > _MANY_EDGES or not margins.is_weighted
        return is_no_grid and repeats_a_name
    if numbers:  # Words beside numbers may be rows beside a ruler, or hex digits.
        if all(re.fullmatch("(?i)[0-9a-f]", name) for name in names):
            return False
        has_words = any(len(name) > 1 and name.isalpha() for name in names)
        is_joined = repeats_a_name and not all(edge.names[0].isdecimal() for edge in edges)
        return is_joined and (is_whole or (has_words and any(edge.numbers for edge in edges)))
    if margins.is_weighted:
        return True
    is_rectangle = len({len(line) for line in margins.lines if line.strip()}) == 1
    return repeats_a_name and not (is_rectangle and margins.left_out)
