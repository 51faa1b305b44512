"""Which of two colours makes the better floor.

Whether the ends are joined plays no part. If it did, then the walls of a maze with no route would
become its floor.
"""

from collections.abc import Sequence
from math import log2

import numpy as np

from searchlab.maze.model import Bytes, Mask, Point
from searchlab.maze.vision.large import Box
from searchlab.maze.vision.pixels import (
    box_around,
    convex,
    extents,
    grown,
    leads_away,
    long_pieces,
    opened,
    pieces,
    pieces_touching,
)

SURE = 1  # A score nearer to 0 than this is a guess. One click counts as much.
_WIDTH_WEIGHT = 2.2  # Thin lines outweigh two clicks,
_OUTER_WALL_WEIGHT = 2.5  # and so does an outer wall.
_MOST_PIXELS = 2000**2  # In a larger picture, the search for an outer wall takes too long.
_SOME_PIECES = 3  # Even with no route, a maze's floor is in fewer pieces than this.
_OTHER_HUE = 24
_SAME_SIZE = 1.02
_SMALLEST = 8  # Corridors. A smaller maze has too few walls to tell by.


def floor_score(
    picture: Bytes,
    floor: Mask,
    walls: Mask,
    clicks: Sequence[Point],
    heart: Box,
    corridor: float,
    thickness: float,
) -> float:
    """Above 0 if `floor` looks like the floor of a maze, and below 0 if `walls` does."""
    widths = log2(corridor / max(thickness, 1))
    score = float(np.clip(widths, -_WIDTH_WEIGHT, _WIDTH_WEIGHT))
    reach = 2 * (corridor + thickness)
    for click in clicks:
        score += _is_on(picture, floor, click, reach) - _is_on(picture, walls, click, reach)
    if abs(score) >= _OUTER_WALL_WEIGHT + SURE or floor.size > _MOST_PIXELS:
        return score

    narrow, wide = sorted((corridor, thickness))
    floor, walls = (
        opened(each, int(narrow / 6)) for each in (~opened(~floor, int(narrow / 6)), walls)
    )
    around_walls, around_floor = _hull(walls, heart, wide), _hull(floor, heart, wide)
    # A margin surrounds the maze too, so only the inner of the two colours can be its outer wall.
    votes = []
    if around_walls.sum() < _SAME_SIZE * around_floor.sum():
        votes.append(_wholeness(~walls, around_walls, narrow, wide))
    if around_floor.sum() < _SAME_SIZE * around_walls.sum():
        votes.append(-_wholeness(~floor, around_floor, narrow, wide))
    return score + _OUTER_WALL_WEIGHT * sum(votes) / max(len(votes), 1)


def _is_on(picture: Bytes, colour: Mask, click: Point, reach: float) -> bool:
    """A click on a dot says nothing about the floor, even if the dot is as dark as a wall."""
    if not leads_away(colour, click, reach):
        return False
    around, at = box_around(click, reach / 2), box_around(click, 1)
    usual, clicked = (np.median(picture[box][colour[box]], axis=0) for box in (around, at))
    return bool(np.ptp(clicked - usual) < _OTHER_HUE)


def _hull(colour: Mask, heart: Box, wide: float) -> Mask:
    in_heart = np.zeros_like(colour)
    in_heart[heart] = True
    return convex(pieces_touching(long_pieces(colour, 3 * wide), in_heart))


def _wholeness(floor: Mask, hull: Mask, narrow: float, wide: float) -> float:
    """From 1 if the floor within the hull is one piece, to -1 if it is many.

    A maze's floor is whole. Its walls are not: without the outer wall, they fall apart.
    """
    if hull.sum() < (_SMALLEST * wide) ** 2:
        return 0
    rim = grown(~np.pad(hull, 1), round(narrow))[1:-1, 1:-1]
    # Pieces that touch only at a corner come apart when they are made thinner.
    _labels, stats = pieces(~grown(~floor, int(narrow / 5)) & ~rim)
    areas = stats[(extents(stats) >= wide / 2) & (stats[:, 4] >= narrow * wide / 4), 4]
    if not len(areas):
        return 0
    count = np.sqrt(areas).sum() ** 2 / areas.sum()  # A small piece counts for less than one.
    return float(np.clip(log2(_SOME_PIECES / count) * 2, -1, 1))
