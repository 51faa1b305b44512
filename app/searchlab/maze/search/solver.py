"""Runs a strategy on a maze and sums up the result."""

from dataclasses import dataclass, field
from time import perf_counter

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.graph import Graph
from searchlab.maze.model import Cell, Maze, MazeError, Nodes
from searchlab.maze.search.answers import checked, unpack
from searchlab.maze.search.base import PathFindingStrategy, RecordingStrategy
from searchlab.maze.search.trace import Trace


@dataclass(frozen=True, eq=False)
class SearchStats:
    found: bool
    path: Nodes  # Rows of (x, y), or a graph's vertices; both ends are included.
    path_length: int | None  # Moves.
    cost: float | None
    visited_count: int | None  # Expansions; None if the strategy does not say.
    time_ms: float
    warnings: list[str]
    trace: Trace | None = field(repr=False)


class MazeSolver:
    def __init__(self, maze: Maze, strategy: PathFindingStrategy) -> None:
        self._maze = maze
        self._strategy = strategy

    def set_strategy(self, strategy: PathFindingStrategy) -> None:
        self._strategy = strategy

    def solve(self, progress: Progress | None = None, go_on: bool = False) -> SearchStats:
        maze, strategy = self._maze, self._strategy
        if maze.start is None or maze.exit is None:
            raise MazeError(_("the maze needs both a start and an exit."))
        warnings = list(maze.warnings)
        trace: Trace | None = None
        visited: int | None
        if isinstance(strategy, RecordingStrategy):
            path, trace = strategy.search(
                maze, maze.start, maze.exit, progress or Progress(), go_on
            )
            visited, seconds = trace.steps, trace.seconds
            if not strategy.heeds_costs and _has_only_costs(maze):
                message = _(
                    "{algorithm} ignores costs, and there are no walls here, "
                    "so it goes straight across. Choose Dijkstra or A*."
                )
                warnings.append(message.format(algorithm=_(strategy.label)))
        else:
            path, visited, seconds = _ask(strategy, maze, maze.start, maze.exit)
        found = len(path) > 0
        return SearchStats(
            found=found,
            path=path[:, 0] if isinstance(maze, Graph) else path,
            path_length=len(path) - 1 if found else None,
            cost=maze.route_cost(path) if found else None,
            visited_count=visited,
            time_ms=seconds * 1000,
            warnings=warnings,
            trace=trace,
        )


def _has_only_costs(maze: Maze) -> bool:
    has_walls = isinstance(maze, Graph) or maze.floor_cells < maze.costs.size
    return not has_walls and maze.cheapest < maze.dearest


def _ask(
    strategy: PathFindingStrategy, maze: Maze, start: Cell, exit: Cell
) -> tuple[Nodes, int | None, float]:
    """Run a strategy that is not ours, and check its answer."""
    began = perf_counter()
    route, visited = unpack(strategy.find_path(maze, start, exit))
    seconds = perf_counter() - began
    return checked(route, maze), visited, seconds
