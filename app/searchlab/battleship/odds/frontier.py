"""Counts layouts without listing them, by filling the board in reading order.

All that the rest of the board needs to know of the part already filled is its *skyline*: the
first free row of each column. Skylines are the nodes of a graph. An edge decides the first free
cell: it is water, or a ship starts there. A layout is then a path that uses up the fleet, and
paths can be counted node by node. docs/odds.md works through an example.
"""

from collections import Counter
from math import comb, prod
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from searchlab.battleship.candidates import Candidates, Flags, Integers
from searchlab.battleship.odds.result import Tally

MAX_NODES = 600_000  # About a second.
MAX_COUNTERS = 24_000_000  # Two arrays of this size take 384 MB.
START, END = 1, 2  # The nodes of the empty board and of the full one. 0 is no node.
WATER = -1  # In place of a ship, on an edge. As an index it picks the last item.


def count(candidates: Candidates) -> Tally | None:
    """None if the graph is too large."""
    places, rules = candidates.places, candidates.places.rules
    lengths, fleet = places.lengths[candidates.free], Counter(candidates.fleet)
    # A node has a counter for each part of the fleet that may have been used on the way to it.
    parts = prod(ships + 1 for ships in fleet.values())
    width = -(-parts // 32) * 32  # The processor adds up whole blocks of counters at once.
    is_hit = np.zeros(rules.rows * rules.cols, np.bool_)
    is_hit[candidates.hits] = True
    matters = (is_hit | places.body[:, candidates.free].any(axis=1)).reshape(rules.rows, -1)
    boxes = places.boxes[candidates.free]
    order = np.argsort(boxes[:, 0] * rules.cols + boxes[:, 1], kind="stable")
    limit = min(MAX_NODES, MAX_COUNTERS // width)
    edges = np.empty((8 * limit, 3), np.int32)
    table = np.zeros(2 << limit.bit_length(), np.int32)
    nodes, edge_count = _build_graph(boxes[order], rules.margin, matters, is_hit, edges, table)
    if not nodes:
        return None

    # A part is a number with one digit for each length. Using a ship adds one to its digit.
    radixes = np.array([ships + 1 for ships in fleet.values()])
    strides = np.cumprod(radixes) // radixes
    part = np.arange(width)
    has_spare = part // strides[:, None] % radixes[:, None] < radixes[:, None] - 1
    # Water is the last ship and the last digit: there is always more, and it adds nothing.
    has_spare = np.vstack([has_spare, np.ones(width, np.bool_)]) & (part < parts)
    digits = np.append((lengths[order, None] == list(fleet)).argmax(axis=1), len(fleet))
    strides = np.append(strides, 0)

    def paths(dtype: type[np.number[Any]]) -> list[Any]:
        before, after = np.zeros((2, (nodes + 1) * width), dtype)
        before[START * width] = after[END * width + parts - 1] = 1
        uses = np.zeros(len(digits), dtype)
        _count_paths(edges[:edge_count], digits, strides, has_spare, before, after, uses)
        return [after[START * width].item(), *uses[order.argsort()].tolist()]

    counts = paths(np.uint64)
    if prod(comb(int((lengths == length).sum()), n) for length, n in fleet.items()) >= 2**64:
        # The integers may have wrapped round. Floats are near enough to tell how many times.
        rough = paths(np.float64)
        if rough[0] > 2**100:
            return None
        counts = [n + 2**64 * round((x - n) / 2**64) for n, x in zip(counts, rough, strict=True)]
    return Tally(counts[0], counts[1:])


@njit(cache=True, nogil=True, error_model="numpy")
def _build_graph(
    boxes: Integers,
    margin: int,
    matters: Flags,
    is_hit: Flags,
    edges: NDArray[np.int32],
    table: NDArray[np.int32],
) -> tuple[int, int]:
    """Fill `edges` with (from, to, ship), each after all that lead to it.

    `boxes` are the ships' places, in reading order, and `table` is an empty hash table.
    Returns the numbers of nodes and edges, or zeros if they do not fit.
    """
    (rows, cols), limit = matters.shape, len(edges) // 8
    skylines = np.empty(limit + 64, np.int64)
    # The nodes that share a first free cell form a chain: `newest[cell]`, then `older[node]`.
    newest, older = np.zeros(rows * cols + 1, np.int64), np.empty(limit + 64, np.int64)
    skylines[START] = _fill(0, 0, cols, 0, matters)
    skylines[END] = _fill(0, 0, cols, rows, matters)
    table[_slot(table, skylines, skylines[END])] = END
    newest[_first_free(skylines[START], rows, cols)], older[START] = START, 0
    nodes, edge_count, last = END + 1, 0, 0
    for cell in range(rows * cols):
        row, col = divmod(cell, cols)
        first, node = last, newest[cell]
        while last < len(boxes) and boxes[last, 0] == row and boxes[last, 1] == col:
            last += 1
        while node:
            if nodes > limit or edge_count + 32 > len(edges):
                return 0, 0
            for ship in range(first, last + (not is_hit[cell])):  # One past the ships is water.
                left, right, bottom = col, col + 1, row + 1
                if ship < last:
                    height, width = boxes[ship, 2], boxes[ship, 3]
                    if not _is_level(skylines[node], col, width, row):
                        continue
                    left, right = max(col - margin, 0), min(col + width + margin, cols)
                    bottom = min(row + height + margin, rows)
                skyline = _fill(skylines[node], left, right, bottom, matters)
                slot = _slot(table, skylines, skyline)
                if not table[slot]:
                    table[slot], skylines[nodes] = nodes, skyline
                    ahead = _first_free(skyline, rows, cols)
                    newest[ahead], older[nodes] = nodes, newest[ahead]
                    nodes += 1
                edges[edge_count, 0], edges[edge_count, 1] = node, table[slot]
                edges[edge_count, 2] = ship if ship < last else WATER
                edge_count += 1
            node = older[node]
    return nodes, edge_count


@njit(cache=True, nogil=True)
def _slot(table: NDArray[np.int32], skylines: Integers, skyline: int) -> int:
    """Where this skyline's node is in the hash table, or belongs."""
    slot = (skyline ^ skyline >> 29) * 0x2545F4914F6CDD1D >> 40 & len(table) - 1
    while table[slot] and skylines[table[slot]] != skyline:
        slot = slot + 1 & len(table) - 1
    return slot


@njit(cache=True, nogil=True)
def _depth(skyline: int, col: int) -> int:
    """A skyline is one integer, with four bits for each column."""
    return skyline >> 4 * col & 15


@njit(cache=True, nogil=True)
def _is_level(skyline: int, col: int, width: int, row: int) -> bool:
    level = True
    for each in range(col, col + width):
        level &= _depth(skyline, each) == row
    return level


@njit(cache=True, nogil=True)
def _fill(skyline: int, left: int, right: int, row: int, matters: Flags) -> int:
    """Fill these columns down to `row`, and on past any cells that can only be water."""
    for col in range(left, right):
        depth = max(_depth(skyline, col), row)
        while depth < len(matters) and not matters[depth, col]:
            depth += 1
        skyline += depth - _depth(skyline, col) << 4 * col
    return skyline


@njit(cache=True, nogil=True)
def _first_free(skyline: int, rows: int, cols: int) -> int:
    cell = rows * cols
    for col in range(cols):
        cell = min(cell, _depth(skyline, col) * cols + col)
    return cell


@njit(cache=True, nogil=True)
def _count_paths(
    edges: NDArray[np.int32],
    digits: Integers,
    strides: Integers,
    has_spare: Flags,
    before: NDArray[Any],
    after: NDArray[Any],
    uses: NDArray[Any],
) -> None:
    """For each node and part of the fleet, `before` counts the ways to get there using that
    part, and `after` the ways to finish with the rest. An edge is on before × after paths.
    """
    width, zero = has_spare.shape[1], before[0]  # Node 0 is never reached.
    for backwards in (True, False):
        for turn in range(len(edges)):
            edge = len(edges) - 1 - turn if backwards else turn
            ship = edges[edge, 2]
            digit = np.uint64(digits[ship])  # Unsigned indices can be vectorised.
            here = np.uint64(edges[edge, 0] * width)
            there = np.uint64(edges[edge, 1] * width + strides[digit])
            if backwards:
                for part in range(np.uint64(width)):
                    ways = after[there + part]
                    after[here + part] += ways if has_spare[digit, part] else zero
            else:
                through = zero
                for part in range(np.uint64(width)):
                    ways = before[here + part]
                    ways = ways if has_spare[digit, part] else zero
                    before[there + part] += ways
                    through += ways * after[there + part]
                uses[ship] += through
