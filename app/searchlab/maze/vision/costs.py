"""What it costs to enter each pixel. `settings.COST_MODELS` states the formulas."""

import cv2
import numpy as np

from searchlab.maze.model import Bytes, Mask
from searchlab.maze.vision.large import in_tiles
from searchlab.maze.vision.pixels import distance_to

BESIDE_WALL = 16


def brightness(picture: Bytes) -> Bytes:
    return in_tiles(lambda tile: cv2.cvtColor(tile, cv2.COLOR_RGB2GRAY).clip(1), picture, np.uint8)


def keep_to_middle(walls: Mask, corridor: float) -> Bytes:
    """1 from half a corridor's width off a wall, rising evenly to BESIDE_WALL next to one."""
    if corridor < 3:  # There is no middle.
        return np.ones(walls.shape, np.uint8)

    def costs(tile: Mask) -> Bytes:
        nearness = 1 - (distance_to(tile) - 1) / (corridor / 2 - 0.5)
        return np.asarray(1.5 + (BESIDE_WALL - 1) * nearness.clip(0, 1), np.uint8)

    return in_tiles(costs, walls, np.uint8, int(corridor / 2) + 2)
