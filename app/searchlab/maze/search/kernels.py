"""The searches, compiled. Three loops serve the four algorithms.

All jitted code stays in this file: numba's cache does not notice changes in another one.
Each kernel returns how many steps it took.
"""

from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from searchlab.core.i18n import _
from searchlab.core.work import CANCELLED, DONE, Progress
from searchlab.maze.model import DIRECTIONS, SIDES, Bytes, Mask
from searchlab.maze.search.trace import NEVER, NO_NODE, Nodes, Task, Trace

# With diagonals, steps weigh 408 and 577. A floating √2 would defeat the rule for ties.
STRAIGHT, SLANTED = 408, 577


class Grid(NamedTuple):
    costs: Bytes
    moves: Bytes
    colours: Bytes  # Empty, unless steps cost the colour difference.
    offsets: NDArray[np.int64]  # What a move in each direction adds to a node,
    weights: NDArray[np.int64]  # and what its cost is multiplied by.
    width: int
    max_offers: int  # Each edge offers a node to the frontier at most once.


class Goal(NamedTuple):
    ends_search: Mask  # For each node.
    left: int  # The box round all the exits.
    top: int
    right: int
    bottom: int


class Record(NamedTuple):
    """The arrays of a Trace, while they are being filled."""

    order: Nodes
    opened: Nodes
    closed: Nodes
    came_from: Nodes
    revisions: Nodes
    revision_count: NDArray[np.int64]
    progress: NDArray[np.int64]


@njit(inline="always")
def _offer(record: Record, node: int, parent: int, step: int) -> None:
    """Record that `node` joins the frontier, or joins it again by a better way."""
    if record.opened[node] == NEVER:
        record.opened[node] = step
    else:
        row = record.revision_count[0]
        record.revisions[row, 0] = step
        record.revisions[row, 1] = node
        record.revisions[row, 2] = record.came_from[node]
        record.revision_count[0] += 1
    record.came_from[node] = parent


@njit(inline="always")
def _expand(record: Record, node: int, step: int, goal: Goal) -> bool:
    """Record that `step` takes `node` from the frontier. True if the search ends here."""
    record.order[step - 1] = node
    record.closed[node] = step
    record.progress[DONE] = step
    return bool(goal.ends_search[node]) or record.progress[CANCELLED] != 0


@njit(cache=True, nogil=True)
def breadth_first(grid: Grid, record: Record, start: int, goal: Goal) -> int:
    queue = record.order  # First in, first out: the queue is also the order of expansion.
    queue[0], length, step = start, 1, 0
    _offer(record, start, NO_NODE, step)
    while step < length:
        node = queue[step]
        step += 1
        if _expand(record, node, step, goal):
            break
        for direction in range(len(grid.offsets)):
            near = node + grid.offsets[direction]
            if grid.moves[node] >> direction & 1 and record.opened[near] == NEVER:
                _offer(record, near, node, step)
                queue[length] = near
                length += 1
    return step


@njit(cache=True, nogil=True)
def depth_first(grid: Grid, record: Record, start: int, goal: Goal) -> int:
    stack = np.empty(grid.max_offers, np.int32)
    stack[0], length, step = start, 1, 0
    _offer(record, start, NO_NODE, step)
    while length:
        length -= 1
        node = stack[length]
        if record.closed[node] != NEVER:
            continue  # It was pushed again later, and expanded then.
        step += 1
        if _expand(record, node, step, goal):
            break
        for direction in range(len(grid.offsets)):
            near = node + grid.offsets[direction]
            if grid.moves[node] >> direction & 1 and record.closed[near] == NEVER:
                _offer(record, near, node, step)
                stack[length] = near
                length += 1
    return step


@njit(inline="always")
def _step_cost(grid: Grid, node: int, near: int) -> np.int64:
    cost = np.int64(grid.costs[near])
    for channel in range(grid.colours.shape[1]):
        cost += abs(np.int64(grid.colours[near, channel]) - np.int64(grid.colours[node, channel]))
    return cost


@njit(inline="always")
def _guess(grid: Grid, goal: Goal, x: int, y: int) -> int:
    """The way to the exits over open ground: Manhattan distance, or octile with diagonals."""
    across, down = max(goal.left - x, x - goal.right, 0), max(goal.top - y, y - goal.bottom, 0)
    if len(grid.offsets) == len(SIDES):
        return across + down
    return STRAIGHT * abs(across - down) + SLANTED * min(across, down)


