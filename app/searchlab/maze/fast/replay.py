"""Compiled look-ups in an ArrayTrace, so that any step of a huge search is found without a scan."""

from typing import NamedTuple

import numpy as np

from searchlab.core.compiler import njit, prefetch
from searchlab.search.trace import NEVER, Nodes

_CHUNK = 32  # Steps.


class Index(NamedTuple):
    """What is worked out once after a search, to find any step quickly."""

    expanded_at: Nodes  # For each node, the step that expanded it.
    sizes: Nodes  # Of the frontier, after each step.
    oldest: Nodes  # For each chunk of steps, when the oldest node that they expand was added.
    left_over: Nodes  # The nodes that were added and never expanded.


def index_of(order: Nodes, added_at: Nodes, revisions: Nodes) -> Index:
    index = Index(  # Huge arrays are quicker to get and to free from numpy than from numba.
        expanded_at=np.full(len(added_at), NEVER, np.int32),
        sizes=np.zeros(len(order) + 1, np.int32),
        oldest=np.full(len(order) // _CHUNK + 1, NEVER, np.int32),
        left_over=np.empty(len(added_at), np.int32),
    )
    _fill(index, order, added_at, revisions)
    return index._replace(left_over=index.left_over[: index.sizes[-1]])


@njit(cache=True, nogil=True)
def _fill(index: Index, order: Nodes, added_at: Nodes, revisions: Nodes) -> None:
    expanded_at, sizes, oldest, left_over = index  # At first, `sizes` holds what each step adds.
    for at, node in enumerate(order):
        expanded_at[node] = at + 1
        oldest[at // _CHUNK] = min(oldest[at // _CHUNK], added_at[node])
        sizes[added_at[node]] += 1
        sizes[at + 1] -= 1
    count = 0
    for node in range(len(added_at)):
        if added_at[node] != NEVER and expanded_at[node] == NEVER:
            left_over[count], count = node, count + 1
            sizes[added_at[node]] += 1
    for row in range(len(revisions)):
        sizes[revisions[row, 2]] += 1
        sizes[revisions[row, 0]] -= 1
    for step in range(1, len(sizes)):
        sizes[step] += sizes[step - 1]


@njit(cache=True, nogil=True)
def waiting_after(order: Nodes, added_at: Nodes, index: Index, step: int) -> Nodes:
    """The nodes that were last added by `step`, and were expanded later or never."""
    nodes, count = np.empty(index.sizes[step], np.int32), 0
    for chunk in range(step // _CHUNK, len(index.oldest)):
        if index.oldest[chunk] <= step:
            for at in range(max(chunk * _CHUNK, step), min((chunk + 1) * _CHUNK, len(order))):
                if added_at[order[at]] <= step:
                    nodes[count], count = order[at], count + 1
    for node in index.left_over:
        if added_at[node] <= step:
            nodes[count], count = node, count + 1
    return nodes[:count]


@njit(cache=True, nogil=True)
def walk_back(order: Nodes, added_at: Nodes, node: int, step: int, width: int) -> Nodes:
    """The way from the start to `node`, which `step` added."""
    route = np.empty(step + 1, np.int32)
    first, route[step] = step, node
    while step:
        first -= 1
        route[first] = order[step - 1]
        # Each turn must wait for the one before, so we ask early for what the next may need.
        for rows in (-2, -1, 1, 2):
            prefetch(added_at, route[first] + rows * width)
        for earlier in (64, 160):
            prefetch(order, step - earlier)
        step = added_at[route[first]]
    return route[first:]
