"""Counts layouts without listing them: each is a path through the graph of skylines.

A path must also use up the fleet, so every node has a counter for each *part* of the fleet that
may have been used on the way to it. Paths are then counted node by node.

If places have weights, a path counts as the product of the weights along it.
"""

from collections import Counter
from math import comb, prod
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from searchlab.battleship.candidates import Candidates, Flags, Integers
from searchlab.battleship.odds.result import Tally
from searchlab.battleship.odds.skylines import END, START, Edges, build_graph
from searchlab.core.compiler import njit

MAX_NODES = 600_000  # About a second.
MAX_COUNTERS = 32_000_000  # 256 MB.
MAX_WEIGHED_NODES = 400_000  # Over all the rows of weights: about a quarter of a second.
MAX_WEIGHED_COUNTERS = 48_000_000  # Likewise.
SHORT_FLOAT_SHIPS = 10  # Short floats are faster, but too small for the product of more weights.
BLOCK = 32  # The processor is fastest on whole blocks of counters, so loops overshoot harmlessly.

Counters = NDArray[Any]  # Integers for plain counts, and floats for weighted ones.

# All counts take turns in one array: fresh memory can cost more time than the counting.
_workspace, _workspace_lock = np.empty(MAX_COUNTERS + BLOCK, np.uint64), Lock()


class _Paths(NamedTuple):
    """The graph, and how its edges use up the fleet.

    A part is a number with one digit for each length. Using a ship adds one to its digit.
    Water is the last place and the last digit: there is always more, and it adds nothing.
    """

    edges: Edges
    digits: Integers  # For each free place.
    strides: Integers  # What a one is worth, in each digit.
    has_spare: Flags  # [digit, part]: a ship of that length is still unused.
    least: Integers  # For each node: the smallest part that can have been used.


def count(candidates: Candidates) -> Tally | None:
    """None if the graph is too large."""
    paths = _paths(candidates, MAX_NODES, MAX_COUNTERS)
    if paths is None:
        return None
    counts = _count(paths, np.uint64).tolist()
    lengths, fleet = candidates.places.lengths[candidates.free], Counter(candidates.fleet)
    if prod(comb(int((lengths == length).sum()), n) for length, n in fleet.items()) >= 2**64:
        # The integers may have wrapped round. Floats are near enough to tell how many times.
        rough = _count(paths, np.float64).tolist()
        if rough[0] > 2**100:
            return None
        counts = [n + 2**64 * round((x - n) / 2**64) for n, x in zip(counts, rough, strict=True)]
    return Tally(counts[0], counts[1:])


