"""Where the rows and columns of a grid lie on a picture of it."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from searchlab.maze.model.basics import Point
from searchlab.maze.model.grid import Grid
from searchlab.maze.model.placement import Placement
from searchlab.search.entry import Node
from searchlab.search.trace import NO_NODE, Nodes


@dataclass(frozen=True, eq=False)
class Lattice(Placement):
    """A grid, and the perspective in which its picture shows it."""

    grid: Grid
    # It takes (x, y, 1) in cells to the same in pixels. In both, the first one's centre is at
    # 0.5, 0.5. A thin wall's middle lies on a whole number.
    matrix: NDArray[np.float64]

    def in_pixels(self, places: ArrayLike) -> NDArray[np.float64]:
        """Rows of (x, y) that are measured in cells, measured in pixels."""
        return np.column_stack(_transformed(self.matrix, *np.transpose(places)))

    def in_cells(self, places: ArrayLike) -> NDArray[np.float64]:
        """The opposite of `in_pixels`."""
        return np.column_stack(_transformed(self._inverse, *np.transpose(places)))

    @cached_property
    def cell_width(self) -> float:
        x, y = self.grid.width / 2, self.grid.height / 2
        middle, right, below = self.in_pixels([(x, y), (x + 1, y), (x, y + 1)])
        return sqrt(abs(np.linalg.det([right - middle, below - middle])))

    def centres_of(self, nodes: Nodes) -> Nodes:
        return self.in_pixels(self.grid.path_of(nodes) + 0.5).clip(0).astype(np.int32)

    def line_of(self, way: Nodes) -> NDArray[np.float64]:
        return self.in_pixels(self.grid.path_of(self.grid.drawn_line(way)) + 0.5) - 0.5

    def nodes_at(self, xs: NDArray[Any], ys: NDArray[Any]) -> Nodes:
        width, height = self.grid.width, self.grid.height
        columns, rows = _transformed(self._inverse, xs, ys)
        is_inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
        columns, rows = (np.where(is_inside, each, 0).astype(np.int32) for each in (columns, rows))
        return np.where(is_inside, rows * width + columns, np.int32(NO_NODE))

    def nearest_node(self, pixel: Point) -> Node:
        last = self.grid.width - 1, self.grid.height - 1
        x, y = self.in_cells([np.add(pixel, 0.5)])[0].clip(0, last)
        return self.grid.node_at((int(x), int(y)))

    @cached_property
    def _inverse(self) -> NDArray[Any]:
        return np.linalg.inv(self.matrix)


def _transformed(
    matrix: NDArray[Any], xs: NDArray[Any], ys: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    x, y, depth = (a * xs + (b * ys + c) for a, b, c in matrix.tolist())
    depth = np.where(depth == 0, 1e-9, depth)  # Such a point is on the horizon.
    return x / depth, y / depth
