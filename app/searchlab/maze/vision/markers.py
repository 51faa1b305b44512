"""A dot, arrow or letter under a click marks an end, and is floor."""

import numpy as np

from searchlab.maze.model import Bytes, Mask, Point, nearest
from searchlab.maze.vision.colours import OTHER_COLOUR, Palette
from searchlab.maze.vision.contrast import FAINT
from searchlab.maze.vision.large import Box
from searchlab.maze.vision.paint import distance_from_blends
from searchlab.maze.vision.pixels import (
    Colour,
    box_around,
    convex,
    difference,
    grown,
    piece_at,
    within,
)

_REACH = 4  # Corridors. What runs farther than this from a click is no marker.


def marker_at(
    picture: Bytes, contrast: Bytes, click: Point, palette: Palette, corridor: float
) -> tuple[Box, Mask]:
    """The marker's pixels in a box round the click; none if it is on plain floor or a wall."""
    reach = _REACH * max(corridor, 2)
    box = box_around(click, reach)
    picture, ink, click = picture[box], contrast[box] > FAINT, within(box, click)

    def is_under_click(piece: Mask) -> bool:
        """It is small, and the click is on it or in its hole, as in a ring or a letter."""
        ys, xs = np.nonzero(piece)
        is_small = np.all(np.maximum(abs(xs - click[0]), abs(ys - click[1])) < reach - 1)
        return bool(is_small and grown(convex(piece), 1)[click[::-1]])

    def might_be_wall(piece: Mask) -> bool:
        """An arrow or a letter fits into a corridor; a bent wall with the click inside does not."""
        narrow, long = sorted(np.ptp(np.nonzero(piece), axis=1) + 1)
        return bool((narrow if piece[click[::-1]] else long) > corridor)

    if seed := nearest(ink, click, corridor):
        from_wall = difference(picture, palette.wall)
        alone = piece_at(ink, seed, diagonal=True)
        is_wall_coloured = np.percentile(from_wall[alone], 10) <= OTHER_COLOUR
        if (
            corridor > 3
            and is_under_click(alone)
            and not (is_wall_coloured and might_be_wall(alone))
        ):
            return box, alone
        # It touches a wall, so only its colour can tell the two apart.
        colour = _most_colourful(picture, ink, seed)
        from_marker = difference(picture, colour)
        core = ink & (from_marker < from_wall / 2)
        seed = nearest(core, seed, 3)
        # A thin wall is paler than the rest, so the colour must be no blend of wall and floor.
        from_blends = distance_from_blends(colour.astype(np.uint8)[None, None], *palette).item()
        is_own_colour = np.abs(colour - palette.wall).max() > OTHER_COLOUR
        if seed and is_own_colour and from_blends > OTHER_COLOUR / 3:
            body = piece_at(core, seed, diagonal=True)
            if is_under_click(body):
                return box, grown(convex(body), 2) & (from_marker < from_wall)
    return box, np.zeros_like(ink)


def _most_colourful(picture: Bytes, ink: Mask, point: Point) -> Colour:
    box = box_around(point, 1)
    colours = picture[box][ink[box]].astype(int)
    return np.asarray(colours[np.ptp(colours, axis=1).argmax()])
