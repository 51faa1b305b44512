"""Wears the floor away from the walls inwards, until only its middle lines are left.

A pixel goes only if that parts no floor and joins no walls. So the lines have the floor's own
pieces and loops, and no route is gained or lost.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchlab.core.work import Progress
from searchlab.maze.model import Mask

# A pixel's eight neighbours, clockwise from the one above. The even ones are its sides.
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def _may_go(ring: int) -> bool:
    """Bit k of `ring` is set if neighbour k is floor. The tip of a line stays."""
    is_floor = [bool(ring >> (k % 8) & 1) for k in range(10)]
    sides = [k for k in (0, 2, 4, 6) if is_floor[k]]
    # Floor that lies round the pixel in one run has one last side.
    last_sides = [k for k in sides if not (is_floor[k + 1] and is_floor[k + 2])]
    return len(last_sides) == 1 and len(sides) > 1


_MAY_GO = np.array([_may_go(ring) for ring in range(256)])


def thinned(floor: Mask, clearance: NDArray[np.float32], progress: Progress) -> Mask:
    """The floor must have a wall all round it. Lines run from side to side, never by a corner."""
    width = floor.shape[1]
    left = floor.astype(np.uint8).ravel()
    offsets = np.array([dy * width + dx for dx, dy in _RING])
    pixels = np.flatnonzero(floor)
    depths = np.rint(2 * clearance.ravel()[pixels]).astype(np.uint16)
    order = np.argsort(depths, kind="stable")
    layers = np.split(pixels[order], np.flatnonzero(np.diff(depths[order])) + 1)
    has_stayed = np.zeros(len(left), np.bool_)
    for layer in layers:
        progress.check()
        waiting = layer
        while len(waiting):
            gone = _wear_away(left, waiting, offsets, width)
            has_stayed[waiting] = left[waiting]
            # A pixel that had to stay may be free to go once its neighbour has gone.
            around = (gone[:, None] + offsets).ravel()
            waiting = np.unique(around[has_stayed[around]])
    return left.reshape(floor.shape).view(np.bool_)


def _wear_away(
    left: NDArray[np.uint8], pixels: NDArray[Any], offsets: NDArray[Any], width: int
) -> NDArray[Any]:
    """Take away those that may go, in four turns, so that no two neighbours go at once."""
    rows, columns = np.divmod(pixels, width)
    turns = 2 * (rows & 1) + (columns & 1)
    gone = []
    for turn in range(4):
        these = pixels[turns == turn]
        rings = np.zeros(len(these), np.uint8)
        for bit, offset in enumerate(offsets):
            rings |= left[these + offset] << bit
        gone.append(these[_MAY_GO[rings]])
        left[gone[-1]] = 0
    return np.concatenate(gone)
