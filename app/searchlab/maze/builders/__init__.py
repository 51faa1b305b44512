"""Finds the Builder for a file, by its content and never by its name."""

from dataclasses import replace
from math import dist
from os import PathLike
from pathlib import Path

from searchlab.core.errors import naming
from searchlab.core.files import read_bytes
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.builders.base import MazeBuilder, Source, check_page
from searchlab.maze.builders.edges import EdgeListBuilder
from searchlab.maze.builders.flags import PyamazeBuilder
from searchlab.maze.builders.image import ImageMazeBuilder
from searchlab.maze.builders.json_maze import JsonMazeBuilder
from searchlab.maze.builders.lines import LineMazeBuilder
from searchlab.maze.builders.movingai import MovingAiBuilder
from searchlab.maze.builders.text import TextFileMazeBuilder
from searchlab.maze.model import Maze, MazeError, Point
from searchlab.maze.settings import Settings

# The first to recognise the data gets it. Text takes almost anything, so it comes last.
BUILDERS: list[type[MazeBuilder]] = [
    ImageMazeBuilder,
    JsonMazeBuilder,
    MovingAiBuilder,
    PyamazeBuilder,
    EdgeListBuilder,
    LineMazeBuilder,
    TextFileMazeBuilder,
]


def builder_for(
    data: bytes, page: int = 1, walls: str | None = None, progress: Progress | None = None
) -> MazeBuilder:
    source = Source(data, page, walls, progress or Progress())
    for kind in BUILDERS:
        source.progress.check()
        if builder := kind.read(source):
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
    more_exits = builder.more_exits if exit is None else ()
    if start is None or exit is None:
        first, second = builder.propose_ends(progress)
        # A picture's two doors have no order: the one that was not given is the farther one.
        given = start or exit
        if builder.picture is not None and not builder.algorithm and given and first and second:
            first = second = max(first, second, key=lambda end: dist(end, given))
        start, exit = start or first, exit or second
    try:
        maze = builder.build((start, exit), settings, progress, builder.strokes)
    except MazeError as error:
        if not (builder.tokens and builder.guess):
            raise
        message = _("{error} {guess} If that is wrong, give --walls.")
        raise MazeError(message.format(error=error, guess=builder.guess)) from error
    warnings = (*filter(None, [builder.guess]), *maze.warnings)
    return replace(maze, more_exits=more_exits, warnings=warnings)


def load_maze(
    path: str | PathLike[str], start: Point | None = None, exit: Point | None = None
) -> Maze:
    """Read a maze, picture or graph. `start` and `exit`, as (x, y), replace the file's own."""
    with naming(path, MazeError):
        builder = builder_for(read_bytes(Path(path)))
        return build_maze(builder, start, exit, builder.settings, Progress())
