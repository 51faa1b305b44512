"""The Builder pattern: one class for each way of writing a maze down."""

from abc import ABC, abstractmethod
from typing import Self

from searchlab.core.i18n import ngettext
from searchlab.core.work import Progress
from searchlab.maze.model import Bytes, Maze, MazeError, Point
from searchlab.maze.settings import Settings

Ends = tuple[Point | None, Point | None]


class MazeBuilder(ABC):
    """Holds what a file said, and builds its Maze for any choice of ends and settings."""

    width: int
    height: int
    picture: Bytes | None = None  # RGB, if the maze is drawn over a picture.
    pages: int = 1

    @classmethod
    @abstractmethod
    def read(cls, data: bytes, page: int) -> Self | None:
        """None if `data` is not this format. MazeError if it is, but something is wrong."""

    @abstractmethod
    def propose_ends(self, progress: Progress) -> Ends:
        """The start and exit that the file marks, where it does."""

    @abstractmethod
    def build(self, ends: Ends, settings: Settings, progress: Progress) -> Maze: ...


def check_page(page: int, pages: int) -> None:
    if not 1 <= page <= pages:
        message = ngettext(
            "there is no page {page}: the file has {pages} page.",
            "there is no page {page}: the file has {pages} pages.",
            pages,
        )
        raise MazeError(message.format(page=page, pages=pages))
