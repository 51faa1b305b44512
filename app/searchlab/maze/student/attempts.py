"""Runs a student's algorithm on one maze: once to watch it, or several times to time it."""

from dataclasses import dataclass
from time import perf_counter

import numpy as np

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.graph import Graph
from searchlab.maze.model import Maze, MazeError, Nodes
from searchlab.maze.search.solver import SearchStats
from searchlab.maze.student.child import Child
from searchlab.maze.student.loading import OwnAlgorithm
from searchlab.maze.student.process import StudentProcess
from searchlab.maze.student.recorder import Recorder
from searchlab.maze.student.verdicts import Verdict, judge, with_nearest_exit_first


@dataclass(frozen=True)
class Attempt:
    stats: SearchStats  # Its trace holds the steps so far, even after a fault.
    fault: str  # One line, or empty.
    verdict: str  # One sentence; empty after a fault.
    is_shortest: bool  # True too when it rightly finds no route.
    prints: str
    gave_up: bool  # It answered that there is no route, rightly or not.


def classes_in(own: OwnAlgorithm, progress: Progress) -> list[str]:
    """The file's usable classes. If it cannot be loaded, MazeError says why."""
    progress.begin(_("Loading {name}…").format(name=own.path.name))
    with StudentProcess(own, 1, progress) as process:
        return process.load()


def attempt(own: OwnAlgorithm, maze: Maze, progress: Progress) -> Attempt:
    """The student's mistakes are not raised: they are the attempt's `fault`."""
    fault, began, seconds, visited, gave_up = "", None, None, None, False
    maze = with_nearest_exit_first(maze, progress)
    with _process_for(own, maze, progress) as process:
        try:
            process.prepare()
            began = perf_counter()
            route, seconds, visited = process.ask(Child.search, maze, counting=True)
            gave_up = not len(route)
            verdict = judge(own, route, maze, progress)
        except MazeError as error:
            fault, verdict, route = str(error), Verdict("", False), np.empty((0, 2), np.int32)
        if seconds is None:
            seconds = perf_counter() - began if began else 0
        stats = _stats(route, seconds, visited, maze, process.recorder)
        return Attempt(
            stats, fault, verdict.sentence, verdict.is_shortest, process.prints(), gave_up
        )


def time_runs(own: OwnAlgorithm, maze: Maze, repeats: int, progress: Progress) -> list[float]:
    """Seconds a search, with no recording. A fault is a MazeError."""
    maze = with_nearest_exit_first(maze, progress)
    with _process_for(own, maze, progress) as process:
        process.prepare()
        # Only a recorded run can tell slow from endless. It shows how long to wait for the others.
        route, once, _visited = process.ask(Child.search, maze, counting=True)
        process.limits = process.limits._replace(seconds=process.limits.seconds + 5 * once)
        progress.begin(_("Timing {name}…").format(name=own.label))
        last_route, seconds = process.ask(Child.time, maze, repeats)
    judge(own, route, maze, progress)
    if len(route) and not len(last_route):
        raise MazeError(f"{own.path.name}: {_('it finds the route once, but not a second time.')}")
    return seconds


def _process_for(own: OwnAlgorithm, maze: Maze, progress: Progress) -> StudentProcess:
    if maze.start is None or maze.exit is None:
        raise MazeError(_("the maze needs both a start and an exit."))
    progress.begin(_("Running {name}…").format(name=own.label), maze.floor_cells)
    return StudentProcess(own, maze.costs.size, progress)


def _stats(
    route: Nodes, seconds: float, visited: int | None, maze: Maze, recorder: Recorder
) -> SearchStats:
    trace, found, warnings = recorder.trace(maze, seconds), len(route) > 0, list(maze.warnings)
    if trace.steps < recorder.calls:
        warnings.append(_("Only the first {steps:,} steps are kept.").format(steps=trace.steps))
    if len(route) > 1 and not trace.steps:
        warnings.append(_("It never calls maze.get_neighbors, so there are no steps to play."))
    return SearchStats(
        found=found,
        path=route[:, 0] if isinstance(maze, Graph) else route,
        path_length=len(route) - 1 if found else None,
        cost=maze.route_cost(route) if found else None,
        visited_count=recorder.calls if visited is None else visited,
        time_ms=seconds * 1000,
        warnings=warnings,
        trace=trace,
    )
