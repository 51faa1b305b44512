"""The reading of a picture at a size that is quick to work on, and ways to look at it squarely."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from searchlab.maze.model import Bytes, Grid, Mask

Numbers = NDArray[np.floating[Any]]
Matrix = NDArray[np.float64]  # 3 × 3. A pixel's centre is at 0.5, 0.5, and so is a cell's.

MOST_SAMPLES = 80_000_000  # In a view from straight above.
SURELY_FLOOR = 192  # Of 255. With less, a line could slip between two pixels of a slanted wall.
_ENOUGH_CORRIDOR = 12  # Pixels. A picture is not shrunk below either of these.
_ENOUGH_SIDE = 700


class Plane(NamedTuple):
    """The part of a picture that holds the maze. Each pixel is floor, wall or outside."""

    floor: Mask
    walls: Mask
    outside: Mask
    corridor: float
    to_picture: Matrix


def make_plane(pixels: Grid) -> Plane | None:
    """Crop the reading to its floor and a border, and shrink it without losing a wall."""
    left, top, width, height = cv2.boundingRect(pixels.costs)
    if min(width, height) < 3:
        return None
    side = max(width, height)
    factor = max(1, min(int(pixels.corridor) // _ENOUGH_CORRIDOR, side // _ENOUGH_SIDE))
    border = max(int(4 * pixels.corridor), side // 3) + 4  # Room for a thick outer wall.
    rows = slice(max(top - border, 0), top + height + border)
    columns = slice(max(left - border, 0), left + width + border)

    floor = pixels.costs[rows, columns] > 0
    walls = ~floor
    if pixels.outside is not None:
        walls &= ~pixels.outside[rows, columns]
    small_floor, small_walls = ~_any_in_blocks(~floor, factor), _any_in_blocks(walls, factor)
    to_picture = scaling(factor, factor, columns.start, rows.start)
    outside = ~(small_floor | small_walls)
    return Plane(small_floor, small_walls, outside, pixels.corridor / factor, to_picture)


def scaling(x_scale: float, y_scale: float, x_shift: float = 0, y_shift: float = 0) -> Matrix:
    """The matrix that scales a point and then shifts it."""
    return np.array([[x_scale, 0, x_shift], [0, y_scale, y_shift], [0, 0, 1]], np.float64)


def transformed(matrix: Numbers, points: NDArray[Any]) -> Numbers:
    """Where the matrix takes each (x, y) of an array of any shape."""
    x, y = points[..., 0], points[..., 1]
    new_x, new_y, depth = (a * x + b * y + c for a, b, c in matrix)
    # A point beyond the horizon goes very far away, and does not come back on the other side.
    depth = np.maximum(depth, 1e-9)
    return np.stack((new_x / depth, new_y / depth), axis=-1)


def values_at(image: NDArray[Any], points: Numbers) -> NDArray[Any]:
    """The pixel under each point, or the nearest one if the point is off the image."""
    height, width = image.shape[:2]
    xs = points[..., 0].clip(0, width - 1).astype(int)
    ys = points[..., 1].clip(0, height - 1).astype(int)
    return np.asarray(image[ys, xs])


def lie_on(mask: Mask, points: Numbers) -> Mask:
    """Which points are on the mask. Those beyond its edge are not."""
    is_within = ((points >= 0) & (points < mask.shape[::-1])).all(axis=-1)
    return np.asarray(values_at(mask, points) & is_within)


def squared_up(mask: Mask, matrix: Matrix, shape: tuple[int, int], samples: int) -> Bytes:
    """The mask seen from straight above, from 0 to 255, with `samples` pixels to a cell's side."""
    rows, columns = shape
    # OpenCV puts a pixel's centre on a whole number.
    from_view = scaling(1 / samples, 1 / samples, 0.5 / samples, 0.5 / samples)
    view = cv2.warpPerspective(
        mask.view(np.uint8) * np.uint8(255),
        scaling(1, 1, -0.5, -0.5) @ matrix @ from_view,
        (columns * samples, rows * samples),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
    )
    return np.asarray(view, np.uint8)


def _any_in_blocks(mask: Mask, side: int) -> Mask:
    """One pixel for each block, set if any of the block's is. Large blocks take no longer."""
    if side == 1:
        return mask
    rows = mask[::side].copy()
    for offset in range(1, side):
        more = mask[offset::side]
        rows[: len(more)] |= more
    blocks = rows[:, ::side].copy()
    for offset in range(1, side):
        more = rows[:, offset::side]
        blocks[:, : more.shape[1]] |= more
    return blocks
