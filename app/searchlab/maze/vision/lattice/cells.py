"""Reads which cells are floor and which of them are joined, once it is known where they lie."""

from typing import NamedTuple

import cv2
import numpy as np

from searchlab.maze.model import Mask
from searchlab.maze.vision.lattice.fitting import Fit
from searchlab.maze.vision.lattice.plane import Plane, scaling, squared_up, transformed
from searchlab.maze.vision.pixels import extents, pieces

_MOST_SAMPLES = 80_000_000
_LEAST_SAMPLES = 5  # Along the side of a cell.
_SURELY_FLOOR = 192  # Of 255. With less, a line could slip between two pixels of a slanted wall.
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
    def is_floor(self) -> Mask:
        return ~self.blocked[1::2, 1::2]

    @property
    def thin_wall_count(self) -> int:
        """How many walls run between two cells of floor."""
        floor = self.is_floor
        across = self.blocked[1::2, 2:-1:2] & floor[:, :-1] & floor[:, 1:]
        down = self.blocked[2:-1:2, 1::2] & floor[:-1] & floor[1:]
        return int(np.count_nonzero(across) + np.count_nonzero(down))


def read_cells(plane: Plane, fit: Fit) -> Cells | None:
    """Two cells are joined if the whole line between their centres is on the floor."""
    box = _box_of_floor(plane, fit)
    if box is None:
        return None
    left, top, columns, rows = box
    fit = fit._replace(matrix=fit.matrix @ scaling(1, 1, left, top))
    corners = np.array([[0, 0], [columns, 0], [0, rows], [columns, rows]])
    # The view is nowhere coarser than the plane, or a thin wall could vanish.
    widest = max(fit.pitches(corner).max() for corner in corners)
    samples = max(round(widest), _LEAST_SAMPLES) | 1
    if (rows + 2) * (columns + 2) * samples**2 > _MOST_SAMPLES:
        return None
    with_ring = fit.matrix @ scaling(1, 1, -1, -1)
    view = squared_up(plane.floor, with_ring, (rows + 2, columns + 2), samples) >= _SURELY_FLOOR
    marks = _clear_marks(view, samples)

    inner = view[samples:-samples, samples:-samples]
    blocked = np.ones((2 * rows + 1, 2 * columns + 1), np.bool_)
    blocked[1::2, 1::2] = ~inner[samples // 2 :: samples, samples // 2 :: samples]
    blocked[1::2, 2:-1:2] = ~_joined_to_next(inner, samples)
    blocked[2:-1:2, 1::2] = ~_joined_to_next(inner.T, samples).T
    return Cells(fit, blocked, view, samples, marks)


def _box_of_floor(plane: Plane, fit: Fit) -> tuple[int, int, int, int] | None:
    """Left, top, columns and rows. Scraps of floor far from the rest, as in a title, stay out."""
    # Each row's first and last pixel of floor are enough to tell how far the floor reaches.
    ys = np.flatnonzero(plane.floor.any(axis=1))
    firsts = plane.floor.argmax(axis=1)[ys]
    lasts = plane.floor.shape[1] - plane.floor[:, ::-1].argmax(axis=1)[ys]
    ends = np.column_stack((np.append(firsts, lasts), np.append(ys, ys)))
    ends_in_cells = transformed(np.linalg.inv(fit.matrix), ends)
    origin = np.floor(ends_in_cells.min(axis=0))
    size = np.ceil(ends_in_cells.max(axis=0)) - origin + 1
    if size.prod() * _LEAST_SAMPLES**2 > _MOST_SAMPLES:
        return None
    matrix = fit.matrix @ scaling(1, 1, *origin)
    shape = int(size[1]), int(size[0])
    is_floor = squared_up(plane.floor, matrix, shape, 1) >= _SURELY_FLOOR

    # Pieces of floor belong together if only one cell of wall parts them.
    near = cv2.dilate(is_floor.view(np.uint8), np.ones((2, 2), np.uint8))
    labels, stats = pieces(near.view(np.bool_), diagonal=True)
    is_large = stats[:, 4] > stats[:, 4].max() / 8
    left, top, columns, rows = cv2.boundingRect((is_floor & is_large[labels]).view(np.uint8))
    if min(columns, rows) < 2:
        return None
    return left + int(origin[0]), top + int(origin[1]), columns, rows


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


def _joined_to_next(view: Mask, samples: int) -> Mask:
    """For each cell but the last of its row: is all floor from its centre to the next centre?"""
    middle = samples // 2
    lines = view[middle::samples, middle : -middle - 1]
    next_centres = view[middle::samples, middle + samples :: samples]
    return np.asarray(lines.reshape(len(lines), -1, samples).all(axis=2) & next_centres)
