"""Where there is no route: the thinnest wall that stands between the start and the exit."""

import heapq
from collections import defaultdict

import cv2
import numpy as np

from searchlab.maze.model import Mask, Nodes, Point
from searchlab.maze.vision.pixels import distance_to, pieces

_AS_THIN = 1.15  # A wall up to this many times as thick as the thinnest is as good a choice.


def thinnest_wall(
    floor: Mask, outside: Mask | None, ends: tuple[Point, Point], corridor: float
) -> tuple[Point, Point] | None:
    """A point of the floor on each side of it. If there are several in a row, it is the first."""
    rooms, stats = pieces(floor)
    first, last = (int(rooms[y, x]) for x, y in ends)
    # Only the middle of a corridor counts, so that an opening does not cut into a corner.
    middles = (stats[:, 4] > corridor**2 / 2)[rooms] & (distance_to(~floor) > corridor / 4)
    for x, y in ends:
        middles[y, x] = floor[y, x]
    if first == last or not (first and last):
        return None
    near, far = _facing_points(middles, rooms, outside, is_grid=corridor <= 1)
    near_rooms, far_rooms = rooms[near[:, 1], near[:, 0]], rooms[far[:, 1], far[:, 0]]
    thickness = np.linalg.norm(far - near, ord=1 if corridor <= 1 else 2, axis=1)
    second = _next_room(near_rooms, far_rooms, thickness, first, last)
    if second is None:
        return None
    is_between = (near_rooms == first) & (far_rooms == second)
    across = thickness - corridor / 2  # Less the floor on both sides.
    choices = np.flatnonzero(is_between & (across <= _AS_THIN * max(across[is_between].min(), 1)))
    best = choices[np.linalg.norm(near[choices] - ends[1], axis=1).argmin()]
    (ax, ay), (bx, by) = near[best].tolist(), far[best].tolist()
    return (ax, ay), (bx, by)


def _facing_points(
    middles: Mask, rooms: Nodes, outside: Mask | None, is_grid: bool
) -> tuple[Nodes, Nodes]:
    """Pairs of points in different rooms that are both nearest to one place in a wall."""
    _distances, labels = cv2.distanceTransformWithLabels(
        (~middles).view(np.uint8),
        cv2.DIST_L1 if is_grid else cv2.DIST_L2,
        cv2.DIST_MASK_5,
        labelType=cv2.DIST_LABEL_PIXEL,
    )
    nearest = np.asarray(labels, np.int32) - 1  # OpenCV counts the points from 1, in reading order.
    points = np.argwhere(middles)[:, ::-1]
    nearest_rooms = rooms[middles][nearest]
    pairs = []
    for one, other in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        meet = nearest_rooms[one] != nearest_rooms[other]
        if outside is not None:
            meet &= ~outside[one]
        a, b = nearest[one][meet], nearest[other][meet]
        pairs += [(a, b), (b, a)]
    near, far = np.concatenate(pairs, axis=1)
    return points[near], points[far]


def _next_room(near: Nodes, far: Nodes, thickness: Nodes, first: int, last: int) -> int | None:
    """The room after `first` on the way to `last` that goes through the least wall (Dijkstra)."""
    order = np.lexsort((thickness, far, near))
    thinnest = order[np.diff([near[order], far[order]], prepend=0).any(axis=0)]
    walls = defaultdict(list)
    for a, b, cost in zip(
        *(each[thinnest].tolist() for each in (near, far, thickness)), strict=True
    ):
        walls[a].append((cost, b))
    queue, done = [(0.0, last, last)], set()
    while queue:
        total, room, following = heapq.heappop(queue)
        if room == first:
            return following
        if room not in done:
            done.add(room)
            for cost, other in walls[room]:
                heapq.heappush(queue, (total + cost, other, room))
    return None
