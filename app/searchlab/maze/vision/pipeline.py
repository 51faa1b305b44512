"""From a picture and its clicks to a grid of costs.

colours → sketch (light, contrast, markers) → plan (walls, outline, ends) → costs
"""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

import cv2
import numpy as np

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.model import Bytes, Mask, Point, nearest
from searchlab.maze.settings import Settings
from searchlab.maze.vision.colours import Palette, palettes
from searchlab.maze.vision.costs import BESIDE_WALL, keep_to_middle
from searchlab.maze.vision.pixels import enlarged
from searchlab.maze.vision.plan import STRICTEST, FloorPlan, make_plan
from searchlab.maze.vision.sketch import Sketch, make_sketch


class Reading(NamedTuple):
    """What was made of a picture: the cost of each pixel, the ends, and any warnings."""

    costs: Bytes
    outside: Mask | None
    ends: list[Point]  # The clicks, moved on to the floor where they were not.
    warnings: tuple[str, ...]
    is_crisp: bool
    corridor: float


def attempt(
    picture: Bytes,
    clicks: Sequence[Point],
    palette: Palette,
    settings: Settings,
    progress: Progress,
) -> tuple[Sketch, FloorPlan]:
    """The reading for one colour that the floor might have."""
    progress.begin(_("Finding the walls…"), 3)
    sketch = make_sketch(picture, clicks, palette, progress)
    progress.advance()
    plan = make_plan(sketch, settings, progress)
    progress.advance()
    return sketch, plan


def read_maze(
    picture: Bytes, clicks: Sequence[Point], settings: Settings, progress: Progress
) -> Reading:
    palette, *others = palettes(picture, clicks)
    sketch, plan = attempt(picture, clicks, palette, settings, progress)
    if others and len(clicks) == 2 and not plan.is_joined:
        second = attempt(picture, clicks, others[0], settings, progress)
        if second[1].is_joined:
            palette, (sketch, plan) = others[0], second

    def full_size(small: Bytes, smooth: bool = False) -> Bytes:
        return enlarged(small, sketch.factor, picture.shape, smooth)

    costs = full_size(keep_to_middle(plan.walls, sketch.corridor), True)
    progress.check()
    # A wall's faint edge may hide in the floor pixel beside it, so the floor shrinks a little.
    costs *= full_size(plan.floor.mask * np.uint8(255), True) == 255
    outside = full_size(plan.outside.view(np.uint8)).view(np.bool_)
    ends = [
        _join(click, end and _scaled(end, sketch.factor), costs, outside, sketch.factor)
        for click, end in zip(clicks, plan.ends, strict=True)
    ]
    doubts = [*_about_ends(clicks, ends, sketch, plan)]
    if (close_calls := [*_about_route(palette, sketch, plan)]) and plan.is_joined:
        doubts += close_calls
    progress.advance()
    corridor = sketch.corridor * sketch.factor
    return Reading(
        costs, outside if outside.any() else None, ends, tuple(doubts), sketch.is_crisp, corridor
    )


def _scaled(point: Point, factor: int) -> Point:
    return point[0] * factor + factor // 2, point[1] * factor + factor // 2


def _join(click: Point, end: Point | None, costs: Bytes, outside: Mask, factor: int) -> Point:
    """Make the click floor if it can be; otherwise give the floor that stands in for it."""
    if costs[click[::-1]]:
        return click
    end = end and nearest(costs, end, 2 * factor)
    if end is None:  # Nothing can be reached from here.
        costs[click[::-1]] = BESIDE_WALL
        return click
    # A click in front of a door gets a straight path to it.
    path = np.zeros(costs.shape, np.uint8)
    cv2.line(path, click, end, (1,), lineType=cv2.LINE_4)
    ys, xs = np.nonzero(path)
    if not (outside[ys, xs] | (costs[ys, xs] > 0)).all():
        return end
    costs[ys, xs], outside[ys, xs] = BESIDE_WALL, False
    return click


def _about_ends(
    clicks: Sequence[Point], ends: list[Point], sketch: Sketch, plan: FloorPlan
) -> Iterator[str]:
    for click, end, spot, entry in zip(clicks, ends, sketch.clicks, plan.ends, strict=True):
        if entry is None:
            yield _("There is no way into the maze from {0},{1}.").format(*click)
        # A step in front of a door, or off a wall, is what the click meant.
        elif dist(spot, entry) > sketch.corridor * (3 if end == click else 1) + sketch.thickness:
            message = _("{0},{1} seems to be outside the maze, so the nearest opening was taken.")
            yield message.format(*click)


def _about_route(palette: Palette, sketch: Sketch, plan: FloorPlan) -> Iterator[str]:
    """A false route is the worst answer, so every close call is named."""
    if palette.is_doubtful or sketch.thickness > 3 * sketch.corridor:
        yield _("The clicks do not show which colour is the floor, so that is a guess.")
    if plan.level > STRICTEST:
        yield _("The route crosses marks that may be faint walls.")
    if plan.has_cracks:
        yield _("The route squeezes through a gap that may be a break in a wall.")
    if sketch.is_dashed:
        yield _("The walls are dashed, and their gaps were closed.")
