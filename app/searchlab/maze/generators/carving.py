"""Five ways to join a grid of rooms into a tree, compiled.

`cells[y, x]` starts as solid wall. A room has odd x and y, and the cell between two rooms is a wall
or a passage. All jitted code stays in this file: numba's cache does not notice changes in another.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from searchlab.core.compiler import njit
from searchlab.core.work import CANCELLED, DONE
from searchlab.maze.model import WALL, Bytes, Point
from searchlab.maze.model.directions import SIDES

Shared = NDArray[np.int64]  # `Progress.shared`. It counts the passages made.

FLOOR = 1


@njit(cache=True, nogil=True)
def backtracker(cells: Bytes, rng: Generator, progress: Shared) -> None:
    """Dig on into a new room for as long as there is one; then back up."""
    stack = [_open(cells, _any_room(cells, rng))]
    while stack and not progress[CANCELLED]:
        room = stack[-1]
        new_room = _any_neighbour(cells, room, WALL, rng)
        if new_room == room:
            stack.pop()
        else:
            _join(cells, room, new_room, progress)
            stack.append(new_room)


@njit(cache=True, nogil=True)
def prim(cells: Bytes, rng: Generator, progress: Shared) -> None:
    """Join any room beside the maze to the maze, until none is left."""
    room = _open(cells, _any_room(cells, rng))
    frontier = [room][:0]  # Empty, but numba can tell what it will hold.
    listed = np.zeros_like(cells)
    while not progress[CANCELLED]:
        for side in range(len(SIDES)):
            x, y = _neighbour(cells, room, side)
            if cells[y, x] == WALL and not listed[y, x]:
                listed[y, x] = True
                frontier.append((x, y))
        if not frontier:
            break
        index = _below(len(frontier), rng)
        frontier[index], frontier[-1] = frontier[-1], frontier[index]  # The last is quick to take.
        room = frontier.pop()
        _join(cells, room, _any_neighbour(cells, room, FLOOR, rng), progress)


@njit(cache=True, nogil=True)
def kruskal(cells: Bytes, rng: Generator, progress: Shared) -> None:
    """Take the walls in random order, and remove each that parts two rooms not yet joined."""
    leaders = np.arange(cells.size // 4, dtype=np.int32)  # Each room starts as a set of its own.
    for wall in _shuffled_walls(cells, rng, progress):
        if progress[CANCELLED]:
            return
        one, other = _rooms_beside(wall)
        one_set, other_set = _find(leaders, cells, one), _find(leaders, cells, other)
        if one_set != other_set:
            leaders[max(one_set, other_set)] = min(one_set, other_set)
            _join(cells, one, other, progress)


@njit(cache=True, nogil=True)
def wilson(cells: Bytes, rng: Generator, progress: Shared) -> None:
    """From each room, wander until the maze is met. Dig that walk, without its loops."""
    _open(cells, _any_room(cells, rng))
    left_by = np.zeros_like(cells)  # Only the last way out of a room is kept, which erases loops.
    for first_y in range(1, cells.shape[0], 2):
        for first_x in range(1, cells.shape[1], 2):
            x, y = first_x, first_y
            while cells[y, x] == WALL:
                if progress[CANCELLED]:
                    return
                left_by[y, x] = _below(len(SIDES), rng)
                x, y = _neighbour(cells, (x, y), left_by[y, x])
            x, y = first_x, first_y
            has_arrived = cells[y, x] == FLOOR
            while not has_arrived:
                room = x, y
                x, y = _neighbour(cells, room, left_by[y, x])
                has_arrived = cells[y, x] == FLOOR
                _join(cells, room, (x, y), progress)


@njit(cache=True, nogil=True)
def division(cells: Bytes, rng: Generator, progress: Shared) -> None:
    """Split a chamber with a wall that has one gap, and then split both halves."""
    cells[1:-1, 1:-1] = FLOOR
    chambers = [(0, 0, cells.shape[1] - 1, cells.shape[0] - 1)]  # The walls round each.
    while chambers and not progress[CANCELLED]:
        left, top, right, bottom = chambers.pop()
        columns, rows = (right - left) // 2, (bottom - top) // 2
        if columns == 1 or rows == 1:  # A corridor.
            progress[DONE] += columns * rows - 1
            continue
        if columns > rows or (columns == rows and _below(2, rng)):
            x = left + 2 + 2 * _below(columns - 1, rng)
            cells[top:bottom, x] = WALL
            cells[top + 1 + 2 * _below(rows, rng), x] = FLOOR
            chambers += [(left, top, x, bottom), (x, top, right, bottom)]
        else:
            y = top + 2 + 2 * _below(rows - 1, rng)
            cells[y, left:right] = WALL
            cells[y, left + 1 + 2 * _below(columns, rng)] = FLOOR
            chambers += [(left, top, right, y), (left, y, right, bottom)]
        progress[DONE] += 1


@njit(cache=True, nogil=True)
def add_loops(cells: Bytes, count: int, rng: Generator, progress: Shared) -> None:
    """In a tree, each wall that is knocked through makes one loop."""
    for wall in _shuffled_walls(cells, rng, progress)[:count]:
        if progress[CANCELLED]:
            return
        one, other = _rooms_beside(wall)
        _join(cells, one, other, progress)


@njit(inline="always")
def _open(cells: Bytes, cell: Point) -> Point:
    cells[cell[1], cell[0]] = FLOOR
    return cell


@njit(inline="always")
def _join(cells: Bytes, one: Point, other: Point, progress: Shared) -> None:
    """Open two rooms, and the wall between them."""
    _open(cells, one)
    _open(cells, ((one[0] + other[0]) // 2, (one[1] + other[1]) // 2))
    _open(cells, other)
    progress[DONE] += 1


@njit(inline="always")
def _neighbour(cells: Bytes, room: Point, side: int) -> Point:
    """The next room on that side; at the border, the room itself."""
    x, y = room[0] + 2 * SIDES[side][0], room[1] + 2 * SIDES[side][1]
    return (x, y) if 0 < x < cells.shape[1] and 0 < y < cells.shape[0] else room


@njit(inline="always")
def _any_neighbour(cells: Bytes, room: Point, kind: int, rng: Generator) -> Point:
    """A neighbour that is of that kind, by a fair draw; the room itself if there is none."""
    chosen, seen = room, 0
    for side in range(len(SIDES)):
        x, y = _neighbour(cells, room, side)
        if cells[y, x] == kind:
            seen += 1
            if _below(seen, rng) == 0:
                chosen = x, y
    return chosen


@njit(inline="always")
def _any_room(cells: Bytes, rng: Generator) -> Point:
    return 1 + 2 * _below(cells.shape[1] // 2, rng), 1 + 2 * _below(cells.shape[0] // 2, rng)


@njit(inline="always")
def _shuffled_walls(cells: Bytes, rng: Generator, progress: Shared) -> NDArray[np.int16]:
    """Those that stand between two rooms, as rows of (x, y). Each is dealt to a random place."""
    walls, count = np.empty((cells.size // 2, 2), np.int16), 0
    for y in range(1, cells.shape[0] - 1):
        for x in range(1 + y % 2, cells.shape[1] - 1, 2):
            if cells[y, x] == WALL and not progress[CANCELLED]:
                place = _below(count + 1, rng)
                walls[count, 0], walls[count, 1] = walls[place, 0], walls[place, 1]
                walls[place, 0], walls[place, 1] = x, y
                count += 1
    return walls[:count]


@njit(inline="always")
def _rooms_beside(wall: NDArray[np.int16]) -> tuple[Point, Point]:
    x, y = wall[0], wall[1]
    dx, dy = (1, 0) if y % 2 else (0, 1)
    return (x - dx, y - dy), (x + dx, y + dy)


@njit(inline="always")
def _find(leaders: NDArray[np.int32], cells: Bytes, room: Point) -> int:
    """The leader of the room's set. The way to it is halved for next time."""
    member: int = room[1] // 2 * (cells.shape[1] // 2) + room[0] // 2
    while leaders[member] != member:
        leaders[member] = leaders[leaders[member]]
        member = leaders[member]
    return member


@njit(inline="always")
def _below(limit: int, rng: Generator) -> int:
    return int(rng.random() * limit)  # Several times quicker here than `rng.integers`.
