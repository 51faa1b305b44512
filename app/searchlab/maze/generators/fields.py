"""Open ground, without its border wall. The ends will be its first and last cells."""

import numpy as np
from numpy.random import Generator

from searchlab.maze.model import Bytes, Mask

_BLOCKED_PERCENT = 30
_HILLY_SHARE = 0.55
_STEEPEST = 9  # The highest cost that a text maze can hold.


def blank(width: int, height: int, rng: Generator) -> Bytes:
    return np.ones((height, width), np.uint8)


def obstacles(width: int, height: int, rng: Generator) -> Bytes:
    from searchlab.maze.vision.pixels import piece_at

    floor = rng.integers(100, size=(height, width), dtype=np.uint8) >= _BLOCKED_PERCENT
    _join_corners(floor, rng)
    return piece_at(floor, (0, 0)).view(np.uint8)  # What cannot be reached is filled in.


def _join_corners(floor: Mask, rng: Generator) -> None:
    """Go down a random staircase, and clear only those blocks that have no way round them."""
    from searchlab.maze.vision.pixels import pieces

    height, width = floor.shape
    moves = rng.permutation([(1, 0)] * (width - 1) + [(0, 1)] * (height - 1))
    xs, ys = np.vstack(((0, 0), moves)).cumsum(axis=0).T
    piece_under = pieces(floor)[0][ys, xs].tolist()
    last_stair_on = {piece: stair for stair, piece in enumerate(piece_under) if piece}
    stair = 0
    while stair < len(piece_under):
        floor[ys[stair], xs[stair]] = True
        stair = last_stair_on.get(piece_under[stair], stair) + 1


def terrain(width: int, height: int, rng: Generator) -> Bytes:
    """Blurred noise is a landscape. Its low ground is floor, and the rest costs by its height."""
    import cv2

    zoom = max(1, min(width, height) / 25) ** 0.7  # A larger maze has both larger and more hills.
    noise = rng.random((round(height / zoom), round(width / zoom)), np.float32)
    land = cv2.GaussianBlur(noise, (0, 0), sigmaX=2, borderType=cv2.BORDER_REFLECT)
    foot, top = np.quantile(land, (1 - _HILLY_SHARE, 0.9))
    land = (2 + (_STEEPEST - 2) * (land - foot) / (top - foot)).astype(np.float32)
    smooth = cv2.resize(land, (width, height), interpolation=cv2.INTER_CUBIC)
    costs = np.asarray(smooth.clip(1, _STEEPEST, out=smooth), np.uint8)
    costs[0, 0] = costs[-1, -1] = 1
    return costs
