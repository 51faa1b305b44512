"""The searches, compiled. Five loops serve every algorithm, and `compiled.py` feeds them.

Their helpers stay in this file: numba's cache does not notice changes in another one.
Each kernel returns how many steps it took, or NO_ROOM.
"""

from collections.abc import Callable
from math import sqrt
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from searchlab.core.compiler import njit, prefetch
from searchlab.core.work import CANCELLED, DONE
from searchlab.maze.model import Bytes, Nodes
from searchlab.maze.model.directions import DIAGONAL, STRAIGHT
from searchlab.maze.model.heuristics import GridHeuristic
from searchlab.search.trace import NEVER, NO_NODE

F = TypeVar("F", bound=Callable[..., Any])

_LOWEST_BIT = np.array([(bits & -bits or 1).bit_length() - 1 for bits in range(256)], np.uint8)
HEAP_ENTRY = np.dtype(
    [("priority", "f8"), ("tie", "f8"), ("turn", "i8"), ("node", "i4"), ("added_at", "i4")]
)
NEWEST, OLDEST, BY_NAME, BY_H = range(4)  # The rules for ties.
NO_ROOM = -1  # The frontier or the revisions have outgrown their arrays.
MOST_NEIGHBOURS = 8
_EXPANDED = 1 << 30  # A bit that no step has.
# numba checks every signed index for a minus sign, and skips that for this type.
_index = cast(Callable[[Any], int], np.uint32)
# A sum of a signed and an unsigned number may become a float, which is slow.
_signed = cast(Callable[[Any], int], np.int64)


def _lean(function: F) -> F:
    """Compile code that makes no arrays. Counting references to them would triple its time."""
    options: dict[str, Any] = {"_nrt": False, "forceinline": True, "error_model": "numpy"}
    return cast(F, njit(function, cache=True, nogil=True, **options))


class GridArrays(NamedTuple):
    """A Grid, in the form that compiled code takes."""

    costs: Bytes
    moves: Bytes  # The lowest bit is the direction that is offered first.
    colours: Bytes  # No columns, unless steps cost the colour difference.
    offsets: NDArray[np.int64]  # What a move in each direction adds to a node,
    steps: NDArray[np.int64]  # and to its x and y.
    width: int
    diagonal: bool
    exits: Nodes  # In rising order.


class Recording(NamedTuple):
    """The arrays of an ArrayTrace, while they are being filled."""

    order: Nodes
    added_at: Nodes
    revisions: Nodes
    revision_count: NDArray[np.int64]
    g: NDArray[np.int64]
    progress: NDArray[np.int64]


class QueueArrays(NamedTuple):
    """A priority queue. Whole priorities that never fall go into buckets, and others a heap."""

    heap: NDArray[Any]
    top_of: Nodes  # A ring of buckets, one for each priority, each a linked stack of entries.
    node_of: Nodes
    below: Nodes
    ties: int  # Buckets serve only NEWEST.


class _Marks(NamedTuple):
    """The rest of a queue. Pushing and popping return new marks: in an array they are slower."""

    waiting: int  # How many entries it has.
    lowest: int  # The priority of the bucket that was served last.
    unused: int  # The first in the chain of served entries, which are used again.
    tickets: int  # How many entries the heap has ever had.


@_lean
def breadth_first(grid: GridArrays, record: Recording, start: int) -> int:
    queue = record.order  # First in, first out: the queue is also the order of expansion.
    queue[0], length, step = start, 1, 0
    _begin(record, start)
    while step < length:
        node = _index(queue[step])
        step += 1
        if _expand(grid, record, node, step, record.g[_index(record.added_at[node])] + 1):
            break
        moves = grid.moves[node]
        while moves:
            near, moves = _next_move(grid, node, moves)
            if record.added_at[near] == NEVER:
                _add(record, near, step)
                queue[_index(length)] = near
                length += 1
    return step


@_lean
def depth_first(
    grid: GridArrays, record: Recording, start: int, stack: Nodes, pushes_once: bool
) -> int:
    stack[0], length, step = start, 1, 0
    _begin(record, start)
    while length:
        length -= 1
        node = _index(stack[length])
        if _is_done(record, node):
            continue  # It was pushed again later, and expanded then.
        parent_step, step = _mark_done(record, node), step + 1
        if _expand(grid, record, node, step, record.g[parent_step] + 1):
            break
        if _is_full(record, length):
            return NO_ROOM
        moves = grid.moves[node]
        while moves:
            near, moves = _next_move(grid, node, moves)
            is_new = record.added_at[near] == NEVER
            if is_new or not (pushes_once or _is_done(record, near)):
                _add(record, near, step)
                stack[length] = near
                length += 1
    _clear_marks(record)
    return step


