"""A door is where the floor meets the outside, or the edge of the picture."""

from typing import NamedTuple

import numpy as np

from searchlab.maze.model import Mask, Point, nearest
from searchlab.maze.vision.large import Box
from searchlab.maze.vision.pixels import boxes_of, grown, opened, pieces

MOST_PIXELS_TRACED = 6000**2  # Beyond this, finding where doors lead takes as long as a search.


class Door(NamedTuple):
    """A gap in the outer wall."""

    middle: Point
    width: int


def find_doors(sills: Mask, corridor: float) -> list[Door]:
    """The doors, from the top left to the bottom right."""
    reach = int(corridor / 3)  # An arrow splits a door in two.
    doors = []
    for box in boxes_of(grown(sills, reach)):
        if middle := middle_of(sills, box):
            doors.append(Door(middle, max(sills[box].shape) - 2 * reach))
    return sorted(doors, key=lambda door: sum(door.middle))


def find_sills(walls: Mask, beyond: Mask, corridor: float, room: float = 1 / 3) -> Mask:
    """The pixels by which one can enter at least `room` square corridors of floor."""
    floor = ~(walls | beyond)
    outside = beyond & ~walls
    if corridor < 2 or walls.size > MOST_PIXELS_TRACED:
        return floor & beside(outside)

    if corridor >= 6:  # The blurred inner edge of the outer wall is beyond the outline too.
        outside = opened(np.pad(outside, 2, constant_values=True), 1)[2:-2, 2:-2]
    # A nook in the outer wall leads nowhere.
    labels, stats = pieces(floor)
    is_deep = floor & ~grown(outside, int(corridor / 2))
    leads_in = np.bincount(labels[is_deep], minlength=len(stats)) >= room * corridor**2
    sills = floor & beside(outside)
    sills[sills] = leads_in[labels[sills]]
    return sills


def beside(outside: Mask) -> Mask:
    """The pixels that touch the outside or the picture's edge."""
    touching = grown(outside, 1)
    touching[[0, -1]] = touching[:, [0, -1]] = True
    return touching


def middle_of(mask: Mask, box: Box) -> Point | None:
    """The pixel of the mask that is nearest to the middle of the box."""
    rows, columns = box
    centre = (columns.start + columns.stop) // 2, (rows.start + rows.stop) // 2
    return nearest(mask, centre, sum(mask[box].shape))
