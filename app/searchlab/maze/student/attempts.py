"""Runs a student's algorithm on one maze: once to watch it, or several times to time it."""

from dataclasses import dataclass, replace
from time import perf_counter

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.model import Maze, MazeError, Nodes
from searchlab.maze.solver import SearchStats
from searchlab.maze.strategy import NO_ROUTE, Outcome
from searchlab.maze.student.child import Child
from searchlab.maze.student.loading import OwnAlgorithm
from searchlab.maze.student.process import StudentProcess
from searchlab.maze.student.recorder import CallRecorder
from searchlab.maze.student.verdicts import Verdict, judge, with_nearest_exit_first
from searchlab.search.trace import NEVER


@dataclass(frozen=True)
class Attempt:
    """One run of a student's algorithm, and our judgement of it."""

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
    sent = replace(maze, on_picture=None)  # Their code has no use for the pixels under the cells.
    with _process_for(own, maze, progress) as process:
        try:
            process.prepare()
            began = perf_counter()
            route, seconds, visited = process.ask(Child.search, sent, counting=True)
            gave_up = not len(route)
            verdict = judge(own, route, maze, progress)
        except MazeError as error:
            fault, verdict, route = str(error), Verdict("", False), NO_ROUTE
        if seconds is None:
            seconds = perf_counter() - began if began else 0
        stats = _stats(route, seconds, visited, maze, process.recorder)
        return Attempt(
            stats, fault, verdict.sentence, verdict.is_shortest, process.prints(), gave_up
        )


def time_runs(own: OwnAlgorithm, maze: Maze, repeats: int, progress: Progress) -> list[float]:
    """Seconds a search, with no recording. A fault is a MazeError."""
    maze = with_nearest_exit_first(maze, progress)
    sent = replace(maze, on_picture=None)  # Their code has no use for the pixels under the cells.
    with _process_for(own, maze, progress) as process:
        process.prepare()
        # Only a recorded run can tell slow from endless. It shows how long to wait for the others.
        route, once, _visited = process.ask(Child.search, sent, counting=True)
        process.limits = process.limits._replace(seconds=process.limits.seconds + 5 * once)
        progress.begin(_("Timing {name}…").format(name=own.label))
        last_route, seconds = process.ask(Child.time, sent, repeats)
    judge(own, route, maze, progress)
    if len(route) and not len(last_route):
        raise MazeError(f"{own.path.name}: {_('it finds the route once, but not a second time.')}")
    return seconds


def _process_for(own: OwnAlgorithm, maze: Maze, progress: Progress) -> StudentProcess:
    if maze.start is None or maze.exit is None:
        raise MazeError(_("the maze needs both a start and an exit."))
    progress.begin(_("Running {name}…").format(name=own.label), maze.space.floor_size)
    return StudentProcess(own, maze.space.size, progress)


def _stats(
    route: Nodes, seconds: float, visited: int | None, maze: Maze, recorder: CallRecorder
) -> SearchStats:
    trace = recorder.trace(maze, seconds)
    outcome = Outcome(route, trace, solved_at=trace.steps if len(route) else NEVER)
    stats = SearchStats.of(maze, outcome, recorder.calls if visited is None else visited)
    if trace.steps < recorder.calls:
        message = _("Only the first {steps:,} steps are kept.")
        stats.warnings.append(message.format(steps=trace.steps))
    if len(route) > 1 and not trace.steps:
        stats.warnings.append(
            _("It never calls maze.get_neighbors, so there are no steps to play.")
        )
    return stats
