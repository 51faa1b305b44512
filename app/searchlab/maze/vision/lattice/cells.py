"""Reads which cells are floor and which of them are joined, once it is known where they lie."""

from typing import NamedTuple

import numpy as np

from searchlab.maze.model import Mask
from searchlab.maze.vision.lattice.extent import Extent, find_extent
from searchlab.maze.vision.lattice.fitting import Fit
from searchlab.maze.vision.lattice.plane import (
    MOST_SAMPLES,
    SURELY_FLOOR,
    Plane,
    lie_on,
    squared_up,
    transformed,
)
from searchlab.maze.vision.lattice.style import Style
from searchlab.maze.vision.pixels import extents, pieces

_LEAST_SAMPLES = 5  # Along the side of a cell.
_MOST_SLACK = 0.09  # Cells.
_LARGEST_MARK = 0.8  # Cells. A smaller island cannot be a wall of the grid.


class Cells(NamedTuple):
    """The smallest box of cells that holds the floor, and the view that they were read from."""

    fit: Fit  # Its origin is the top left corner of the box.
    # Cell (x, y) is blocked[2y + 1, 2x + 1], with its four sides and its corners round it.
    # Only the cells and the sides between two cells are ever False.
    blocked: Mask
    view: Mask  # The floor from straight above, with a ring of one cell round the box.
    samples: int  # The view's pixels along a cell's side. It is odd, so that a cell has a centre.
    marks: int  # The number of small islands that were taken for floor.

    @property
    def extent(self) -> Extent:
        rows, columns = self.is_floor.shape
        return Extent(self.fit.matrix, columns, rows)

    @property
    def is_floor(self) -> Mask:
        return ~self.blocked[1::2, 1::2]

    @property
    def thin_wall_count(self) -> int:
        """How many walls run between two cells of floor."""
        floor = self.is_floor
        across = self.blocked[1::2, 2:-1:2] & floor[:, :-1] & floor[:, 1:]
        down = self.blocked[2:-1:2, 1::2] & floor[:-1] & floor[1:]
        return int(np.count_nonzero(across) + np.count_nonzero(down))

    @property
    def is_all_ruled(self) -> bool:
        """A line runs between every two cells of floor. Such lines are ruled, and are not walls."""
        has_passage = not (self.blocked[1::2, ::2].all() and self.blocked[::2, 1::2].all())
        return not has_passage and self.thin_wall_count > int(self.is_floor.sum()) / 2

    @property
    def are_blocks(self) -> bool:
        """Every wall is a whole cell."""
        return self.thin_wall_count == 0 or self.is_all_ruled

    def solid_count(self, plane: Plane) -> int:
        """How many cells are filled with wall."""
        centres = transformed(self.fit.matrix, self.extent.centres()[~self.is_floor])
        return int(np.count_nonzero(lie_on(plane.walls, centres)))


def read_cells(plane: Plane, style: Style) -> Cells | None:
    """Two cells are joined if the whole line between their centres is on the floor."""
    extent = find_extent(plane, style.fit.matrix)
    if extent is None:
        return None
    columns, rows = extent.columns, extent.rows
    fit = style.fit._replace(matrix=extent.matrix)
    corners = np.array([[0, 0], [columns, 0], [0, rows], [columns, rows]])
    # The view is nowhere coarser than the plane, or a thin wall could vanish.
    widest = max(fit.pitches(corner).max() for corner in corners)
    samples = max(round(widest), _LEAST_SAMPLES) | 1
    if (rows + 2) * (columns + 2) * samples**2 > MOST_SAMPLES:
        return None
    with_ring = extent.grown(1, 1, 1, 1).matrix
    view = squared_up(plane.floor, with_ring, (rows + 2, columns + 2), samples) >= SURELY_FLOOR
    marks = _clear_marks(view, samples)

    inner = view[samples:-samples, samples:-samples]
    blocked = np.ones((2 * rows + 1, 2 * columns + 1), np.bool_)
    blocked[1::2, 1::2] = ~inner[samples // 2 :: samples, samples // 2 :: samples]
    # The reading thickens the walls, so it may cover a line that is on the picture's floor.
    slack = int(np.clip(style.excess.min() / 2, 0, _MOST_SLACK) * samples + 0.5)
    blocked[1::2, 2:-1:2] = ~_joined_to_next(inner, samples, slack)
    blocked[2:-1:2, 1::2] = ~_joined_to_next(inner.T, samples, slack).T
    return Cells(fit, blocked, view, samples, marks)


def _clear_marks(view: Mask, samples: int) -> int:
    """Turn dots and markers that touch no wall into floor. Count those in the way of a route."""
    labels, stats = pieces(~view, diagonal=True)
    is_mark = extents(stats) < _LARGEST_MARK * samples
    is_mark[0] = False
    if not is_mark.any():
        return 0
    view |= is_mark[labels]
    centres = labels[samples // 2 :: samples, samples // 2 :: samples]
    return int(np.count_nonzero(is_mark[centres]))


def _joined_to_next(view: Mask, samples: int, slack: int) -> Mask:
    """For each cell but the last of its row: is all floor from its centre to the next centre?

    A parallel line will also do, if it is at most `slack` pixels of the view away.
    """
    middle = samples // 2
    centres = view[middle::samples, middle::samples]
    is_clear = np.zeros_like(centres[:, 1:])
    for offset in range(middle - slack, middle + slack + 1):
        lines = view[offset::samples, middle : -middle - 1]
        is_clear |= lines.reshape(len(lines), -1, samples).all(axis=2)
    return np.asarray(is_clear & centres[:, :-1] & centres[:, 1:])
