"""Which of two colours makes the better floor.

Whether the ends are joined plays no part. If it did, then the walls of a maze with no route would
become its floor.
"""

from math import log2

import cv2
import numpy as np

from searchlab.maze.model import Mask, Point
from searchlab.maze.vision.contrast import BOLD
from searchlab.maze.vision.pixels import (
    box_around,
    convex,
    distance_to,
    grown,
    leads_away,
    long_pieces,
    opened,
    pieces,
    pieces_touching,
    run_lengths,
    within,
)
from searchlab.maze.vision.sketch import Sketch

# What each sign adds to the score. A click on a long stretch of the colour adds 1.
SURE = 0.8  # A score nearer to 0 than this is a guess.
_WIDTH = 2.2  # At most: a floor is wider than its walls.
_SHAPE = 1.8  # Less than two clicks, so that the user has the last word.
_LIGHT_FLOOR = 0.3

_OTHER_HUE = 24
_MOST_PIXELS = 2000**2  # In a larger picture, the search for an outer wall takes too long.
_LINED = 0.78  # The two longest stretches of an outer wall make up this share of it.
# In corridors:
_TO_DOOR = 2.5
_SMALLEST = 6  # A smaller maze has too few walls to tell by.


def floor_score(sketch: Sketch) -> float:
    """Above 0 if the sketch's floor looks like that of a maze, and below 0 if its walls do."""
    walls = sketch.contrast > BOLD
    floor = ~walls
    if sketch.paint is not None:
        walls &= ~sketch.paint

    is_floor_lighter = sketch.palette.floor.mean() >= sketch.palette.wall.mean()
    score = _LIGHT_FLOOR if is_floor_lighter else -_LIGHT_FLOOR
    score += float(np.clip(log2(sketch.corridor / max(sketch.thickness, 1)), -_WIDTH, _WIDTH))
    for click in sketch.clicks:
        score += _is_on(floor, click, sketch) - _is_on(walls, click, sketch)
    if abs(score) >= _SHAPE + SURE or floor.size > _MOST_PIXELS:
        return score
    return score + _SHAPE * _shape_vote(floor, walls, sketch)


def _is_on(colour: Mask, click: Point, sketch: Sketch) -> bool:
    """A click on a dot says nothing about the floor, even if the dot is as dark as a wall."""
    if not colour[click[::-1]]:
        return False
    reach = 2 * (sketch.corridor + sketch.thickness)
    box = box_around(click, reach)
    at, depth = within(box, click), distance_to(~colour[box])
    # A dot that touches a wall is broader than the place where it does.
    if not leads_away(depth > min(depth[at[::-1]], reach) / 2, at, reach):
        return False
    usual, clicked = (
        np.median(sketch.picture[part][colour[part]], axis=0)
        for part in (box, box_around(click, 1))
    )
    return bool(np.ptp(clicked - usual) < _OTHER_HUE)


def _shape_vote(floor: Mask, walls: Mask, sketch: Sketch) -> float:
    """Up to 1 if the two colours are shaped as a maze's are, and down to -1 if they are swapped."""
    around_walls, around_floor = _hull(walls, sketch), _hull(floor, sketch)
    # A margin runs round the maze too, so only the inner of the two colours can be its outer wall.
    if np.count_nonzero(around_walls) <= np.count_nonzero(around_floor):
        sign, inner, hull = 1, walls, around_walls
    else:
        sign, inner, hull = -1, floor, around_floor
    if np.count_nonzero(hull) < (_SMALLEST * max(sketch.corridor, sketch.thickness)) ** 2:
        return 0
    if _is_outer_wall(inner, hull, sketch):
        return sign
    # Without an outer wall to hold them together, walls fall apart. A floor stays whole.
    wholeness = _largest_share(~walls & hull, sketch) - _largest_share(~floor & hull, sketch)
    return float(np.clip(2 * wholeness, -1, 1))


def _hull(colour: Mask, sketch: Sketch) -> Mask:
    """A rubber band round the long pieces of the colour that pass through the heart."""
    narrow, wide = sorted((sketch.corridor, sketch.thickness))
    in_heart = np.zeros_like(colour)
    in_heart[sketch.heart] = True
    strokes = long_pieces(opened(colour, int(narrow / 6)), 3 * wide)
    return convex(pieces_touching(strokes, in_heart))


def _is_outer_wall(colour: Mask, hull: Mask, sketch: Sketch) -> bool:
    """It lines its hull in two stretches, from door to door, and lets the clicks in.

    The floor does not: the walls cut it wherever they meet the outer wall.
    """
    [outline, *_others], _nesting = cv2.findContours(
        hull.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )
    xs, ys = np.asarray(outline[:, 0], int).T
    is_lined = grown(colour, int(min(sketch.corridor, sketch.thickness) / 3))[ys, xs]
    stretches = np.sort(run_lengths(np.roll(is_lined, -int(is_lined.argmin()))))
    if stretches[-2:].sum() < _LINED * len(is_lined):
        return False
    gaps = np.column_stack((xs, ys))[~is_lined]
    return all(
        hull[click[::-1]] or (np.hypot(*(gaps - click).T) < _TO_DOOR * sketch.pitch).any()
        for click in sketch.clicks
    )


def _largest_share(colour: Mask, sketch: Sketch) -> float:
    # Pieces that touch only at a corner come apart when they are made thinner.
    thinned = ~grown(~colour, int(min(sketch.corridor, sketch.thickness) / 8))
    areas = pieces(thinned)[1][:, 4]
    return float(areas.max() / max(int(areas.sum()), 1))
