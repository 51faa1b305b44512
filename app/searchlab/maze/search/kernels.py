"""The searches, compiled. Three loops serve every algorithm, and `compiled.py` feeds them.

All jitted code stays in this file: numba's cache does not notice changes in another one.
Each kernel returns how many steps it took.
"""

from collections.abc import Callable
from math import sqrt
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from searchlab.core.work import CANCELLED, DONE
from searchlab.maze.model import SLANTED, STRAIGHT, Bytes, Nodes
from searchlab.maze.search.heuristics import Guess
from searchlab.maze.search.trace import NEVER, NO_NODE

F = TypeVar("F", bound=Callable[..., Any])

_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(256)], np.int8)
HEAP_ENTRY = np.dtype([("priority", np.float64), ("ticket", np.int32), ("node", np.int32)])
WAITING, LOWEST, UNUSED, TICKETS = range(4)  # The slots of `Ranked.marks`.


def _lean(function: F) -> F:
    """Compile code that makes no arrays. Counting references to them would triple its time."""
    options: dict[str, Any] = {"_nrt": False, "forceinline": True, "error_model": "numpy"}
    return cast(F, njit(function, cache=True, nogil=True, **options))


class Grid(NamedTuple):
    costs: Bytes
    moves: Bytes
    colours: Bytes  # No columns, unless steps cost the colour difference.
    offsets: NDArray[np.int64]  # What a move in each direction adds to a node.
    width: int
    diagonal: bool
    exits: Nodes  # In rising order.


class Record(NamedTuple):
    """The arrays of a Trace, while they are being filled."""

    order: Nodes
    offered: Nodes
    closed: Nodes
    revisions: Nodes
    revision_count: NDArray[np.int64]
    g: NDArray[np.int64]
    progress: NDArray[np.int64]


class Ranked(NamedTuple):
    """A priority queue. Whole priorities that never fall go into buckets, and others a heap."""

    heap: NDArray[Any]
    top_of: Nodes  # A ring of buckets, one for each priority, each a linked stack of entries.
    node_of: Nodes
    below: Nodes
    marks: NDArray[np.int64]


@_lean
def breadth_first(grid: Grid, record: Record, start: int) -> int:
    queue = record.order  # First in, first out: the queue is also the order of expansion.
    queue[0], length, step = start, 1, 0
    _offer(record, start, step)
    while step < length:
        node = queue[step]
        step += 1
        if _expand(grid, record, node, step, record.g[record.offered[node]] + 1):
            break
        moves = grid.moves[node]
        while moves:
            near, moves = _next_move(grid, node, moves)
            if record.offered[near] == NEVER:
                _offer(record, near, step)
                queue[length] = near
                length += 1
    return step


@_lean
def depth_first(grid: Grid, record: Record, start: int, stack: Nodes) -> int:
    stack[0], length, step = start, 1, 0
    _offer(record, start, step)
    while length:
        length -= 1
        node = stack[length]
        if record.closed[node] != NEVER:
            continue  # It was pushed again later, and expanded then.
        step += 1
        if _expand(grid, record, node, step, record.g[record.offered[node]] + 1):
            break
        moves = grid.moves[node]
        while moves:
            near, moves = _next_move(grid, node, moves)
            if record.closed[near] == NEVER:
                _offer(record, near, step)
                stack[length] = near
                length += 1
    return step


@_lean
def best_first(
    grid: Grid, record: Record, start: int, frontier: Ranked, g_share: int, guess: Guess
) -> int:
    """Expand the lowest `g_share` × g + h first, and of equals the newest."""
    step, frontier.marks[LOWEST] = 0, int(_h(grid, guess, start))
    _offer(record, start, step)
    _push(frontier, start, _h(grid, guess, start))
    while frontier.marks[WAITING]:
        node = _pop(frontier)
        if record.closed[node] != NEVER:
            continue  # A cheaper way to it was found later, and expanded first.
        step += 1
        if _expand(grid, record, node, step, _g_by(grid, record, record.offered[node], node)):
            break
        moves = grid.moves[node]
        while moves:
            near, moves = _next_move(grid, node, moves)
            if record.closed[near] == NEVER:
                g, since = _g_by(grid, record, step, near), record.offered[near]
                if since == NEVER or g < _g_by(grid, record, since, near):
                    _offer(record, near, step)
                    _push(frontier, near, g_share * g + _h(grid, guess, near))
    return step


@_lean
def _offer(record: Record, node: int, step: int) -> None:
    """Record that `node` joins the frontier, or joins it again by a better way."""
    if record.offered[node] != NEVER:
        row = record.revisions[record.revision_count[0]]
        row[0], row[1], row[2] = step, node, record.offered[node]
        record.revision_count[0] += 1
    record.offered[node] = step


