"""A finished search, with all that the views need to show any step of it."""

from dataclasses import dataclass

from searchlab.core.work import Progress
from searchlab.maze.document import OWN, Document
from searchlab.maze.model import Maze
from searchlab.maze.overview import Levels, earliest
from searchlab.maze.search.inspection import Inspection
from searchlab.maze.search.solver import MazeSolver, SearchStats
from searchlab.maze.search.strategies import DijkstraStrategy, strategy_for
from searchlab.maze.search.trace import NEVER, Trace
from searchlab.maze.student import Attempt, OwnAlgorithm, attempt
from searchlab.maze.writers.picture import Rgb, standout_colour

_CHECKED_CELLS = 1_000_000  # Up to here a second search, for the cheapest cost, goes unnoticed.


@dataclass(frozen=True, eq=False)
class Search:
    name: str
    maze: Maze
    stats: SearchStats
    trace: Trace
    insight: Inspection | Attempt  # We see into our own algorithms, and judge a student's.
    solved_at: int  # The step that finds the route, or NEVER.
    cheapest: float | None  # The cheapest route's cost, if this one is known to miss it.
    explored: Levels
    route_colour: Rgb | None  # For a picture; a grid's comes from the theme.

    @property
    def length(self) -> int:
        """A student's code may answer without taking a step, and its answer still needs one."""
        return max(self.trace.steps, 1)

    @property
    def finish(self) -> int:
        return min(self.solved_at, self.length)

    @property
    def is_large(self) -> bool:
        """Looking through all its cells takes too long for a frame."""
        return self.maze.costs.size > 100_000

    def waiting_at(self, step: int) -> int:
        return int(self.trace.frontier_sizes[min(step, self.trace.steps)])

    @property
    def inspection(self) -> Inspection | None:
        return self.insight if isinstance(self.insight, Inspection) else None

    @property
    def attempt(self) -> Attempt | None:
        return self.insight if isinstance(self.insight, Attempt) else None


def run_search(
    document: Document, maze: Maze, algorithm: str, own: OwnAlgorithm | None, progress: Progress
) -> Search:
    insight: Inspection | Attempt
    cheapest = None
    if algorithm == OWN and own:
        insight = attempt(own, maze, progress)
        name, stats, trace = own.label, insight.stats, insight.stats.trace
        assert trace
        solved_at = max(trace.steps, 1) if stats.found else NEVER
    else:
        strategy, go_on = strategy_for(algorithm, document.settings), document.settings.go_on
        stats = MazeSolver(maze, strategy).solve(progress, go_on)
        name, trace = strategy.name, stats.trace
        assert trace
        insight = Inspection(maze, strategy, trace, go_on)
        solved_at = int(trace.closed[maze.exit_nodes].min())
        is_small = maze.costs.size <= _CHECKED_CELLS and not document.is_picture
        if stats.cost and is_small and strategy.caveat(maze):
            best = MazeSolver(maze, DijkstraStrategy()).solve(progress).cost or 0
            cheapest = best if best < stats.cost * (1 - 1e-5) else None
    trace.frontier(0)  # Compiles the look-up now, and not in the first frame.
    picture = document.builder.picture
    return Search(
        name,
        maze,
        stats,
        trace,
        insight,
        solved_at,
        cheapest,
        explored=earliest(trace.closed.reshape(maze.costs.shape)),
        route_colour=None if picture is None else standout_colour(picture, stats.path),
    )
