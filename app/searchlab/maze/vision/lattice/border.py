"""Makes the grid, by adding its outer wall and its doors to the cells that hold the floor."""

import numpy as np

from searchlab.maze.model import Bytes, Grid, Mask
from searchlab.maze.model.lattice import Lattice
from searchlab.maze.vision.lattice.cells import Cells
from searchlab.maze.vision.lattice.extent import Side
from searchlab.maze.vision.lattice.plane import Plane, lie_on, transformed, values_at

_DEEPEST_WALL = 4  # Cells.


def block_lattice(cells: Cells, plane: Plane, picture: Bytes, has_rooms: bool) -> Lattice:
    """Walls are cells, so the outer wall adds rows and columns."""
    depths = [_wall_depth(side, plane, picture, has_rooms) for side in cells.extent.sides()]
    left, right, top, bottom = depths
    grid = Grid.from_costs(np.pad(cells.is_floor, ((top, bottom), (left, right))))
    return Lattice(grid, plane.to_picture @ cells.extent.grown(*depths).matrix)


def thin_lattice(cells: Cells, plane: Plane) -> Lattice:
    """Walls lie between cells. A cell that is not floor becomes a room with four walls."""
    walls, floor = cells.blocked.copy(), cells.is_floor
    left, right, top, bottom = (_is_walled(side, cells, plane) for side in cells.extent.sides())
    walls[1::2, 0] = left | ~floor[:, 0]
    walls[1::2, -1] = right | ~floor[:, -1]
    walls[0, 1::2] = top | ~floor[0]
    walls[-1, 1::2] = bottom | ~floor[-1]
    walls[1::2, 1::2] = False
    # A post stands wherever a wall ends.
    padded = np.pad(walls, 1)
    above_or_below = padded[:-2:2, 1::2] | padded[2::2, 1::2]
    left_or_right = padded[1::2, :-2:2] | padded[1::2, 2::2]
    walls[::2, ::2] = above_or_below | left_or_right
    return Lattice(Grid.from_thin_walls(walls), plane.to_picture @ cells.extent.matrix)


def has_clear_border(cells: Cells, plane: Plane) -> bool:
    """It is plain where the grid ends. With no outer wall, that may be only the reading's guess."""
    inner = cells.blocked[1:-1, 1:-1]
    has_open_ring = not (inner[[0, -1]].any() or inner[:, [0, -1]].any())
    is_walled = np.concatenate([_is_walled(side, cells, plane) for side in cells.extent.sides()])
    if has_open_ring and is_walled.mean() < 0.5:
        return False  # Open floor all round is a margin.

    matrix = cells.extent.matrix
    centres = cells.extent.centres()[~cells.is_floor]
    outside = centres[lie_on(plane.outside, transformed(matrix, centres))]
    steps = np.linspace(0, 1, 2 * cells.samples)[:, None]
    openings = 0
    for direction in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        ways = transformed(matrix, outside[:, None] + steps * direction)
        is_open = ~lie_on(plane.walls, ways).any(axis=1) & lie_on(plane.floor, ways[:, -1])
        openings += int(np.count_nonzero(is_open))
    return openings <= 2  # A maze with a shape of its own may have its two doors within the box.


def _wall_depth(side: Side, plane: Plane, picture: Bytes, has_rooms: bool) -> int:
    """How many lines of blocks lie beyond the floor on this side."""
    depth = 0
    while depth < _DEEPEST_WALL and _has_blocks_at(depth, side, plane, picture):
        depth += 1
    if side.share(plane.outside, depth + 0.7) > 0.5:
        return depth
    # The wall's end cannot be seen. A line that holds only a door is the outer wall already.
    if has_rooms and side.share(plane.floor, -0.5) < 0.5:
        return 0
    return min(depth, 1)


def _has_blocks_at(depth: int, side: Side, plane: Plane, picture: Bytes) -> bool:
    """A wall begins so many cells beyond the side, and it is more than a thin frame."""
    if side.share(plane.walls, depth + 0.3) <= 0.5:
        return False
    # The reading may shave the far side of an outer wall, so its colour must tell.
    points = side.points(np.array([0.15, 0.3, 0.7, 1.3]) + depth)
    colours = np.median(values_at(picture, transformed(plane.to_picture, points)), axis=0)
    *near, far = np.abs(colours[:-1] - colours[-1]).max(axis=1)
    goes_on = side.share(plane.outside, depth + 1.3) < 0.5
    return bool(goes_on or far > 0.6 * max(near))


def _is_walled(side: Side, cells: Cells, plane: Plane) -> Mask:
    """For each cell along a side: is there a wall, and not a door?"""
    # In a margin of the walls' colour, a door is only a notch that reaches the wall's middle.
    has_solid_margin = side.share(plane.walls, 0.75) > 0.9
    distances = np.linspace(-0.3, 0 if has_solid_margin else 0.25, 2 * cells.samples)
    return np.asarray(side.lie_on(plane.walls, distances).any(axis=1))
