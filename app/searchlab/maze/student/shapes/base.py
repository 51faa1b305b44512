"""What every shape offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from searchlab.maze.model import Maze, Nodes, Point
from searchlab.search.entry import Node
from searchlab.search.problem import Heuristic
from searchlab.search.rules import Rules

Listener = Callable[[Node], None]  # It is told of each node that the student's code reads.


@dataclass(frozen=True)
class Given:
    """A maze in the terms of one function, and the way back from those terms to ours."""

    maze: Maze  # The one that the function sees.
    space: object  # The same, as a grid, a graph or a problem.
    name_of: Callable[[Point], Any]
    point_of: Callable[[Any], Point | None]  # None if the value names no cell or vertex.
    size: tuple[int, int]  # Rows and columns. Of a graph, both are the number of vertices.

    def nodes_of(self, route: Nodes) -> Nodes:
        """A route through `maze`, as a route through the maze that is open."""
        return route


class Shape(ABC):
    """One way to hand a maze to a function."""

    is_grid: ClassVar[bool] = False  # If so, we see only which cells are looked at.

    @abstractmethod
    def give(self, maze: Maze, listener: Listener | None) -> Given:
        """With no listener, nothing slows the function down."""

    def objection(self, maze: Maze) -> str:
        """Why this maze cannot be given so. Empty if it can."""
        return ""

    @property
    @abstractmethod
    def description(self) -> str:
        """It completes the sentence "bfs is given …"."""

    @property
    @abstractmethod
    def step_sentence(self) -> str:
        """What counts as a step."""


class Estimates:
    """Our heuristic, for code that writes h(cell), h(cell, goal), h(state, problem) or h[cell]."""

    def __init__(self, maze: Maze, point_of: Callable[[Any], Point | None]) -> None:
        self._maze, self._point_of = maze, point_of

    def __call__(self, name: Any, *_others: object) -> float:
        space = self._maze.space
        point = self._point_of(getattr(name, "state", name))  # AIMA passes a Node.
        if point is None:
            raise KeyError(name)
        return true_cost(self._heuristic(space.node_at(point)), space.unit)

    __getitem__ = get = __call__

    @cached_property
    def _heuristic(self) -> Heuristic:
        return self._maze.space.heuristic(self._maze.exit_nodes, Rules())


def true_cost(cost: float, unit: int) -> float:
    """Whole numbers stay whole, as they are in a textbook."""
    return cost if unit == 1 else cost / unit
