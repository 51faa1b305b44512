"""Ever smaller copies of a maze's arrays, so that a frame never reads more than a screenful."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.model import WALL, Bytes, Grid, Nodes
from searchlab.search.trace import NEVER

Levels = list[NDArray[Any]]  # Each is half as wide and high as the one before.

_SMALLEST = 300


@dataclass(frozen=True, eq=False)
class Layers:
    """The share of each spot, from 0 to 255, that is wall, outside or terrain."""

    walls: Levels
    outside: Levels | None
    terrain: Levels | None
    terrain_costs: tuple[int, int] | None  # The lowest and the highest.

    @classmethod
    def of(cls, grid: Grid, is_picture: bool) -> Self:
        walls, outside, terrain, costs = grid.costs == WALL, None, None, None
        if grid.thin_walls is not None:  # From afar, a texture: the cells with a top left corner.
            walls = grid.thin_walls[:-1:2, 1::2] & grid.thin_walls[1::2, :-1:2]
        if grid.outside is not None:
            walls &= ~grid.outside
            outside = means(grid.outside * np.uint8(255))
        if not is_picture and (rough := grid.costs > 1).any():
            terrain = means(rough * np.uint8(255))
            costs = int(grid.costs[rough].min()), int(grid.costs.max())
        return cls(means(walls * np.uint8(255)), outside, terrain, costs)


def means(pixels: Bytes) -> Levels:
    """Skipping pixels instead would turn a fine maze into all wall or all floor."""

    def halve(level: Bytes) -> Bytes:
        from searchlab.maze.vision.pixels import shrunk

        return shrunk(level, 2)

    return _levels(pixels, halve)


def earliest(steps: Nodes) -> Levels:
    """A block counts as explored from the step at which its first cell was."""

    def halve(level: Nodes) -> Nodes:
        height, width = level.shape
        half = np.full(((height + 1) // 2, (width + 1) // 2), NEVER, np.int32)
        for quarter in (level[y::2, x::2] for y in (0, 1) for x in (0, 1)):
            part = half[: quarter.shape[0], : quarter.shape[1]]
            np.minimum(part, quarter, out=part)
        return half

    return _levels(steps, halve)


def _levels(full: NDArray[Any], halve: Callable[[Any], NDArray[Any]]) -> Levels:
    levels = [full]
    while max(levels[-1].shape[:2]) > _SMALLEST:
        levels.append(halve(levels[-1]))
    return levels
