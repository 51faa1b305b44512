"""Where the cells along a picture's corridors lie, and the lines that join them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.model.basics import Point
from searchlab.maze.model.placement import Placement
from searchlab.search.entry import Node
from searchlab.search.trace import NO_NODE, Nodes

_MOST_NEIGHBOURS = 4  # Of a cell, when its border is made straight. Few cells have more.


@dataclass(frozen=True, eq=False)
class Skeleton(Placement):
    """The middle lines of the corridors, cut into pieces about one corridor long."""

    points: NDArray[np.float64]  # Rows of (x, y), close together along the lines.
    parents: Nodes  # For each point, the next one on the way to its cell's centre.
    centre_points: Nodes  # For each node, the point that is its centre.
    pairs: Nodes  # For each edge, its lower node and its higher one. They are sorted.
    meetings: Nodes  # For each edge, the two points at which its cells meet.
    lengths: NDArray[np.float64]  # Of each edge, in pixels.
    owners: Nodes  # The node that each block of pixels belongs to, or NO_NODE.
    block: int  # Pixels each way.
    spacing: float

    @property
    def cell_width(self) -> float:
        return self.spacing

    @cached_property
    def centres(self) -> Nodes:
        return self.points[self.centre_points].astype(np.int32)

    def centres_of(self, nodes: Nodes) -> Nodes:
        return self.centres[nodes]

    def line_of(self, way: Nodes) -> NDArray[np.float64]:
        if len(way) < 2 or not len(self.pairs):
            return self.points[self.centre_points[way]]
        # From where two cells meet, follow the parents back to one centre and on to the other.
        steps = [self._meetings_along(way)]
        while ((following := self.parents[steps[-1]]) != steps[-1]).any():
            steps.append(following)
        back, onward = np.transpose(steps, (2, 1, 0))
        line = np.hstack((back[:, ::-1], onward)).ravel()
        return np.asarray(self.points[line[np.diff(line, prepend=NO_NODE) != 0]])

    def nodes_at(self, xs: NDArray[Any], ys: NDArray[Any]) -> Nodes:
        xs, ys = np.broadcast_arrays(xs, ys)
        height, width = self.owners.shape
        columns, rows = (xs // self.block).astype(np.int32), (ys // self.block).astype(np.int32)
        is_inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
        nodes = np.full(xs.shape, NO_NODE, np.int32)
        nodes[is_inside] = self.owners[rows[is_inside], columns[is_inside]]
        has_node = nodes != NO_NODE
        nodes[has_node] = self._nearest_of_neighbours(nodes[has_node], xs[has_node], ys[has_node])
        return nodes

    def nearest_node(self, pixel: Point) -> Node:
        return int(np.linalg.norm(self.centres - pixel, axis=1).argmin())

    def _meetings_along(self, way: Nodes) -> Nodes:
        """For each move, the point at which it leaves one cell and the one that it enters."""
        moves = np.column_stack((way[:-1], way[1:]))
        keys = self._keys_of(np.sort(moves, axis=1))
        edges = np.searchsorted(self._keys, keys).clip(max=len(self.pairs) - 1)
        meetings = self.meetings[edges]
        meetings = np.where(moves[:, :1] < moves[:, 1:], meetings, meetings[:, ::-1])
        # A student's code may go from a cell to one that is no neighbour.
        return np.where((self._keys[edges] == keys)[:, None], meetings, self.centre_points[moves])

    def _keys_of(self, pairs: Nodes) -> NDArray[np.int64]:
        return np.asarray(pairs[:, 0].astype(np.int64) * len(self.centres) + pairs[:, 1])

    @cached_property
    def _keys(self) -> NDArray[np.int64]:
        return self._keys_of(self.pairs)

    def _nearest_of_neighbours(self, nodes: Nodes, xs: NDArray[Any], ys: NDArray[Any]) -> Nodes:
        """Blocks would give the cells ragged borders. Distances give them straight ones."""
        centre_xs, centre_ys = (self.centres.T + 0.5).astype(np.float32)

        def distances(to: Nodes) -> NDArray[Any]:
            return np.asarray((centre_xs[to] - xs) ** 2 + (centre_ys[to] - ys) ** 2)

        best, least = nodes, distances(nodes)
        for neighbours in self._neighbours:
            others = neighbours[nodes]
            away = distances(others)
            best, least = np.where(away < least, others, best), np.minimum(away, least)
        return best

    @cached_property
    def _neighbours(self) -> Nodes:
        """Row k has each node's neighbour number k, or the node itself if it has no more."""
        table = np.tile(np.arange(len(self.centres), dtype=np.int32), (_MOST_NEIGHBOURS, 1))
        moves = np.concatenate((self.pairs, self.pairs[:, ::-1]))
        nodes, neighbours = moves[np.argsort(moves[:, 0], kind="stable")].T
        numbers = np.arange(len(nodes)) - np.searchsorted(nodes, nodes)
        table[numbers % _MOST_NEIGHBOURS, nodes] = neighbours
        return table
