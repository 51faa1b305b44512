"""The Builder pattern: one class for each way of writing a maze down."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from searchlab.core.files import open_text
from searchlab.core.i18n import _, ngettext
from searchlab.core.work import Progress
from searchlab.maze.builders.tokens import Tokens
from searchlab.maze.graph import Graph
from searchlab.maze.model import Bytes, Maze, MazeError, Point, nearest
from searchlab.maze.settings import Settings
from searchlab.maze.strokes import MAX_RADIUS, Stroke, painted

Ends = tuple[Point | None, Point | None]


@dataclass
class Source:
    """A file's bytes, and what the user said about them."""

    data: bytes
    page: int = 1
    walls: str | None = None  # The symbols that are walls.
    progress: Progress = field(default_factory=Progress)

    @cached_property
    def lines(self) -> list[str]:
        """Empty if the data is not text. Any work on a huge text as a whole stalls the window."""
        lines = [line.rstrip("\n").replace("\xa0", " ") for line in open_text(self.data) or ()]
        return [] if any("\0" in line for line in lines) else lines

    @cached_property
    def head(self) -> str:
        """The first few lines that are not empty, cut short."""
        filled = islice(filter(str.strip, self.lines), 20)
        return "\n".join(line.lstrip()[:200] for line in filled)


class MazeBuilder(ABC):
    """Holds what a file said, and builds its Maze for any choice of ends and settings."""

    width: int
    height: int
    picture: Bytes | None = None  # RGB, if the maze is drawn over a picture.
    graph: Graph | None = None
    pages: int = 1
    tokens: Tokens | None = None  # The symbols, if the user may say which of them are walls.
    guess = ""  # One line on whatever the file did not say outright.
    more_exits: tuple[Point, ...] = ()
    # What a saved maze remembers:
    settings = Settings()
    algorithm: str | None = None
    strokes: tuple[Stroke, ...] = ()
    _unpainted: tuple[object, Maze] | None = None  # The last, and what it was built from.

    @classmethod
    @abstractmethod
    def read(cls, source: Source) -> "MazeBuilder | None":
        """None if this is not the format. MazeError if it is, but something is wrong."""

    @abstractmethod
    def propose_ends(self, progress: Progress) -> Ends:
        """The start and exit that the file marks, where it does."""

    @abstractmethod
    def _build(self, ends: Ends, settings: Settings, progress: Progress) -> Maze: ...

    def build(
        self, ends: Ends, settings: Settings, progress: Progress, strokes: Sequence[Stroke] = ()
    ) -> Maze:
        choices, last = (ends, settings.reading), self._unpainted
        if not (last and last[0] == choices):  # Reading a picture again would make a brush lag.
            last = self._unpainted = choices, self._build(ends, settings, progress)
        maze = painted(last[1], strokes)
        start, exit = maze.start_at, maze.exit_at
        if strokes and self.picture is not None:  # Any pixel may be clicked, even a painted wall.
            start, exit = (
                end and (nearest(maze.costs, end, MAX_RADIUS + 2) or end) for end in (start, exit)
            )
        maze = maze.with_ends(start, exit)
        return maze.with_diagonals() if settings.diagonal else maze


class FixedMazeBuilder(MazeBuilder):
    """For every format but pictures: the walls do not depend on the ends."""

    def __init__(self, maze: Maze, guesses: Sequence[str] = ()) -> None:
        self.maze = maze
        self.graph = maze if isinstance(maze, Graph) else None
        self.width, self.height, self.more_exits = maze.width, maze.height, maze.more_exits
        if guesses:
            self.guess = _("Guessed: {guesses}.").format(guesses="; ".join(guesses))

    @classmethod
    def read(cls, source: Source) -> MazeBuilder | None:
        return None

    def propose_ends(self, progress: Progress) -> Ends:
        return self.maze.start_at, self.maze.exit_at

    def _build(self, ends: Ends, settings: Settings, progress: Progress) -> Maze:
        return replace(self.maze, start_at=ends[0], exit_at=ends[1])


def check_page(page: int, pages: int) -> None:
    if not 1 <= page <= pages:
        message = ngettext(
            "there is no page {page}: the file has {pages} page.",
            "there is no page {page}: the file has {pages} pages.",
            pages,
        )
        raise MazeError(message.format(page=page, pages=pages))
