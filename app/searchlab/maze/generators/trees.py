"""From a carved tree of rooms to a maze of the size asked for, with loops."""

import numpy as np

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.model import WALL, Bytes


def grow(
    method: str, width: int, height: int, loops: float, rng: np.random.Generator, progress: Progress
) -> Bytes:
    from searchlab.maze.generators import carving

    columns, rows = (width - 1) // 2, (height - 1) // 2
    cells = np.full((2 * rows + 1, 2 * columns + 1), WALL, np.uint8)
    progress.begin(_("Making the maze…"), columns * rows - 1)  # A tree has this many passages.
    getattr(carving, method)(cells, rng, progress.shared)
    if knocks := round(loops * (columns - 1) * (rows - 1)):  # A tree leaves this many walls.
        progress.begin(_("Adding loops…"), knocks)
        carving.add_loops(cells, knocks, rng, progress.shared)
    return _stretched(cells, width, height)


def _stretched(cells: Bytes, width: int, height: int) -> Bytes:
    """Rooms and walls take turns, so an even side has a line to spare: one line of walls doubles.

    Its gaps only grow longer, so a tree stays a tree.
    """
    for axis, side in enumerate((height, width)):
        if side % 2 == 0:
            middle = side // 4 * 2
            cells = np.insert(cells, middle, cells.take(middle, axis), axis)
    return cells
