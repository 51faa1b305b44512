"""What lies outside the maze, so that no route goes round it."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import Any, NamedTuple

import numpy as np

from searchlab.core.work import Progress
from searchlab.maze.model import Mask, Point, nearest
from searchlab.maze.vision.contrast import BOLD, FAINT
from searchlab.maze.vision.doors import beside, find_doors, find_sills
from searchlab.maze.vision.pixels import (
    any_in_blocks,
    bounding_box,
    box_around,
    convex,
    enlarged,
    extents,
    grown,
    long_pieces,
    opened,
    piece_at,
    pieces,
    pieces_touching,
    rounded,
)
from searchlab.maze.vision.sketch import Sketch

_TRACE, _LINK = 12, 35  # The contrast at which a mark stops the ball, and links two walls.
_WORKING_SIDE = 6000  # In a larger picture, walls are told apart in blocks of pixels.
_SMALL_FLAW, _LARGE_FLAW = 0.06, 0.12
_RECTANGLE = 0.85  # A round maze fills less of its box than this.
_FLUSH = 0.2  # The walls of an upright maze end in line along this share of a side.
# In corridors:
_CHARACTER = 6  # No stroke of a character is longer than this.
_DOORS = 3  # The width of all the doors together.
_LONG = 3  # Letters, arrows and specks are shorter than this.
_BALL = 1.5  # The radius of a ball too big to roll in at a door.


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
    paint = _paint_that_is_no_wall(sketch)
    scenery = _scenery(marks, paint, sketch)
    plain = marks & ~scenery
    own = _bold_strokes(_own_walls(plain, sketch), sketch)

    tightest = Outline(_beyond(own, sketch, progress, scenery), True, paint)
    flaw = _flaw(tightest.beyond, marks, sketch)
    if flaw <= _SMALL_FLAW:
        return tightest

    span = _span(own, _bold_strokes(plain, sketch), sketch)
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
        walls = _bold_strokes(_own_walls(marks, sketch), sketch)
        yield Outline(_beyond(walls, sketch, progress), True)
    # The outer wall may be thin, or it may look like a frame round an island of walls.
    lines = marks if sketch.sharp is None else marks | (sketch.sharp > FAINT)
    walls = long_pieces(lines & ~scenery, _LONG * sketch.corridor)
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


def _paint_that_is_no_wall(sketch: Sketch) -> Mask | None:
    """A long stroke as thin as the walls may be a wall, whatever its colour."""
    if sketch.paint is None:
        return None
    broad = opened(sketch.paint, int(0.75 * sketch.thickness) + 2)
    strokes = sketch.paint & ~grown(broad, int(sketch.corridor / 4)) & (sketch.contrast > FAINT)
    return sketch.paint & ~long_pieces(strokes, _CHARACTER * sketch.corridor)


def _scenery(marks: Mask, paint: Mask | None, sketch: Sketch) -> Mask:
    """Marks too broad or too colourful for a wall: the page, the table top, a character."""
    if sketch.is_crisp:
        return np.zeros_like(marks)
    scenery = opened(marks, int(max(1.5 * sketch.thickness, sketch.corridor / 2)) + 1)
    if paint is not None:
        scenery |= paint
    return grown(scenery, 1 + int(sketch.thickness / 4))  # With its blurred rim.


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
    """With no outer wall, the maze reaches as far as its walls do."""
    labels, stats = pieces(marks, diagonal=True)
    (height, width), (_left, top, across, down, _area) = marks.shape, stats.T
    is_title_bar = (top == 0) & (across > 0.9 * width) & (down < height / 8)
    marks = marks & ~is_title_bar.take(labels)
    reached = own & marks
    reached[sketch.heart] |= marks[sketch.heart]
    return convex(reached | pieces_touching(marks, grown(convex(reached), int(sketch.corridor))))


def _fills_picture(span: Mask, corridor: float) -> bool:
    """It reaches three of the picture's sides. A title bar may lie along the fourth."""
    rows, columns = bounding_box(span)
    margins = rows.start, columns.start, span.shape[0] - rows.stop, span.shape[1] - columns.stop
    return bool(sorted(margins)[2] <= corridor / 2)


def _bold_strokes(marks: Mask, sketch: Sketch) -> Mask:
    """The marks without the ruled lines and the noise that may hang on the walls."""
    if sketch.is_crisp:
        return marks
    bold, slim = marks & (sketch.contrast > BOLD), min(sketch.thickness, sketch.corridor) / 5
    return long_pieces(bold & rounded(~rounded(~bold, slim), slim), sketch.corridor)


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
    radius = int(_BALL * corridor) + 1.5
    margin = int(radius) + 2
    centres = piece_at(~rounded(np.pad(walls, margin), radius), (0, 0))
    progress.check()
    return rounded(centres, radius)[margin:-margin, margin:-margin]


def _own_walls(walls: Mask, sketch: Sketch) -> Mask:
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
            # A wall beside the others belongs too, if it is central, all but touches them,
            # or leads on to a click.
            more = touching(grown(hull, int(_BALL * corridor) + 1) & rest)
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
