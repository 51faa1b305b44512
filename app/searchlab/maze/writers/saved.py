"""A document as our own JSON, which keeps everything."""

import io

import msgspec
import numpy as np

from searchlab.maze.builders.base import FixedMazeBuilder
from searchlab.maze.builders.saved import FORMAT, VERSION, Saved, SavedGraph
from searchlab.maze.document import Document
from searchlab.maze.search.strategies import STRATEGIES
from searchlab.maze.vision.large import is_grey


def write_saved(document: Document) -> bytes:
    builder = document.builder
    exits = [document.exit, *document.more_exits] if document.exit else []
    algorithm = document.algorithm if document.algorithm in STRATEGIES else "astar"
    saved = Saved(
        FORMAT, VERSION, algorithm, document.settings, document.start, exits, document.strokes
    )
    if not isinstance(builder, FixedMazeBuilder):
        from PIL import Image

        file, pixels = io.BytesIO(), np.asarray(builder.picture)
        picture = Image.fromarray(pixels[..., 0] if is_grey(pixels) else pixels)
        picture.save(file, "PNG", compress_level=3)
        saved.picture = file.getvalue()
    elif builder.graph:
        saved.graph = SavedGraph(len(builder.graph.vertices), list(builder.graph.edges))
    elif builder.maze.thin_walls is not None:
        saved.thin_walls = ["".join(row) for row in np.where(builder.maze.thin_walls, "#", " ")]
    else:
        rows = (msgspec.json.encode(row.tolist()) for row in builder.maze.costs)
        saved.costs = list(map(msgspec.Raw, rows))  # All at once would stall the window.
    return msgspec.json.encode(saved) + b"\n"
