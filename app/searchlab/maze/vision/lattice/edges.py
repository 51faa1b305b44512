"""Points on the straight edges of the walls."""

from typing import NamedTuple

import cv2
import numpy as np

from searchlab.maze.model import Mask
from searchlab.maze.vision.lattice.plane import Numbers, Plane, values_at

_MOST_POINTS = 4000
_REACHES = (2, 3, 5, 8, 12, 20, 32, 50)  # How far to look along an outline, each way, in pixels.
_NOISE = 0.36  # No grid with cells of two pixels or more has so many edges for each pixel.
_MOST_BEND = 0.9  # Pixels. The steps of a slanted straight line stay within this.


class Edges(NamedTuple):
    """Each point has the longest straight piece of outline that has the point in its middle."""

    points: Numbers
    normals: Numbers  # They have length 1, and point away from the wall.
    lengths: Numbers
    faces_floor: Mask  # The others face the outside.


def find_edges(plane: Plane) -> Edges | None:
    """A fair sample of the walls' outlines, without their corners."""
    rows = plane.walls[::16]
    if np.mean(rows[:, 1:] != rows[:, :-1]) > _NOISE:
        return None  # Its millions of outlines would take long to follow.
    outlines, _nesting = cv2.findContours(
        plane.walls.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE
    )
    if not outlines:
        return None
    sizes = np.array([len(outline) for outline in outlines])
    every_point = np.concatenate(outlines)[:, 0]
    count = min(len(every_point), _MOST_POINTS)
    # An even step could fall in time with the grid, and see only one side of the walls.
    chosen = np.random.default_rng(0).choice(len(every_point), count, replace=False)
    ends = np.cumsum(sizes)
    owner = np.searchsorted(ends, chosen, side="right")
    size, first = sizes[owner], (ends - sizes)[owner]

    def along(steps: int) -> Numbers:
        return np.asarray(every_point[first + (chosen - first + steps) % size] + 0.5)

    middles = along(0)
    normals, lengths = np.zeros((count, 2)), np.zeros(count)
    is_straight = np.ones(count, np.bool_)
    for reach in _REACHES:
        back = along(-reach)
        chord = along(reach) - back
        length = np.maximum(np.hypot(*chord.T), 1e-9)
        normal = np.column_stack((-chord[:, 1], chord[:, 0])) / length[:, None]
        is_straight &= length > 1.8 * reach
        for point in (along(-reach // 2), middles, along(reach // 2)):
            bend = np.abs(((point - back) * normal).sum(axis=1))
            is_straight &= bend < _MOST_BEND + reach / 20
        normals[is_straight], lengths[is_straight] = normal[is_straight], length[is_straight]

    # An outline also runs along the picture's border, where no wall ends.
    is_edge = (lengths > 0) & ~values_at(plane.walls, middles + normals)
    faces_floor = values_at(plane.floor, middles + 1.5 * normals)
    faces_floor |= values_at(plane.floor, middles + normals)
    if np.count_nonzero(is_edge & faces_floor) < 8:
        return None
    points = middles + normals / 2
    return Edges(points[is_edge], normals[is_edge], lengths[is_edge], faces_floor[is_edge])
