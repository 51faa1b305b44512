"""Painting on a picture of a regular grid, where the brush takes whole cells and whole walls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.model import WALL, Bytes, Grid, Maze, Point
from searchlab.maze.model.lattice import Lattice
from searchlab.maze.strokes import FLOOR, Dab, Stroke, painted

_RIM = 1.0  # Pixels round an erased wall, where its blurred edge would still show.


@dataclass(frozen=True, eq=False)
class Patch:
    """A cell or a wall that was changed, as four corners in the picture."""

    cost: int
    corners: NDArray[np.float64]
    spared: tuple[Point, ...] = ()

    def dabs(self, pixels: Bytes) -> Iterator[Dab]:
        import cv2

        left, top = self.corners.min(axis=0).clip(0).astype(int)
        right, bottom = self.corners.max(axis=0).clip(0).astype(int) + 1
        part = slice(top, bottom), slice(left, right)
        covered = np.zeros(pixels[part].shape[:2], np.uint8)
        if covered.size:
            middle = self.corners.mean(axis=0)
            corner_pixels = self.corners + 0.49 * np.sign(middle - self.corners) - (left, top)
            cv2.fillConvexPoly(covered, np.floor(corner_pixels).astype(np.int32), (1,))
            yield part, covered.view(np.bool_)


def painted_cells(lattice: Lattice, strokes: Sequence[Stroke]) -> Lattice:
    def in_cells(stroke: Stroke) -> Stroke:
        way = tuple((x, y) for x, y in lattice.in_cells(stroke.way).tolist())
        spared = tuple(lattice.grid.point_of(lattice.node_near(end)) for end in stroke.spared)
        return Stroke(stroke.cost, 0, way, spared)

    grid = painted(Maze(lattice.grid), [*map(in_cells, strokes)]).grid
    assert grid
    return replace(lattice, grid=grid)


def patches_between(before: Lattice, after: Grid, pixels: Grid) -> list[Patch]:
    """What must be painted on the picture, so that it shows the grid `after`."""
    boxes: list[tuple[int, float, float, float, float]] = [
        (int(after.costs[y, x]), x, y, x + 1, y + 1)
        for y, x in np.argwhere(before.grid.costs != after.costs).tolist()
    ]
    if before.grid.thin_walls is not None and after.thin_walls is not None:
        half = _wall_thickness(before, pixels) / 2
        for row, column in np.argwhere(before.grid.thin_walls != after.thin_walls).tolist():
            is_wall = after.thin_walls[row, column]
            rim = 0 if is_wall else _RIM / before.cell_width
            (left, right), (top, bottom) = _span(column, half, rim), _span(row, half, rim)
            boxes.append((WALL if is_wall else FLOOR, left, top, right, bottom))
    return [
        Patch(cost, before.in_pixels([(left, top), (right, top), (right, bottom), (left, bottom)]))
        for cost, left, top, right, bottom in boxes
    ]


def _span(index: int, half: float, rim: float) -> tuple[float, float]:
    """An even index of `thin_walls` is on a line between cells, and an odd one is along it."""
    reach = 0.5 - half if index % 2 else half + rim
    return index / 2 - reach, index / 2 + reach


def _wall_thickness(lattice: Lattice, pixels: Grid) -> float:
    """In cells. It is measured across some of the upright walls inside the maze."""
    assert lattice.grid.thin_walls is not None
    rows, columns = np.nonzero(lattice.grid.thin_walls[1::2, 2:-1:2])
    across = np.linspace(-0.5, 0.5, 101)
    shares = []
    for row, column in zip(rows[:50], columns[:50], strict=True):
        places = np.column_stack((column + 1 + across, np.full(len(across), row + 0.5)))
        xs, ys = lattice.in_pixels(places).astype(int).T
        costs = pixels.costs[ys.clip(0, pixels.height - 1), xs.clip(0, pixels.width - 1)]
        shares.append(np.mean(costs == WALL))
    return max(float(np.median(shares)) if shares else 0.1, 1 / lattice.cell_width)
