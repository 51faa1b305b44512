"""A small picture of a maze, to draw routes over."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.diagram import Diagram, can_draw
from searchlab.maze.inks import standout_colour
from searchlab.maze.model import Bytes, Graph, Maze, Nodes
from searchlab.maze.writers.picture import grid_pixels

_SIDE = 520
_EDGE, _START, _EXIT, _WHITE = (70, 82, 110), (20, 160, 70), (29, 36, 51), (255, 255, 255)


@dataclass(frozen=True, eq=False)
class Miniature:
    """The maze without a route, and where in it each node lies."""

    pixels: Bytes
    scale: float
    line_of: Callable[[Nodes], NDArray[Any]]  # In cells, or in the units of a graph's places.

    @classmethod
    def of(cls, maze: Maze, picture: Bytes | None) -> "Miniature | None":
        """None for a graph that is too large to draw."""
        sketch = _sketch_of_graph(maze.graph) if maze.graph else _sketch_of_grid(maze, picture)
        if sketch and maze.start_at:
            sketch.draw_dots(sketch.pixels, [maze.space.node_at(maze.start_at)], _START)
        if sketch:
            sketch.draw_dots(sketch.pixels, maze.exit_nodes, _EXIT)
        return sketch

    def with_route(self, route: Nodes) -> Bytes:
        import cv2

        pixels = self.pixels.copy()
        if len(route):
            points = self.points(route)
            width = 3 if len(route) * self.scale < 30 * _SIDE else 1  # Or it would be one blot.
            ink = standout_colour(pixels, points)
            cv2.polylines(pixels, [points], False, ink, width, cv2.LINE_AA)
            self.draw_dots(pixels, route[:1], _START)
            self.draw_dots(pixels, route[-1:], _EXIT)
        return pixels

    def draw_dots(self, pixels: Bytes, nodes: Any, colour: tuple[int, int, int]) -> None:
        import cv2

        for node in nodes:
            centre = self.points([node])[0].tolist()
            cv2.circle(pixels, centre, 9, _WHITE, cv2.FILLED, cv2.LINE_AA)
            cv2.circle(pixels, centre, 7, colour, cv2.FILLED, cv2.LINE_AA)

    def points(self, nodes: Any) -> NDArray[np.int32]:
        """The pixels of a line through these nodes."""
        centres = self.line_of(np.asarray(nodes, np.int32))
        last = np.array(self.pixels.shape[1::-1]) - 1
        return np.asarray(np.minimum(centres * self.scale, last), np.int32)


def _sketch_of_grid(maze: Maze, picture: Bytes | None) -> Miniature:
    import cv2

    grid = maze.pixels
    assert grid
    scale, size = _fitted(grid.width, grid.height)
    full = grid_pixels(grid) if picture is None else picture
    pixels = np.asarray(cv2.resize(full, size, interpolation=cv2.INTER_AREA), np.uint8)
    return Miniature(pixels, scale, lambda nodes: maze.line_of(nodes) + 0.5)


def _sketch_of_graph(graph: Graph) -> Miniature | None:
    import cv2

    if not can_draw(graph):
        return None
    diagram = Diagram.of(graph)
    scale, (width, height) = _fitted(*diagram.size)
    sketch = Miniature(
        np.full((height, width, 3), 255, np.uint8), scale, lambda nodes: diagram.spots[nodes]
    )
    for edge in graph.edges:
        line = sketch.points([edge.tail, edge.head])
        cv2.polylines(sketch.pixels, [line], False, _EDGE, 1, cv2.LINE_AA)
    sketch.draw_dots(sketch.pixels, range(graph.size), _EDGE)
    return sketch


def _fitted(width: int, height: int) -> tuple[float, tuple[int, int]]:
    scale = _SIDE / max(width, height)
    return scale, (max(1, round(width * scale)), max(1, round(height * scale)))
