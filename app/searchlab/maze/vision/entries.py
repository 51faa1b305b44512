"""Where each click enters the maze.

People click on the rabbit and the carrot, on the margin, and on a wall. This is settled once, before
any reading is tried, so that an end is never moved only because that would give a route.
"""

from math import dist
from typing import NamedTuple

from searchlab.maze.model import Mask, Point, nearest
from searchlab.maze.vision.contrast import BOLD, FAINT
from searchlab.maze.vision.doors import Door, find_doors, find_sills
from searchlab.maze.vision.outline import Outline
from searchlab.maze.vision.pixels import (
    box_around,
    extents,
    grown,
    leads_away,
    long_pieces,
    opened,
    piece_at,
    pieces,
    within,
)
from searchlab.maze.vision.sketch import Sketch

_CLEARLY_NEARER = 1.5  # Times nearer than the next door.
# In corridors:
_POCKET = 4  # Floor that is shorter than this may be a gap in a drawing.
_CHARACTER = 6  # No character or pad is longer than this.
_AT_DOOR = 2


class Entry(NamedTuple):
    """The floor that a click stands for."""

    spot: Point | None  # None if there is no way in from the click.
    is_door: bool = False
    is_guess: bool = False


def find_entries(sketch: Sketch, outline: Outline) -> list[Entry]:
    walls = sketch.contrast > BOLD
    floor = ~(walls | outline.beyond)
    entries: dict[int, Entry] = {}
    from_outside = []
    for index, click in enumerate(sketch.clicks):
        if _is_outside(click, walls, floor, sketch, outline):
            from_outside.append(index)
        else:
            entries[index] = _from_inside(click, walls, floor, sketch, outline)

    doors = _doors(sketch, outline) if from_outside else []

    def way_to_door(index: int) -> float:
        return min((dist(sketch.clicks[index], door.middle) for door in doors), default=0)

    for index in sorted(from_outside, key=way_to_door):  # The nearer click chooses first.
        taken = [entry.spot for entry in entries.values() if entry.spot]
        entry = _by_door(sketch.clicks[index], doors, taken, sketch)
        if entry.spot and walls[entry.spot[::-1]]:  # A character stands in the door.
            spot = _from_inside(entry.spot, walls, floor, sketch, outline).spot
            entry = entry._replace(spot=spot)
        entries[index] = entry
    return [entries[index] for index in sorted(entries)]


def _is_outside(click: Point, walls: Mask, floor: Mask, sketch: Sketch, outline: Outline) -> bool:
    """A click on the outer wall, or on its blurred edge, means the floor behind it."""
    if not outline.beyond[click[::-1]]:
        return False
    return not (walls[click[::-1]] and nearest(floor, click, sketch.thickness + 2))


def _doors(sketch: Sketch, outline: Outline) -> list[Door]:
    """A faint stretch of the outer wall counts as a door only if there is no plain one."""
    for level in (FAINT, BOLD):
        walls = sketch.contrast > level
        if sketch.strokes is not None:
            walls |= sketch.strokes
        if outline.scenery is not None:
            walls &= ~outline.scenery
        if doors := find_doors(find_sills(walls, outline.beyond, sketch.corridor), sketch.corridor):
            return doors
    return []


def _by_door(click: Point, doors: list[Door], taken: list[Point], sketch: Sketch) -> Entry:
    """The nearest door, but not the one where the other end is: that would be no route at all."""
    near = _AT_DOOR * (sketch.corridor + sketch.thickness)
    free = [
        door.middle
        for door in doors
        if dist(click, door.middle) <= near or all(dist(door.middle, end) > near for end in taken)
    ]
    if not free:
        return Entry(None)
    best, *others = sorted(free, key=lambda door: dist(click, door))
    way = dist(click, best)
    is_guess = way > near and any(dist(click, door) < _CLEARLY_NEARER * way for door in others)
    return Entry(best, is_door=True, is_guess=is_guess)


def _from_inside(click: Point, walls: Mask, floor: Mask, sketch: Sketch, outline: Outline) -> Entry:
    """The click itself if it is in a corridor, or else the nearest corridor."""
    pitch = sketch.corridor + sketch.thickness
    if leads_away(floor, click, _POCKET * sketch.corridor):
        return Entry(click)

    box = box_around(click, 2 * _CHARACTER * pitch)
    at = within(box, click)
    corridors = long_floor(floor[box], _POCKET * sketch.corridor)
    if corridors[at[::-1]]:
        return Entry(click)

    # A way out of a drawing may cross its paint, its short strokes and its thin ones.
    barrier = walls[box] if sketch.strokes is None else sketch.strokes[box]
    if outline.scenery is not None:
        barrier = barrier & ~outline.scenery[box]
    long_walls = long_pieces(barrier, min(_CHARACTER * pitch, max(barrier.shape) / 2))
    thick_walls = opened(long_walls, int(sketch.thickness / 4))
    for blocked, is_guess in ((long_walls, False), (thick_walls, True)):
        spot = nearest_reached(at, corridors, blocked | outline.beyond[box], _CHARACTER * pitch)
        if spot:
            break
    else:
        if floor[click[::-1]]:
            return Entry(click)  # It is walled in.
        spot = nearest(corridors, at, _CHARACTER * pitch)
        is_guess = spot is not None and dist(at, spot) > pitch
    if spot is None:
        return Entry(None)
    return Entry((spot[0] + box[1].start, spot[1] + box[0].start), is_guess=is_guess)


def long_floor(floor: Mask, length: float) -> Mask:
    """The floor without its pockets. In a tiny maze, the longest piece is no pocket."""
    labels, stats = pieces(floor)
    lengths = extents(stats)
    return (lengths >= max(min(length, lengths.max()), 1)).take(labels)


def nearest_reached(point: Point, target: Mask, blocked: Mask, reach: float) -> Point | None:
    """The nearest pixel of the target that can be reached without crossing what is blocked."""
    if target[point[::-1]]:
        return point
    reached = piece_at(~(blocked | target), point)
    return nearest(target & grown(reached, 1), point, reach)
