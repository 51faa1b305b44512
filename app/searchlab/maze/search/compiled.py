"""Gives a kernel its arrays, and wraps what it records."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from searchlab.core.i18n import _
from searchlab.maze.model import SLANTED, Maze
from searchlab.maze.search import kernels
from searchlab.maze.search.heuristics import Guess
from searchlab.maze.search.trace import NO_NODE, Run, Task, Trace

_HUGE_PAGE = 2**21


def breadth_first(task: Task) -> Run:
    return _ready(kernels.breadth_first, task)


def depth_first(task: Task) -> Run:
    return _ready(kernels.depth_first, task, _reserve(_most_offers(task.maze), np.int32))


def best_first(task: Task, g_share: int, guess: Guess) -> Run:
    maze, most = task.maze, _most_offers(task.maze)
    longest = SLANTED if maze.diagonal else 1
    # Priorities never fall if no step lowers h by more than it costs.
    slanted = maze.cheapest * (SLANTED if maze.diagonal else 2)
    never_fall = (
        g_share and guess.straight <= maze.cheapest * maze.unit and guess.slanted <= slanted
    )
    are_whole = not (guess.is_euclidean or guess.straight % 1 or guess.slanted % 1)
    # Those that wait are then so close together that they can share a ring of buckets.
    ring = 2 ** int(2 * maze.dearest * longest).bit_length() if never_fall and are_whole else 0
    frontier = kernels.Ranked(
        heap=_reserve(0 if ring else most, kernels.HEAP_ENTRY),
        top_of=np.empty(ring, np.int32),
        node_of=_reserve(ring and most, np.int32),
        below=_reserve(ring and most, np.int32),
        marks=np.empty(4, np.int64),
    )
    if ring and not (guess.straight or maze.diagonal or maze.colours is not None):
        return _ready(kernels.cheapest_first, task, frontier)
    return _ready(kernels.best_first, task, frontier, g_share, guess)


def _most_offers(maze: Maze) -> int:
    """Each edge offers a node to the frontier at most once."""
    return maze.floor_cells * len(maze.offsets) // 2 + 1


def _reserve(length: int, kind: DTypeLike) -> NDArray[Any]:
    """Only addresses: the part of it that a search never reaches costs no memory."""
    size = length * np.dtype(kind).itemsize
    if size < _HUGE_PAGE:
        return np.empty(length, kind)
    # From such a boundary, the system hands out memory in large pieces, which is much quicker.
    room = np.empty(size + 2 * _HUGE_PAGE, np.uint8)
    return room[-room.ctypes.data % _HUGE_PAGE :][:size].view(kind)


def _ready(kernel: Callable[..., int], task: Task, *extra: object) -> Run:
    maze, progress = task.maze, task.progress
    cells, floor = maze.costs.size, maze.floor_cells
    colours = np.empty((cells, 0), np.uint8) if maze.colours is None else maze.colours
    grid = kernels.Grid(
        maze.costs.ravel(),
        maze.moves.ravel(),
        np.require(colours.reshape(cells, colours.shape[-1]), requirements=["C", "W"]),
        np.array(maze.offsets, np.int64),
        maze.width,
        maze.diagonal,
        np.array([NO_NODE] if task.go_on else sorted(task.exits), np.int32),
    )
    record = kernels.Record(
        order=_reserve(floor, np.int32),
        offered=_reserve(cells, np.int32),
        revisions=_reserve(3 * (_most_offers(maze) - floor), np.int32).reshape(-1, 3),
        revision_count=np.zeros(1, np.int64),
        g=_reserve(floor + 1, np.int64),
        progress=progress.shared,
    )
    progress.begin(_("Searching…"), floor)

    def run() -> Trace:
        began = perf_counter()
        steps = kernel(grid, record, task.start, *extra)
        seconds = perf_counter() - began
        progress.check()
        order, g = record.order[:steps], record.g[: steps + 1]
        revisions = record.revisions[: record.revision_count[0]]
        return Trace(order, record.offered, revisions, g, seconds)

    return run
