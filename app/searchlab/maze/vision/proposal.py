"""Finds the ends without clicks: a green and a red mark, or exactly two doors."""

from math import dist

import cv2
import numpy as np

from searchlab.core.work import Progress
from searchlab.maze.model import Bytes, Mask, Point, nearest
from searchlab.maze.settings import MAX_SENSITIVITY, Settings
from searchlab.maze.vision.pipeline import attempts
from searchlab.maze.vision.pixels import Labels, extents, grown, pieces
from searchlab.maze.vision.plan import Plan, make_plan

_WIDEST_DOOR = 3  # Corridors.
_MOST_DOORS = 20


def propose_ends(picture: Bytes, progress: Progress) -> tuple[Point, Point] | None:
    if marks := _green_and_red(picture):
        return marks
    for _palette, sketch, plan in attempts(picture, [], Settings(), progress):
        doors = _doors(plan, sketch.corridor)
        if len(doors) > 2 and not sketch.is_crisp:  # Faint stretches of wall may pass for doors.
            strict = make_plan(sketch, Settings(sensitivity=MAX_SENSITIVITY // 2))
            doors = [
                door
                for door in _doors(strict, sketch.corridor)
                if any(dist(door, other) < sketch.corridor for other in doors)
            ]
        if len(doors) == 2:
            start, exit = ((x * sketch.factor, y * sketch.factor) for x, y in doors)
            return start, exit
    return None


def _green_and_red(picture: Bytes) -> tuple[Point, Point] | None:
    hsv = cv2.cvtColor(picture, cv2.COLOR_RGB2HSV)  # Hue runs from 0 to 180.

    def vivid(low: int, high: int) -> Mask:
        return np.asarray(
            cv2.inRange(hsv, np.array((low, 120, 90)), np.array((high, 255, 255))) > 0
        )

    green = _only_mark(vivid(40, 85))
    red = green and _only_mark(vivid(0, 8) | vivid(170, 180))
    # Side by side, they are parts of a logo.
    return (green, red) if green and red and dist(green, red) > max(picture.shape) / 10 else None


def _only_mark(coloured: Mask) -> Point | None:
    """The middle of the one small blob that holds nearly all of the colour."""
    if not coloured.any():
        return None
    labels, stats = pieces(coloured, diagonal=True)
    largest = int(stats[:, 4].argmax())
    is_alone = stats[largest, 4] > 0.8 * stats[:, 4].sum()
    is_small = extents(stats)[largest] <= max(coloured.shape) / 8
    return _middle(labels == largest, stats[largest]) if is_alone and is_small else None


def _doors(plan: Plan, corridor: float) -> list[Point]:
    """A door is where the floor meets the outside, or the edge of the picture."""
    sills = plan.roomy & grown(np.pad(plan.outside, 1, constant_values=True), 1)[1:-1, 1:-1]
    labels, stats = pieces(grown(sills, int(corridor / 3)), diagonal=True)  # An arrow splits one.
    if not 2 < len(stats) <= _MOST_DOORS:
        return []
    rooms, sizes = pieces(plan.roomy)
    if sizes[np.unique(rooms[sills]), 4].sum() < sizes[:, 4].sum() / 2:
        return []  # They do not lead into most of the maze, so they are not its doors.
    if len(stats) == 3 and extents(stats).max() > _WIDEST_DOOR * (corridor + 1):
        return []
    doors = (_middle(sills & (labels == door), stats[door]) for door in range(1, len(stats)))
    return sorted(filter(None, doors), key=sum)


def _middle(piece: Mask, stats: Labels) -> Point | None:
    left, top, width, height, _area = stats.tolist()
    return nearest(piece, (left + width // 2, top + height // 2), width + height)
