"""Turns a Problem into the arrays that a kernel takes, and wraps what the kernel records."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.fast import kernels
from searchlab.maze.fast.trace import ArrayTrace
from searchlab.maze.model import Bytes, Grid
from searchlab.maze.model.directions import DIAGONAL, DIRECTIONS, direction_numbers
from searchlab.maze.model.heuristics import GridHeuristic
from searchlab.search.problem import Algorithm, Problem
from searchlab.search.trace import NO_NODE, Ordering

Kernel = Callable[..., int]

_HUGE_PAGE = 2**21
# Entries of the frontier. Windows counts even unused room against the memory that it may promise,
# so a search starts with this much, and starts again with more if it must.
FIRST_ROOM = 2**22
_TIES = {
    "newest": kernels.NEWEST,
    "oldest": kernels.OLDEST,
    "name": kernels.BY_NAME,
    "h": kernels.BY_H,
}
_ONE_CELL = Grid.from_costs([[1]])


def prepare(
    algorithm: Algorithm,
    ordering: Ordering,
    problem: Problem,
    grid: Grid,
    last_nodes: list[int],
    progress: Progress,
) -> Callable[[], ArrayTrace]:
    progress.begin(_("Preparing the search. The first time takes a few seconds…"))
    heuristic = problem.heuristic
    if not isinstance(heuristic, GridHeuristic):
        heuristic = GridHeuristic()  # It is 0 everywhere.
    _load(*_choose(ordering, problem, grid, heuristic, _room_for(_ONE_CELL)))
    directions = direction_numbers(problem.rules.order)
    if ordering == "newest" and problem.rules.dfs == "recursive":
        directions = directions[: 8 if grid.diagonal else 4][::-1]
    arrays = _grid_arrays(grid, directions, last_nodes)
    progress.begin(_("Searching…"), grid.floor_size)

    def run() -> ArrayTrace:
        steps, room = kernels.NO_ROOM, FIRST_ROOM
        while steps == kernels.NO_ROOM:
            room = min(room, _room_for(grid))
            kernel, arguments = _choose(ordering, problem, grid, heuristic, room)
            record = _recording(grid, progress, room)
            began = perf_counter()
            steps = kernel(arrays, record, problem.start, *arguments)
            seconds = perf_counter() - began
            progress.check()
            room *= 4
        return ArrayTrace(
            algorithm,
            problem,
            grid,
            heuristic,
            ordering,
            directions,
            order=record.order[:steps],
            added_at=record.added_at,
            revisions=record.revisions[: record.revision_count[0]],
            g=record.g[: steps + 1],
            seconds=seconds,
        )

    return run


def _choose(
    ordering: Ordering, problem: Problem, grid: Grid, heuristic: GridHeuristic, room: int
) -> tuple[Kernel, tuple[object, ...]]:
    """The kernel, and its own arguments."""
    if ordering == "oldest":
        return kernels.breadth_first, ()
    if ordering == "newest":
        return kernels.depth_first, (_reserve(room, np.int32), problem.rules.dfs == "once")
    buckets = 0
    if ordering != "h" and problem.rules.ties == "newest":
        buckets = _bucket_count(grid, heuristic)
    frontier = kernels.QueueArrays(
        heap=_reserve(0 if buckets else room, kernels.HEAP_ENTRY),
        top_of=np.empty(buckets, np.int32),
        node_of=_reserve(room if buckets else 0, np.int32),
        below=_reserve(room if buckets else 0, np.int32),
        ties=_TIES[problem.rules.ties],
    )
    if buckets and not grid.diagonal and grid.colours is None:
        if not heuristic.straight:
            return kernels.cheapest_first, (frontier,)
        has_one_exit = (heuristic.left, heuristic.top) == (heuristic.right, heuristic.bottom)
        if has_one_exit and heuristic.diagonal == 2 * heuristic.straight:
            return kernels.a_star_by_sides, (frontier, heuristic)
    g_share = 0 if ordering == "h" else 1
    return kernels.best_first, (frontier, g_share, heuristic)


def _bucket_count(grid: Grid, heuristic: GridHeuristic) -> int:
    """Whole priorities that never fall lie close together, and can share a ring of buckets.

    The count is 0 if a heap is needed.
    """
    cheapest_straight = grid.lowest_cost * grid.unit
    cheapest_diagonal = grid.lowest_cost * (DIAGONAL if grid.diagonal else 2)
    never_fall = heuristic.straight <= cheapest_straight and heuristic.diagonal <= cheapest_diagonal
    are_whole = not (heuristic.is_euclidean or heuristic.straight % 1 or heuristic.diagonal % 1)
    if not (never_fall and are_whole):
        return 0
    widest_gap = 2 * grid.highest_cost * (DIAGONAL if grid.diagonal else 1)
    return 1 << widest_gap.bit_length()


def _load(kernel: Kernel, arguments: tuple[object, ...]) -> None:
    """Compiling or loading must not be timed, so the kernel first searches a single cell."""
    arrays = _grid_arrays(_ONE_CELL, direction_numbers("urdl"), [0])
    kernel(arrays, _recording(_ONE_CELL, Progress(), _room_for(_ONE_CELL)), 0, *arguments)


def _grid_arrays(grid: Grid, directions: tuple[int, ...], ends: list[int]) -> kernels.GridArrays:
    colours = np.empty((grid.size, 0), np.uint8) if grid.colours is None else grid.colours
    return kernels.GridArrays(
        grid.costs.ravel(),
        _reordered(grid.moves.ravel(), directions),
        np.require(colours.reshape(grid.size, colours.shape[-1]), requirements=["C", "W"]),
        np.array([grid.node_at(DIRECTIONS[number]) for number in directions], np.int64),
        np.array([DIRECTIONS[number] for number in directions], np.int64),
        grid.width,
        grid.diagonal,
        np.array(sorted(ends) or [NO_NODE], np.int32),
    )


def _reordered(moves: Bytes, directions: tuple[int, ...]) -> Bytes:
    """A kernel tries the lowest bit first, so another order of neighbours moves the bits."""
    if list(directions) == sorted(directions):
        return moves
    values, table = np.arange(256, dtype=np.uint8), np.zeros(256, np.uint8)
    for new_bit, old_bit in enumerate(directions):
        table |= (values >> old_bit & 1) << new_bit
    return table[moves]


def _recording(grid: Grid, progress: Progress, room: int) -> kernels.Recording:
    return kernels.Recording(
        order=_reserve(grid.floor_size, np.int32),
        added_at=_reserve(grid.size, np.int32),
        revisions=_reserve(3 * room, np.int32).reshape(-1, 3),
        revision_count=np.zeros(1, np.int64),
        g=_reserve(grid.floor_size + 1, np.int64),
        progress=progress.shared,
    )


def _room_for(grid: Grid) -> int:
    """This is always enough, since each edge adds a node to the frontier at most once."""
    return grid.floor_size * (4 if grid.diagonal else 2) + 1 + kernels.MOST_NEIGHBOURS


def _reserve(length: int, kind: DTypeLike) -> NDArray[Any]:
    """Only addresses: the part of it that a search never reaches costs no memory."""
    size = length * np.dtype(kind).itemsize
    if size < _HUGE_PAGE:
        return np.empty(length, kind)
    # From such a boundary, the system hands out memory in large pieces, which is much quicker.
    room = np.empty(size + 2 * _HUGE_PAGE, np.uint8)
    return room[-room.ctypes.data % _HUGE_PAGE :][:size].view(kind)
