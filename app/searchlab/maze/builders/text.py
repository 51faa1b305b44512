"""Text mazes: `#` wall, space floor, `S` start, `E` exit, and a digit for terrain of that cost."""

import re
from typing import NamedTuple, Self

import numpy as np

from searchlab.core.files import decode_text
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.builders.base import Ends, MazeBuilder
from searchlab.maze.model import WALL, Bytes, Maze, MazeError, Point, check_size
from searchlab.maze.settings import Settings

_COSTS = np.ones(128, np.uint8)
_COSTS[ord("#")] = WALL
_COSTS[ord("1") : ord("9") + 1] = range(1, 10)
_FOREIGN = re.compile("[^# SEse1-9]")


class _Line(NamedTuple):
    number: int
    text: str


class TextFileMazeBuilder(MazeBuilder):
    def __init__(self, text: str) -> None:
        rows = _rows(text)
        symbols = _symbols(rows)
        self.height, self.width = symbols.shape
        self._ends = _marked(symbols, "S", rows), _marked(symbols, "E", rows)
        self._maze = Maze.from_array(_COSTS[symbols])

    @classmethod
    def read(cls, data: bytes, page: int) -> Self | None:
        text = decode_text(data)
        return None if text is None or "\0" in text else cls(text)

    def propose_ends(self, progress: Progress) -> Ends:
        return self._ends

    def build(self, ends: Ends, settings: Settings, progress: Progress) -> Maze:
        return self._maze.with_ends(*ends)


def _rows(text: str) -> list[_Line]:
    """The lines of the maze, without titles, size lines, captions and empty lines."""
    text = re.sub(r"(?m)^\t+", lambda tabs: tabs[0].expandtabs(), text).replace("\xa0", " ")
    lines = [_Line(*numbered) for numbered in enumerate(text.splitlines(), 1)]
    drawn = [line for line in lines if _is_drawing(line.text)]
    if not drawn:
        message = _("no maze was found in the text. Write walls as #, and floor as spaces.")
        raise MazeError(message if text.strip() else _("the file is empty."))
    first, last = drawn[0].number - 1, drawn[-1].number
    width = max(len(line.text.rstrip()) for line in drawn)

    def is_open_row(line: _Line) -> bool:
        """With no walls and no marks, only its full width tells a row from a size line or a gap."""
        return len(line.text) >= width and not _FOREIGN.search(line.text)

    if drawn[0].text.strip("# "):  # No top wall, so there may be open rows above.
        while first > 0 and is_open_row(lines[first - 1]):
            first -= 1
    if drawn[-1].text.strip("# "):
        while last < len(lines) and is_open_row(lines[last]):
            last += 1
    return [line for line in lines[first:last] if line.text.strip() or is_open_row(line)]


def _is_drawing(line: str) -> bool:
    """A row with a slip of the finger is still a row, and a title with a # in it is not."""
    if not _FOREIGN.search(line):
        return bool(line.strip(" 123456789"))
    return line.count("#") > sum(map(str.isalnum, _FOREIGN.findall(line))) and not re.search(
        r"[^\W\dSEse]\w{2}", line
    )


def _symbols(rows: list[_Line]) -> Bytes:
    for number, text in rows:
        if foreign := _FOREIGN.search(text.rstrip()):
            message = _(
                "line {line}, column {column}: {symbol!r} is not a maze symbol. "
                "Use # for a wall, a space for floor, S, E, and 1 to 9 for terrain."
            )
            raise MazeError(message.format(line=number, column=foreign.end(), symbol=foreign[0]))
    texts = [text.rstrip().upper() for _number, text in rows]
    indent = min(len(text) - len(text.lstrip()) for text in texts if text)
    width = max(map(len, texts)) - indent
    check_size(width, len(texts))
    packed = "".join(text[indent:].ljust(width) for text in texts).encode()
    symbols = np.frombuffer(packed, np.uint8).reshape(len(texts), width)
    spaced_out = texts[0].lstrip().startswith("# #") and (symbols[:, 1::2] == ord(" ")).all()
    return symbols[:, ::2] if spaced_out else symbols


def _marked(symbols: Bytes, mark: str, rows: list[_Line]) -> Point | None:
    ys, xs = np.nonzero(symbols == ord(mark))
    if len(ys) > 1:
        message = _("line {line}: a second {mark}. A maze has one start and one exit.")
        raise MazeError(message.format(line=rows[ys[1]].number, mark=mark))
    return (int(xs[0]), int(ys[0])) if len(ys) else None
