"""From a picture and its clicks to a grid of costs.

colours → sketch → likeness → cleaning → outline → entries → plan → costs and notices
"""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

import cv2
import numpy as np

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.model import Bytes, Mask, Point, nearest
from searchlab.maze.model.notice import Notice
from searchlab.maze.settings import Settings
from searchlab.maze.vision.cleaning import cleaned
from searchlab.maze.vision.colours import Palette, guess_palette, has_two_colours, heart
from searchlab.maze.vision.contrast import BOLD, plain_corridor
from searchlab.maze.vision.costs import BESIDE_WALL, keep_to_middle
from searchlab.maze.vision.entries import find_entries
from searchlab.maze.vision.grout import without_grout
from searchlab.maze.vision.likeness import SURE, floor_score
from searchlab.maze.vision.notices import about_ends, about_route
from searchlab.maze.vision.outline import find_outline, no_outline
from searchlab.maze.vision.pixels import difference, enlarged, grown
from searchlab.maze.vision.plan import FloorPlan, make_plan
from searchlab.maze.vision.sketch import Sketch, rough_sketch

_DOORSTEP = 3  # Corridors. A click this near to a door stays where it is, with a path to the door.


class Reading(NamedTuple):
    """What was made of a picture: the cost of each pixel, the ends, and any notices."""

    costs: Bytes
    outside: Mask | None
    ends: list[Point]  # The clicks, moved on to the floor where they were not.
    notices: tuple[Notice, ...]
    is_crisp: bool
    corridor: float


def read_maze(
    picture: Bytes, start: Point | None, exit: Point | None, settings: Settings, progress: Progress
) -> Reading:
    clicks = [click for click in (start, exit) if click]
    progress.begin(_("Finding the walls…"), 3)
    sketch = make_sketch(picture, clicks, progress)
    progress.advance()
    outline = find_outline(sketch, progress) if settings.stay_inside else no_outline(sketch)
    entries = find_entries(sketch, outline)
    plan = make_plan(sketch, outline.beyond, entries, settings, progress)
    progress.advance()

    costs, outside = _at_full_size(sketch, plan)
    progress.check()
    ends = [
        _join(click, end and sketch.in_picture(end), costs, outside, sketch)
        for click, end in zip(clicks, plan.ends, strict=True)
    ]
    notices = (
        *about_ends(start, exit, entries, plan),
        *about_route(sketch, outline, entries, plan, settings, progress),
    )
    progress.advance()
    middle = heart(plan.floor.shape, [])
    walls = sketch.contrast[middle] > BOLD
    corridor = plain_corridor(walls, plan.floor[middle], sketch.corridor) * sketch.factor
    return Reading(
        costs, outside if outside.any() else None, ends, notices, sketch.is_crisp, corridor
    )


def make_sketch(picture: Bytes, clicks: Sequence[Point], progress: Progress) -> Sketch:
    """The cleaned sketch whose floor has the colour that looks most like the floor of a maze."""
    picture = without_grout(picture)
    is_crisp = has_two_colours(picture)
    sketch = rough_sketch(picture, clicks, guess_palette(picture, clicks), is_crisp, progress)
    score = floor_score(sketch)
    if score < 0:
        swapped = Palette(floor=sketch.palette.wall, wall=sketch.palette.floor)
        sketch = rough_sketch(picture, clicks, swapped, is_crisp, progress)
    progress.check()
    return cleaned(sketch._replace(is_floor_a_guess=abs(score) < SURE))


def _at_full_size(sketch: Sketch, plan: FloorPlan) -> tuple[Bytes, Mask]:
    """The cost of each of the picture's own pixels, and which of them are outside."""

    def full_size(small: Bytes, smooth: bool = False) -> Bytes:
        return enlarged(small, sketch.factor, sketch.original.shape, smooth)

    def full_mask(small: Mask) -> Mask:
        return full_size(small.view(np.uint8)).view(np.bool_)

    costs = full_size(keep_to_middle(plan.walls, sketch.corridor), True)
    if sketch.is_crisp and sketch.factor > 1 and not sketch.is_dashed:
        # Two colours are read exactly, so the walls get their own edges back.
        walls = full_mask(plan.walls) & (difference(sketch.original, sketch.palette.floor) > 0)
        outside = full_mask(grown(plan.outside, 1) & (plan.outside | plan.walls)) & ~walls
        costs *= ~(walls | outside)
        return costs, outside
    # A wall's faint edge may hide in the floor pixel beside it, so the floor shrinks a little.
    costs *= full_size(plan.floor * np.uint8(255), True) == 255
    return costs, full_mask(plan.outside)


def _join(click: Point, end: Point | None, costs: Bytes, outside: Mask, sketch: Sketch) -> Point:
    """Make the click floor if it can be; otherwise give the floor that stands in for it."""
    if end and costs[click[::-1]] and dist(click, end) <= sketch.factor:
        return click
    end = end and nearest(costs, end, 2 * sketch.factor)
    if end is None:  # Nothing can be reached from here.
        costs[click[::-1]] = BESIDE_WALL
        return click
    if dist(click, end) > _DOORSTEP * sketch.corridor * sketch.factor:
        return end
    # A click in front of a door gets a straight path to it.
    left, top = min(click[0], end[0]), min(click[1], end[1])
    path = np.zeros((abs(click[1] - end[1]) + 1, abs(click[0] - end[0]) + 1), np.uint8)
    cv2.line(path, (click[0] - left, click[1] - top), (end[0] - left, end[1] - top), (1,), 1, 4)
    ys, xs = np.nonzero(path)
    ys, xs = ys + top, xs + left
    if not (outside[ys, xs] | (costs[ys, xs] > 0)).all():
        return end
    costs[ys, xs], outside[ys, xs] = BESIDE_WALL, False
    return click
