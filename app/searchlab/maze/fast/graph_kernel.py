"""`best_first` for a large graph, compiled. It writes the same table as the Recorder does."""

from collections.abc import Callable
from functools import partial
from heapq import heappop, heappush
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchlab.core.compiler import njit
from searchlab.core.i18n import _
from searchlab.core.work import CANCELLED, DONE, Progress
from searchlab.maze.model import Graph
from searchlab.maze.model.graph import array_of
from searchlab.search.problem import Problem, no_heuristic
from searchlab.search.recorded import Columns, RecordedTrace
from searchlab.search.trace import NO_NODE, Ordering

Array = NDArray[Any]


def prepare(
    ordering: Ordering, problem: Problem, graph: Graph, last_nodes: list[int], progress: Progress
) -> Callable[[], RecordedTrace]:
    progress.begin(_("Preparing the search. The first time takes a few seconds…"))
    starts, targets, weights = graph.move_arrays
    h, ties, rules = np.zeros(graph.size, np.int64), np.zeros(graph.size), problem.rules
    if problem.heuristic is not no_heuristic:
        h = array_of([problem.heuristic(node) for node in range(graph.size)])
    if rules.ties in ("name", "h"):
        ties[:] = h if rules.ties == "h" else array_of([*map(graph.name_rank, range(graph.size))])
    g_share, turn_sign = 0 if ordering == "h" else 1, -1 if rules.ties == "newest" else 1
    is_last = np.zeros(graph.size, np.bool_)
    costs, estimates = weights.astype(float), h.astype(float)
    search = partial(_best_first, starts, targets, costs, estimates, ties, g_share, turn_sign)

    is_last[problem.start] = True  # Compiling must not be timed, so it first takes a single step.
    search(problem.start, is_last, Progress().shared)
    is_last[problem.start] = False
    is_last[last_nodes] = True
    progress.begin(_("Searching…"), graph.size)

    def run() -> RecordedTrace:
        began = perf_counter()
        table, g, taken = search(problem.start, is_last, progress.shared)
        seconds = perf_counter() - began
        progress.check()
        node, added_at, parent, replaced = table.T
        g, is_backward = g.astype(weights.dtype), np.zeros(len(g), np.bool_)
        key = g_share * g + h[node], ties[node], turn_sign * np.arange(len(g))
        columns = Columns(node, added_at, parent, replaced, g, h[node], is_backward, *key)
        return RecordedTrace(graph.size, columns, taken, seconds, ordering)

    return run


@njit(cache=True, nogil=True)
def _best_first(
    starts: Array,
    targets: Array,
    weights: Array,
    h: Array,
    ties: Array,
    g_share: int,
    turn_sign: int,
    start: int,
    is_last: Array,
    progress: Array,
) -> tuple[Array, Array, Array]:
    """A row of the table has an entry's node, its step, its parent, and what it replaced."""
    table, g = np.empty((len(targets) + 1, 4), np.int64), np.zeros(len(targets) + 1)
    latest, is_expanded = np.full(len(h), NO_NODE), np.zeros(len(h), np.bool_)
    taken, steps, tickets = np.empty(len(h), np.int64), 0, 1
    table[0], latest[start] = (start, 0, NO_NODE, NO_NODE), 0
    heap = [(h[start], ties[start], 0)]
    while heap and not progress[CANCELLED]:
        ticket = turn_sign * heappop(heap)[2]
        node = table[ticket, 0]
        if latest[node] != ticket:
            continue  # A newer entry has taken its place.
        taken[steps], is_expanded[node] = ticket, True
        steps = progress[DONE] = steps + 1
        if is_last[node]:
            break
        for move in range(starts[node], starts[node + 1]):
            child, child_g = targets[move], g[ticket] + weights[move]
            if not is_expanded[child] and (latest[child] == NO_NODE or child_g < g[latest[child]]):
                table[tickets] = child, steps, ticket, latest[child]
                g[tickets], latest[child] = child_g, tickets
                heappush(heap, (g_share * child_g + h[child], ties[child], turn_sign * tickets))
                tickets += 1
    return table[:tickets], g[:tickets], taken[:steps]
