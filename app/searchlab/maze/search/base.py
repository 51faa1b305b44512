"""The Strategy pattern: each algorithm is an object, and they are interchangeable."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, Literal, Protocol, Self

from searchlab.core.i18n import _, number_text
from searchlab.core.work import Progress
from searchlab.maze.graph import Graph
from searchlab.maze.model import Cell, Maze, MazeError, Nodes
from searchlab.maze.search import textbook
from searchlab.maze.search.frontiers import Frontier, Heap, Queue, Stack
from searchlab.maze.search.heuristics import Guess
from searchlab.maze.search.recorder import record
from searchlab.maze.search.trace import Run, Task, Trace, points_of
from searchlab.maze.settings import HEURISTICS, MAX_WEIGHT, Heuristic, Settings, usual_heuristic

Route = Sequence[Cell] | None
_TINY_MAZES = Maze.from_array([[1]]), Maze.from_array([[1]]).with_diagonals()


class PathFindingStrategy(Protocol):
    """Any class with this method will do; it need not inherit from this one."""

    def find_path(self, maze: Maze, start: Cell, exit: Cell) -> Route | tuple[Route, int]:
        """The route with both ends, empty or None if there is none, and maybe a visited count."""


class RecordingStrategy:
    """A built-in algorithm. It records every step, so that the search can be played back."""

    label: ClassVar[str]
    summary: ClassVar[str]
    algorithm: ClassVar[Any]  # In plain Python, as a staticmethod.
    takes: ClassVar[Literal["oldest", "newest", "g", "h", "f"]]  # Of the three, the lowest.

    @classmethod
    def of(cls, settings: Settings) -> Self:
        """With those of the user's options that concern it."""
        return cls()

    @property
    def name(self) -> str:
        return _(self.label)

    @property
    def heeds_costs(self) -> bool:
        """If not, a distance is a number of moves."""
        return self.takes not in ("oldest", "newest")

    def guess(self, maze: Maze, exits: list[int]) -> Guess:
        return Guess()

    def caveat(self, maze: Maze) -> str:
        """Why its route through this maze may not be the cheapest. Empty if it is sure to be."""
        return _("{algorithm} may miss the shortest route.").format(algorithm=self.name)

    def in_python(self, task: Task) -> Trace:
        guess = self.guess(task.maze, task.exits)
        return record(self.algorithm, self._frontier(), task, guess, self.heeds_costs)

    def on_grid(self, task: Task) -> Run:
        """Those that have a kernel get it ready here."""
        return partial(self.in_python, task)

    def search(
        self, maze: Maze, start: Cell, exit: Cell, progress: Progress, go_on: bool = False
    ) -> tuple[Nodes, Trace]:
        """The route as rows of (x, y), and the trace."""
        maze.with_ends((start.x, start.y), (exit.x, exit.y))  # Kernels trust their input.
        exits = maze.exit_nodes if exit == maze.exit else [maze.node_at((exit.x, exit.y))]
        task = Task(maze, maze.node_at((start.x, start.y)), exits, go_on, progress)
        progress.begin(_("Preparing the search. The first time takes a few seconds…"))
        trace = self._prepared(task)()
        nearest = exits[trace.closed[exits].argmin()] if exits[1:] else exits[0]
        return points_of(trace.route(nearest, trace.steps), maze.width), trace

    def find_path(self, maze: Maze, start: Cell, exit: Cell) -> tuple[list[Cell], int]:
        route, trace = self.search(maze, start, exit, Progress())
        cells = maze.cells
        return [cells[y][x] for x, y in route.tolist()], trace.steps

    def timed_search(self, maze: Maze) -> Run:
        """The search and its recording, with all that should not be timed already done."""
        assert maze.start_at
        start = maze.node_at(maze.start_at)
        return self._prepared(Task(maze, start, maze.exit_nodes, False, Progress()))

    def plain_search(self, maze: Maze) -> Callable[[], list[Cell]]:
        """In plain Python, on the cells and calls that a student's code has, for a fair race."""
        assert maze.start
        guess, exits = self.guess(maze, maze.exit_nodes), {Cell(*point) for point in maze.exits}
        weigh = maze.weight if self.heeds_costs else None

        def steps(cell: Cell) -> list[tuple[Cell, float]]:
            return [(near, weigh(cell, near) if weigh else 1) for near in maze.get_neighbors(cell)]

        problem = textbook.Problem[Cell](maze.start, exits, steps, lambda c: guess.at(c.x, c.y))
        return lambda: self.algorithm(problem, self._frontier())

    def warm_up(self) -> None:
        """Compile or load the kernels, which must not be timed."""
        for maze in _TINY_MAZES:
            self.on_grid(Task(maze, 0, [0], False, Progress()))()

    def _prepared(self, task: Task) -> Run:
        if isinstance(task.maze, Graph):
            return partial(self.in_python, task)
        self.warm_up()
        return self.on_grid(task)

    def _frontier(self) -> Frontier[Any]:
        return Heap() if self.heeds_costs else Queue() if self.takes == "oldest" else Stack()


class GuessingStrategy(RecordingStrategy):
    """By default h is the Manhattan distance, or the octile one where there are diagonal moves."""

    def __init__(self, heuristic: Heuristic | None = None, weight: float = 1) -> None:
        if heuristic not in (None, *HEURISTICS):
            message = _("the heuristic must be one of {names}, not {given!r}.")
            raise MazeError(message.format(names=", ".join(HEURISTICS), given=heuristic))
        if not 0 <= weight <= MAX_WEIGHT:
            raise MazeError(_("the weight must be from 0 to {most}.").format(most=MAX_WEIGHT))
        self._heuristic, self._weight = heuristic, weight

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.heuristic)

    @property
    def name(self) -> str:
        options = [_(HEURISTICS[self._heuristic])] if self._heuristic else []
        options += ["×" + number_text(self._weight, "g")] * (self._weight != 1)
        return " ".join([_(self.label), *options])

    def guess(self, maze: Maze, exits: list[int]) -> Guess:
        heuristic = self._heuristic or usual_heuristic(maze.diagonal)
        return Guess.of(maze, exits, heuristic, self._weight)

    def on_grid(self, task: Task) -> Run:
        from searchlab.maze.search import compiled

        return compiled.best_first(task, int(self.takes == "f"), self.guess(task.maze, task.exits))
