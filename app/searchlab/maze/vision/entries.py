"""Where each click enters the maze.

People click on the rabbit and the carrot, on the margin, and on a wall. This is settled before any
reading is tried, so that an end is never moved only because that would give a route.
"""

from math import dist
from typing import NamedTuple

import numpy as np

from searchlab.maze.model import Mask, Point, nearest
from searchlab.maze.vision.contrast import BOLD, FAINT, STRONG
from searchlab.maze.vision.doors import find_doors, find_sills
from searchlab.maze.vision.large import Box
from searchlab.maze.vision.outline import Outline
from searchlab.maze.vision.pixels import (
    box_around,
    distance_to,
    grown,
    leads_away,
    long_floor,
    long_pieces,
    nearest_reached,
    opened,
    out_of,
    piece_at,
    pieces,
    within,
)
from searchlab.maze.vision.sketch import Sketch

_CLEARLY_NEARER = 1.5  # Times nearer than the next door.
_SMALLEST_ROOM = 0.7  # Square corridors. A smaller pocket is the hole in a ring or a letter.
# In corridors:
_POCKET = 4  # Floor that is shorter than this may be a gap in a drawing.
_CHARACTER = 6  # No character or pad is longer than this.
_AT_DOOR = 2
_BROAD = 0.8  # No point of a corridor is this far from a wall.


class Entry(NamedTuple):
    """The floor that a click stands for."""

    spot: Point | None  # None if there is no way in from the click.
    is_door: bool = False
    is_guess: bool = False


def find_entries(sketch: Sketch, outline: Outline) -> list[Entry]:
    entries: dict[int, Entry] = {}
    from_outside = []
    for index, click in enumerate(sketch.clicks):
        if _is_outside(click, sketch, outline):
            from_outside.append(index)
        else:
            entries[index] = _from_inside(click, sketch, outline)

    doors = _doors(sketch, outline) if from_outside else []

    def way_to_door(index: int) -> float:
        return min((dist(sketch.clicks[index], door) for door in doors), default=0)

    for index in sorted(from_outside, key=way_to_door):  # The nearer click chooses first.
        taken = [entry.spot for entry in entries.values() if entry.spot]
        entries[index] = _from_outside(sketch.clicks[index], doors, taken, sketch, outline)
    return [entries[index] for index in sorted(entries)]


def _floor(box: Box, sketch: Sketch, outline: Outline) -> Mask:
    return (sketch.contrast[box] <= BOLD) & ~outline.beyond[box]


def _is_outside(click: Point, sketch: Sketch, outline: Outline) -> bool:
    """A click on the outer wall means the floor behind it."""
    if not outline.beyond[click[::-1]]:
        return False
    reach = sketch.thickness + 2
    box = box_around(click, reach)
    is_on_wall = sketch.contrast[click[::-1]] > BOLD
    return not (is_on_wall and nearest(_floor(box, sketch, outline), within(box, click), reach))


def _doors(sketch: Sketch, outline: Outline) -> list[Point]:
    """A faint stretch of the outer wall counts as a door only if there is no plain one."""
    for level in (FAINT, BOLD):
        walls = sketch.marks(level)
        if outline.paint is not None:
            walls &= ~outline.paint
        if doors := find_doors(find_sills(walls, outline.beyond, sketch.corridor), sketch.corridor):
            return [door.middle for door in doors]
    return []


def _from_outside(
    click: Point, doors: list[Point], taken: list[Point], sketch: Sketch, outline: Outline
) -> Entry:
    """The nearest door, but not the one where the other end is: that would be no route at all."""
    near = _AT_DOOR * sketch.pitch
    free = [
        door
        for door in sorted(doors, key=lambda door: dist(click, door))
        if dist(click, door) <= near or all(dist(door, end) > near for end in taken)
    ]
    way = dist(click, free[0]) if free else np.inf
    if way > _CHARACTER * sketch.pitch and _is_on_drawing(click, sketch):
        # The drawing may stand in a door, and hide it.
        entry = _out_of_drawing(click, sketch, outline)
        if entry.spot:
            return entry._replace(is_door=True, is_guess=True)
    if not free:
        return Entry(None)
    is_guess = way > near and any(dist(click, door) < _CLEARLY_NEARER * way for door in free[1:])
    return Entry(_from_inside(free[0], sketch, outline).spot, is_door=True, is_guess=is_guess)


def _is_on_drawing(click: Point, sketch: Sketch) -> bool:
    reach = _CHARACTER * sketch.pitch
    box = box_around(click, reach)
    return not leads_away(~sketch.marks(FAINT, box), within(box, click), reach)


def _from_inside(click: Point, sketch: Sketch, outline: Outline) -> Entry:
    """The click itself if it is in a corridor, or else the nearest corridor."""
    box = box_around(click, 2 * _CHARACTER * sketch.pitch)
    at, floor = within(box, click), _floor(box, sketch, outline)
    corridors = long_floor(floor, _POCKET * sketch.corridor)
    if corridors[at[::-1]]:
        return Entry(click)
    entry = _out_of_drawing(click, sketch, outline)
    if entry.spot:
        return entry

    if not floor[at[::-1]]:  # It is on a wall, or on a drawing that looks like one.
        spot = nearest(corridors, at, _CHARACTER * sketch.pitch)
        is_far = spot is not None and dist(at, spot) > sketch.pitch
        return Entry(spot and out_of(box, spot), is_guess=is_far)
    pocket = piece_at(floor, at)
    is_small = np.count_nonzero(pocket) < _SMALLEST_ROOM * sketch.corridor**2
    is_broad = distance_to(~pocket).max() > _BROAD * sketch.corridor
    is_at_edge = (grown(pocket, int(sketch.thickness) + 3) & outline.beyond[box]).any()
    if not (is_small or (is_broad and is_at_edge)):  # Neither a ring nor a character at a door.
        return Entry(click)  # It is walled in.
    return Entry(out_of(box, _behind_thinnest_wall(pocket, corridors)), is_guess=True)


def _out_of_drawing(click: Point, sketch: Sketch, outline: Outline) -> Entry:
    """The nearest corridor behind a drawing's paint and short strokes, or else its thin ones."""
    reach = _CHARACTER * sketch.pitch
    box = box_around(click, 2 * reach)
    corridors = long_floor(_floor(box, sketch, outline), _POCKET * sketch.corridor)
    ink = sketch.marks(BOLD, box)
    if outline.paint is not None:
        ink = ink & ~outline.paint[box]
    walls = long_pieces(ink, min(reach, max(ink.shape) / 2))
    at = within(box, click)
    # From inside, no way leads round the outer wall.
    barred = grown(outline.beyond[box], 2) & ~outline.beyond[click[::-1]]
    if spot := nearest_reached(at, corridors, walls | barred, reach):
        return Entry(out_of(box, spot))
    thick_walls = opened(walls, int(sketch.thickness / 4)) & grown(sketch.contrast[box] > STRONG, 2)
    spot = nearest_reached(at, corridors, thick_walls | barred, reach)
    return Entry(spot and out_of(box, spot), is_guess=True)


def _behind_thinnest_wall(pocket: Mask, corridors: Mask) -> Point:
    """A ring is thinnest where no wall lies behind it. Of such places, take the largest floor."""
    distance = distance_to(pocket)
    ys, xs = np.nonzero(corridors & (distance <= distance[corridors].min() + 1))
    labels, stats = pieces(corridors)
    best = stats[labels[ys, xs], 4].argmax()
    return int(xs[best]), int(ys[best])
