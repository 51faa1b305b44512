"""A dictionary that gives the neighbours of each vertex."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from searchlab.core.i18n import _
from searchlab.maze.model import Maze
from searchlab.maze.student.shapes.base import Given, Listener, Shape, true_cost
from searchlab.maze.student.shapes.naming import Names, Naming
from searchlab.search.rules import Rules


class Layout(Enum):
    """What the dictionary holds for one vertex."""

    LIST = auto()
    DICTIONARY = auto()
    PAIRS = auto()
    COST_FIRST = auto()
    SET = auto()


_MAKERS: dict[Layout, Callable[[dict[Any, float]], object]] = {
    Layout.LIST: list,
    Layout.DICTIONARY: dict,
    Layout.PAIRS: lambda costs: list(costs.items()),
    Layout.COST_FIRST: lambda costs: [(cost, name) for name, cost in costs.items()],
    Layout.SET: set,
}


@dataclass(frozen=True)
class GraphShape(Shape):
    """Any maze can be given so: a grid's cells are then the vertices."""

    layout: Layout
    naming: Naming

    def give(self, maze: Maze, listener: Listener | None) -> Given:
        space, names = maze.space, Names(maze, self.naming)
        graph = _WatchedGraph(maze, names, listener) if listener else _Graph(maze, names)
        for node, name in names.of_node.items():
            moves = space.neighbours(node, Rules.order)
            costs = {names.of_node[near]: true_cost(cost, space.unit) for near, cost in moves}
            graph[name] = _MAKERS[self.layout](costs)
        return Given(maze, graph, names.name_of, names.point_of, (len(graph), len(graph)))

    def objection(self, maze: Maze) -> str:
        return self.naming.objection(maze)

    @property
    def description(self) -> str:
        graph = {
            Layout.LIST: _("a dictionary with a list of neighbours for each vertex."),
            Layout.DICTIONARY: _(
                "a dictionary of dictionaries, in which graph[a][b] is the cost from a to b."
            ),
            Layout.PAIRS: _("a dictionary with a list of (neighbour, cost) for each vertex."),
            Layout.COST_FIRST: _("a dictionary with a list of (cost, neighbour) for each vertex."),
            Layout.SET: _("a dictionary with a set of neighbours for each vertex."),
        }[self.layout]
        return f"{graph} {self.naming.description}"

    @property
    def step_sentence(self) -> str:
        return _("Reading the neighbours of a vertex is a step.")


def graph_shapes() -> list[Shape]:
    return [GraphShape(layout, naming) for naming in Naming for layout in Layout]


class _Graph(dict[Any, Any]):
    """It also has the two methods that many tutorials give to a graph."""

    def __init__(self, maze: Maze, names: Names) -> None:
        super().__init__()
        self._space, self._nodes = maze.space, names.nodes

    def neighbors(self, name: Any) -> Any:
        return self[name]

    def cost(self, a: Any, b: Any) -> float:
        return self._space.cost(self._nodes[a], self._nodes[b])


class _WatchedGraph(_Graph):
    def __init__(self, maze: Maze, names: Names, listener: Listener) -> None:
        super().__init__(maze, names)
        self._listener = listener

    def __getitem__(self, name: Any) -> Any:
        if name in self._nodes:
            self._listener(self._nodes[name])
        return super().__getitem__(name)

    def get(self, name: Any, default: Any = None, /) -> Any:
        return self[name] if name in self else default  # noqa: SIM401 - this is get itself.
