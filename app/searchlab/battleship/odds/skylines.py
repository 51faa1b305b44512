"""The graph of all ways to fill the board in reading order.

All that the rest of the board needs to know of the part already filled is its *skyline*: the
first free row of each column. Skylines are the nodes. An edge decides the first free cell: it is
water, or a ship starts there. docs/odds.md works through an example.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searchlab.battleship.candidates import Candidates, Flags, Integers
from searchlab.core.compiler import njit

START, END = 1, 2  # The nodes of the empty board and of the full one. 0 is no node.
WATER = -1  # In place of a ship, on an edge. As an index it picks the last item.

Edges = NDArray[np.int32]


class SkylineGraph(NamedTuple):
    """Each path through it is one layout of the ships."""

    nodes: int
    edges: Edges  # Rows of (from, to, free place or WATER), by `to`, in the order of filling.


def build_graph(candidates: Candidates, max_nodes: int) -> SkylineGraph | None:
    """None if it would be larger than that."""
    places, rules = candidates.places, candidates.places.rules
    is_hit = np.zeros(rules.rows * rules.cols, np.bool_)
    is_hit[candidates.hits] = True
    matters = (is_hit | places.body[:, candidates.free].any(axis=1)).reshape(rules.rows, -1)
    boxes = places.boxes[candidates.free]
    order = np.argsort(boxes[:, 0] * rules.cols + boxes[:, 1], kind="stable")
    edges = np.empty((8 * max_nodes, 3), np.int32)
    table = np.zeros(256 << (max_nodes // 128).bit_length(), np.int32)
    nodes, edge_count = _explore(boxes[order], rules.margin, matters, is_hit, edges, table)
    if not 0 < nodes <= max_nodes:
        return None
    edges = _by_target(edges[:edge_count], nodes)
    edges[:, 2] = np.append(order, WATER)[edges[:, 2]]
    return SkylineGraph(nodes, edges)


@njit(cache=True, nogil=True, error_model="numpy")
def _explore(
    boxes: Integers,
    margin: int,
    matters: Flags,
    is_hit: Flags,
    edges: Edges,
    table: NDArray[np.int32],
) -> tuple[int, int]:
    """Fill in `edges`, cell by cell.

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
def _by_target(edges: Edges, nodes: int) -> Edges:
    """A counting sort, which keeps the order in which nodes were explored and drops dead ends."""
    arrivals, slot, total = np.zeros(nodes, np.int64), np.full(nodes, -1), 0
    for edge in range(len(edges)):
        arrivals[edges[edge, 1]] += 1
    for edge in range(len(edges) + 1):
        node = edges[edge, 0] if edge < len(edges) else END
        if slot[node] < 0:
            slot[node], total = total, total + arrivals[node]
    result = np.empty((total, 3), np.int32)
    for edge in range(len(edges)):
        target = edges[edge, 1]
        if slot[target] >= 0:
            for column in range(3):
                result[slot[target], column] = edges[edge, column]
            slot[target] += 1
    return result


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
