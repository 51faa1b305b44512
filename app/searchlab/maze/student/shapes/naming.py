"""What the vertices of a graph, or the states of a problem, are called."""

from collections.abc import Hashable
from enum import Enum, auto
from typing import Any

from searchlab.core.i18n import _
from searchlab.maze.answers import point_of
from searchlab.maze.model import Maze, Point
from searchlab.search.entry import Node

_MOST_NAMED = 1_000_000  # Nodes. A dictionary of more would fill the memory.


class Naming(Enum):
    """They are tried in this order."""

    NATURAL = auto()  # A vertex has its name, and a cell is (x, y).
    TEXT = auto()  # For code that joins the names of a route.
    NUMBERS = auto()  # For code that keeps its distances in a list.
    PAIRS = auto()  # For code that computes with x and y.

    @property
    def description(self) -> str:
        return {
            Naming.NATURAL: _("A vertex has its name, and a cell is (x, y)."),
            Naming.TEXT: _("The vertices are strings."),
            Naming.NUMBERS: _("The vertices are numbered from 0."),
            Naming.PAIRS: _("The vertices are cells, as (x, y)."),
        }[self]

    def objection(self, maze: Maze) -> str:
        if self is Naming.PAIRS and maze.graph:
            return _("it needs cells with an x and a y, and this is a graph. Open a grid.")
        if maze.space.floor_size > _MOST_NAMED:
            message = _("this maze is too large for it: the limit is {most:,} cells or vertices.")
            return message.format(most=_MOST_NAMED)
        return ""


class Names:
    """The name of every node that is not a wall."""

    def __init__(self, maze: Maze, naming: Naming) -> None:
        self._space = maze.space
        nodes = (
            maze.grid.costs.ravel().nonzero()[0].tolist() if maze.grid else range(maze.space.size)
        )
        self.of_node: dict[Node, Any] = {
            node: number if naming is Naming.NUMBERS else _name(maze, node, naming)
            for number, node in enumerate(nodes)
        }
        self.nodes: dict[Any, Node] = {name: node for node, name in self.of_node.items()}

    def name_of(self, point: Point) -> Any:
        return self.of_node[self._space.node_at(point)]

    def point_of(self, value: Any) -> Point | None:
        name = value if isinstance(value, str | int) else point_of(value)
        if isinstance(value, bool) or name not in self.nodes:
            return None
        return self._space.point_of(self.nodes[name])


def _name(maze: Maze, node: Node, naming: Naming) -> Hashable:
    if naming is Naming.TEXT:
        return maze.space.short_name(node)
    return maze.graph.names[node] if maze.graph else maze.space.point_of(node)
