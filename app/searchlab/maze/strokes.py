"""Brush strokes. They are painted over a maze last, so a mended picture stays mended."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, Protocol

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from searchlab.maze.model import MAX_SIDE, WALL, Bytes, Grid, Mask, Maze, Point

FLOOR = 1
MAX_RADIUS = 200
_TERRAIN_INK = 196, 168, 119
_NEAR_LINE = 0.3  # Of a cell: how close the pointer must come to a wall between cells.

_Place = Annotated[float, Meta(ge=-MAX_RADIUS - 1, le=MAX_SIDE + MAX_RADIUS + 1)]


Dab = tuple[tuple[slice, slice], Mask]  # A part of an array, and what is covered there.


class Paint(Protocol):
    """A stroke, or a whole cell that a stroke has changed on a picture."""

    @property
    def cost(self) -> int: ...

    @property
    def spared(self) -> tuple[Point, ...]: ...

    def dabs(self, pixels: Bytes) -> Iterator[Dab]: ...


@dataclass(frozen=True)
class Stroke:
    """One drag of the brush."""

    cost: Annotated[int, Meta(ge=0, le=255)]  # WALL, FLOOR, or that of terrain.
    radius: Annotated[int, Meta(ge=0, le=MAX_RADIUS)]  # 0 paints single cells.
    # The pointer's way, measured in cells: the first cell's centre is at 0.5, 0.5.
    way: Annotated[tuple[tuple[_Place, _Place], ...], Meta(min_length=1)]
    spared: tuple[Point, ...] = ()  # Where the ends stood, which no wall may bury.
    # On a picture of a regular grid, it changes whole cells and walls. Its way is still in pixels.
    takes_cells: bool = False

    def places(self, spacing: float) -> NDArray[np.float64]:
        """Points along the way, at most `spacing` apart."""
        way = np.array(self.way)
        between = [
            np.linspace(a, b, int(np.abs(b - a).max() / spacing) + 2) for a, b in pairwise(way)
        ]
        return np.concatenate([way[:1], *between])

    def dabs(self, pixels: Bytes) -> Iterator[Dab]:
        """One for each place of the brush."""
        radius = self.radius
        cells = np.floor(self.places(max(1, radius / 4))).astype(int).tolist()
        corners = [(b[0], a[1]) for a, b in pairwise(cells)]  # Or an erased line would be shut.
        down, across = np.ogrid[-radius : radius + 1, -radius : radius + 1]
        disc = np.hypot(across, down) <= radius + 0.5
        for x, y in {*map(tuple, cells), *corners}:
            top, left = max(y - radius, 0), max(x - radius, 0)
            part = slice(top, max(y + radius + 1, 0)), slice(left, max(x + radius + 1, 0))
            height, width = pixels[part].shape[:2]
            yield part, disc[top - y + radius :, left - x + radius :][:height, :width]


def painted(maze: Maze, strokes: Sequence[Paint]) -> Maze:
    grid = maze.grid
    if not (grid and strokes):
        return maze
    costs = grid.costs.copy()
    lines = None if grid.thin_walls is None else grid.thin_walls.copy()
    for stroke in strokes:
        if lines is not None and isinstance(stroke, Stroke) and stroke.cost <= FLOOR:
            _paint_lines(lines, stroke)
        if lines is None or stroke.cost != WALL:
            _paint_cells(costs, stroke)
    moves = (Grid.from_costs(costs) if lines is None else Grid.from_thin_walls(lines)).moves
    outside = None if grid.outside is None else grid.outside & (costs == WALL)
    grid = replace(grid, costs=costs, moves=moves, thin_walls=lines, outside=outside)
    return replace(maze, space=grid)


def mended(picture: Bytes, grid: Grid, strokes: Sequence[Paint]) -> Bytes:
    """The picture with the strokes on it, in its own colours of wall and floor."""
    if not strokes:
        return picture
    stride = max(picture.shape[:2]) // 300 | 1
    sample, is_floor = picture[::stride, ::stride], grid.costs[::stride, ::stride] != WALL
    is_wall = ~is_floor if grid.outside is None else ~(is_floor | grid.outside[::stride, ::stride])
    wall, floor = (
        np.median(sample[where], axis=0) if where.any() else (usual,) * 3
        for where, usual in ((is_wall, 0), (is_floor, 255))
    )
    result = picture.copy()
    for stroke in strokes:
        ink = {WALL: wall, FLOOR: floor}.get(stroke.cost, _TERRAIN_INK)
        for part, brush in stroke.dabs(picture):
            result[part][brush & (grid.costs[part] == stroke.cost)] = ink
    return result


def _paint_cells(costs: Bytes, stroke: Paint) -> None:
    height, width = costs.shape
    ends = {(y, x): costs[y, x] for x, y in stroke.spared if 0 <= x < width and 0 <= y < height}
    for part, brush in stroke.dabs(costs):
        # Terrain is laid on the floor, and leaves walls standing.
        costs[part][brush & (costs[part] != WALL) if stroke.cost > FLOOR else brush] = stroke.cost
    for end, cost in ends.items() if stroke.cost == WALL else ():
        costs[end] = cost


def _paint_lines(lines: Mask, stroke: Stroke) -> None:
    """Where walls stand between cells, the brush takes those that it runs along or crosses."""
    places = stroke.places(0.1)
    is_on_line = np.abs(places - places.round()) < _NEAR_LINE
    x, y = np.where(is_on_line, 2 * places.round(), 2 * np.floor(places) + 1).astype(int).T
    is_inside = (np.minimum(x, y) >= 0) & (x < lines.shape[1]) & (y < lines.shape[0])
    is_wall = is_inside & (is_on_line.sum(axis=1) == 1)
    lines[y[is_wall], x[is_wall]] = stroke.cost == WALL
    around = np.pad(lines, 1)  # A post stands where any wall meets it.
    lines[::2, ::2] = (
        around[:-2:2, 1::2] | around[2::2, 1::2] | around[1::2, :-2:2] | around[1::2, 2::2]
    )
