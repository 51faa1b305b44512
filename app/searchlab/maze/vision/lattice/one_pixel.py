"""A picture with one pixel for each cell is its own grid."""

import numpy as np

from searchlab.maze.model import Bytes, Grid, Mask
from searchlab.maze.model.lattice import Lattice
from searchlab.maze.vision.lattice.plane import scaling

_LINES = 64  # So many rows and columns are looked at, however large the picture is.
_WIDEST_CORRIDOR = 8  # Pixels.
_LEAST_SINGLES = 0.04  # The share of the runs of floor, and of wall, that are one pixel long.
_LEAST_PLAIN = 0.9  # The share of the floor, and of the walls, that has just one colour.


def one_pixel_lattice(pixels: Grid, picture: Bytes) -> Lattice | None:
    """The pixels as cells, if both walls and floor have details of a single pixel."""
    if pixels.corridor > _WIDEST_CORRIDOR:
        return None
    rows = slice(None, None, pixels.height // _LINES | 1)
    columns = slice(None, None, pixels.width // _LINES | 1)
    floor = pixels.costs[rows] > 0
    for lines in (floor, pixels.costs[:, columns].T > 0):
        if not (_has_singles(lines) and _has_singles(~lines)):
            return None
    walls = ~floor if pixels.outside is None else ~floor & ~pixels.outside[rows]
    # Blurred or smoothed lines belong to a drawing that was made small.
    if not (_is_plain(picture[rows][floor]) and _is_plain(picture[rows][walls])):
        return None
    if pixels.outside is None:
        costs = pixels.costs if pixels.highest_cost == 1 else np.minimum(pixels.costs, 1)
        return Lattice(Grid(costs, pixels.moves), scaling(1, 1))
    left, top, width, height = _box_of_maze(pixels.outside)
    box = slice(top, top + height), slice(left, left + width)
    grid = Grid(np.minimum(pixels.costs[box], 1), np.ascontiguousarray(pixels.moves[box]))
    return Lattice(grid, scaling(1, 1, left, top))


def _has_singles(lines: Mask) -> bool:
    starts = lines[:, 1:-1] & ~lines[:, :-2]
    singles = starts & ~lines[:, 2:]
    return bool(np.count_nonzero(singles) > _LEAST_SINGLES * np.count_nonzero(starts))


def _is_plain(colours: Bytes) -> bool:
    if len(colours) == 0:
        return False
    is_usual = (np.abs(colours - np.median(colours, axis=0)) < 8).all(axis=1)
    return bool(is_usual.mean() >= _LEAST_PLAIN)


def _box_of_maze(outside: Mask) -> tuple[int, int, int, int]:
    """The left, top, width and height of all that is not outside."""
    xs, ys = np.flatnonzero(~outside.all(axis=0)), np.flatnonzero(~outside.all(axis=1))
    return int(xs[0]), int(ys[0]), int(xs[-1] - xs[0]) + 1, int(ys[-1] - ys[0]) + 1
