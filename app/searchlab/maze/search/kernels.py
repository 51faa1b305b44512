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
from searchlab.maze.model import DIRECTIONS, Bytes, Maze
from searchlab.maze.search.trace import NEVER, NO_NODE, Nodes, Trace

# Waiting priorities never differ by this much (a step costs at most 766, and the guess to the
# exit changes by at most 255), so a ring of this many buckets holds them all apart.
BUCKETS = 1024


class Grid(NamedTuple):
    costs: Bytes
    moves: Bytes
    colours: Bytes  # Empty, unless steps cost the colour difference.
    offsets: NDArray[np.int64]  # What a move in each direction adds to a node.
    width: int
    max_offers: int  # Each edge offers a node to the frontier at most once.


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
def _expand(record: Record, node: int, step: int, goal: int) -> bool:
    """Record that `step` takes `node` from the frontier. True if the search ends here."""
    record.order[step - 1] = node
    record.closed[node] = step
    record.progress[DONE] = step
    return node == goal or record.progress[CANCELLED] != 0


@njit(cache=True, nogil=True)
def breadth_first(grid: Grid, record: Record, start: int, goal: int) -> int:
    queue = record.order  # First in, first out: the queue is also the order of expansion.
    queue[0], length, step = start, 1, 0
    _offer(record, start, NO_NODE, step)
    while step < length:
        node = queue[step]
        step += 1
        if _expand(record, node, step, goal):
            break
        for direction in range(len(DIRECTIONS)):
            near = node + grid.offsets[direction]
            if grid.moves[node] >> direction & 1 and record.opened[near] == NEVER:
                _offer(record, near, node, step)
                queue[length] = near
                length += 1
    return step


@njit(cache=True, nogil=True)
def depth_first(grid: Grid, record: Record, start: int, goal: int) -> int:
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
        for direction in range(len(DIRECTIONS)):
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


@njit(cache=True, nogil=True)
def best_first(grid: Grid, record: Record, start: int, goal: int, guess_per_move: int) -> int:
    """Expand the lowest g + h first, and of equals the newest. With h = 0 this is Dijkstra.

    The frontier is a bucket queue: a linked stack of entries for each priority. Priorities never
    fall, so `lowest` only has to move forward.
    """
    g = np.empty(len(grid.costs), np.int64)
    top_of = np.full(BUCKETS, NO_NODE, np.int32)
    node_of, below = np.empty(grid.max_offers, np.int32), np.empty(grid.max_offers, np.int32)
    goal_y, goal_x = divmod(goal, grid.width)

    y, x = divmod(start, grid.width)
    g[start], lowest = 0, guess_per_move * (abs(goal_x - x) + abs(goal_y - y))
    node_of[0], below[0], top_of[lowest % BUCKETS] = start, NO_NODE, 0
    entries, served, step = 1, 0, 0
    _offer(record, start, NO_NODE, step)
    while served < entries:
        while top_of[lowest % BUCKETS] == NO_NODE:
            lowest += 1
        entry = top_of[lowest % BUCKETS]
        node, top_of[lowest % BUCKETS] = node_of[entry], below[entry]
        served += 1
        if record.closed[node] != NEVER:
            continue  # A cheaper way to it was found later, and expanded first.
        step += 1
        if _expand(record, node, step, goal):
            break
        y, x = divmod(node, grid.width)
        for direction, (dx, dy) in enumerate(DIRECTIONS):
            near = node + grid.offsets[direction]
            if not grid.moves[node] >> direction & 1:
                continue
            new_g = g[node] + _step_cost(grid, node, near)
            if record.opened[near] == NEVER or new_g < g[near]:
                g[near] = new_g
                _offer(record, near, node, step)
                h = guess_per_move * (abs(goal_x - x - dx) + abs(goal_y - y - dy))
                bucket = (new_g + h) % BUCKETS
                node_of[entries], below[entries], top_of[bucket] = near, top_of[bucket], entries
                entries += 1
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


def run(
    kernel: Callable[..., int], maze: Maze, start: int, goal: int, progress: Progress, *extra: int
) -> Trace:
    """Give a kernel its arrays, and wrap what it records."""
    cells, floor = maze.costs.size, int(np.count_nonzero(maze.costs))
    grid = Grid(
        maze.costs.ravel(),
        maze.moves.ravel(),
        np.empty((0, 0), np.uint8) if maze.colours is None else maze.colours.reshape(cells, 3),
        np.array([dx + dy * maze.width for dx, dy in DIRECTIONS], np.int64),
        maze.width,
        floor * len(DIRECTIONS) // 2 + 1,
    )
    # A search that ends where it starts compiles or loads the kernel, which is not timed.
    kernel(grid._replace(max_offers=1), _blank_record(1, 1, 1, Progress()), 0, 0, *extra)
    progress.begin(_("Searching…"), floor)
    began = perf_counter()
    record = _blank_record(cells, floor, grid.max_offers - floor, progress)
    steps = kernel(grid, record, start, goal, *extra)
    seconds = perf_counter() - began
    progress.check()
    revisions = record.revisions[: record.revision_count[0]]
    found = bool(record.closed[goal] != NEVER)
    return Trace(
        record.order[:steps],
        record.opened,
        record.closed,
        record.came_from,
        revisions,
        found,
        seconds,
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
