"""A small picture of a maze, to draw routes over. It outlives the maze, which may be huge."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.graph import Graph
from searchlab.maze.layout import Places, lay_out, size_of
from searchlab.maze.model import Bytes, Maze, Nodes
from searchlab.maze.writers.picture import grid_pixels, standout_colour

_SIDE = 520
_EDGE, _START, _EXIT, _WHITE = (70, 82, 110), (20, 160, 70), (29, 36, 51), (255, 255, 255)


@dataclass(frozen=True, eq=False)
class Sketch:
    pixels: Bytes
    scale: float
    places: Places | None  # Of a graph's vertices.

    @classmethod
    def of(cls, maze: Maze, picture: Bytes | None) -> Self | None:
        """None for a graph that is too large to draw."""
        import cv2

        places = lay_out(maze) if isinstance(maze, Graph) else None
        if isinstance(maze, Graph) and places is None:
            return None
        width, height = (maze.width, maze.height) if places is None else size_of(places)
        scale = _SIDE / max(width, height)
        size = max(1, round(width * scale)), max(1, round(height * scale))
        full = grid_pixels(maze) if picture is None else picture  # A graph's is blank.
        pixels = np.asarray(cv2.resize(full, size, interpolation=cv2.INTER_AREA), np.uint8)
        sketch = cls(pixels, scale, places)
        if isinstance(maze, Graph):
            for a, b, _weight in maze.edges:
                cv2.polylines(pixels, [sketch._points([a, b])], False, _EDGE, 1, cv2.LINE_AA)
            sketch._dots(pixels, list(maze.vertices), _EDGE)
        for ends, colour in (
            ([maze.start_at] if maze.start_at else [], _START),
            (maze.exits, _EXIT),
        ):
            sketch._dots(pixels, ends if places is None else [x for x, _y in ends], colour)
        return sketch

    def with_route(self, path: Nodes) -> Bytes:
        import cv2

        pixels = self.pixels.copy()
        if len(path):
            points = self._points(path)
            width = 3 if len(path) * self.scale < 30 * _SIDE else 1  # Or it would be one blot.
            ink = standout_colour(pixels, points)
            cv2.polylines(pixels, [points], False, ink, width, cv2.LINE_AA)
            self._dots(pixels, path[:1], _START)
            self._dots(pixels, path[-1:], _EXIT)
        return pixels

    def _dots(self, pixels: Bytes, cells: Any, colour: tuple[int, int, int]) -> None:
        import cv2

        for centre in self._points(cells).tolist():
            cv2.circle(pixels, centre, 9, _WHITE, cv2.FILLED, cv2.LINE_AA)
            cv2.circle(pixels, centre, 7, colour, cv2.FILLED, cv2.LINE_AA)

    def _points(self, cells: Any) -> NDArray[np.int32]:
        """The pixels at the middle of these cells, or at these vertices."""
        centres = np.asarray(cells) + 0.5 if self.places is None else self.places[cells]
        last = np.array(self.pixels.shape[1::-1]) - 1
        return np.asarray(np.minimum(centres.reshape(-1, 2) * self.scale, last), np.int32)
