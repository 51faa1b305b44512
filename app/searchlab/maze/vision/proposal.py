"""Finds the ends without clicks: a green and a red mark, or exactly two doors."""

from math import dist

import cv2
import numpy as np

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.model import Bytes, Mask, Point
from searchlab.maze.vision.box import WIDEST_DOOR
from searchlab.maze.vision.colours import has_two_colours
from searchlab.maze.vision.contrast import BOLD, FAINT
from searchlab.maze.vision.doors import MOST_PIXELS_TRACED, Door, find_doors, find_sills, middle_of
from searchlab.maze.vision.large import in_tiles, is_grey
from searchlab.maze.vision.outline import Outline, find_outline
from searchlab.maze.vision.pipeline import make_sketch
from searchlab.maze.vision.pixels import boxes_of, extents, pieces
from searchlab.maze.vision.plan import STRICTEST, Strictness, read_at
from searchlab.maze.vision.sketch import Sketch


def propose_ends(picture: Bytes, progress: Progress) -> tuple[Point, Point] | None:
    if marks := _green_and_red(picture):
        return marks
    return _two_doors(picture, progress)


def _green_and_red(picture: Bytes) -> tuple[Point, Point] | None:
    if is_grey(picture) or has_two_colours(picture):
        return None

    def vivid(low: int, high: int) -> Mask:
        def in_tile(tile: Bytes) -> Mask:
            hsv = cv2.cvtColor(tile, cv2.COLOR_RGB2HSV)  # Hue runs from 0 to 180.
            return cv2.inRange(hsv, np.array((low, 120, 90)), np.array((high, 255, 255))) > 0

        return in_tiles(in_tile, picture, np.bool_)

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
    mark = labels == largest
    return middle_of(mark, boxes_of(mark)[0]) if is_alone and is_small else None


def _two_doors(picture: Bytes, progress: Progress) -> tuple[Point, Point] | None:
    progress.begin(_("Finding the walls…"), 2)
    sketch = make_sketch(picture, [], progress)
    progress.advance()
    outline = find_outline(sketch, progress)
    progress.advance()
    if not outline.has_outer_wall:
        return None

    # A gap that only one of two readings finds is a faint stretch of wall, or a dirty door.
    levels = [BOLD] if sketch.is_crisp else [STRICTEST.level, FAINT]
    doors, *others = (_doors(sketch, outline, level) for level in levels)
    if any(len(each) != 2 for each in (doors, *others)):
        return None
    if any(door.width > WIDEST_DOOR * (sketch.corridor + 1) for door in doors):
        return None
    start, exit = (sketch.in_picture(door.middle) for door in doors)
    return start, exit


def _doors(sketch: Sketch, outline: Outline, level: float) -> list[Door]:
    """The doors, if they lead into most of the maze."""
    plan = read_at(sketch, outline.beyond, [], Strictness(level, mends_cracks=not sketch.is_crisp))
    sills = find_sills(plan.walls, outline.beyond, sketch.corridor)
    if sills.size <= MOST_PIXELS_TRACED:
        labels, stats = pieces(plan.floor)
        if stats[np.unique(labels[sills]), 4].sum() < stats[:, 4].sum() / 2:
            return []
    return find_doors(sills, sketch.corridor)
