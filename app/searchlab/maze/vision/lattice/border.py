"""Makes the grid, by adding its outer wall and its doors to the cells that hold the floor."""

import numpy as np

from searchlab.maze.model import Grid, Mask
from searchlab.maze.model.lattice import Lattice
from searchlab.maze.vision.lattice.cells import Cells
from searchlab.maze.vision.lattice.plane import Numbers, Plane, scaling, transformed, values_at

_DEEPEST_WALL = 4  # Cells.


def block_lattice(cells: Cells, plane: Plane, has_rooms: bool) -> Lattice:
    """Walls are cells, so the outer wall adds rows and columns."""
    depths = []
    floor = cells.is_floor
    edge_cells = floor[:, 0], floor[:, -1], floor[0], floor[-1]
    for side, on_edge in zip(_sides(cells), edge_cells, strict=True):
        points = _points_beyond(side, np.arange(_DEEPEST_WALL + 1) + 0.5, cells)
        is_wall = _lie_on(plane.walls, points).mean(axis=0) > 0.5
        is_outside = _lie_on(plane.outside, points).mean(axis=0) > 0.5
        depth = int(is_wall.argmin())
        if not is_outside[depth]:
            # The wall has no end that can be seen, so it is taken to be one cell deep.
            # A line that holds only a door is the outer wall already.
            is_outer_wall = has_rooms and on_edge.mean() < 0.5
            depth = 1 if is_wall[0] and not is_outer_wall else 0
        depths.append(depth)
    left, right, top, bottom = depths
    grid = Grid.from_costs(np.pad(floor, ((top, bottom), (left, right))))
    return Lattice(grid, plane.to_picture @ cells.fit.matrix @ scaling(1, 1, -left, -top))


def thin_lattice(cells: Cells, plane: Plane) -> Lattice:
    """Walls lie between cells. A cell that is not floor becomes a room with four walls."""
    walls = cells.blocked.copy()
    outer_walls = walls[1::2, 0], walls[1::2, -1], walls[0, 1::2], walls[-1, 1::2]
    floor = cells.is_floor
    edge_cells = floor[:, 0], floor[:, -1], floor[0], floor[-1]
    for side, outer_wall, on_edge in zip(_sides(cells), outer_walls, edge_cells, strict=True):
        outer_wall[:] = ~on_edge | _is_walled(side, cells, plane)
    walls[1::2, 1::2] = walls[::2, ::2] = False
    round_posts = np.pad(walls, 1)
    walls[::2, ::2] = (
        round_posts[:-2:2, 1::2]
        | round_posts[2::2, 1::2]
        | round_posts[1::2, :-2:2]
        | round_posts[1::2, 2::2]
    )
    return Lattice(Grid.from_thin_walls(walls), plane.to_picture @ cells.fit.matrix)


def has_clear_extent(cells: Cells, plane: Plane) -> bool:
    """It is plain where the grid ends. With no outer wall, that may be only the reading's guess."""
    ring = np.ones(cells.blocked[1:-1, 1:-1].shape, np.bool_)
    ring[1:-1, 1:-1] = False
    is_walled = np.concatenate([_is_walled(side, cells, plane) for side in _sides(cells)])
    if is_walled.mean() < 0.5 and not cells.blocked[1:-1, 1:-1][ring].any():
        return False  # Open floor all round is a margin.

    centres = _centres(cells)
    outside = centres[_lie_on(plane.outside, transformed(cells.fit.matrix, centres))]
    openings = 0
    for direction in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        ways = outside[:, None] + np.linspace(0, 1, 2 * cells.samples)[:, None] * direction
        points = transformed(cells.fit.matrix, ways)
        is_open = ~_lie_on(plane.walls, points).any(axis=1) & _lie_on(plane.floor, points[:, -1])
        openings += int(np.count_nonzero(is_open))
    return openings <= 2  # A maze with a shape of its own has its two doors within the box.


def solid_count(cells: Cells, plane: Plane) -> int:
    """How many cells are filled with wall."""
    is_wall = _lie_on(plane.walls, transformed(cells.fit.matrix, _centres(cells)))
    return int(np.count_nonzero(is_wall & ~cells.is_floor))


def _centres(cells: Cells) -> Numbers:
    rows, columns = cells.is_floor.shape
    return np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1) + 0.5


def _sides(cells: Cells) -> list[tuple[Numbers, Numbers]]:
    """Left, right, top and bottom: the middle of each cell's outer side, and the way out."""
    rows, columns = cells.is_floor.shape
    xs, ys = np.arange(columns) + 0.5, np.arange(rows) + 0.5
    return [
        (np.column_stack((np.zeros(rows), ys)), np.array([-1.0, 0])),
        (np.column_stack((np.full(rows, columns), ys)), np.array([1.0, 0])),
        (np.column_stack((xs, np.zeros(columns))), np.array([0, -1.0])),
        (np.column_stack((xs, np.full(columns, rows))), np.array([0, 1.0])),
    ]


def _points_beyond(side: tuple[Numbers, Numbers], distances: Numbers, cells: Cells) -> Numbers:
    """For each cell along a side, the points of the plane at these distances beyond it."""
    middles, way_out = side
    return transformed(cells.fit.matrix, middles[:, None] + distances[:, None] * way_out)


def _is_walled(side: tuple[Numbers, Numbers], cells: Cells, plane: Plane) -> Mask:
    """For each cell along a side: is there a wall, and not a door?"""
    distances = np.linspace(-0.3, 0.5, 4 * cells.samples + 1)
    is_wall = _lie_on(plane.walls, _points_beyond(side, distances, cells))
    # In a margin of the walls' colour, a door is only a notch that reaches the wall's middle.
    has_solid_margin = is_wall[:, -1].mean() > 0.9
    reach = 0 if has_solid_margin else 0.25
    return np.asarray(is_wall[:, distances <= reach].any(axis=1))


def _lie_on(mask: Mask, points: Numbers) -> Mask:
    """Which points are on the mask. Those beyond the picture's edge are not."""
    is_within = ((points >= 0) & (points < mask.shape[::-1])).all(axis=-1)
    return np.asarray(values_at(mask, points) & is_within)
