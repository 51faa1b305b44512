"""What lies outside the maze, so that no route goes round it."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

import numpy as np

from searchlab.core.work import Progress
from searchlab.maze.model import Mask, nearest
from searchlab.maze.vision.contrast import BOLD, FAINT
from searchlab.maze.vision.doors import beside, find_doors, find_sills
from searchlab.maze.vision.own_walls import (
    BALL,
    LONG,
    bold_strokes,
    find_scenery,
    own_walls,
    paint_that_is_no_wall,
)
from searchlab.maze.vision.pixels import (
    bounding_box,
    box_around,
    convex,
    grown,
    long_pieces,
    piece_at,
    pieces_touching,
    rounded,
)
from searchlab.maze.vision.sketch import Sketch

_TRACE, _LINK = 12, 35  # The contrast at which a mark stops the ball, and links two walls.
_SMALL_FLAW, _LARGE_FLAW = 0.06, 0.12  # Up to these, an outline is sure, and still of use.
_RECTANGLE = 0.85  # A round maze fills less of its box than this.
_BAR = 0.95
_FLUSH = 0.2  # The walls of an upright maze end in line along this share of a side.
# In corridors:
_DOORS = 3  # The width of all the doors together.


class Outline(NamedTuple):
    """Where the maze ends."""

    beyond: Mask  # All that is not the maze's, whether it is floor or not.
    has_outer_wall: bool
    paint: Mask | None = None  # Coloured marks that proved to be no part of the outer wall.
    is_guess: bool = False


def no_outline(sketch: Sketch) -> Outline:
    return Outline(np.zeros(sketch.contrast.shape, np.bool_), has_outer_wall=False)


def find_outline(sketch: Sketch, progress: Progress) -> Outline:
    """The tightest outline that runs along an outer wall."""
    if sketch.walled:
        beyond = np.ones(sketch.contrast.shape, np.bool_)
        beyond[sketch.walled] = False
        return Outline(beyond, has_outer_wall=True)

    marks = sketch.marks(_LINK)
    paint = paint_that_is_no_wall(sketch)
    scenery = find_scenery(marks, paint, sketch)
    plain = marks & ~scenery
    own = bold_strokes(own_walls(plain, sketch), sketch)

    tightest = Outline(_beyond(own, sketch, progress, scenery), True, paint)
    flaw = _flaw(tightest.beyond, marks, sketch)
    if flaw <= _SMALL_FLAW:
        return tightest

    span = _span(own, bold_strokes(plain, sketch), sketch)
    if _fills_picture(span, sketch.corridor) and span[bounding_box(span)].mean() > _RECTANGLE:
        # The picture's edge is all the outer wall that there is.
        span[bounding_box(span)] = True
        return Outline(~span, False, paint)

    tried = [(flaw, tightest)]
    for outline in _looser_outlines(marks, scenery, paint, sketch, progress):
        flaw = _flaw(outline.beyond, marks, sketch)
        if flaw <= _SMALL_FLAW:
            return outline
        tried.append((flaw, outline))
    flaw, best = min(tried, key=lambda each: each[0])
    if flaw <= _LARGE_FLAW:
        return best._replace(has_outer_wall=False)
    return _without_outer_wall(span, paint, sketch)


def _looser_outlines(
    marks: Mask, scenery: Mask, paint: Mask | None, sketch: Sketch, progress: Progress
) -> Iterator[Outline]:
    if scenery.any():  # The outer wall may be broad, like scenery.
        walls = bold_strokes(own_walls(marks, sketch), sketch)
        yield Outline(_beyond(walls, sketch, progress), True)
    # The outer wall may be thin, or it may look like a frame round an island of walls.
    lines = marks if sketch.sharp is None else marks | (sketch.sharp > FAINT)
    walls = long_pieces(lines & ~scenery, LONG * sketch.corridor)
    yield Outline(_beyond(walls, sketch, progress, scenery), True, paint)


def _without_outer_wall(span: Mask, paint: Mask | None, sketch: Sketch) -> Outline:
    """The span of the walls, with the corners of an upright rectangle, and with the clicks."""
    inner = span[bounding_box(span)]
    if inner.size and sum(np.rot90(inner, turns)[0].mean() > _FLUSH for turns in range(4)) >= 2:
        inner[:] = True
    is_far = any(not nearest(span, click, sketch.corridor) for click in sketch.clicks)
    missed = [click for click in sketch.clicks if not span[click[::-1]]]
    for click in missed:
        span[box_around(click, sketch.corridor)] = True
    return Outline(~convex(span) if is_far else ~span, False, paint, is_guess=is_far)


def _flaw(beyond: Mask, marks: Mask, sketch: Sketch) -> float:
    """0 if the outline runs along a wall with two doors, and 1 if no maze lies within it."""
    inside = ~beyond
    edges = marks[sketch.heart] & grown(~marks[sketch.heart], 1)
    if np.count_nonzero(edges & inside[sketch.heart]) < np.count_nonzero(edges) / 2:
        return 1
    if np.count_nonzero(inside & ~marks) < (2 * sketch.corridor) ** 2:
        return 1
    walls = sketch.marks(_TRACE)
    if sketch.sharp is not None:
        walls |= sketch.sharp > FAINT
    sills = find_sills(walls, beyond, sketch.corridor, room=1)
    doors = find_doors(sills, sketch.corridor)
    gaps = int(np.count_nonzero(sills)) - _DOORS * sketch.corridor
    gaps = max(gaps + sketch.corridor * max(len(doors) - 2, 0), 0)
    is_left_out = any(
        beyond[click[::-1]] and all(dist(click, door.middle) > 2 * sketch.pitch for door in doors)
        for click in sketch.clicks
    )
    if not gaps and not is_left_out:
        return 0
    # An outer wall may have any shape, but together with those signs, bays mean that it was missed.
    bays = 1 - np.count_nonzero(inside) / np.count_nonzero(convex(inside))
    return float(gaps / np.count_nonzero(inside & beside(beyond)) + bays / 2)


def _span(own: Mask, marks: Mask, sketch: Sketch) -> Mask:
    """With no outer wall, the maze reaches as far as its walls and a drawn solution do."""
    marks = marks.copy()
    # The title bar of a window is a mark right across the top of the picture.
    is_bar = sketch.marks(_LINK)[: len(marks) // 8].mean(axis=1) > _BAR
    if is_bar.any():
        marks[: np.flatnonzero(is_bar)[-1] + int(sketch.corridor / 4) + 1] = False
    reached = own & marks
    reached[sketch.heart] |= marks[sketch.heart]
    if sketch.solution is not None:
        reached |= sketch.solution
    return convex(reached | pieces_touching(marks, grown(convex(reached), int(sketch.corridor))))


def _fills_picture(span: Mask, corridor: float) -> bool:
    """It reaches three of the picture's sides. A title bar may lie along the fourth."""
    rows, columns = bounding_box(span)
    margins = rows.start, columns.start, span.shape[0] - rows.stop, span.shape[1] - columns.stop
    return bool(sorted(margins)[2] <= 0.6 * corridor)


def _beyond(own: Mask, sketch: Sketch, progress: Progress, scenery: Mask | None = None) -> Mask:
    """All that a ball can touch as it rolls round the maze's own walls."""
    progress.check()
    if sketch.is_crisp:
        return _reach_of_ball(own, sketch.corridor, progress)
    # As far as the walls span, the faintest trace of a wall stops the ball.
    traces = sketch.marks(_TRACE) | own
    if scenery is not None:
        traces &= ~scenery
    beyond = _reach_of_ball(pieces_touching(traces & convex(own), own), sketch.corridor, progress)
    # No slipping along the blurred outer edge of the outer wall.
    blurred_edge = grown(beyond, 2 + int(sketch.corridor / 8)) & traces & (sketch.contrast <= BOLD)
    return pieces_touching(beyond | blurred_edge, beyond, diagonal=False)


def _reach_of_ball(walls: Mask, corridor: float, progress: Progress) -> Mask:
    if not walls.any():
        return ~walls
    radius = int(BALL * corridor) + 1.5
    margin = int(radius) + 2
    centres = piece_at(~rounded(np.pad(walls, margin), radius), (0, 0))
    progress.check()
    return rounded(centres, radius)[margin:-margin, margin:-margin]
