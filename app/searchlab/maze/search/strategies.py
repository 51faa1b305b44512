"""The Strategy pattern: each algorithm is an object, and they are interchangeable."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Protocol

import numpy as np

from searchlab.core.i18n import N_, _
from searchlab.core.work import Progress
from searchlab.maze.graph import Graph
from searchlab.maze.model import Cell, Maze
from searchlab.maze.search import textbook
from searchlab.maze.search.trace import Nodes, Task, Trace, points_of

Route = Sequence[Cell] | None


class PathFindingStrategy(Protocol):
    """Any class with this method will do; it need not inherit from this one."""

    def find_path(self, maze: Maze, start: Cell, exit: Cell) -> Route | tuple[Route, int]:
        """The route with both ends, empty or None if there is none, and maybe a visited count."""


class RecordingStrategy(ABC):
    """A built-in algorithm. It records every step, so that the search can be played back."""

    label: ClassVar[str]
    summary: ClassVar[str]
    heeds_costs: ClassVar[bool]

    @abstractmethod
    def on_grid(self, task: Task) -> Trace:
        """By a compiled kernel."""

    @abstractmethod
    def on_graph(self, task: Task) -> Trace:
        """On an edge list."""

    def search(
        self, maze: Maze, start: Cell, exit: Cell, progress: Progress, go_on: bool = False
    ) -> tuple[Nodes, Trace]:
        """The route as rows of (x, y), and the trace."""
        maze.with_ends((start.x, start.y), (exit.x, exit.y))  # Kernels trust their input.
        exits = maze.exits if exit == maze.exit else [(exit.x, exit.y)]
        goals = [y * maze.width + x for x, y in exits]
        task = Task(maze, start.y * maze.width + start.x, goals, go_on, progress)
        progress.begin(_("Preparing the search. The first time takes a few seconds…"))
        trace = self.on_graph(task) if isinstance(maze, Graph) else self.on_grid(task)
        nearest = goals[trace.closed[goals].argmin()]
        return points_of(trace.route(nearest, trace.steps), maze.width), trace

    def find_path(self, maze: Maze, start: Cell, exit: Cell) -> tuple[list[Cell], int]:
        route, trace = self.search(maze, start, exit, Progress())
        cells = maze.cells
        return [cells[y][x] for x, y in route.tolist()], trace.steps


class BFSStrategy(RecordingStrategy):
    label = N_("BFS")
    summary = N_("Breadth-first search: oldest first. Finds the fewest moves, and ignores costs.")
    heeds_costs = False

    def on_grid(self, task: Task) -> Trace:
        from searchlab.maze.search import kernels

        return kernels.run(kernels.breadth_first, task)

    def on_graph(self, task: Task) -> Trace:
        return textbook.run(textbook.breadth_first, task)


class DFSStrategy(RecordingStrategy):
    label = N_("DFS")
    summary = N_("Depth-first search: newest first. Finds a route, often a long one.")
    heeds_costs = False

    def on_grid(self, task: Task) -> Trace:
        from searchlab.maze.search import kernels

        return kernels.run(kernels.depth_first, task)

    def on_graph(self, task: Task) -> Trace:
        return textbook.run(textbook.depth_first, task)


class DijkstraStrategy(RecordingStrategy):
    label = N_("Dijkstra")
    summary = N_("Dijkstra: lowest cost so far first. Finds the cheapest route.")
    heeds_costs = True

    def on_grid(self, task: Task) -> Trace:
        from searchlab.maze.search import kernels

        return kernels.run(kernels.best_first, task, 0, _dearest(task.maze))

    def on_graph(self, task: Task) -> Trace:
        return textbook.run(textbook.dijkstra, task)


class AStarStrategy(RecordingStrategy):
    label = N_("A*")
    summary = N_(
        "A*: lowest cost so far plus a guess to the exit. Finds the cheapest route sooner."
    )
    heeds_costs = True

    def on_grid(self, task: Task) -> Trace:
        from searchlab.maze.search import kernels

        return kernels.run(kernels.best_first, task, _cheapest(task.maze), _dearest(task.maze))

    def on_graph(self, task: Task) -> Trace:
        return textbook.run(
            textbook.dijkstra, task
        )  # Vertices have no places to guess from: h = 0.


def _cheapest(maze: Maze) -> int:
    """Guessing this cost for every move that is left never overestimates."""
    return int((maze.costs - np.uint8(1)).min()) + 1  # Walls wrap round to the top.


def _dearest(maze: Maze) -> int:
    return int(maze.costs.max()) + (0 if maze.colours is None else 3 * 255)


# The window and the command line offer whatever is registered here.
STRATEGIES: dict[str, type[RecordingStrategy]] = {
    "bfs": BFSStrategy,
    "dfs": DFSStrategy,
    "dijkstra": DijkstraStrategy,
    "astar": AStarStrategy,
}


def warm_up() -> None:
    """Compile every kernel, so that the first change of algorithm is instant."""
    for strategy in STRATEGIES.values():
        strategy().find_path(Maze.from_array([[1]]), Cell(0, 0), Cell(0, 0))
