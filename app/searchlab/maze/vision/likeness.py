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
_SHAPE = 1.8  # Less than two clicks, so that the user has the last word.
_LIGHT_FLOOR = 0.3

_OTHER_HUE = 24
_MOST_PIXELS = 2000**2  # In a larger picture, the search for an outer wall takes too long.
_MOST_DOORS = 4
_WHOLE_PICTURE = 0.97
_LINED = 0.78  # The two longest stretches of an outer wall make up this share of it.
# In corridors:
_TO_DOOR = 2.5
_SMALLEST = 6  # A smaller maze has too few walls to tell by.


def floor_score(sketch: Sketch) -> float:
    """Above 0 if the sketch's floor looks like that of a maze, and below 0 if its walls do."""
    walls = sketch.contrast > BOLD
    if ruled := int(min(sketch.corridor, sketch.thickness) / 6):
        walls = opened(walls, ruled)  # The lines of squared paper would cut the floor to pieces.
    floor = ~walls
    if sketch.paint is not None:
        walls &= ~sketch.paint

    is_floor_lighter = sketch.palette.floor.mean() >= sketch.palette.wall.mean()
    score = _LIGHT_FLOOR if is_floor_lighter else -_LIGHT_FLOOR
    # Floor and walls are about equally long, so their areas compare their widths.
    wall_area = np.count_nonzero(walls[sketch.heart]) + 1
    times_wider = (walls[sketch.heart].size + 1 - wall_area) / wall_area
    score += _width_vote(times_wider) - _width_vote(1 / max(times_wider, 0.1))
    for click in sketch.clicks:
        score += _is_on(floor, click, sketch) - _is_on(walls, click, sketch)
    if abs(score) >= _SHAPE + SURE or floor.size > _MOST_PIXELS:
        return score
    return score + _SHAPE * _shape_vote(floor, walls, sketch)


def _width_vote(times_wider: float) -> float:
    """A floor is seldom much narrower than its walls."""
    return float(np.interp(times_wider, (1.3, 2.5, 4), (0, 2, 2.8)))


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
    colours = [(1, _main_strokes(walls, sketch)), (-1, _main_strokes(floor, sketch))]
    rings = [(vote, strokes, convex(strokes)) for vote, strokes in colours]
    # A margin runs round the maze too, so the inner of the two colours is asked first.
    rings.sort(key=lambda ring: int(np.count_nonzero(ring[2])))
    hull = rings[0][2]
    if np.count_nonzero(hull) < (_SMALLEST * max(sketch.corridor, sketch.thickness)) ** 2:
        return 0
    for vote, strokes, around in rings:
        is_margin = around is not hull and around.mean() > _WHOLE_PICTURE
        if not is_margin and _is_outer_wall(strokes, around, sketch):
            return vote
    # Without an outer wall to hold them together, walls fall apart. A floor stays whole.
    ratio = _count_pieces(~floor, hull, sketch) / _count_pieces(~walls, hull, sketch)
    return float(np.clip(log2(ratio) / 2, -1, 1))


def _main_strokes(colour: Mask, sketch: Sketch) -> Mask:
    """The long pieces of the colour that pass through the heart, without what hangs on them."""
    narrow, wide = sorted((sketch.corridor, sketch.thickness))
    in_heart = np.zeros_like(colour)
    in_heart[sketch.heart] = True
    return pieces_touching(long_pieces(opened(colour, int(narrow / 4)), 3 * wide), in_heart)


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
    is_broken = np.count_nonzero(stretches > sketch.pitch / 2) > _MOST_DOORS
    if is_broken or stretches[-2:].sum() < _LINED * len(is_lined):
        return False
    gaps = np.column_stack((xs, ys))[~is_lined]
    return all(
        hull[click[::-1]] or (np.hypot(*(gaps - click).T) < _TO_DOOR * sketch.pitch).any()
        for click in sketch.clicks
    )


def _count_pieces(colour: Mask, hull: Mask, sketch: Sketch) -> int:
    """How many pieces of the colour lie within the hull, not counting specks. It is at least 1."""
    narrow, wide = sorted((sketch.corridor, sketch.thickness))
    # Pieces that touch only at a corner come apart when they are made thinner.
    thinned = ~grown(~colour, round(narrow / 8))
    labels, _stats = pieces(thinned)
    areas = np.bincount(labels[thinned & hull])
    return max(int(np.count_nonzero(areas >= wide**2 / 4)), 1)