@_lean
def best_first(
    grid: GridArrays,
    record: Recording,
    start: int,
    frontier: QueueArrays,
    g_share: int,
    heuristic: GridHeuristic,
) -> int:
    """Expand the lowest `g_share` × g + h first."""
    step = 0
    _begin(record, start)
    marks = _empty(frontier, int(_h(heuristic, start)))
    marks = _push(frontier, marks, start, 0, 0, _h(heuristic, start))
    while marks.waiting:
        is_replaced = not len(frontier.top_of) and _is_replaced(record, frontier.heap[0])
        node, marks = _pop(frontier, marks)
        if is_replaced or _is_done(record, node):
            continue  # A cheaper way to it was found later, and expanded first.
        parent_step, step = _mark_done(record, node), step + 1
        if _expand(grid, record, node, step, _g_by(grid, record, parent_step, node)):
            break
        if _is_full(record, marks.waiting):
            return NO_ROOM
        moves = grid.moves[node]
        while moves:
            near, moves = _next_move(grid, node, moves)
            if not _is_done(record, near):
                g, parent_step = _g_by(grid, record, step, near), record.added_at[near]
                if parent_step == NEVER or g < _g_by(grid, record, parent_step, near):
                    _add(record, near, step)
                    marks = _push(frontier, marks, near, step, g_share * g, _h(heuristic, near))
    _clear_marks(record)
    return step


@_lean
def cheapest_first(grid: GridArrays, record: Recording, start: int, frontier: QueueArrays) -> int:
    """Dijkstra where a cell costs the same from every side, so the first way to it is the best.

    It mostly waits for memory, so it reads one array and not three: until a cell is added, its
    place in `added_at` holds its cost and its four bits of moves, inverted.
    """
    added_at, step = record.added_at, 0
    _pack_cells(grid, record, start)
    marks = _push_bucket(frontier, _empty(frontier, 0), start << 4 | grid.moves[start], 0)
    while marks.waiting:
        entry, marks = _pop_bucket(frontier, marks)
        g, step = marks.lowest, step + 1
        node, moves = _index(entry >> 4), entry & 15
        if _expand(grid, record, node, step, g):
            break
        if _is_full(record, marks.waiting):
            return NO_ROOM
        moves = _moves_below(grid, record, node, moves, 0)
        while moves:
            near, moves = _next_move(grid, node, moves)
            cell, added_at[near] = ~added_at[near], step
            _fetch_round(grid, record, near)
            marks = _push_bucket(frontier, marks, near << 4 | cell & 15, g + (cell >> 4))
    _unpack_cells(record)
    return step


