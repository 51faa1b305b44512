"""Compiled look-ups in a Trace, so that any step of a huge search is found without a scan."""

from typing import NamedTuple

import numpy as np
from numba import njit

from searchlab.maze.model import Nodes
from searchlab.maze.search.trace import NEVER

_CHUNK = 32  # Steps.


class Index(NamedTuple):
    closed: Nodes
    sizes: Nodes
    oldest: Nodes  # For each chunk of steps, the oldest offer that one of them took up.
    left_over: Nodes  # The nodes that were offered and never expanded.


def index_of(order: Nodes, offered: Nodes, revisions: Nodes) -> Index:
    index = Index(  # Huge arrays are quicker to get and to free from numpy than from numba.
        closed=np.full(len(offered), NEVER, np.int32),
        sizes=np.zeros(len(order) + 1, np.int32),
        oldest=np.full(len(order) // _CHUNK + 1, NEVER, np.int32),
        left_over=np.empty(len(offered), np.int32),
    )
    _fill(index, order, offered, revisions)
    return index._replace(left_over=index.left_over[: index.sizes[-1]])


@njit(cache=True, nogil=True)
def _fill(index: Index, order: Nodes, offered: Nodes, revisions: Nodes) -> None:
    closed, sizes, oldest, left_over = index  # At first, `sizes` holds what each step adds.
    for at, node in enumerate(order):
        if closed[node] == NEVER:  # A student's code may expand a node twice.
            closed[node] = at + 1
            oldest[at // _CHUNK] = min(oldest[at // _CHUNK], offered[node])
            sizes[offered[node]] += 1
            sizes[at + 1] -= 1
    count = 0
    for node in range(len(offered)):
        if offered[node] != NEVER and closed[node] == NEVER:
            left_over[count], count = node, count + 1
            sizes[offered[node]] += 1
    for row in range(len(revisions)):
        sizes[revisions[row, 2]] += 1
        sizes[revisions[row, 0]] -= 1
    for step in range(1, len(sizes)):
        sizes[step] += sizes[step - 1]


@njit(cache=True, nogil=True)
def waiting_after(order: Nodes, offered: Nodes, index: Index, step: int) -> Nodes:
    """The nodes that had had their last offer by `step`, and were expanded later or never."""
    nodes, count = np.empty(index.sizes[step], np.int32), 0
    for chunk in range(step // _CHUNK, len(index.oldest)):
        if index.oldest[chunk] <= step:
            for at in range(max(chunk * _CHUNK, step), min((chunk + 1) * _CHUNK, len(order))):
                if offered[order[at]] <= step and index.closed[order[at]] == at + 1:
                    nodes[count], count = order[at], count + 1
    for node in index.left_over:
        if offered[node] <= step:
            nodes[count], count = node, count + 1
    return nodes[:count]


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
