"""A finished search, with all that the views need to show any step of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache

from searchlab.core.i18n import Words, spoken
from searchlab.core.work import Progress
from searchlab.maze.document import Document
from searchlab.maze.inks import Rgb, standout_colour
from searchlab.maze.model import Maze
from searchlab.maze.overview import Levels, earliest
from searchlab.maze.picture.remedies import Obstacle, obstacle_in
from searchlab.maze.settings import Pane
from searchlab.maze.solver import MazeSolver, SearchStats
from searchlab.maze.strategies import DijkstraStrategy, strategy_for
from searchlab.maze.strategy import SearchStrategy
from searchlab.maze.student import Attempt, OwnAlgorithm, attempt
from searchlab.maze.titles import title_of
from searchlab.search.trace import Round, Trace, round_of

_CHECKED_NODES = 1_000_000  # Up to here a second search, for the best route, goes unnoticed.
_MOST_FOR_OBSTACLE = 30_000_000  # Nodes. With more, finding it would take too much memory.
_LARGE = 100_000  # Nodes or steps. Looking through more takes too long for a frame.


@dataclass(frozen=True, eq=False)
class Search:
    """It has a `strategy` if the algorithm is ours, and an `attempt` if it is a student's."""

    pane: Pane
    title: Words
    maze: Maze
    stats: SearchStats
    strategy: SearchStrategy | None
    attempt: Attempt | None
    best: SearchStats | None  # The cheapest route, if this one is known to miss it.
    route_colour: Rgb | None  # For a picture; a grid's comes from the theme.
    obstacle: Obstacle | None  # Why a picture has no route.
    _explored: dict[bool, tuple[Round, Levels]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return spoken(self.title)

    @property
    def trace(self) -> Trace:
        return self.stats.trace

    @property
    def length(self) -> int:
        """A search may answer without taking a step, and its answer still needs one."""
        return max(self.trace.steps, 1)

    @property
    def solved_at(self) -> int:
        """The step that finds the route, or NEVER."""
        return max(self.stats.solved_at, 1)

    @property
    def finish(self) -> int:
        return min(self.solved_at, self.length)

    @property
    def is_large(self) -> bool:
        return max(self.maze.space.size, self.trace.steps) > _LARGE

    @property
    def sides(self) -> tuple[bool, ...]:
        """The values that `is_backward` has in this search."""
        return (False, True) if self.trace.has_two_sides else (False,)

    @property
    def shows_waiting(self) -> bool:
        """Of a student's function on a grid, we see only the cells that it looks at."""
        return not (self.attempt and self.attempt.understanding.steps_are_discoveries)

    def waiting_at(self, step: int) -> int:
        return int(self.trace.frontier_sizes[min(step, self.trace.steps)])

    def explored(self, step: int, is_backward: bool = False) -> Levels:
        """For a grid: when each cell is expanded in the round of `step`, at every zoom."""
        round, kept = round_of(self.trace, step), self._explored.get(is_backward)
        if kept is None or kept[0] != round:
            visits = self.trace.visits(step, is_backward)
            levels = earliest(visits.reshape(self.maze.height, self.maze.width))
            kept = self._explored[is_backward] = round, levels
        return kept[1]


def run_searches(
    document: Document,
    maze: Maze,
    owns: Mapping[str, OwnAlgorithm],
    progress: Progress,
) -> tuple[Search, ...]:
    """One for each pane. Nobody looks at the steps of a graph that is not drawn."""

    @cache
    def best_route() -> SearchStats | None:
        if document.has_made_up_costs or maze.space.size > _CHECKED_NODES:
            return None
        return MazeSolver(maze, DijkstraStrategy()).attempt(progress)

    @cache
    def obstacle() -> Obstacle:
        reached = MazeSolver(maze, DijkstraStrategy()).attempt(progress).trace.order
        return obstacle_in(maze, reached)

    def run(number: int, pane: Pane) -> Search:
        strategy, tried, title = None, None, title_of(document.panes, number, maze)
        if own := owns.get(pane.algorithm):
            tried, title = attempt(own, maze, progress), own.label
            stats, may_miss = tried.stats, not tried.is_shortest
        else:
            strategy = strategy_for(pane.algorithm, pane.rules)
            stats = MazeSolver(maze, strategy).attempt(progress, with_lines=document.is_drawn)
            may_miss = bool(strategy.caveat(maze))
        best = _if_better(best_route, stats) if may_miss else None
        picture = document.blueprint.picture
        colour = None if picture is None else standout_colour(picture, stats.path)
        is_stuck = picture is not None and strategy and not (stats.found or stats.failure)
        in_the_way = obstacle() if is_stuck and maze.space.size <= _MOST_FOR_OBSTACLE else None
        search = Search(pane, title, maze, stats, strategy, tried, best, colour, in_the_way)
        _prepare_first_frame(search)
        return search

    return tuple(run(number, pane) for number, pane in enumerate(document.panes))


def _if_better(
    best_route: Callable[[], SearchStats | None], stats: SearchStats
) -> SearchStats | None:
    best = best_route() if stats.cost else None
    if best and best.cost is not None and stats.cost and best.cost < stats.cost * (1 - 1e-5):
        return best
    return None


def _prepare_first_frame(search: Search) -> None:
    """Build the trace's indices now, on the worker, and not while the window paints."""
    search.waiting_at(0)
    search.trace.frontier(0)
    for is_backward in search.sides:
        if search.maze.placement:
            search.trace.visits(0, is_backward)
        elif search.maze.grid:
            search.explored(0, is_backward)
