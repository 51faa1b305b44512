"""Two ways to keep a huge picture cheap: store grey once, and work on a tile at a time."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.model import Bytes

Box = tuple[slice, slice]  # Rows, columns.
EVERYWHERE: Box = slice(None), slice(None)

_TILE = 500


def as_rgb(grey: Bytes) -> Bytes:
    """A read-only view in which all three channels are the same memory."""
    return np.broadcast_to(grey[..., None], (*grey.shape, 3))


def is_grey(picture: Bytes) -> bool:
    """It was made by `as_rgb`."""
    return picture.ndim == 3 and picture.strides[2] == 0


def tiles(shape: tuple[int, ...], extra: int = 0) -> Iterator[Box]:
    (height, width), side = shape[:2], _TILE + extra
    for top, left in product(range(0, height, side), range(0, width, side)):
        yield slice(top, min(top + side, height)), slice(left, min(left + side, width))


def in_tiles(
    work: Callable[[Any], NDArray[Any]], given: NDArray[Any], kind: type, reach: int = 0
) -> NDArray[Any]:
    """`work(given)`, with no full-size scratch arrays. It may look `reach` pixels each way."""
    result: NDArray[Any] = np.empty(given.shape[:2], kind)
    for rows, columns in tiles(given.shape, extra=20 * reach):
        top, left = max(rows.start - reach, 0), max(columns.start - reach, 0)
        done = work(given[top : rows.stop + reach, left : columns.stop + reach])
        result[rows, columns] = done[
            rows.start - top : rows.stop - top, columns.start - left : columns.stop - left
        ]
    return result
