"""A small picture of a maze, on which a search shows its visited cells and its route."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.diagram import Diagram, can_draw
from searchlab.maze.inks import Rgb, standout_colour
from searchlab.maze.model import Bytes, Graph, Maze, Nodes
from searchlab.maze.writers.picture import grid_pixels
from searchlab.search.trace import NO_NODE

_SIDE = 520
_EDGE, _START, _EXIT, _WHITE = (70, 82, 110), (20, 160, 70), (29, 36, 51), (255, 255, 255)
_VISITED, _ROUTE = (80, 145, 240), (220, 40, 10)
_OPACITIES = range(90, 200, 10)  # Of 255, from the first visits to the last.
_END_RADIUS = 7


@dataclass(frozen=True, eq=False)
class Miniature(ABC):
    """The maze before any search, and where in it each node lies."""

    maze: Maze
    pixels: Bytes
    scale: float

    @staticmethod
    def of(maze: Maze, picture: Bytes | None) -> "Miniature | None":
        """None for a graph that is too large to draw."""
        if maze.graph and not can_draw(maze.graph):
            return None
        sketch = (
            _sketch_of_graph(maze, maze.graph) if maze.graph else _sketch_of_grid(maze, picture)
        )
        sketch.draw_ends(sketch.pixels)
        return sketch

    def with_search(self, order: Nodes, route: Nodes) -> Bytes:
        """The nodes of `order` are blue, and the later ones have a stronger blue."""
        import cv2

        pixels = self.with_visits(_opacities(order, self.maze.space.size))
        if len(route):
            points = self.points(route)
            width = 3 if len(route) * self.scale < 30 * _SIDE else 1  # Or it would be one blot.
            ink = _ROUTE if self.maze.graph else standout_colour(pixels, points)
            cv2.polylines(pixels, [points], False, ink, width, cv2.LINE_AA)
        self.draw_ends(pixels)
        return pixels

    @abstractmethod
    def with_visits(self, opacities: Bytes) -> Bytes:
        """A copy of the pixels, with each node as blue as its item of `opacities` says."""

    @abstractmethod
    def line_of(self, nodes: Nodes) -> NDArray[Any]:
        """A line through these nodes, before it is scaled."""

    def points(self, nodes: Any) -> NDArray[np.int32]:
        """The pixels of a line through these nodes."""
        centres = self.line_of(np.asarray(nodes, np.int32))
        last = np.array(self.pixels.shape[1::-1]) - 1
        return np.asarray(np.minimum(centres * self.scale, last), np.int32)

    def draw_ends(self, pixels: Bytes) -> None:
        maze = self.maze
        if maze.start_at:
            self.draw_dot(pixels, maze.space.node_at(maze.start_at), _END_RADIUS, _START, _WHITE)
        for node in maze.exit_nodes:
            self.draw_dot(pixels, node, _END_RADIUS, _EXIT, _WHITE)

    def draw_dot(self, pixels: Bytes, node: int, radius: int, fill: Rgb, rim: Rgb) -> None:
        import cv2

        centre = self.points([node])[0].tolist()
        cv2.circle(pixels, centre, radius + 1, rim, cv2.FILLED, cv2.LINE_AA)
        cv2.circle(pixels, centre, radius, fill, cv2.FILLED, cv2.LINE_AA)


class _GridMiniature(Miniature):
    """A grid, or a picture that is searched by its pixels or by its cells."""

    def line_of(self, nodes: Nodes) -> NDArray[Any]:
        return np.asarray(self.maze.line_of(nodes) + 0.5)

    def with_visits(self, opacities: Bytes) -> Bytes:
        maze = self.maze
        if maze.placement:
            nodes = self._node_at_each_pixel
            opacity = np.where(nodes == NO_NODE, 0, opacities[nodes]) * self._floor_at_each_pixel
        else:
            opacity = self._resized(opacities.reshape(maze.height, maze.width))
        tinted = _tinted(self.pixels, opacity)
        if maze.grid and maze.grid.thin_walls is not None and not maze.placement:
            return np.minimum(tinted, self.pixels)  # The walls lie on the cells, and stay dark.
        return tinted

    @cached_property
    def _node_at_each_pixel(self) -> Nodes:
        assert self.maze.placement
        ys, xs = (np.indices(self.pixels.shape[:2]) + 0.5) / self.scale
        return self.maze.placement.nodes_at(xs, ys)

    @cached_property
    def _floor_at_each_pixel(self) -> NDArray[Any]:
        """From 0 to 1. A picture's cell reaches into the walls round it, which get no colour."""
        assert self.maze.pixels
        is_floor = self.maze.pixels.costs > 0
        return self._resized(is_floor * np.uint8(255)) / 255

    def _resized(self, image: Bytes) -> Bytes:
        height, width = self.pixels.shape[:2]
        return _resized(image, (width, height))


@dataclass(frozen=True, eq=False)
class _GraphMiniature(Miniature):
    """A vertex is a ring until it is visited, and then a blue disc. All have the same blue."""

    diagram: Diagram

    @property
    def radius(self) -> int:
        """Many vertices must be small, or they would hide each other."""
        return int(np.clip(_SIDE / 6 / np.sqrt(self.maze.space.size), 1, _END_RADIUS + 2))

    def line_of(self, nodes: Nodes) -> NDArray[Any]:
        return self.diagram.spots[nodes]

    def with_visits(self, opacities: Bytes) -> Bytes:
        pixels = self.pixels.copy()
        for node in np.flatnonzero(opacities).tolist():
            self.draw_dot(pixels, node, self.radius, _VISITED, _VISITED)
        return pixels


def _opacities(order: Nodes, size: int) -> Bytes:
    """For each node: 0 if it was never visited, and otherwise more for a later first visit."""
    opacities = np.zeros(size, np.uint8)
    parts = list(zip(np.array_split(order, len(_OPACITIES)), _OPACITIES, strict=True))
    for nodes, opacity in reversed(parts):  # Backward, so that a node's first visit counts.
        opacities[nodes] = opacity
    return opacities


def _tinted(pixels: Bytes, opacity: NDArray[Any]) -> Bytes:
    import cv2

    share = (opacity / 255).astype(np.float32)
    blue = np.full_like(pixels, _VISITED)
    return np.asarray(cv2.blendLinear(pixels, blue, 1 - share, share), np.uint8)


def _resized(image: Bytes, size: tuple[int, int]) -> Bytes:
    import cv2

    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)


def _sketch_of_grid(maze: Maze, picture: Bytes | None) -> Miniature:
    grid = maze.pixels
    assert grid
    scale, size = _fitted(grid.width, grid.height)
    full = grid_pixels(grid) if picture is None else picture
    return _GridMiniature(maze, _resized(full, size), scale)


def _sketch_of_graph(maze: Maze, graph: Graph) -> Miniature:
    import cv2

    diagram = Diagram.of(graph)
    scale, (width, height) = _fitted(*diagram.size)
    sketch = _GraphMiniature(maze, np.full((height, width, 3), 255, np.uint8), scale, diagram)
    for edge in graph.edges:
        line = sketch.points([edge.tail, edge.head])
        cv2.polylines(sketch.pixels, [line], False, _EDGE, 1, cv2.LINE_AA)
    for node in range(graph.size):
        sketch.draw_dot(sketch.pixels, node, sketch.radius, _WHITE, _EDGE)
    return sketch


def _fitted(width: int, height: int) -> tuple[float, tuple[int, int]]:
    scale = _SIDE / max(width, height)
    return scale, (max(1, round(width * scale)), max(1, round(height * scale)))
