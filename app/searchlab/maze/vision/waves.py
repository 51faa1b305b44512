"""Breadth-first search over pixels, a whole wave at a time."""

from collections.abc import Callable

import numpy as np

from searchlab.maze.model import Mask, Nodes, Point
from searchlab.maze.model.directions import SIDES
from searchlab.search.trace import NO_NODE


def spread(owners: Nodes, floor: Mask) -> None:
    """Give each pixel of the floor its nearest owner. The floor must have a wall all round it."""
    flat, width = owners.reshape(-1), owners.shape[1]
    is_free = (floor & (owners == NO_NODE)).ravel()
    wave = np.flatnonzero(flat != NO_NODE)
    while len(wave):
        reached = []
        for dx, dy in SIDES:
            sources = wave[is_free[wave + dy * width + dx]]
            targets = sources + dy * width + dx
            flat[targets], is_free[targets] = flat[sources], False
            reached.append(targets)
        wave = np.concatenate(reached)


def way_to(floor: Mask, start: Point, are_goals: Callable[[Nodes, Nodes], Mask]) -> list[Point]:
    """The corners of a short way over the floor to the nearest goal. Empty if there is none."""
    height, width = floor.shape
    came_by = np.zeros(floor.shape, np.uint8)  # 1 plus the number of a side, once it is reached.
    came_by[start[::-1]] = 1
    xs, ys = np.array([start], np.int32).T
    while len(xs):
        if (found := are_goals(xs, ys)).any():
            way = [(int(xs[found][0]), int(ys[found][0]))]
            while way[-1] != start:
                x, y = way[-1]
                dx, dy = SIDES[came_by[y, x] - 1]
                way.append((x - dx, y - dy))
            return _pulled_tight(way[::-1], floor)
        reached = []
        for side, (dx, dy) in enumerate(SIDES, 1):
            # A step over the edge stays where it is, on a pixel that was reached before.
            to_xs, to_ys = (xs + dx).clip(0, width - 1), (ys + dy).clip(0, height - 1)
            is_new = floor[to_ys, to_xs] & (came_by[to_ys, to_xs] == 0)
            came_by[to_ys[is_new], to_xs[is_new]] = side
            reached.append((to_xs[is_new], to_ys[is_new]))
        xs, ys = np.concatenate(reached, axis=1)
    return []


def _pulled_tight(way: list[Point], floor: Mask) -> list[Point]:
    corners, here = [way[0]], 0
    while here < len(way) - 1:
        ahead = len(way) - 1
        while ahead > here + 1 and not _is_in_sight(way[here], way[ahead], floor):
            ahead = (here + ahead + 1) // 2
        corners.append(way[ahead])
        here = ahead
    return corners


def _is_in_sight(a: Point, b: Point, floor: Mask) -> bool:
    steps = max(abs(a[0] - b[0]), abs(a[1] - b[1]))
    xs, ys = np.linspace(a, b, steps + 1).round().astype(int).T
    return bool(floor[ys, xs].all() and (floor[ys[1:], xs[:-1]] | floor[ys[:-1], xs[1:]]).all())
