"""An edge list. It is a Maze one row high, so that all else treats vertex v as the cell (v, 0)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from searchlab.core.i18n import _
from searchlab.maze.model import Cell, Maze, MazeError, Nodes, Point

Edge = tuple[int, int, float]
MAX_VERTICES = 1_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Graph(Maze):
    edges: Sequence[Edge] = ()  # As they were given.
    # For each vertex, its neighbours in the file's order, each with the lightest edge to it.
    adjacent: list[dict[int, float]] = field(default_factory=list)

    @classmethod
    def from_edges(cls, vertices: int, edges: Sequence[Edge]) -> Self:
        weights: list[dict[int, float]] = [{} for _vertex in range(vertices + 1)]
        for a, b, weight in edges:
            if a != b:  # A loop never shortens a route.
                weights[a][b] = weights[b][a] = min(weight, weights[a].get(b, weight))
        row = np.ones((1, vertices + 1), np.uint8)
        return cls(row, np.zeros_like(row), (1, 0), (vertices, 0), edges=edges, adjacent=weights)

    @property
    def vertices(self) -> range:
        return range(1, self.width)

    def with_ends(
        self, start: Point | None, exit: Point | None, more_exits: Sequence[Point] = ()
    ) -> Self:
        for vertex, row in filter(None, (start, exit)):
            if row or vertex not in self.vertices:
                message = _("the ends of a route in this graph are vertices from 1 to {last}.")
                raise MazeError(message.format(last=self.vertices[-1]))
        return super().with_ends(start, exit)

    def with_diagonals(self) -> Self:
        return self

    def get_neighbors(self, cell: Cell) -> list[Cell]:
        return [self._cell(vertex, 0) for vertex in self.adjacent[cell.x]]

    def cost(self, a: Cell, b: Cell) -> float:
        return self.adjacent[a.x][b.x]

    def steps(self, node: int) -> Iterable[tuple[int, float]]:
        return self.adjacent[node].items()

    def weights(self, froms: Nodes, tos: Nodes, exact: bool = False) -> NDArray[Any]:
        """As Python's numbers, which no total overflows."""
        pairs = zip(froms.tolist(), tos.tolist(), strict=True)
        return np.array([self.adjacent[a][b] for a, b in pairs], object)

    @cached_property
    def cheapest(self) -> float:
        return min((weight for _a, _b, weight in self.edges), default=1)

    @cached_property
    def dearest(self) -> float:
        return max((weight for _a, _b, weight in self.edges), default=1)

    def __repr__(self) -> str:
        return f"<Graph of {len(self.vertices)} vertices and {len(self.edges)} edges>"
