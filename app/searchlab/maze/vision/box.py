"""The easy case: a computer's drawing, with a straight outer wall and nothing beyond it."""

import numpy as np

from searchlab.maze.model import Mask
from searchlab.maze.vision.large import Box
from searchlab.maze.vision.pixels import bounding_box, run_lengths

WIDEST_DOOR = 3  # Corridors.
_SOLID = 0.75  # Of the outer wall, at least this share is not door.


def walled_box(walls: Mask, corridor: float) -> Box | None:
    """The outer wall's rectangle, if that is what bounds all the marks."""
    box = bounding_box(walls)
    if min(walls[box].shape) < 3:
        return None
    sides = [np.rot90(walls[box], turns) for turns in range(4)]  # Each has one side as its top.
    edges = np.concatenate([side[0] for side in sides])
    doors = run_lengths(~edges)
    if edges.mean() < _SOLID or not all(side[0, 0] for side in sides):
        return None
    if len(doors):
        return box if doors.max() <= WIDEST_DOOR * (corridor + 1) else None
    return box if sum(map(_has_walls_on_it, sides)) >= 3 else None  # Or it may be a frame.


def _has_walls_on_it(side: Mask) -> bool:
    first_inside = next((row for row in side if not row.all()), side[0])
    return len(run_lengths(~first_inside)) > 3
