"""Reads a list of cells or vertices, the way that a student types it or a program prints it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from searchlab.maze.model import Graph, MazeSpace
from searchlab.search.entry import Node
from searchlab.search.trace import NO_NODE

# A title like "Route:", the number of a step like "3." or "3)", or a closing "cost 12".
_NO_PART = re.compile(
    r"(?im)^[^\n:(\[,]*:|^\s*\d+[.)](?=\s+\S)|\b(?:cost|length|стоимость|цена|длина)\b.*$"
)
_SEPARATOR = re.compile(r"-+>|=>|[→⟶➔;|\n\t()\[\]{}]")


class Word(NamedTuple):
    """One item of the answer, and where it stands in the text."""

    first: int
    last: int  # Just after it.
    node: Node  # NO_NODE if the maze has nothing of that name.


def words_in(text: str, space: MazeSpace, graph: Graph | None, row_first: bool) -> list[Word]:
    """Cells are pairs of numbers, and a number that has no partner yet is left for later."""
    kept = _NO_PART.sub(lambda match: _blanked(match[0], graph), text)
    if graph:
        kept = _SEPARATOR.sub(lambda match: "," * len(match[0]), kept)
        return [
            word
            for part in re.finditer("[^,]+", kept)
            for word in _vertices(part[0], part.start(), graph)
        ]
    numbers, words = list(re.finditer(r"\d{1,9}", kept)), []
    for a, b in zip(numbers[::2], numbers[1::2], strict=False):
        x, y = (int(b[0]), int(a[0])) if row_first else (int(a[0]), int(b[0]))
        is_inside = x < space.width and y < space.height
        words.append(Word(a.start(), b.end(), space.node_at((x, y)) if is_inside else NO_NODE))
    return words


def _blanked(text: str, graph: Graph | None) -> str:
    """Spaces keep the places of the words after it. A vertex may have any name, so it stays."""
    is_name = graph and any(word in graph.nodes for word in re.split(r"[\s,]+", text)[:1])
    return text if is_name else " " * len(text)


def _vertices(text: str, first: int, graph: Graph) -> Iterator[Word]:
    """The longest names that fit, since a name may have spaces or hyphens in it."""
    if whole := _vertex(text, first, graph):
        yield whole
        return
    pieces = list(re.finditer(r"[^\s\-–—'\".]+(?:\.[^\s\-–—'\".]+)*", text))
    while pieces:
        begin = pieces[0].start()
        for count in range(min(len(pieces), 5), 0, -1):
            if word := _vertex(text[begin : pieces[count - 1].end()], first + begin, graph):
                yield word
                break
        else:
            yield from _letters(pieces[0][0], first + begin, graph)
        pieces = pieces[count:]


def _letters(text: str, first: int, graph: Graph) -> list[Word]:
    """A word like SABG is four vertices if each letter is one. Digits in a row are one number."""
    words = [_vertex(letter, first + index, graph) for index, letter in enumerate(text)]
    if text.isalpha() and all(words):
        return [word for word in words if word]
    return [Word(first, first + len(text), NO_NODE)]


def _vertex(text: str, first: int, graph: Graph) -> Word | None:
    name = text.strip().strip("'\"")
    spellings = name, name.upper(), name.lower(), name.title()
    node = next((graph.nodes[each] for each in spellings if each in graph.nodes), None)
    if node is None or not name:
        return None
    first += text.index(name)
    return Word(first, first + len(name), node)
