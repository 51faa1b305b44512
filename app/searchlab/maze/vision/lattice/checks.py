"""The tests that a grid must pass before it may stand for the picture."""

import cv2
import numpy as np

from searchlab.maze.model import Bytes, Mask
from searchlab.maze.model.directions import SIDES
from searchlab.maze.vision.lattice.cells import Cells
from searchlab.maze.vision.lattice.fitting import Faces, Fit
from searchlab.maze.vision.lattice.plane import Numbers, Plane, lie_on, transformed, values_at
from searchlab.maze.vision.pixels import pieces

_MOST_SPOILT = 0.04  # The share of the cells that clip-art may cover.
_FAINTEST_WALL = 0.2  # Of the usual wall's contrast.
_MOST_UNSEEN = 0.002  # Of all walls. The reading is a little too wide round clip-art.
_MOST_COLOURS = 100_000  # To look up in the picture, for each direction.
_MOST_LEAKS = 40
_CRACK = 0.15  # Cells. A gap within this of a corner is no passage.


def keeps_to_lines(fit: Fit, faces: Faces) -> bool:
    """Nearly all edges lie close to their lines. In small cells, whole pixels must miss more."""
    pixel = 1 / fit.pitches(np.zeros(2)).min()
    usual, high = np.quantile(np.abs(fit.misses(faces)), (0.5, 0.85))
    return bool(usual <= max(0.04, 0.3 * pixel) and high <= max(0.085, 0.55 * pixel))


def shows_its_walls(cells: Cells, plane: Plane, picture: Bytes) -> bool:
    """Wherever the grid stops a move, the picture's colour changes on the way.

    The reading may close a narrow gap, and the grid must not make a wall of that.
    """
    pixels_in_cell = cells.samples * plane.to_picture[0, 0]
    steps = np.linspace(0, 1, int(1.5 * pixels_in_cell))[:, None, None]
    ys, xs = np.nonzero(cells.is_floor)
    every = len(xs) * len(steps) // _MOST_COLOURS + 1
    xs, ys = xs[::every], ys[::every]
    to_picture = plane.to_picture @ cells.fit.matrix
    rows, columns = cells.is_floor.shape
    centres = np.column_stack((xs, ys)) + 0.5
    changes = []
    for dx, dy in SIDES:
        beyond = centres + np.array([dx, dy])
        is_inner = ((beyond > 0) & (beyond < (columns, rows))).all(axis=1)
        is_inner &= ~lie_on(plane.outside, transformed(cells.fit.matrix, beyond))
        is_stopped = is_inner & cells.blocked[2 * ys + 1 + dy, 2 * xs + 1 + dx]
        colours = values_at(
            picture, transformed(to_picture, centres[is_stopped] + steps * (dx, dy))
        )
        changes.append(np.ptp(colours, axis=0).max(axis=1))
    change = np.concatenate(changes)
    if len(change) == 0:
        return False
    return bool(np.mean(change <= _FAINTEST_WALL * np.median(change)) <= _MOST_UNSEEN)


def matches_walls(cells: Cells) -> bool:
    """Drawn again, nearly every cell looks as it does in the picture, away from its sides."""
    samples, is_floor = cells.samples, cells.is_floor
    rows, columns = is_floor.shape
    view = cells.view[samples:-samples, samples:-samples].reshape(rows, samples, columns, samples)

    def floor_shares(margins: Numbers) -> Numbers:
        x, y = np.minimum(np.ceil(margins * samples).astype(int), samples // 2)
        return np.asarray(view[:, y : samples - y, :, x : samples - x].mean(axis=(1, 3)))

    wall_in_floor = 1 - floor_shares(np.maximum(cells.fit.thickness, 0) / 2 + 0.12)
    floor_in_wall = floor_shares(np.array([0.2, 0.2]))
    spoilt = np.count_nonzero(np.where(is_floor, wall_in_floor, floor_in_wall) > 0.15)
    allowed = _MOST_SPOILT * is_floor.sum()
    if cells.are_blocks:  # Much empty floor must not excuse walls that fit badly.
        allowed = min(allowed, 2 * _MOST_SPOILT * (~is_floor).sum())
    # Even the smallest maze may have a marker at each end.
    return bool(spoilt <= allowed and cells.marks <= allowed + 2)


def keeps_routes(cells: Cells) -> bool:
    """The picture has no way between two cells that the grid lacks.

    With all of the grid's passages closed in the view, each cell must be alone on its floor.
    Beside clip-art some cells are not. That is harmless if the grid joins them close by.
    """
    samples = cells.samples
    _count, labels = cv2.connectedComponents(_closed_view(cells).view(np.uint8), connectivity=4)
    centres = labels[samples // 2 :: samples, samples // 2 :: samples][1:-1, 1:-1]
    shared, counts = np.unique(centres[cells.is_floor], return_counts=True)
    leaks = shared[counts > 1]
    if len(leaks) > _MOST_LEAKS:
        return False
    return all(_are_joined_nearby(centres == leak, cells.blocked) for leak in leaks)


def _closed_view(cells: Cells) -> Mask:
    """The view with a line across every passage, and a post on every corner."""
    samples, view = cells.samples, cells.view.copy()
    inner = view[samples:-samples, samples:-samples]
    inner[:, samples::samples] &= cells.blocked[1::2, 2:-1:2].repeat(samples, axis=0)
    inner[samples::samples] &= cells.blocked[2:-1:2, 1::2].repeat(samples, axis=1)
    reach = max(round(_CRACK * samples), 1)
    near_row, near_column = ((np.arange(size) + reach) % samples < 2 * reach for size in view.shape)
    view[np.ix_(near_row, near_column)] = False
    return view


def _are_joined_nearby(chosen: Mask, blocked: Mask) -> bool:
    """The grid joins the chosen cells by a way that strays no farther than they lie apart."""
    ys, xs = (2 * places + 1 for places in np.nonzero(chosen))
    reach = max(np.ptp(ys), np.ptp(xs))
    top, left = max(ys.min() - reach, 0), max(xs.min() - reach, 0)
    labels, _stats = pieces(~blocked[top : ys.max() + reach + 1, left : xs.max() + reach + 1])
    return len(np.unique(labels[ys - top, xs - left])) == 1
