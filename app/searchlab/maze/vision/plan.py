"""Decides what is wall, what is outside, and where on the floor the ends lie."""

from typing import NamedTuple

import numpy as np

from searchlab.maze.model import Mask, Point, nearest
from searchlab.maze.settings import MAX_SENSITIVITY, Settings
from searchlab.maze.vision.contrast import BOLD, FAINT
from searchlab.maze.vision.outline import outside_of
from searchlab.maze.vision.pixels import (
    box_around,
    extents,
    grown,
    piece_at,
    pieces,
    rounded,
    within,
)
from searchlab.maze.vision.sketch import Sketch

STRICTEST = 15
# The readings to try, strictest first: (the level above which a mark is wall, are cracks mended).
_LADDER = (
    *((level, True) for level in (STRICTEST, 22, FAINT)),
    *((level, False) for level in (22, FAINT)),
    *((level, True) for level in (40, BOLD)),
    (BOLD, False),
)
_CRACK = 1 / 4  # Corridors. No maze means a passage narrower than this.


class Plan(NamedTuple):
    walls: Mask
    outside: Mask
    roomy: Mask  # The floor inside, less the pockets too small to lead anywhere.
    ends: list[Point | None]  # None where a click has no floor to go to.
    is_joined: bool
    level: float
    has_cracks: bool


def make_plan(sketch: Sketch, settings: Settings) -> Plan:
    """The strictest reading that joins the ends: no route crosses a mark that it need not."""
    beyond = (
        outside_of(sketch) if settings.stay_inside else np.zeros_like(sketch.contrast, np.bool_)
    )
    if sketch.is_crisp:
        return _read_at(sketch, BOLD, False, beyond)._replace(level=0, has_cracks=False)
    ladder = _LADDER if len(sketch.clicks) == 2 else [(FAINT, True)]
    tries = (_read_at(sketch, level, mend, beyond) for level, mend in ladder)
    strictest = next(tries)
    plan = strictest
    if not plan.is_joined:
        plan = next((plan for plan in tries if plan.is_joined), strictest)
    if settings.sensitivity:
        # If nothing joined the ends, less sensitive must mean less than all that was tried.
        automatic = BOLD if settings.sensitivity < 0 and not plan.is_joined else plan.level
        level = automatic * 3 ** (-settings.sensitivity / MAX_SENSITIVITY)
        mend = not plan.has_cracks and settings.sensitivity > -MAX_SENSITIVITY / 2
        plan = _read_at(sketch, level, mend, beyond)
    return plan


def _read_at(sketch: Sketch, level: float, mend: bool, beyond: Mask) -> Plan:
    marks = walls = sketch.contrast > level
    crack = int(sketch.corridor * _CRACK / 2)
    if mend and crack:
        labels, stats = pieces(marks, diagonal=True)
        marks = (extents(stats) > crack)[labels]  # Specks would grow into walls.
        # They shrink back a pixel less than they grew: cleaning has worn their corners.
        walls = marks | ~rounded(~rounded(marks, crack + 0.5), max(crack - 1, 1) + 0.5)
    walls = walls & grown(~beyond, 3)  # Out there, only the maze's own outer wall is in the way.
    outside = beyond & ~walls

    labels, stats = pieces(~(walls | outside))
    area = stats[:, 4]
    roomy = (area >= max(1, min((2 * sketch.corridor) ** 2, area.max())))[labels]

    def end_for(click: Point) -> Point | None:
        spot, reach = click[::-1], sketch.corridor + sketch.thickness
        if labels[spot]:
            return click
        if outside[spot]:
            return _way_in(click, walls, roomy, reach, max(walls.shape))
        return _way_in(click, marks if walls[spot] else walls, roomy, reach, reach)

    ends = [end_for(click) for click in sketch.clicks]
    is_joined = None not in ends and len({labels[end[::-1]] for end in ends if end}) == 1
    return Plan(walls, outside, roomy, ends, is_joined, level, bool(crack) and not mend)


def _way_in(click: Point, walls: Mask, floor: Mask, reach: float, limit: float) -> Point | None:
    """The nearest floor, looking ever farther. From outside, that means by a door."""
    while True:
        box = box_around(click, reach)
        target, at = floor[box], within(box, click)
        if not walls[click[::-1]]:
            target = target & grown(piece_at(~(walls[box] | target), at), 1)
        if found := nearest(target, at, reach):
            return found[0] + box[1].start, found[1] + box[0].start
        if reach >= limit:
            return None
        reach *= 2
