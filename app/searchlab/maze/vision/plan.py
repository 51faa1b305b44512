"""Decides which marks are walls, by trying readings from strict to lenient."""

from typing import NamedTuple

from searchlab.core.work import Progress
from searchlab.maze.model import Mask, Point
from searchlab.maze.settings import MAX_SENSITIVITY, Settings
from searchlab.maze.vision.contrast import BOLD, FAINT
from searchlab.maze.vision.entries import Entry
from searchlab.maze.vision.pixels import (
    box_around,
    grown,
    long_floor,
    long_pieces,
    nearest_reached,
    out_of,
    piece_at,
    rounded,
    within,
)
from searchlab.maze.vision.sketch import Sketch


class Strictness(NamedTuple):
    """What counts as wall in one reading."""

    level: float  # Every mark with more contrast than this.
    mends_cracks: bool = True
    keeps_items: bool = True  # Things that lie against a wall.


STRICTEST = Strictness(15)
_LADDER = (
    STRICTEST,
    Strictness(22),
    Strictness(22, keeps_items=False),
    Strictness(FAINT),
    Strictness(FAINT, keeps_items=False),
    Strictness(22, mends_cracks=False, keeps_items=False),
    Strictness(FAINT, mends_cracks=False, keeps_items=False),
    Strictness(40, keeps_items=False),
    Strictness(BOLD, keeps_items=False),
    Strictness(BOLD, mends_cracks=False, keeps_items=False),
)
_CRACK = 1 / 4  # Corridors. No maze means a passage narrower than this.


class FloorPlan(NamedTuple):
    """The walls, the floor and the ends of a picture, under one reading."""

    strictness: Strictness
    walls: Mask
    outside: Mask
    floor: Mask
    ends: list[Point | None]  # None where a click has no floor to go to.

    def joins_ends(self) -> bool:
        if len(self.ends) < 2:
            return False
        start, exit = self.ends
        return bool(start and exit and piece_at(self.floor, start)[exit[::-1]])


def make_plan(
    sketch: Sketch, beyond: Mask, entries: list[Entry], settings: Settings, progress: Progress
) -> FloorPlan:
    """The strictest reading that joins the ends: no route crosses a mark that it need not."""

    def read(strictness: Strictness) -> FloorPlan:
        progress.check()
        return read_at(sketch, beyond, entries, strictness)

    if sketch.is_crisp:
        return read(Strictness(BOLD, mends_cracks=False))
    if len(entries) < 2:
        plan, is_joined = read(Strictness(FAINT)), False
    else:
        # With no items, two readings that differ only in keeping them are the same.
        ladder = dict.fromkeys(
            each._replace(keeps_items=each.keeps_items and sketch.items is not None)
            for each in _LADDER
        )
        joined = next((plan for plan in map(read, ladder) if plan.joins_ends()), None)
        plan, is_joined = joined or read(STRICTEST), joined is not None
    if not settings.sensitivity:
        return plan

    # If nothing joined the ends, less sensitive must mean less than all that was tried.
    automatic = _LADDER[-2] if settings.sensitivity < 0 and not is_joined else plan.strictness
    level = automatic.level * 3 ** (-settings.sensitivity / MAX_SENSITIVITY)
    mends = automatic.mends_cracks and settings.sensitivity > -MAX_SENSITIVITY / 2
    return read(automatic._replace(level=level, mends_cracks=mends))


def read_at(
    sketch: Sketch, beyond: Mask, entries: list[Entry], strictness: Strictness
) -> FloorPlan:
    walls = sketch.contrast > strictness.level
    if strictness.keeps_items and sketch.items is not None:
        walls |= sketch.items
    crack = int(sketch.corridor * _CRACK / 2)
    if strictness.mends_cracks and crack:
        walls = long_pieces(walls, crack)  # Specks would grow into walls.
        # They shrink back a pixel less than they grew: cleaning has worn their corners.
        walls |= ~rounded(~rounded(walls, crack + 0.5), max(crack - 1, 1) + 0.5)
    walls &= grown(~beyond, 3)  # Out there, only the maze's own outer wall is in the way.
    outside = beyond > walls  # Beyond, and not wall.
    floor = ~(walls | outside)
    ends = [_on_floor(entry, floor, sketch) for entry in entries]
    return FloorPlan(strictness, walls, outside, floor, ends)


def _on_floor(entry: Entry, floor: Mask, sketch: Sketch) -> Point | None:
    """The entry, or the floor beside it if this reading has made it a wall."""
    if entry.spot is None or (floor[entry.spot[::-1]] and not entry.is_door):
        return entry.spot
    reach = sketch.pitch
    if entry.is_door:
        reach *= 2  # It may have to pass an arrow that stands in the door.
    box = box_around(entry.spot, 2 * reach)
    at, bold = within(box, entry.spot), sketch.contrast[box] > BOLD
    corridors = long_floor(floor[box], 2 * sketch.corridor)
    spot = nearest_reached(at, corridors, bold, reach)
    return spot and out_of(box, spot)