def weigh(candidates: Candidates, weights: Counters) -> Counters | None:
    """For each row of weights: all the layouts, and then those that use each free place.

    The rows share one graph. None if they would take too long.
    """
    rows = len(weights)
    max_counters = min(MAX_COUNTERS, MAX_WEIGHED_COUNTERS // rows)
    paths = _paths(candidates, MAX_WEIGHED_NODES // rows, max_counters)
    if paths is None:
        return None
    dtype = np.float32 if len(candidates.fleet) <= SHORT_FLOAT_SHIPS else np.float64
    with_water = np.column_stack([weights, np.ones(rows)]).astype(dtype, order="C")
    return np.array([_count(paths, dtype, row) for row in with_water], np.float64)


def _paths(candidates: Candidates, max_nodes: int, max_counters: int) -> _Paths | None:
    lengths, fleet = candidates.places.lengths[candidates.free], Counter(candidates.fleet)
    width = prod(ships + 1 for ships in fleet.values())
    graph = build_graph(candidates, min(max_nodes, max_counters // width))
    if graph is None:
        return None
    radixes, part = np.array([[ships + 1] for ships in fleet.values()]), np.arange(width + BLOCK)
    worth = width // np.cumprod(radixes, axis=0)
    digits = np.append((lengths[:, None] == list(fleet)).argmax(axis=1), len(fleet))
    strides = np.append(worth, 0)
    has_spare = np.vstack([part // worth % radixes < radixes - 1, part >= 0]) & (part < width)
    least = _least_parts(graph.edges, digits, strides, np.full(graph.nodes, width))
    return _Paths(graph.edges, digits, strides, has_spare, least)


def _count(paths: _Paths, dtype: type[np.number[Any]], weights: Counters | None = None) -> Counters:
    """All the paths, and then those through each free place."""
    nodes, width = len(paths.least), paths.has_spare.shape[1] - BLOCK
    uses = np.zeros(len(paths.digits), dtype)
    with _workspace_lock:
        counters = _workspace.view(dtype)[: nodes * width + BLOCK]
        by_node = counters[:-BLOCK].reshape(-1, width)
        counters[:], by_node[END, -1] = 0, 1
        _count_backwards(*paths, weights, counters)
        layouts = by_node[START, 0]
        by_node[START], by_node[START, 0] = 0, 1
        _count_forwards(*paths, weights, counters, uses)
    return np.append(layouts, uses[:-1])


@njit(cache=True, nogil=True)
def _least_parts(edges: Edges, digits: Integers, strides: Integers, least: Integers) -> Integers:
    """A ragged skyline takes long ships to make. Skipping the smaller parts halves the work."""
    least[START] = 0
    for edge in range(len(edges)):
        part = least[edges[edge, 0]] + strides[digits[edges[edge, 2]]]
        least[edges[edge, 1]] = min(least[edges[edge, 1]], part)
    return least


@njit(cache=True, nogil=True)
def _span(first: int, end: int) -> tuple[np.uint64, np.uint64]:
    """Whole blocks, and unsigned, so that a loop over them can be vectorised."""
    return np.uint64(first), np.uint64(max(first, end + (first - end) % BLOCK))


@njit(cache=True, nogil=True)
def _count_backwards(
    edges: Edges,
    digits: Integers,
    strides: Integers,
    has_spare: Flags,
    least: Integers,
    weights: Counters | None,
    counters: Counters,
) -> None:
    """For each node and part of the fleet: the ways to finish with the rest of the fleet."""
    width, zero = has_spare.shape[1] - BLOCK, counters[0]  # There is no node 0.
    for edge in range(len(edges) - 1, -1, -1):
        digit = np.uint64(digits[edges[edge, 2]])
        weight = counters.dtype.type(1) if weights is None else weights[edges[edge, 2]]
        source = np.uint64(edges[edge, 0] * width)
        target = np.uint64(edges[edge, 1] * width + strides[digit])
        for part in range(*_span(least[edges[edge, 0]], width - strides[digit])):
            ways = weight * counters[target + part]
            counters[source + part] += ways if has_spare[digit, part] else zero


@njit(cache=True, nogil=True, fastmath=True)
def _count_forwards(
    edges: Edges,
    digits: Integers,
    strides: Integers,
    has_spare: Flags,
    least: Integers,
    weights: Counters | None,
    counters: Counters,
    uses: Counters,
) -> None:
    """An edge lies on as many paths as the ways to arrive by it times the ways to finish.

    Node by node, the ways to arrive replace the ways to finish, which halves the memory.
    """
    width, zero = has_spare.shape[1] - BLOCK, counters[0]
    arriving = np.zeros(width + BLOCK, counters.dtype)
    for edge in range(len(edges)):
        digit = np.uint64(digits[edges[edge, 2]])
        weight = counters.dtype.type(1) if weights is None else weights[edges[edge, 2]]
        source, target = np.uint64(edges[edge, 0] * width), np.uint64(edges[edge, 1] * width)
        stride, through = np.uint64(strides[digit]), zero
        for part in range(*_span(least[edges[edge, 0]], width - strides[digit])):
            ways = weight * counters[source + part]
            ways = ways if has_spare[digit, part] else zero
            arriving[stride + part] += ways
            through += ways * counters[target + stride + part]
        uses[edges[edge, 2]] += through
        if edge + 1 == len(edges) or edges[edge + 1, 1] != edges[edge, 1]:
            for part in range(np.uint64(least[edges[edge, 1]]), np.uint64(width)):
                counters[target + part], arriving[part] = arriving[part], zero