@_lean
def _expand(grid: Grid, record: Record, node: int, step: int, g: int) -> bool:
    """Record that `step` takes `node` from the frontier. True if the search ends here."""
    record.order[step - 1], record.closed[node] = node, step
    record.g[step] = g if step > 1 else 0
    record.progress[DONE] = step
    exits = grid.exits
    is_exit = exits[0] <= node <= exits[-1] and exits[np.searchsorted(exits, node)] == node
    return bool(is_exit or record.progress[CANCELLED])


@_lean
def _next_move(grid: Grid, node: int, moves: int) -> tuple[int, int]:
    """The neighbour in the first open direction, and the directions that are left."""
    return node + grid.offsets[_LOWEST_BIT[moves]], moves & (moves - 1)


@_lean
def _g_by(grid: Grid, record: Record, step: int, near: int) -> int:
    """The distance to `near` by way of the node that `step` expanded."""
    cost = int(grid.costs[near])
    if step and (grid.diagonal or grid.colours.shape[1]):
        node = record.order[step - 1]
        for channel in range(grid.colours.shape[1]):
            cost += abs(np.int64(grid.colours[near, channel]) - grid.colours[node, channel])
        if grid.diagonal:
            is_straight = near // grid.width == node // grid.width or abs(near - node) == grid.width
            cost *= STRAIGHT if is_straight else SLANTED
    return int(record.g[step] + cost)


@_lean
def _h(grid: Grid, guess: Guess, node: int) -> float:
    if not guess.straight:
        return 0.0
    y, x = divmod(node, grid.width)
    across = max(guess.left - x, x - guess.right, 0)
    down = max(guess.top - y, y - guess.bottom, 0)
    if guess.is_euclidean:
        return guess.straight * sqrt(across * across + down * down)
    return guess.straight * abs(across - down) + guess.slanted * min(across, down)


@_lean
def _push(frontier: Ranked, node: int, priority: float) -> None:
    heap, top_of, node_of, below, marks = frontier
    at = marks[WAITING]
    marks[WAITING] += 1
    if len(top_of):
        if marks[UNUSED] != NO_NODE:  # Served entries are chained too, and used again.
            at, marks[UNUSED] = marks[UNUSED], below[marks[UNUSED]]
        bucket = int(priority) & (len(top_of) - 1)
        node_of[at], below[at], top_of[bucket] = node, top_of[bucket], at
        return
    while at and priority <= heap[(at - 1) // 2].priority:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    marks[TICKETS] -= 1
    heap[at].priority, heap[at].ticket, heap[at].node = priority, marks[TICKETS], node


@_lean
def _pop(frontier: Ranked) -> int:
    heap, top_of, node_of, below, marks = frontier
    marks[WAITING] -= 1
    if len(top_of):
        while top_of[marks[LOWEST] & (len(top_of) - 1)] == NO_NODE:
            marks[LOWEST] += 1
        bucket = marks[LOWEST] & (len(top_of) - 1)
        entry = top_of[bucket]
        top_of[bucket], below[entry], marks[UNUSED] = below[entry], marks[UNUSED], entry
        return int(node_of[entry])
    node, last, at = heap[0].node, marks[WAITING], 0
    while 2 * at + 1 < last:
        child = 2 * at + 1
        child += child + 1 < last and _precedes(heap[child + 1], heap[child])
        if _precedes(heap[last], heap[child]):
            break
        heap[at] = heap[child]
        at = child
    heap[at] = heap[last]
    return int(node)


@_lean
def _precedes(a: Any, b: Any) -> bool:
    return bool((a.priority, a.ticket) < (b.priority, b.ticket))


@njit(cache=True, nogil=True)
def walk_back(order: Nodes, offered: Nodes, node: int, since: int) -> Nodes:
    """The way from the start to `node`, which step `since` offered."""
    route = np.empty(since + 1, np.int32)
    first, route[since] = since, node
    while since:
        first -= 1
        route[first] = order[since - 1]
        since = offered[route[first]]
    return route[first:]


@njit(cache=True, nogil=True)
def count_waiting(offered: Nodes, closed: Nodes, revisions: Nodes, steps: int) -> Nodes:
    """The size of the frontier after each step."""
    sizes = np.zeros(steps + 1, np.int32)
    for node in range(len(offered)):
        if offered[node] < closed[node]:
            sizes[offered[node]] += 1
            if closed[node] != NEVER:
                sizes[closed[node]] -= 1
    for row in range(len(revisions)):
        sizes[revisions[row, 2]] += 1
        sizes[revisions[row, 0]] -= 1
    for step in range(1, steps + 1):
        sizes[step] += sizes[step - 1]
    return sizes
