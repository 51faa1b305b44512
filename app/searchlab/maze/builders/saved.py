"""Our own JSON, which keeps everything. docs/formats.md describes it."""

import io
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.builders.base import Ends, FixedMazeBuilder, MazeBuilder, Source
from searchlab.maze.builders.image import ImageMazeBuilder
from searchlab.maze.graph import MAX_VERTICES, Graph
from searchlab.maze.model import Maze, MazeError, Point, check_ends
from searchlab.maze.search.strategies import STRATEGIES
from searchlab.maze.settings import Settings
from searchlab.maze.strokes import Stroke, painted
from searchlab.maze.vision.large import is_grey

if TYPE_CHECKING:
    from searchlab.maze.document import Document

FORMAT, VERSION = "searchlab-maze", 1

_Vertex = Annotated[int, Meta(ge=1, le=MAX_VERTICES)]


class _SavedGraph(msgspec.Struct):
    vertices: _Vertex
    edges: list[tuple[_Vertex, _Vertex, Annotated[int, Meta(ge=0)] | Annotated[float, Meta(ge=0)]]]


class _Saved(msgspec.Struct, omit_defaults=True):
    format: str
    version: int
    algorithm: str
    settings: Settings
    start: Point | None
    exits: list[Point]
    strokes: tuple[Stroke, ...] = ()
    # One of these four:
    costs: list[Any] | None = None  # Rows of numbers.
    thin_walls: list[str] | None = None
    graph: _SavedGraph | None = None
    picture: bytes | None = None


class _SavedPicture(ImageMazeBuilder):
    ends: Ends

    def propose_ends(self, progress: Progress) -> Ends:
        return self.ends


def write_saved(document: "Document") -> bytes:
    builder, exits = (
        document.builder,
        [document.exit, *document.more_exits] if document.exit else [],
    )
    algorithm = document.algorithm if document.algorithm in STRATEGIES else "astar"
    saved = _Saved(
        FORMAT, VERSION, algorithm, document.settings, document.start, exits, document.strokes
    )
    if not isinstance(builder, FixedMazeBuilder):
        from PIL import Image

        file, pixels = io.BytesIO(), np.asarray(builder.picture)
        picture = Image.fromarray(pixels[..., 0] if is_grey(pixels) else pixels)
        picture.save(file, "PNG", compress_level=3)
        saved.picture = file.getvalue()
    elif builder.graph:
        saved.graph = _SavedGraph(len(builder.graph.vertices), list(builder.graph.edges))
    elif builder.maze.thin_walls is not None:
        saved.thin_walls = ["".join(row) for row in np.where(builder.maze.thin_walls, "#", " ")]
    else:
        rows = (msgspec.json.encode(row.tolist()) for row in builder.maze.costs)
        saved.costs = list(map(msgspec.Raw, rows))  # All at once would stall the window.
    return msgspec.json.encode(saved) + b"\n"


def read_saved(data: dict[str, Any]) -> MazeBuilder:
    if data.get("version") != VERSION:
        message = _(
            "this is version {version!r} of {format}, and this SearchLab reads version {ours}."
        )
        raise MazeError(message.format(version=data.get("version"), format=FORMAT, ours=VERSION))
    try:
        saved = msgspec.convert(data, _Saved)
    except msgspec.ValidationError as error:
        raise MazeError(_("the saved maze is damaged: {cause}.").format(cause=error)) from error
    ends = saved.start, next(iter(saved.exits), None)
    builder: MazeBuilder
    if saved.picture and (picture := _SavedPicture.read(Source(saved.picture))):
        check_ends(*ends, picture.width, picture.height)
        picture.ends, builder = ends, picture
    else:
        maze = _maze_of(saved)
        if saved.strokes and saved.graph:
            raise MazeError(_("the saved maze is damaged: a graph cannot have brush strokes."))
        marked = painted(maze, saved.strokes).with_ends(*ends, saved.exits[1:])
        builder = FixedMazeBuilder(
            replace(maze, start_at=ends[0], exit_at=ends[1], more_exits=marked.more_exits)
        )
    builder.settings, builder.strokes = saved.settings, saved.strokes
    builder.algorithm = saved.algorithm if saved.algorithm in STRATEGIES else "astar"
    return builder


def _maze_of(saved: _Saved) -> Maze:
    graph, rows = saved.graph, saved.thin_walls
    if saved.costs is not None:
        return Maze.from_array(saved.costs)
    if graph and all(max(a, b) <= graph.vertices for a, b, _weight in graph.edges):
        return Graph.from_edges(graph.vertices, graph.edges)
    if rows and len(rows) % 2 and len(rows[0]) % 2 and len(set(map(len, rows))) == 1:
        return Maze.from_thin_walls(np.array([list(row) for row in rows]) == "#")
    raise MazeError(_("the saved maze is damaged: it has no whole maze, graph or picture."))
