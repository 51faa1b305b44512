"""What lies outside the maze, so that no route goes round it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from searchlab.core.work import Progress
from searchlab.maze.model import Mask, Point
from searchlab.maze.vision.contrast import BOLD
from searchlab.maze.vision.pixels import (
    any_in_blocks,
    convex,
    enlarged,
    extents,
    grown,
    piece_at,
    pieces,
    rounded,
)
from searchlab.maze.vision.sketch import Sketch

_TRACE, _LINK = 12, 35  # The contrast at which a mark stops the ball, and links two walls.
_WORKING_SIDE = 6000  # In a larger picture, walls are told apart in blocks of pixels.
# In corridors:
_LONG = 3  # Letters, arrows and specks are shorter than this.
_BALL = 1.5  # The radius of a ball too big to roll in at a door.


def outside_of(sketch: Sketch, progress: Progress) -> Mask:
    """All that a ball can touch as it rolls round the maze's own walls."""
    if sketch.walled:
        outside = np.ones(sketch.contrast.shape, np.bool_)
        outside[sketch.walled] = False
        return outside
    own = _own_walls(sketch)
    progress.check()
    if not own.any():
        return own
    if sketch.is_crisp:
        return _reach_of_ball(own, sketch.corridor, progress)
    # Ruled lines and noise may hang on the walls, so only bold strokes say how far the maze spans.
    bold, slim = own & (sketch.contrast > BOLD), min(sketch.thickness, sketch.corridor) / 5
    labels, stats = pieces(bold & rounded(~rounded(~bold, slim), slim), diagonal=True)
    own = (extents(stats) > sketch.corridor)[labels]
    # Within that span, the faintest trace of a wall stops the ball.
    traces = sketch.contrast > _TRACE
    labels, stats = pieces(traces & convex(own), diagonal=True)
    is_own = np.bincount(labels[own], minlength=len(stats)) > 0
    outside = _reach_of_ball(is_own[labels] & (labels > 0), sketch.corridor, progress)
    # No slipping along the blurred edge of the outer wall.
    return outside | (grown(outside, 2 + int(sketch.corridor / 8)) & traces)


def _reach_of_ball(walls: Mask, corridor: float, progress: Progress) -> Mask:
    radius = int(_BALL * corridor) + 1.5
    margin = int(radius) + 2
    centres = piece_at(~rounded(np.pad(walls, margin), radius), (0, 0))
    progress.check()
    return rounded(centres, radius)[margin:-margin, margin:-margin]


def _own_walls(sketch: Sketch) -> Mask:
    walls, (rows, columns) = sketch.contrast > _LINK, sketch.heart
    block = -(-max(walls.shape) // _WORKING_SIDE)
    # The main wall is judged by edge and not by area, or a table top would be the main wall.
    ys, xs = np.nonzero(walls[rows, columns] & grown(~walls[rows, columns], 1))
    edges = (ys + rows.start) // block, (xs + columns.start) // block
    clicks = [(x // block, y // block) for x, y in sketch.clicks]
    own = _interlocking(any_in_blocks(walls, block), edges, clicks, sketch.corridor / block)
    walls &= enlarged(own.view(np.uint8), block, walls.shape).view(np.bool_)
    return walls


def _interlocking(
    walls: Mask, edges: tuple[Any, Any], clicks: Sequence[Point], corridor: float
) -> Mask:
    """The main wall and those that interlock with it; not a title, a frame or the table top."""
    labels, stats = pieces(walls, diagonal=True)
    is_long = extents(stats) > _LONG * (corridor + 1)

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
            # A wall beside the others belongs too, if it is central or leads on to a click.
            more = touching(grown(hull, int(_BALL * corridor) + 1) & rest)
            covered = grown(hull, int(corridor / 2))
            if all(covered[y, x] for x, y in clicks):
                more &= in_heart > 0
            for label in np.flatnonzero(more):
                more[label] = not _encloses(labels == label, own)
        if not more.any():
            break
        chosen |= more
        own = chosen[labels]
    return np.asarray(own)


def _encloses(wall: Mask, maze: Mask) -> bool:
    """A frame has no door."""
    beyond = piece_at(~np.pad(wall, 1), (0, 0))[1:-1, 1:-1]
    return not (beyond & maze).any()
