"""Tells the maze's own walls from the rest: the page, characters, a title, a frame."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from searchlab.maze.model import Mask, Point
from searchlab.maze.vision.contrast import BOLD, FAINT
from searchlab.maze.vision.pixels import (
    any_in_blocks,
    convex,
    enlarged,
    extents,
    grown,
    long_pieces,
    opened,
    piece_at,
    pieces,
    rounded,
)
from searchlab.maze.vision.sketch import Sketch

_WORKING_SIDE = 6000  # In a larger picture, walls are told apart in blocks of pixels.
# In corridors:
_CHARACTER = 6  # No stroke of a character is longer than this.
LONG = 3  # Letters, arrows and specks are shorter than this.
BALL = 1.5  # The radius of a ball too big to roll in at a door.


def paint_that_is_no_wall(sketch: Sketch) -> Mask | None:
    """A long stroke as thin as the walls may be a wall, whatever its colour."""
    if sketch.paint is None:
        return None
    broad = opened(sketch.paint, int(0.75 * sketch.thickness) + 2)
    strokes = sketch.paint & ~grown(broad, int(sketch.corridor / 4)) & (sketch.contrast > FAINT)
    return sketch.paint & ~long_pieces(strokes, _CHARACTER * sketch.corridor)


def find_scenery(marks: Mask, paint: Mask | None, sketch: Sketch) -> Mask:
    """Marks too broad or too colourful for a wall: the page, the table top, a character."""
    if sketch.is_crisp:
        return np.zeros_like(marks)
    scenery = opened(marks, int(max(1.5 * sketch.thickness, sketch.corridor / 2)) + 1)
    if paint is not None:
        scenery |= paint
    return grown(scenery, 1 + int(sketch.thickness / 4))  # With its blurred rim.


def bold_strokes(marks: Mask, sketch: Sketch) -> Mask:
    """The marks without the ruled lines and the noise that may hang on the walls."""
    if sketch.is_crisp:
        return marks
    bold, slim = marks & (sketch.contrast > BOLD), min(sketch.thickness, sketch.corridor) / 5
    return long_pieces(bold & rounded(~rounded(~bold, slim), slim), sketch.corridor)


def own_walls(walls: Mask, sketch: Sketch) -> Mask:
    rows, columns = sketch.heart
    block = -(-max(walls.shape) // _WORKING_SIDE)
    # The main wall is judged by edge and not by area, or a table top would be the main wall.
    ys, xs = np.nonzero(walls[rows, columns] & grown(~walls[rows, columns], 1))
    edges = (ys + rows.start) // block, (xs + columns.start) // block
    clicks = [(x // block, y // block) for x, y in sketch.clicks]
    own = _interlocking(any_in_blocks(walls, block), edges, clicks, sketch.corridor / block)
    return walls & enlarged(own.view(np.uint8), block, walls.shape).view(np.bool_)


def _interlocking(
    walls: Mask, edges: tuple[Any, Any], clicks: Sequence[Point], corridor: float
) -> Mask:
    """The main wall and those that interlock with it; not a title, a frame or the table top."""
    labels, stats = pieces(walls, diagonal=True)
    is_long = extents(stats) > LONG * (corridor + 1)

    def touching(area: Mask) -> Mask:
        return np.asarray(is_long & (np.bincount(labels[area], minlength=len(stats)) > 0))

    in_heart = np.bincount(labels[edges], minlength=len(stats)) * is_long
    if not in_heart.any():
        return np.zeros_like(walls)
    chosen = np.arange(len(stats)) == in_heart.argmax()
    own = labels == in_heart.argmax()
    while (is_long & ~chosen).any():
        hull, rest = convex(own), walls & ~own
        more = touching(hull & rest)
        if not more.any():
            # A wall beside the others belongs too, if it is central, all but touches them,
            # or leads on to a click.
            more = touching(grown(hull, int(BALL * corridor) + 1) & rest)
            covered = grown(hull, int(corridor / 2))
            if all(covered[y, x] for x, y in clicks):
                more &= (in_heart > 0) | touching(grown(own, int(corridor / 4)) & rest)
            for label in np.flatnonzero(more):
                more[label] = not _encloses(labels == label, own)
        if not more.any():
            break
        chosen |= more
        own = chosen.take(labels)
    return np.asarray(own)


def _encloses(wall: Mask, maze: Mask) -> bool:
    """A frame has no door."""
    beyond = piece_at(~np.pad(wall, 1), (0, 0))[1:-1, 1:-1]
    return not (beyond & maze).any()