@_lean
def a_star_by_sides(
    grid: GridArrays, record: Recording, start: int, frontier: QueueArrays, heuristic: GridHeuristic
) -> int:
    """A* on the same grids, with the Manhattan distance to one exit. It packs the cells likewise.

    A cell costs the same from every side, so a way to it is better if it comes from a lower g.
    """
    added_at, step = record.added_at, 0
    _pack_cells(grid, record, start)
    marks = _empty(frontier, int(_h(heuristic, start)))
    marks = _push_bucket(frontier, marks, start << 4 | grid.moves[start], marks.lowest)
    scale, width = int(heuristic.straight), _index(grid.width)
    while marks.waiting:
        entry, marks = _pop_bucket(frontier, marks)
        node, moves = _index(entry >> 4), entry & 15
        if added_at[node] & _EXPANDED:
            continue  # A cheaper way to it was found later, and expanded first.
        added_at[node] |= _EXPANDED
        y = _signed(_index(node // width))
        x = node - y * grid.width
        g, step = marks.lowest - scale * _manhattan(heuristic, x, y), step + 1
        if _expand(grid, record, node, step, g):
            break
        if _is_full(record, marks.waiting):
            return NO_ROOM
        moves = _moves_below(grid, record, node, moves, _EXPANDED)
        while moves:
            direction = _LOWEST_BIT[_index(moves)]
            dx, dy = grid.steps[direction, 0], grid.steps[direction, 1]
            near, moves = _next_move(grid, node, moves)
            known = added_at[near]
            if known < 0:
                cell, added_at[near] = ~known, step
            elif g < record.g[_index(known)]:
                cell = _packed(grid, near)
                _add(record, near, step)
            else:
                continue
            h = scale * _manhattan(heuristic, x + dx, y + dy)
            _fetch_round(grid, record, near)
            marks = _push_bucket(frontier, marks, near << 4 | cell & 15, g + (cell >> 4) + h)
    _unpack_cells(record)
    return step


@_lean
def _moves_below(grid: GridArrays, record: Recording, node: int, moves: int, limit: int) -> int:
    """The moves to cells whose `added_at` is below the limit.

    It has no `if`, so the processor never guesses wrong, and fetches all four cells at once.
    """
    kept = 0
    for direction in range(4):
        near = _index(node + grid.offsets[direction] * (moves >> direction & 1))
        kept |= int(record.added_at[near] < limit) << direction
    return moves & kept


@_lean
def _fetch_round(grid: GridArrays, record: Recording, node: int) -> None:
    """The rows above and below lie far away in memory. Ask for them before they are needed."""
    for rows in (-2, -1, 1, 2):
        prefetch(record.added_at, node + rows * grid.width)


@_lean
def _packed(grid: GridArrays, node: int) -> int:
    return int(np.int32(grid.costs[node]) << 4 | grid.moves[node])


@_lean
def _pack_cells(grid: GridArrays, record: Recording, start: int) -> None:
    added_at = record.added_at
    for node in range(len(added_at)):
        added_at[_index(node)] = ~_packed(grid, _index(node))
    added_at[start] = record.g[0] = record.revision_count[0] = 0


@_lean
def _unpack_cells(record: Recording) -> None:
    added_at = record.added_at
    for node in range(len(added_at)):
        added_at[node] = NEVER if added_at[node] < 0 else added_at[node] & ~_EXPANDED


@_lean
def _manhattan(heuristic: GridHeuristic, x: int, y: int) -> int:
    return abs(x - heuristic.left) + abs(y - heuristic.top)


@_lean
def _is_full(record: Recording, waiting: int) -> bool:
    """The frontier's arrays are as long as the revisions."""
    return bool(max(waiting, record.revision_count[0]) + MOST_NEIGHBOURS > len(record.revisions))


@_lean
def fill_heuristics(heuristic: GridHeuristic, nodes: Nodes, h: Any) -> None:
    for index in range(len(nodes)):
        h[index] = _h(heuristic, nodes[index])


@_lean
def _begin(record: Recording, start: int) -> None:
    record.added_at.fill(NEVER)
    record.added_at[start] = record.g[0] = record.revision_count[0] = 0


@_lean
def _add(record: Recording, node: int, step: int) -> None:
    """Record that `node` joins the frontier, or joins it again by a better way."""
    if record.added_at[node] != NEVER:
        row = record.revisions[record.revision_count[0]]
        row[0], row[1], row[2] = step, node, record.added_at[node]
        record.revision_count[0] += 1
    record.added_at[node] = step


@_lean
def _expand(grid: GridArrays, record: Recording, node: int, step: int, g: int) -> bool:
    """Record that `step` takes `node` from the frontier. True if the search ends here."""
    record.order[_index(step - 1)] = node
    record.g[_index(step)] = g if step > 1 else 0
    record.progress[DONE] = step
    exits = grid.exits
    is_exit = exits[0] <= node <= exits[-1] and exits[np.searchsorted(exits, node)] == node
    return bool(is_exit or record.progress[CANCELLED])


@_lean
def _mark_done(record: Recording, node: int) -> int:
    """Invert the step that added `node`, and return it. An array of flags would be slower."""
    parent_step = record.added_at[node]
    record.added_at[node] = ~parent_step
    return _index(parent_step)


@_lean
def _is_done(record: Recording, node: int) -> bool:
    return bool(record.added_at[node] < 0)


@_lean
def _clear_marks(record: Recording) -> None:
    added_at = record.added_at
    for node in range(len(added_at)):
        added_at[node] = max(added_at[node], ~added_at[node])


@_lean
def _next_move(grid: GridArrays, node: int, moves: int) -> tuple[int, int]:
    """The neighbour in the first open direction, and the directions that are left."""
    return _index(node + grid.offsets[_LOWEST_BIT[_index(moves)]]), moves & (moves - 1)


@_lean
def _g_by(grid: GridArrays, record: Recording, step: int, near: int) -> int:
    """The distance to `near` by way of the node that `step` expanded."""
    cost = int(grid.costs[near])
    if step and (grid.diagonal or grid.colours.shape[1]):
        node = record.order[step - 1]
        for channel in range(grid.colours.shape[1]):
            cost += abs(np.int64(grid.colours[near, channel]) - grid.colours[node, channel])
        if grid.diagonal:
            is_straight = near // grid.width == node // grid.width or abs(near - node) == grid.width
            cost *= STRAIGHT if is_straight else DIAGONAL
    return int(record.g[_index(step)] + cost)


@_lean
def _h(heuristic: GridHeuristic, node: int) -> float:
    if not heuristic.straight:
        return 0.0
    y = _index(_index(node) // _index(heuristic.width))
    x = int(node) - y * heuristic.width
    across = max(heuristic.left - x, x - heuristic.right, 0)
    down = max(heuristic.top - y, y - heuristic.bottom, 0)
    if heuristic.is_euclidean:
        return heuristic.straight * sqrt(across * across + down * down)
    return heuristic.straight * abs(across - down) + heuristic.diagonal * min(across, down)


@_lean
def _empty(frontier: QueueArrays, lowest: int) -> _Marks:
    frontier.top_of.fill(NO_NODE)
    return _Marks(0, lowest, NO_NODE, 0)


@_lean
def _push(frontier: QueueArrays, marks: _Marks, node: int, step: int, g: int, h: float) -> _Marks:
    if len(frontier.top_of):
        return _push_bucket(frontier, marks, node, int(g + h))
    return _push_heap(frontier, marks, node, step, g + h, h)


@_lean
def _pop(frontier: QueueArrays, marks: _Marks) -> tuple[int, _Marks]:
    if len(frontier.top_of):
        return _pop_bucket(frontier, marks)
    return _pop_heap(frontier.heap, marks)


@_lean
def _push_bucket(frontier: QueueArrays, marks: _Marks, node: int, priority: int) -> _Marks:
    _heap, top_of, node_of, below, _ties = frontier
    waiting, lowest, unused, tickets = marks
    entry, bucket = _index(waiting), _bucket(frontier, priority)
    if unused != NO_NODE:
        entry = _index(unused)
        unused = below[entry]
    node_of[entry], below[entry], top_of[bucket] = node, top_of[bucket], entry
    return _Marks(waiting + 1, lowest, unused, tickets)


@_lean
def _pop_bucket(frontier: QueueArrays, marks: _Marks) -> tuple[int, _Marks]:
    _heap, top_of, node_of, below, _ties = frontier
    waiting, lowest, unused, tickets = marks
    while top_of[_bucket(frontier, lowest)] == NO_NODE:
        lowest += 1
    bucket = _bucket(frontier, lowest)
    entry = _index(top_of[bucket])
    top_of[bucket], below[entry] = below[entry], unused
    return _index(node_of[entry]), _Marks(waiting - 1, lowest, _signed(entry), tickets)


@_lean
def _bucket(frontier: QueueArrays, priority: int) -> int:
    return _index(priority & (len(frontier.top_of) - 1))


@_lean
def _push_heap(
    frontier: QueueArrays, marks: _Marks, node: int, step: int, priority: float, h: float
) -> _Marks:
    heap, ties, ticket = frontier.heap, frontier.ties, marks.tickets + 1
    turn = -ticket if ties == NEWEST else ticket
    tie = 0.0
    if ties == BY_NAME:
        tie = float(node)
    elif ties == BY_H:
        tie = h
    at = marks.waiting
    while at:
        parent = heap[(at - 1) // 2]
        if (parent.priority, parent.tie, parent.turn) < (priority, tie, turn):
            break
        heap[at] = parent
        at = (at - 1) // 2
    entry = heap[at]
    entry.priority, entry.tie, entry.turn = priority, tie, turn
    entry.node, entry.added_at = node, step
    return _Marks(marks.waiting + 1, marks.lowest, marks.unused, ticket)


@_lean
def _is_replaced(record: Recording, entry: Any) -> bool:
    """Its node was added again later, or is expanded already."""
    return bool(record.added_at[entry.node] != entry.added_at)


@_lean
def _pop_heap(heap: NDArray[Any], marks: _Marks) -> tuple[int, _Marks]:
    node, last, at = heap[0].node, marks.waiting - 1, 0
    while 2 * at + 1 < last:
        child = 2 * at + 1
        if child + 1 < last and _precedes(heap[child + 1], heap[child]):
            child += 1
        if _precedes(heap[last], heap[child]):
            break
        heap[at] = heap[child]
        at = child
    heap[at] = heap[last]
    return _index(node), _Marks(last, marks.lowest, marks.unused, marks.tickets)


@_lean
def _precedes(a: Any, b: Any) -> bool:
    return bool((a.priority, a.tie, a.turn) < (b.priority, b.tie, b.turn))
