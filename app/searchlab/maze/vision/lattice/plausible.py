"""Tests that a grid is the one that was drawn, and not a finer one that fits by chance."""

import numpy as np

from searchlab.maze.vision.lattice.cells import Cells
from searchlab.maze.vision.lattice.plane import Plane
from searchlab.maze.vision.pixels import pieces

_LEAST_MAIN_PIECE = 0.25  # Of all the floor.
_LEAST_NARROW = 0.08  # Of all straight runs of floor.
_WIDEST_CORRIDOR = 6  # Cells.
_SMALL_GRID = 400  # Cells. A homework grid of this size may be an open field with one wall.


def uses_its_lines(cells: Cells) -> bool:
    """Any drawing fits a lattice that is fine enough, but it leaves most of those lines empty."""
    shares = []
    for blocked in (cells.blocked, cells.blocked.T):
        before, after = blocked[:, 1:-2:2], blocked[:, 3::2]
        has_wall = (blocked[1::2, 2:-1:2] & ~before[1::2]).any(axis=0)
        has_change = (before != after).any(axis=0)
        shares.append(np.mean(has_wall | has_change))
    width, height = cells.fit.pitches(np.array(cells.is_floor.shape[::-1]) / 2)
    # If the cells are square, one axis is evidence for the other.
    stretch = max(width / height, height / width)
    if stretch < 1.1:
        return bool(max(shares) > 0.6)
    # Two or three cells fit almost any drawing, if they may have any shape.
    if stretch > 1.3 and min(cells.is_floor.shape) < 4:
        return False
    return bool(min(shares) > 0.7)


def hangs_together(cells: Cells) -> bool:
    """Much of the floor is in one piece. Scraps are a poor reading, or insides of hollow walls."""
    _labels, stats = pieces(~cells.blocked)
    return bool(stats[:, 4].max() >= _LEAST_MAIN_PIECE * stats[:, 4].sum())


def suits_corridors(cells: Cells, plane: Plane) -> bool:
    """The cells are not far smaller than the corridors."""
    return bool(plane.corridor <= _WIDEST_CORRIDOR * cells.fit.pitches(np.zeros(2)).max())


def looks_like_blocks(cells: Cells) -> bool:
    """The blocks are not just the thin lines of a drawing with much wider corridors."""
    return cells.is_floor.size <= _SMALL_GRID or _share_of_runs(cells, longest=2) >= _LEAST_NARROW


def looks_like_thin_walls(cells: Cells, plane: Plane) -> bool:
    """Corridors are one cell wide, and some walls have a free end, as no hollow wall's line has."""
    # Thin walls among many blocks are ruled lines, or things that lie in the corridors.
    if cells.thin_wall_count <= 4 * cells.solid_count(plane):
        return False
    walls = cells.blocked.astype(np.uint8)
    at_posts = walls[1:-2:2, 2:-1:2] + walls[3::2, 2:-1:2]
    at_posts += walls[2:-1:2, 1:-2:2] + walls[2:-1:2, 3::2]
    has_free_ends = np.count_nonzero(at_posts == 1) > cells.thin_wall_count / 50
    return bool(has_free_ends) and _share_of_runs(cells, longest=1) >= _LEAST_NARROW


def _share_of_runs(cells: Cells, longest: int) -> float:
    """The share of the straight runs of floor that have at most so many cells."""
    lengths = []
    for lines in (cells.blocked[1::2], cells.blocked.T[1::2]):
        # From one blocked place to the next, a run of n cells takes 2n steps.
        steps = np.diff(np.flatnonzero(lines))
        lengths.append(steps[steps > 1] // 2)
    return float(np.mean(np.concatenate(lengths) <= longest))
