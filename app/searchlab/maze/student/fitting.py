"""Finds the shape that a function wants, by trying each on a few tiny mazes."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import takewhile
from pathlib import Path
from threading import Condition
from types import CodeType, FrameType
from typing import Any

from searchlab.core.student.loading import is_students, silenced
from searchlab.maze.model import Graph, Maze, MazeError
from searchlab.maze.student.functions import Caller
from searchlab.maze.student.outline import Function
from searchlab.maze.student.routes import FoundRoute, route_in
from searchlab.maze.student.shapes import shapes_for
from searchlab.maze.student.shapes.base import Shape
from searchlab.search.entry import Node

Site = tuple[CodeType, int]  # A line of the student's code.

# It is not square, and its route bends round a wall, so mixed-up axes or symbols fail on it.
# The route crosses terrain, and the exit is not the farthest cell.
# Two cells are walled in, so no right search reads them.
_COSTS = [
    [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 1, 1, 1, 4, 1, 1, 0, 0, 0],
    [0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0],
    [0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0],
    [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
]
_GRID = Maze.from_array(_COSTS, start=(4, 2), exit=(10, 4))
_UNREACHABLE = {_GRID.space.node_at(point) for point in ((0, 0), (6, 3))}
_EXIT = _GRID.exit_nodes[0]
_NUMBERED = Graph.numbered(5, [(1, 2, 7), (1, 3, 8), (3, 4, 6), (4, 5, 9)])
_NAMED = replace(_NUMBERED, names=["Start", "Alpha", "Bravo", "Charlie", "Goal"])
TRIAL_GRAPHS = (Maze(_NAMED, (1, 0), (5, 0)), Maze(_NUMBERED, (1, 0), (5, 0)))
STEPS_OF_A_ROUTE = 7  # On the grid, no search gets to the exit in fewer.
_MOST_LINES = 100_000  # In the wrong shape, a right search may never end.


class TrialStopped(BaseException):
    """It is no Exception, so that the student's `except Exception` lets it pass."""


@dataclass
class Fit:
    """How a function did in one shape."""

    shape: Shape
    route: FoundRoute | None = None  # On the grid.
    keeps_route: bool = False  # It does not return the route, but has it in a variable.
    error: BaseException | None = None
    lines: int = 0  # How many ran.
    replaced_globals: list[str] = field(default_factory=list)
    reads: list[tuple[Site, Node]] = field(default_factory=list)

    @property
    def scanning_sites(self) -> set[Site]:
        """These lines go through the whole maze, perhaps to find the start."""
        # Dijkstra's algorithm may take the unreachable cells too, but only after the exit.
        before_exit = takewhile(lambda read: read[1] != _EXIT, self.reads)
        return {site for site, node in before_exit if node in _UNREACHABLE}

    @property
    def first_reads(self) -> dict[Node, Site]:
        scanning = self.scanning_sites
        return {node: site for site, node in reversed(self.reads) if site not in scanning}

    @property
    def steps(self) -> int:
        return len(self.first_reads)

    @property
    def ignored_sites(self) -> set[Site]:
        """What these lines read is no step. On a graph, some only look up a cost again."""
        if self.shape.is_grid:
            return self.scanning_sites
        return {site for site, _node in self.reads} - set(self.first_reads.values())


def best_fit(caller: Caller, function: Function, on_trial: Callable[[], None]) -> Fit:
    """The first shape in which it finds its routes, or else the one in which it gets furthest."""
    fits, second_best = [], None
    for shape in shapes_for(function, caller.script.outline.constants):
        on_trial()
        fit = _try(caller, function, shape, _GRID)
        graphs = [maze for maze in TRIAL_GRAPHS if not shape.objection(maze)]
        if fit.route and all(_try(caller, function, shape, maze).route for maze in graphs):
            if not fit.keeps_route:
                return fit
            second_best = second_best or fit  # In another shape it may still return the route.
        fits.append(fit)
    return second_best or max(fits, key=_progress)


def _progress(fit: Fit) -> tuple[int, ...]:
    if fit.steps:
        # More steps than a route needs may only mean that it did not notice the exit.
        return fit.route is not None, min(fit.steps, STEPS_OF_A_ROUTE), fit.error is None
    return 0, 0, fit.lines


def reading_site() -> Site:
    """The line of the student's code that is reading the maze now."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("searchlab."):
        frame = frame.f_back
    return frame.f_code, frame.f_lineno


def _try(caller: Caller, function: Function, shape: Shape, maze: Maze) -> Fit:
    fit = Fit(shape)
    given = shape.give(maze, lambda node: fit.reads.append((reading_site(), node)))
    try:
        run, fit.replaced_globals = caller.bind(function, shape, given, with_variables=True)
        with silenced(), _limited(caller.script.file, fit):
            returned = run()
    except BaseException as error:
        fit.error = error
        return fit
    with suppress(MazeError):
        fit.route = route_in([returned.answer], given)
        if fit.route is None and returned.variables:
            fit.route, fit.keeps_route = route_in(returned.variables, given), True
    return fit


@contextmanager
def _limited(file: Path, fit: Fit) -> Iterator[None]:
    """Stop the student's code after many lines, or when it waits on an empty queue."""

    def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
        if frame.f_code is Condition.wait.__code__:
            raise TrialStopped
        return on_line if _is_students(frame.f_code.co_filename, file) else None

    def on_line(_frame: FrameType, _event: str, _argument: object) -> Any:
        fit.lines += 1
        if fit.lines > _MOST_LINES:
            raise TrialStopped
        return on_line

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(None)


@cache
def _is_students(name: str, file: Path) -> bool:
    return is_students(Path(name), file)
