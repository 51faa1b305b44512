"""Counts layouts without listing them: each is a path through the graph of skylines.

A path must also use up the fleet, so every node has a counter for each *part* of the fleet that
may have been used on the way to it. Paths are then counted node by node.
"""

from collections import Counter
from math import comb, prod
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from searchlab.battleship.candidates import Candidates, Flags, Integers
from searchlab.battleship.odds.result import Tally
from searchlab.battleship.odds.skylines import END, START, Edges, Graph, build_graph

MAX_NODES = 600_000  # About a second.
MAX_COUNTERS = 32_000_000  # 256 MB.

Counters = NDArray[Any]  # Integers, or floats to tell their size.

# All counts take turns in one array: fresh memory can cost more time than the counting.
_workspace, _workspace_lock = np.empty(MAX_COUNTERS, np.uint64), Lock()


class _Parts(NamedTuple):
    """A part is a number with one digit for each length. Using a ship adds one to its digit.

    Water is the last place and the last digit: there is always more, and it adds nothing.
    """

    digits: Integers  # For each free place.
    strides: Integers  # What a one is worth, in each digit.
    has_spare: Flags  # [digit, part]: a ship of that length is still unused.


def count(candidates: Candidates) -> Tally | None:
    """None if the graph is too large."""
    lengths, fleet = candidates.places.lengths[candidates.free], Counter(candidates.fleet)
    whole = prod(ships + 1 for ships in fleet.values()) - 1  # The part that is the whole fleet.
    width = whole // 32 * 32 + 32  # The processor adds up whole blocks of counters at once.
    graph = build_graph(candidates, min(MAX_NODES, max(0, MAX_COUNTERS // width - 1)))
    if graph is None:
        return None

    radixes, part = np.array([[ships + 1] for ships in fleet.values()]), np.arange(width)
    strides = np.cumprod(radixes, axis=0) // radixes
    parts = _Parts(
        np.append((lengths[:, None] == list(fleet)).argmax(axis=1), len(fleet)),
        np.append(strides, 0),
        np.vstack([part // strides % radixes < radixes - 1, part >= 0]) & (part <= whole),
    )
    counts = _count_paths(graph, parts, whole, np.uint64)
    if prod(comb(int((lengths == length).sum()), n) for length, n in fleet.items()) >= 2**64:
        # The integers may have wrapped round. Floats are near enough to tell how many times.
        rough = _count_paths(graph, parts, whole, np.float64)
        if rough[0] > 2**100:
            return None
        counts = [n + 2**64 * round((x - n) / 2**64) for n, x in zip(counts, rough, strict=True)]
    return Tally(counts[0], counts[1:])


def _count_paths(graph: Graph, parts: _Parts, whole: int, dtype: type[np.number[Any]]) -> list[Any]:
    """All the paths, and then those through each free place."""
    width, uses = parts.has_spare.shape[1], np.zeros(len(parts.digits), dtype)
    with _workspace_lock:
        counters = _workspace[: (graph.nodes + 1) * width].view(dtype)
        by_node = counters.reshape(-1, width)
        counters[:], by_node[END, whole] = 0, 1
        _count_backwards(graph.edges, *parts, counters)
        layouts = by_node[START, 0].item()
        by_node[START], by_node[START, 0] = 0, 1
        _count_forwards(graph.edges, graph.in_order(), *parts, counters, uses)
    return [layouts, *uses[:-1].tolist()]


@njit(cache=True, nogil=True)
def _count_backwards(
    edges: Edges, digits: Integers, strides: Integers, has_spare: Flags, counters: Counters
) -> None:
    """For each node and part of the fleet: the ways to finish with the rest of the fleet."""
    width, zero = has_spare.shape[1], counters[0]  # There is no node 0.
    for edge in range(len(edges) - 1, -1, -1):
        digit = np.uint64(digits[edges[edge, 2]])  # Unsigned indices can be vectorised.
        source = np.uint64(edges[edge, 0] * width)
        target = np.uint64(edges[edge, 1] * width + strides[digit])
        for part in range(np.uint64(width)):
            ways = counters[target + part]
            counters[source + part] += ways if has_spare[digit, part] else zero


@njit(cache=True, nogil=True, fastmath=True)
def _count_forwards(
    edges: Edges,
    in_order: Integers,
    digits: Integers,
    strides: Integers,
    has_spare: Flags,
    counters: Counters,
    uses: Counters,
) -> None:
    """An edge lies on as many paths as the ways to arrive by it times the ways to finish.

    Node by node, the ways to arrive replace the ways to finish, which halves the memory.
    """
    width, zero = has_spare.shape[1], counters[0]
    # The edges into a node form a chain: `newest[node]`, then `older[edge]`.
    newest, older = np.full(len(counters) // width, -1), np.empty(len(edges), np.int64)
    for edge in range(len(edges)):
        newest[edges[edge, 1]], older[edge] = edge, newest[edges[edge, 1]]
    arriving = np.zeros(2 * width, counters.dtype)
    for node in in_order:
        edge, target = newest[node], np.uint64(node * width)
        while edge >= 0:
            digit, source = np.uint64(digits[edges[edge, 2]]), np.uint64(edges[edge, 0] * width)
            stride, through = np.uint64(strides[digit]), zero
            for part in range(np.uint64(width)):
                ways = counters[source + part]
                ways = ways if has_spare[digit, part] else zero
                arriving[stride + part] += ways
                through += ways * counters[target + stride + part]
            uses[edges[edge, 2]] += through
            edge = older[edge]
        for part in range(np.uint64(width)):
            counters[target + part], arriving[part] = arriving[part], zero
