"""Finds the box of cells that holds the maze's floor."""

from typing import NamedTuple, Self

import cv2
import numpy as np

from searchlab.maze.model import Mask
from searchlab.maze.vision.lattice.plane import (
    MOST_SAMPLES,
    SURELY_FLOOR,
    Matrix,
    Numbers,
    Plane,
    lie_on,
    scaling,
    squared_up,
    transformed,
)
from searchlab.maze.vision.pixels import pieces


class Side(NamedTuple):
    """One of the four sides of a box of cells."""

    matrix: Matrix  # From cells to the plane.
    middles: Numbers  # Of the outer side of each cell along it.
    way_out: tuple[int, int]

    def points(self, distances: Numbers) -> Numbers:
        """For each cell, the points of the plane at these distances beyond the side."""
        return transformed(self.matrix, self.middles[:, None] + distances[:, None] * self.way_out)

    def lie_on(self, mask: Mask, distances: Numbers) -> Mask:
        """For each cell and each distance beyond the side: is that point on the mask?"""
        return lie_on(mask, self.points(distances))

    def share(self, mask: Mask, distance: float) -> float:
        """How much of the line at this distance beyond the side is on the mask."""
        return float(self.lie_on(mask, np.array([distance])).mean())


class Extent(NamedTuple):
    """A box of cells. The matrix takes its top left corner, (0, 0), to the plane."""

    matrix: Matrix
    columns: int
    rows: int

    def sides(self) -> list[Side]:
        """Left, right, top and bottom."""
        centres = self.centres()
        lines = centres[:, 0], centres[:, -1], centres[0], centres[-1]
        ways_out = (-1, 0), (1, 0), (0, -1), (0, 1)
        return [
            Side(self.matrix, line + np.multiply(way_out, 0.5), way_out)
            for line, way_out in zip(lines, ways_out, strict=True)
        ]

    def centres(self) -> Numbers:
        return np.stack(np.meshgrid(np.arange(self.columns), np.arange(self.rows)), axis=-1) + 0.5

    def grown(self, left: int, right: int, top: int, bottom: int) -> Self:
        matrix = self.matrix @ scaling(1, 1, -left, -top)
        return type(self)(matrix, self.columns + left + right, self.rows + top + bottom)


def find_extent(plane: Plane, matrix: Matrix) -> Extent | None:
    """The smallest box round the floor, without a title beside it or scraps in front of doors."""
    extent = _round_all_floor(plane, matrix)
    if extent.columns * extent.rows > MOST_SAMPLES / 25:
        return None
    extent = _round_main_floor(plane, extent)
    while min(extent.columns, extent.rows) >= 2:
        cuts = [-1 if _is_beyond_outer_wall(side, plane) else 0 for side in extent.sides()]
        if not any(cuts):
            return extent
        extent = extent.grown(*cuts)
    return None


def _round_all_floor(plane: Plane, matrix: Matrix) -> Extent:
    """Each row's first and last pixel of floor are enough to tell how far the floor reaches."""
    ys = np.flatnonzero(plane.floor.any(axis=1))
    firsts = plane.floor.argmax(axis=1)[ys]
    lasts = plane.floor.shape[1] - plane.floor[:, ::-1].argmax(axis=1)[ys]
    ends = np.column_stack((np.append(firsts, lasts), np.append(ys, ys)))
    cells = np.floor(transformed(np.linalg.inv(matrix), ends))
    columns, rows = np.ptp(cells, axis=0) + 2
    return Extent(matrix @ scaling(1, 1, *cells.min(axis=0)), int(columns), int(rows))


def _round_main_floor(plane: Plane, whole: Extent) -> Extent:
    """Leave out small pieces of floor that lie well apart from the rest."""
    centres = squared_up(plane.floor, whole.matrix, (whole.rows, whole.columns), 1)
    is_floor = centres >= SURELY_FLOOR
    # Pieces belong together if only one cell of wall parts them.
    near = cv2.dilate(is_floor.view(np.uint8), np.ones((2, 2), np.uint8))
    labels, stats = pieces(near.view(np.bool_), diagonal=True)
    is_large = stats[:, 4] > stats[:, 4].max() / 8
    left, top, columns, rows = cv2.boundingRect((is_floor & is_large[labels]).view(np.uint8))
    return Extent(whole.matrix @ scaling(1, 1, left, top), columns, rows)


def _is_beyond_outer_wall(side: Side, plane: Plane) -> bool:
    """The last line of cells has hardly any floor, and a long wall stands behind it."""
    if side.share(plane.floor, -0.5) > 0.3:
        return False
    if side.share(plane.outside, -0.5) > 0.5:
        behind = side.lie_on(plane.walls, np.linspace(-1.5, -0.75, 100)).any(axis=1)
        return bool(behind.mean() > 0.7)
    # If the line is wall, it may be the outer wall with a door. Then no wall is behind it.
    is_at_outside = side.lie_on(plane.outside, np.array([-0.5, 0])).any()
    return bool(is_at_outside and side.share(plane.walls, -1.5) > 0.85)
