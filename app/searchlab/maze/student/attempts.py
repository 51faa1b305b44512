"""Runs a student's algorithm on one maze: once to watch it, or several times to time it."""

from dataclasses import dataclass, replace
from time import perf_counter

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.model import Maze, MazeError
from searchlab.maze.solver import SearchStats
from searchlab.maze.strategy import NO_ROUTE, Outcome
from searchlab.maze.student.calls import Result, Understanding
from searchlab.maze.student.child import SearchChild
from searchlab.maze.student.loading import OwnAlgorithm
from searchlab.maze.student.prints import Printed
from searchlab.maze.student.process import SearchProcess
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
    printed: Printed
    gave_up: bool  # It answered that there is no route, rightly or not.
    understanding: Understanding
    seen_steps: int  # Those that its code took. One more may follow, for the exit.

    @property
    def prints(self) -> str:
        return self.printed.between(0, NEVER)


def classes_in(own: OwnAlgorithm, progress: Progress) -> list[str]:
    """The file's searches: classes, then functions. If it cannot be loaded, MazeError says why."""
    progress.begin(_("Loading {name}…").format(name=own.path.name))
    with SearchProcess(own, 1, progress) as process:
        process.load()
        return process.ask(SearchChild.names)


def attempt(own: OwnAlgorithm, maze: Maze, progress: Progress) -> Attempt:
    """The student's mistakes are not raised: they are the attempt's `fault`."""
    fault, began, seconds, gave_up = "", None, None, False
    understanding, result = Understanding(), Result(NO_ROUTE)
    maze = with_nearest_exit_first(maze, progress)
    sent = replace(maze, on_picture=None)  # Their code has no use for the pixels under the cells.
    with _process_for(own, maze, progress) as process:
        try:
            understanding = process.prepare()
            began = perf_counter()
            result, seconds = process.search(sent)
            gave_up = not len(result.route)
            verdict = judge(own, result.route, maze, progress)
        except MazeError as error:
            fault, verdict = _naming_the_search(str(error), own), Verdict("", False)
        if seconds is None:
            seconds = perf_counter() - began if began else 0
        return Attempt(
            stats=_stats(result, seconds, maze, process.recorder, understanding),
            fault=fault,
            verdict=verdict.sentence,
            is_shortest=verdict.is_shortest,
            printed=process.printed(),
            gave_up=gave_up,
            understanding=understanding,
            seen_steps=process.recorder.calls,
        )


def time_runs(own: OwnAlgorithm, maze: Maze, repeats: int, progress: Progress) -> list[float]:
    """Seconds a search, with no recording. A fault is a MazeError."""
    maze = with_nearest_exit_first(maze, progress)
    sent = replace(maze, on_picture=None)  # Their code has no use for the pixels under the cells.
    with _process_for(own, maze, progress) as process:
        process.prepare()
        # Only a recorded run can tell slow from endless. It shows how long to wait for the others.
        result, once = process.search(sent)
        process.limits = process.limits._replace(seconds=process.limits.seconds + 5 * once)
        progress.begin(_("Timing {name}…").format(name=own.label))
        last_route, seconds = process.ask(SearchChild.time, sent, repeats)
    judge(own, result.route, maze, progress)
    if len(result.route) and not len(last_route):
        raise MazeError(f"{own.path.name}: {_('it finds the route once, but not a second time.')}")
    return seconds


def _naming_the_search(fault: str, own: OwnAlgorithm) -> str:
    """In a race of one file's searches, the file's name alone would not say whose fault it is."""
    file = f"{own.path.name}: "
    if own.label != own.path.stem and fault.startswith(file):
        return f"{own.path.name}, {own.label}: {fault.removeprefix(file)}"
    return fault


def _process_for(own: OwnAlgorithm, maze: Maze, progress: Progress) -> SearchProcess:
    if maze.start is None or maze.exit is None:
        raise MazeError(_("the maze needs both a start and an exit."))
    progress.begin(_("Running {name}…").format(name=own.label), maze.space.floor_size)
    return SearchProcess(own, maze.space.size, progress)


def _stats(
    result: Result, seconds: float, maze: Maze, recorder: CallRecorder, understanding: Understanding
) -> SearchStats:
    route, calls = result.route, recorder.calls
    has_no_steps = len(route) > 1 and not calls
    # Our searches visit the exit last. A student's stops before it asks anything of that cell.
    exit = int(route[-1]) if len(route) and not has_no_steps else None
    if exit is not None and recorder.has_visited(exit):
        exit = None
    trace = recorder.trace(maze, seconds, exit)
    outcome = Outcome(route, trace, solved_at=trace.steps if len(route) else NEVER)
    stats = SearchStats.of(maze, outcome, calls if result.visited is None else result.visited)
    if result.warning:
        stats.warnings.append(result.warning)
    if trace.steps < calls:
        message = _("Only the first {steps:,} steps are kept.")
        stats.warnings.append(message.format(steps=trace.steps))
    if has_no_steps and understanding.sentence:
        stats.warnings.append(_("Its steps cannot be seen, perhaps because it searches a copy."))
    elif has_no_steps:
        stats.warnings.append(
            _("It never calls maze.get_neighbors, so there are no steps to play.")
        )
    return stats
