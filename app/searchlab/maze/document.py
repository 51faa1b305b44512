"""Everything that the user has decided about a maze. Commands replace it whole."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from searchlab.maze.builders.base import Ends, MazeBuilder
from searchlab.maze.model import Point
from searchlab.maze.settings import Settings

End = Literal["start", "exit"]


@dataclass(frozen=True)
class Origin:
    """What is opened, and how."""

    name: str
    read: Callable[[], bytes]
    path: Path | None = None  # None if it was pasted.
    page: int = 1
    walls: str | None = None


@dataclass(frozen=True)
class Document:
    origin: Origin
    builder: MazeBuilder
    start: Point | None
    exit: Point | None
    next_end: End  # The one that a click places.
    algorithm: str  # A key of STRATEGIES.
    settings: Settings
    more_exits: tuple[Point, ...]

    @property
    def ends(self) -> Ends:
        return self.start, self.exit

    @property
    def is_picture(self) -> bool:
        return self.builder.picture is not None
