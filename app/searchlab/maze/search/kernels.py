"""The searches, compiled. Four loops serve every algorithm, and `compiled.py` feeds them.

Their helpers stay in this file: numba's cache does not notice changes in another one.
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

_LOWEST_BIT = np.array([(bits & -bits or 1).bit_length() - 1 for bits in range(256)], np.uint8)
HEAP_ENTRY = np.dtype([("priority", np.float64), ("ticket", np.int32), ("node", np.int32)])
WAITING, LOWEST, UNUSED, TICKETS = range(4)  # The slots of `Ranked.marks`.
# numba checks every signed index for a minus sign, and skips that for this type.
_index = cast(Callable[[Any], int], np.uint32)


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
    _begin(record, start)
    while step < length:
        node = _index(queue[step])
        step += 1
        if _expand(grid, record, node, step, record.g[_index(record.offered[node])] + 1):
            break
        moves = grid.moves[node]
        while moves:
            near, moves = _next_move(grid, node, moves)
            if record.offered[near] == NEVER:
                _offer(record, near, step)
                queue[_index(length)] = near
                length += 1
    return step


@_lean
def depth_first(grid: Grid, record: Record, start: int, stack: Nodes) -> int:
    stack[0], length, step = start, 1, 0
    _begin(record, start)
    while length:
        length -= 1
        node = _index(stack[length])
        if _is_done(record, node):
            continue  # It was pushed again later, and expanded then.
        since, step = _mark_done(record, node), step + 1
        if _expand(grid, record, node, step, record.g[since] + 1):
            break
        moves = grid.moves[node]
        while moves:
            near, moves = _next_move(grid, node, moves)
            if not _is_done(record, near):
                _offer(record, near, step)
                stack[length] = near
                length += 1
    _clear_marks(record)
    return step


@_lean
def best_first(
    grid: Grid, record: Record, start: int, frontier: Ranked, g_share: int, guess: Guess
) -> int:
    """Expand the lowest `g_share` × g + h first, and of equals the newest."""
    step = 0
    _begin(record, start)
    _empty(frontier, int(_h(grid, guess, start)))
    _push(frontier, start, _h(grid, guess, start))
    while frontier.marks[WAITING]:
        node = _pop(frontier)
        if _is_done(record, node):
            continue  # A cheaper way to it was found later, and expanded first.
        since, step = _mark_done(record, node), step + 1
        if _expand(grid, record, node, step, _g_by(grid, record, since, node)):
            break
        moves = grid.moves[node]
        while moves:
            near, moves = _next_move(grid, node, moves)
            if not _is_done(record, near):
                g, since = _g_by(grid, record, step, near), record.offered[near]
                if since == NEVER or g < _g_by(grid, record, since, near):
                    _offer(record, near, step)
                    _push(frontier, near, g_share * g + _h(grid, guess, near))
    _clear_marks(record)
    return step


@_lean
def cheapest_first(grid: Grid, record: Record, start: int, frontier: Ranked) -> int:
    """Dijkstra where a cell costs the same from every side, so that its first offer is its best.

    It mostly waits for memory, so it reads one array and not three: until a cell is offered, its
    place in `offered` holds its cost and its four bits of moves, inverted.
    """
    offered, step = record.offered, 0
    for node in range(len(offered)):
        offered[node] = ~(np.int32(grid.costs[node]) << 4 | grid.moves[node])
    offered[start] = record.g[0] = step
    _empty(frontier, 0)
    _push_bucket(frontier, start << 4 | grid.moves[start], 0)
    while frontier.marks[WAITING]:
        entry, g, step = _pop_bucket(frontier), frontier.marks[LOWEST], step + 1
        node, moves = _index(entry >> 4), entry & 15
        if _expand(grid, record, node, step, g):
            break
        while moves:
            near, moves = _next_move(grid, node, moves)
            if offered[near] < 0:
                cell, offered[near] = ~offered[near], step
                _push_bucket(frontier, near << 4 | cell & 15, g + (cell >> 4))
    for node in range(len(offered)):
        offered[node] = NEVER if offered[node] < 0 else offered[node]
    return step


@_lean
def _begin(record: Record, start: int) -> None:
    record.offered.fill(NEVER)
    record.offered[start] = record.g[0] = record.revision_count[0] = 0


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
    record.order[_index(step - 1)] = node
    record.g[_index(step)] = g if step > 1 else 0
    record.progress[DONE] = step
    exits = grid.exits
    is_exit = exits[0] <= node <= exits[-1] and exits[np.searchsorted(exits, node)] == node
    return bool(is_exit or record.progress[CANCELLED])


@_lean
def _mark_done(record: Record, node: int) -> int:
    """Invert the step that offered `node`, and return it. An array of flags would be slower."""
    since = record.offered[node]
    record.offered[node] = ~since
    return _index(since)


@_lean
def _is_done(record: Record, node: int) -> bool:
    return bool(record.offered[node] < 0)


@_lean
def _clear_marks(record: Record) -> None:
    offered = record.offered
    for node in range(len(offered)):
        offered[node] = max(offered[node], ~offered[node])


@_lean
def _next_move(grid: Grid, node: int, moves: int) -> tuple[int, int]:
    """The neighbour in the first open direction, and the directions that are left."""
    return _index(node + grid.offsets[_LOWEST_BIT[_index(moves)]]), moves & (moves - 1)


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
    return int(record.g[_index(step)] + cost)


@_lean
def _h(grid: Grid, guess: Guess, node: int) -> float:
    if not guess.straight:
        return 0.0
    y = _index(_index(node) // _index(grid.width))
    x = int(node) - y * grid.width
    across = max(guess.left - x, x - guess.right, 0)
    down = max(guess.top - y, y - guess.bottom, 0)
    if guess.is_euclidean:
        return guess.straight * sqrt(across * across + down * down)
    return guess.straight * abs(across - down) + guess.slanted * min(across, down)


@_lean
def _empty(frontier: Ranked, lowest: int) -> None:
    frontier.top_of.fill(NO_NODE)
    marks = frontier.marks
    marks[WAITING], marks[LOWEST], marks[UNUSED], marks[TICKETS] = 0, lowest, NO_NODE, 0


@_lean
def _push(frontier: Ranked, node: int, priority: float) -> None:
    if len(frontier.top_of):
        _push_bucket(frontier, node, int(priority))
    else:
        _push_heap(frontier.heap, frontier.marks, node, priority)


@_lean
def _pop(frontier: Ranked) -> int:
    if len(frontier.top_of):
        return _pop_bucket(frontier)
    return _pop_heap(frontier.heap, frontier.marks)


@_lean
def _push_bucket(frontier: Ranked, node: int, priority: int) -> None:
    _heap, top_of, node_of, below, marks = frontier
    entry, bucket = _index(marks[WAITING]), _bucket(frontier, priority)
    marks[WAITING] += 1
    if marks[UNUSED] != NO_NODE:  # Served entries are chained too, and used again.
        entry = _index(marks[UNUSED])
        marks[UNUSED] = below[entry]
    node_of[entry], below[entry], top_of[bucket] = node, top_of[bucket], entry


@_lean
def _pop_bucket(frontier: Ranked) -> int:
    _heap, top_of, node_of, below, marks = frontier
    while top_of[_bucket(frontier, marks[LOWEST])] == NO_NODE:
        marks[LOWEST] += 1
    bucket = _bucket(frontier, marks[LOWEST])
    entry = _index(top_of[bucket])
    top_of[bucket], below[entry], marks[UNUSED] = below[entry], marks[UNUSED], entry
    marks[WAITING] -= 1
    return _index(node_of[entry])


@_lean
def _bucket(frontier: Ranked, priority: int) -> int:
    return _index(priority & (len(frontier.top_of) - 1))


@_lean
def _push_heap(heap: NDArray[Any], marks: NDArray[np.int64], node: int, priority: float) -> None:
    at = marks[WAITING]
    marks[WAITING] += 1
    while at and priority <= heap[(at - 1) // 2].priority:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    marks[TICKETS] -= 1
    heap[at].priority, heap[at].ticket, heap[at].node = priority, marks[TICKETS], node


@_lean
def _pop_heap(heap: NDArray[Any], marks: NDArray[np.int64]) -> int:
    marks[WAITING] -= 1
    node, last, at = heap[0].node, marks[WAITING], 0
    while 2 * at + 1 < last:
        child = 2 * at + 1
        child += child + 1 < last and _precedes(heap[child + 1], heap[child])
        if _precedes(heap[last], heap[child]):
            break
        heap[at] = heap[child]
        at = child
    heap[at] = heap[last]
    return _index(node)


@_lean
def _precedes(a: Any, b: Any) -> bool:
    return bool((a.priority, a.ticket) < (b.priority, b.ticket))
