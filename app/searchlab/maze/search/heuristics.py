"""h: a guess at the way that is left, as if the ground were open and at its cheapest."""

from math import sqrt
from typing import Any, NamedTuple, Self

import numpy as np

from searchlab.maze.graph import Graph
from searchlab.maze.model import SLANTED, Maze
from searchlab.maze.settings import Heuristic


class Guess(NamedTuple):
    straight: float = 0.0  # For each move along a row or a column,
    slanted: float = 0.0  # and for getting one cell nearer in both.
    is_euclidean: bool = False
    left: int = 0  # The box round all the exits.
    top: int = 0
    right: int = 0
    bottom: int = 0

    @classmethod
    def of(cls, maze: Maze, exits: list[int], heuristic: Heuristic, weight: float) -> Self:
        if heuristic == "none" or isinstance(maze, Graph):  # Vertices have no places.
            return cls()
        ys, xs = zip(*(divmod(node, maze.width) for node in exits), strict=True)
        diagonal = SLANTED if maze.diagonal else sqrt(2)
        slanted = diagonal if heuristic == "octile" else 2 * maze.unit
        scale, box = float(weight * maze.cheapest), (min(xs), min(ys), max(xs), max(ys))
        return cls(scale * maze.unit, scale * slanted, heuristic == "euclidean", *box)

    def at(self, x: Any, y: Any) -> Any:
        """For numbers or for arrays, which is why there is no `max` or `min` in it."""
        across = (self.left - x) * (x < self.left) + (x - self.right) * (x > self.right)
        down = (self.top - y) * (y < self.top) + (y - self.bottom) * (y > self.bottom)
        if self.is_euclidean:
            return self.straight * np.sqrt(across * across + down * down)
        alone = abs(across - down)
        return self.straight * alone + self.slanted * ((across + down - alone) // 2)
