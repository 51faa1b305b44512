"""The built-in algorithms, and the list of those on offer."""

from typing import Self

from searchlab.core.i18n import N_, _
from searchlab.maze.graph import Graph
from searchlab.maze.model import Maze
from searchlab.maze.search import textbook
from searchlab.maze.search.base import GuessingStrategy, RecordingStrategy
from searchlab.maze.search.heuristics import Guess
from searchlab.maze.search.trace import Run, Task
from searchlab.maze.settings import Settings


class BFSStrategy(RecordingStrategy):
    label = N_("BFS")
    summary = N_("Breadth-first search: oldest first. Finds the fewest moves, and ignores costs.")
    algorithm = staticmethod(textbook.breadth_first)
    takes = "oldest"

    def caveat(self, maze: Maze) -> str:
        if maze.cheapest == maze.dearest and not maze.diagonal:
            return ""
        return _("BFS counts moves, so it may miss the cheapest route.")

    def on_grid(self, task: Task) -> Run:
        from searchlab.maze.search import compiled

        return compiled.breadth_first(task)


class DFSStrategy(RecordingStrategy):
    label = N_("DFS")
    summary = N_("Depth-first search: newest first. Finds a route, often a long one.")
    algorithm = staticmethod(textbook.depth_first)
    takes = "newest"

    def on_grid(self, task: Task) -> Run:
        from searchlab.maze.search import compiled

        return compiled.depth_first(task)


class DijkstraStrategy(RecordingStrategy):
    label = N_("Dijkstra")
    summary = N_("Dijkstra: lowest cost so far first. Finds the cheapest route.")
    algorithm = staticmethod(textbook.dijkstra)
    takes = "g"

    def caveat(self, maze: Maze) -> str:
        return ""

    def on_grid(self, task: Task) -> Run:
        from searchlab.maze.search import compiled

        return compiled.best_first(task, 1, Guess())


class AStarStrategy(GuessingStrategy):
    label = N_("A*")
    summary = N_(
        "A*: lowest cost so far plus a guess to the exit. Finds the cheapest route sooner."
    )
    algorithm = staticmethod(textbook.a_star)
    takes = "f"

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.heuristic, settings.weight)

    def caveat(self, maze: Maze) -> str:
        if self._heuristic == "none" or isinstance(maze, Graph):
            return ""
        if self._weight > 1:
            return _("With a weight over 1, A* may miss the shortest route.")
        if self._heuristic == "manhattan" and maze.diagonal and self._weight > 0.707:
            return _("Manhattan overrates diagonal moves, so A* may miss the shortest route.")
        return ""


class GreedyStrategy(GuessingStrategy):
    label = N_("Greedy")
    summary = N_("Greedy best-first: whatever looks nearest to the exit. Quick, and often misled.")
    algorithm = staticmethod(textbook.greedy)
    takes = "h"


# The window, the command line and the experiments offer whatever is registered here.
STRATEGIES: dict[str, type[RecordingStrategy]] = {
    "bfs": BFSStrategy,
    "dfs": DFSStrategy,
    "dijkstra": DijkstraStrategy,
    "astar": AStarStrategy,
    "greedy": GreedyStrategy,
}
CLASSIC = ("bfs", "dfs", "dijkstra", "astar")


def strategy_for(key: str, settings: Settings) -> RecordingStrategy:
    return STRATEGIES[key].of(settings)


def warm_up() -> None:
    """So that the first change of algorithm is instant."""
    for strategy in STRATEGIES.values():
        strategy().warm_up()
