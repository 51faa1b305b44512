"""Finds the Builder for a file, by its content and never by its name."""

from math import dist
from os import PathLike
from pathlib import Path

from searchlab.core.errors import naming
from searchlab.core.files import read_bytes
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.builders.base import MazeBuilder, check_page
from searchlab.maze.builders.image import ImageMazeBuilder
from searchlab.maze.builders.text import TextFileMazeBuilder
from searchlab.maze.model import Maze, MazeError, Point
from searchlab.maze.settings import Settings

# The first to recognise the data gets it. Text takes almost anything, so it comes last.
BUILDERS: list[type[MazeBuilder]] = [ImageMazeBuilder, TextFileMazeBuilder]


def builder_for(data: bytes, page: int = 1) -> MazeBuilder:
    for kind in BUILDERS:
        if builder := kind.read(data, page):
            check_page(page, builder.pages)
            return builder
    raise MazeError(
        _("this is neither a text maze nor a picture (PNG, JPEG, GIF, BMP, WebP, TIFF, PDF).")
    )


def build_maze(
    builder: MazeBuilder,
    start: Point | None,
    exit: Point | None,
    settings: Settings,
    progress: Progress,
) -> Maze:
    """Ends that are not given are those that the file marks, if it does."""
    if start is None or exit is None:
        first, second = builder.propose_ends(progress)
        # A picture's two doors have no order: the one that was not given is the farther one.
        given = start or exit
        if builder.picture is not None and given and first and second:
            first = second = max(first, second, key=lambda end: dist(end, given))
        start, exit = start or first, exit or second
    return builder.build((start, exit), settings, progress)


def load_maze(
    path: str | PathLike[str], start: Point | None = None, exit: Point | None = None
) -> Maze:
    """Read a text maze or a picture. `start` and `exit`, as (x, y), replace the file's own."""
    with naming(path, MazeError):
        return build_maze(builder_for(read_bytes(Path(path))), start, exit, Settings(), Progress())
