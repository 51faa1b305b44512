"""Where a route must leave the floor that is beyond doubt."""

from collections import deque

import cv2
import numpy as np

from searchlab.maze.model import Mask, Point
from searchlab.maze.vision.pixels import Labels, pieces


def find_crossings(sure: Mask, floor: Mask, start: Point, exit: Point) -> list[Point]:
    """The fewest spots at which a route over `floor` passes from one piece of `sure` to another."""
    if not sure.any():
        return []
    rooms = _nearest_rooms(sure) * floor
    borders = _borders(rooms)
    first, last = int(rooms[start[::-1]]), int(rooms[exit[::-1]])
    ways: dict[int, list[Point]] = {first: []}
    queue = deque([first])
    while queue and last not in ways:
        room = queue.popleft()
        for neighbour, spot in borders.get(room, {}).items():
            if neighbour not in ways:
                ways[neighbour] = [*ways[room], spot]
                queue.append(neighbour)
    return ways.get(last, [])


def _nearest_rooms(sure: Mask) -> Labels:
    """For every pixel, the label of the nearest piece of sure floor."""
    _distances, nearest = cv2.distanceTransformWithLabels(
        (~sure).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    seeds = np.asarray(nearest, np.int32)
    labels, _stats = pieces(sure)
    room_of_seed = np.zeros(seeds.max() + 1, np.int32)
    room_of_seed[seeds[sure]] = labels[sure]
    return room_of_seed.take(seeds)


def _borders(rooms: Labels) -> dict[int, dict[int, Point]]:
    """For each room, its neighbours, and a pixel in the middle of the border with each."""
    pixels: dict[tuple[int, int], list[Point]] = {}
    for here, there in ((rooms[:-1], rooms[1:]), (rooms[:, :-1], rooms[:, 1:])):
        ys, xs = np.nonzero((here != there) & (here > 0) & (there > 0))
        for x, y, a, b in np.column_stack((xs, ys, here[ys, xs], there[ys, xs])).tolist():
            pixels.setdefault((min(a, b), max(a, b)), []).append((x, y))
    borders: dict[int, dict[int, Point]] = {}
    for (a, b), border in pixels.items():
        middle = sorted(border)[len(border) // 2]
        borders.setdefault(a, {})[b] = borders.setdefault(b, {})[a] = middle
    return borders