@njit(cache=True, nogil=True)
def best_first(
    grid: Grid, record: Record, start: int, goal: Goal, guess_per_move: int, dearest: int
) -> int:
    """Expand the lowest g + h first, and of equals the newest. With h = 0 this is Dijkstra.

    The frontier is a bucket queue: a linked stack of entries for each priority. Priorities never
    fall, so `lowest` only moves forward, and those waiting lie close enough to share a ring.
    """
    g = np.empty(len(grid.costs), np.int64)
    ring = 1
    while ring <= (dearest + guess_per_move) * grid.weights[-1]:
        ring = 2 * ring + 1  # All ones, so that `& ring` wraps round.
    top_of = np.full(ring + 1, NO_NODE, np.int32)
    node_of, below = np.empty(grid.max_offers, np.int32), np.empty(grid.max_offers, np.int32)

    y, x = divmod(start, grid.width)
    g[start], lowest = 0, guess_per_move * _guess(grid, goal, x, y)
    node_of[0], below[0], top_of[lowest & ring] = start, NO_NODE, 0
    waiting, unused, step = 1, NO_NODE, 0  # Served entries are chained too, and used again.
    _offer(record, start, NO_NODE, step)
    while waiting:
        while top_of[lowest & ring] == NO_NODE:
            lowest += 1
        entry = top_of[lowest & ring]
        node, top_of[lowest & ring] = node_of[entry], below[entry]
        below[entry], unused, waiting = unused, entry, waiting - 1
        if record.closed[node] != NEVER:
            continue  # A cheaper way to it was found later, and expanded first.
        step += 1
        if _expand(record, node, step, goal):
            break
        y, x = divmod(node, grid.width)
        for direction in range(len(grid.offsets)):
            near = node + grid.offsets[direction]
            if not grid.moves[node] >> direction & 1:
                continue
            new_g = g[node] + _step_cost(grid, node, near) * grid.weights[direction]
            if record.opened[near] == NEVER or new_g < g[near]:
                g[near] = new_g
                _offer(record, near, node, step)
                dx, dy = DIRECTIONS[direction]
                bucket = (new_g + guess_per_move * _guess(grid, goal, x + dx, y + dy)) & ring
                entry, unused = (waiting, NO_NODE) if unused == NO_NODE else (unused, below[unused])
                node_of[entry], below[entry], top_of[bucket] = near, top_of[bucket], entry
                waiting += 1
    return step


@njit(cache=True, nogil=True)
def walk_back(came_from: Nodes, node: int, at_most: int) -> Nodes:
    """The way from the start to `node`, which has `at_most` nodes."""
    route = np.empty(at_most, np.int32)
    first = at_most
    while node != NO_NODE:
        first -= 1
        route[first] = node
        node = came_from[node]
    return route[first:]


@njit(cache=True, nogil=True)
def count_waiting(opened: Nodes, steps: int) -> Nodes:
    """The size of the frontier after each step."""
    sizes = np.zeros(steps + 1, np.int32)
    for step in opened:
        if step != NEVER:
            sizes[step] += 1
    for step in range(1, steps + 1):
        sizes[step] += sizes[step - 1] - 1
    return sizes


def run(kernel: Callable[..., int], task: Task, *extra: int) -> Trace:
    """Give a kernel its arrays, and wrap what it records."""
    maze, progress = task.maze, task.progress
    cells, floor = maze.costs.size, int(np.count_nonzero(maze.costs))
    directions = DIRECTIONS if maze.diagonal else SIDES
    grid = Grid(
        maze.costs.ravel(),
        maze.moves.ravel(),
        np.empty((0, 0), np.uint8) if maze.colours is None else maze.colours.reshape(cells, 3),
        np.array([dx + dy * maze.width for dx, dy in directions], np.int64),
        np.repeat((STRAIGHT, SLANTED) if maze.diagonal else 1, len(SIDES)).astype(np.int64),
        maze.width,
        floor * len(directions) // 2 + 1,
    )
    ys, xs = np.divmod(task.goals, maze.width)
    goal = Goal(np.zeros(cells, np.bool_), *map(int, (xs.min(), ys.min(), xs.max(), ys.max())))
    goal.ends_search[task.goals] = not task.go_on
    # A search that ends where it starts compiles or loads the kernel, which is not timed.
    at_once = goal._replace(ends_search=np.ones(1, np.bool_))
    kernel(grid._replace(max_offers=1), _blank_record(1, 1, 1, Progress()), 0, at_once, *extra)
    progress.begin(_("Searching…"), floor)
    began = perf_counter()
    record = _blank_record(cells, floor, grid.max_offers - floor, progress)
    steps = kernel(grid, record, task.start, goal, *extra)
    seconds = perf_counter() - began
    progress.check()
    revisions = record.revisions[: record.revision_count[0]]
    return Trace(
        record.order[:steps], record.opened, record.closed, record.came_from, revisions, seconds
    )


def _blank_record(cells: int, floor: int, max_revisions: int, progress: Progress) -> Record:
    # np.empty only reserves addresses: the part that a search never reaches costs no memory.
    return Record(
        order=np.empty(floor, np.int32),
        opened=np.full(cells, NEVER, np.int32),
        closed=np.full(cells, NEVER, np.int32),
        came_from=np.empty(cells, np.int32),
        revisions=np.empty((max_revisions, 3), np.int32),
        revision_count=np.zeros(1, np.int64),
        progress=progress.shared,
    )
