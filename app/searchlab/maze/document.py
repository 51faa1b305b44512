"""Everything that the user has decided about a maze. Commands replace it whole."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from searchlab.maze.builders.base import Ends, MazeBuilder
from searchlab.maze.model import Point
from searchlab.maze.settings import Settings

End = Literal["start", "exit"]


@dataclass(frozen=True)
class Document:
    name: str
    path: Path | None  # None for a pasted picture.
    page: int
    builder: MazeBuilder
    start: Point | None
    exit: Point | None
    next_end: End  # The one that a click places.
    algorithm: str  # A key of STRATEGIES.
    settings: Settings = field(default_factory=Settings)

    @property
    def ends(self) -> Ends:
        return self.start, self.exit

    @property
    def is_picture(self) -> bool:
        return self.builder.picture is not None
