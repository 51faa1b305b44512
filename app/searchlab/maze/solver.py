"""Runs a strategy on a maze and sums up the result."""

from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any, Self

from numpy.typing import NDArray

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.answers import checked, unpack
from searchlab.maze.model import Maze, MazeError, Nodes
from searchlab.maze.strategy import Outcome, PathFindingStrategy, SearchStrategy
from searchlab.search.recorded import RecordedTrace
from searchlab.search.trace import NEVER, Trace


@dataclass(frozen=True, eq=False)
class SearchStats:
    """The route that a search found, and how much work that took."""

    found: bool
    path: NDArray[Any]  # Rows of (x, y), or a graph's vertices; both ends are included.
    path_length: int | None  # Moves.
    cost: float | None
    visited_count: int | None  # Expansions; None if the strategy does not say.
    time_ms: float
    warnings: list[str]
    trace: Trace = field(repr=False)  # It has no steps if the strategy records none.
    route: Nodes = field(repr=False)  # The same as `path`, as the nodes of the space.
    solved_at: int = field(repr=False)  # The step that found the route, or NEVER.
    failure: str = field(repr=False)  # Why the search has no answer, if that is so.

    @property
    def visits(self) -> int:
        """What the window and the reports show: the steps of the timeline, whoever searched."""
        return self.trace.steps

    @classmethod
    def of(cls, maze: Maze, outcome: Outcome, visited: int | None) -> Self:
        route, found = outcome.route, len(outcome.route) > 0
        return cls(
            found=found,
            path=maze.path_of(route),
            path_length=len(route) - 1 if found else None,
            cost=maze.space.route_cost(route) if found else None,
            visited_count=visited,
            time_ms=outcome.trace.seconds * 1000,
            warnings=list(maze.warnings),
            trace=outcome.trace,
            route=route,
            solved_at=outcome.solved_at,
            failure=outcome.failure,
        )


class MazeSolver:
    """The context of the Strategy pattern: it solves one maze with whichever strategy it has."""

    def __init__(self, maze: Maze, strategy: PathFindingStrategy) -> None:
        self._maze = maze
        self._strategy = strategy

    def set_strategy(self, strategy: PathFindingStrategy) -> None:
        self._strategy = strategy

    def solve(self, progress: Progress | None = None, go_on: bool = False) -> SearchStats:
        """Raises a MazeError if there is no answer. `go_on` searches on past the exit."""
        stats = self.attempt(progress or Progress(), past_exit=go_on)
        if stats.failure:
            raise MazeError(stats.failure)
        return stats

    def attempt(
        self, progress: Progress, with_lines: bool = False, past_exit: bool = False
    ) -> SearchStats:
        """Like `solve`, but a search with no answer comes back too, with its steps so far."""
        maze = self._maze
        if maze.start is None or maze.exit is None:
            raise MazeError(_("the maze needs both a start and an exit."))
        strategy = _if_it_records(self._strategy)
        if strategy is None:
            began = perf_counter()
            cells, visited = unpack(self._strategy.find_path(maze, maze.start, maze.exit))
            trace = replace(RecordedTrace.empty(maze.space.size), seconds=perf_counter() - began)
            route = checked(cells, maze)
            return SearchStats.of(maze, Outcome(route, trace, 0 if len(route) else NEVER), visited)
        if past_exit:
            strategy = strategy.past_the_goal()
        outcome = strategy.search(maze, progress, with_lines)
        stats = SearchStats.of(maze, outcome, outcome.trace.steps)
        if strategy.counts_moves and maze.space.has_only_costs:
            message = _(
                "{algorithm} ignores costs, and there are no walls here, "
                "so it goes straight across. Choose Dijkstra or A*."
            )
            stats.warnings.append(message.format(algorithm=_(strategy.label)))
        return stats


def _if_it_records(strategy: Any) -> SearchStrategy | None:
    """Our own `find_path` only wraps `search`, which gives the steps too. Any other is called."""
    find_path = getattr(strategy.find_path, "__func__", None)
    return strategy if find_path is SearchStrategy.find_path else None
