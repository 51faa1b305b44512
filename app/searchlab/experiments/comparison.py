"""Runs search algorithms on mazes, again and again, and times them fairly."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from searchlab.core.errors import InputError, naming
from searchlab.core.i18n import Words, _
from searchlab.core.timing import timed
from searchlab.core.work import Progress
from searchlab.experiments.names import own_names
from searchlab.experiments.results import Comparison, Measurement, Plan, Timing, Trial
from searchlab.experiments.sketch import Miniature
from searchlab.experiments.subjects import Loaded, Subject
from searchlab.maze.model import Maze
from searchlab.maze.settings import OWN, Pane
from searchlab.maze.solver import MazeSolver, SearchStats
from searchlab.maze.strategies import DijkstraStrategy, strategy_for
from searchlab.maze.student import attempt, time_runs
from searchlab.maze.titles import followed, summary
from searchlab.maze.writers.picture import encode_picture

MAX_REPEATS = 1000


def compare(
    subjects: Sequence[Subject], plan: Plan, progress: Progress, with_pictures: bool = False
) -> Comparison:
    """A maze that fails is one of the problems, and the rest go on."""
    comparison = Comparison(plan, tuple(subjects))
    for number, subject in enumerate(subjects, 1):
        stage = _("Timing {name}, maze {number} of {count}…")
        stage = stage.format(name=subject.name, number=number, count=len(subjects))
        try:
            with naming(subject.name):
                loaded = subject.load(progress)
                sketch = Miniature.of(loaded.maze, loaded.picture) if with_pictures else None
                trial = _trial(subject, loaded, plan, sketch, stage, progress, comparison.problems)
                comparison.trials.append(trial)
                comparison.warnings.extend(f"{subject.name}: {w}" for w in loaded.maze.warnings)
                _add_theirs(trial, loaded.maze, plan, sketch, progress, comparison.problems)
        except InputError as error:
            comparison.problems.append(str(error))
    comparison.trials[:] = [trial for trial in comparison.trials if trial.results]
    return comparison


def _trial(
    subject: Subject,
    loaded: Loaded,
    plan: Plan,
    sketch: Miniature | None,
    stage: str,
    progress: Progress,
    problems: list[str],
) -> Trial:
    """Our algorithms on one maze. One that has no answer adds to `problems`."""
    maze, rules = loaded.maze, replace(loaded.rules, past_goal=False)
    strategies, untimed = {}, {}
    for key in plan.keys:  # Solving first also compiles, and warms the caches.
        strategy = strategy_for(key, rules)
        stats = MazeSolver(maze, strategy).attempt(progress)
        if stats.failure:
            problems.append(f"{subject.name}: {stats.failure}")
        else:
            strategies[key] = strategy
            untimed[key] = _result(
                key, partial(getattr, strategy, "name"), maze, stats, plan, sketch
            )

    # Compiled code against plain Python would be no fair race.
    is_compiled = not plan.owns and all(each.has_kernel(maze) for each in strategies.values())
    seconds: dict[str, list[float]] = {key: [] for key in strategies}
    progress.begin(stage, plan.repeats * len(strategies))
    for _round in range(plan.repeats):  # In turns, so that a busy moment slows all alike.
        for key, strategy in strategies.items():
            seconds[key] += timed(strategy.timed_search(maze, is_compiled, progress), 1, progress)
            progress.advance()
    results = [untimed[key](Timing.of(seconds[key])) for key in strategies]

    dijkstra = next((result for result in results if result.key == "dijkstra"), None)
    if dijkstra and not strategies["dijkstra"].caveat(maze):
        lowest = dijkstra.cost
    else:
        lowest = MazeSolver(maze, DijkstraStrategy()).solve(progress).cost
    in_words = summary(rules, followed([Pane(key) for key in strategies]), maze)
    space = maze.space
    return Trial(subject, space.size, lowest, space.is_weighted, results, is_compiled, in_words)


def _add_theirs(
    trial: Trial,
    maze: Maze,
    plan: Plan,
    sketch: Miniature | None,
    progress: Progress,
    problems: list[str],
) -> None:
    """The student's algorithms on one maze. A fault in one of them costs only its own row."""
    names = own_names(plan.owns, plan.keys)
    for number, (own, name) in enumerate(zip(plan.owns, names, strict=True), 1):
        try:
            tried = attempt(own, maze, progress)
            if tried.fault:
                raise InputError(tried.fault)
            time = Timing.of(time_runs(own, maze, plan.repeats, progress))
        except InputError as error:
            problems.append(f"{trial.name}: {error}")
            continue
        key = OWN if number == 1 else f"{OWN}-{number}"  # It also names a report's pictures.
        result = _result(key, name, maze, tried.stats, plan, sketch)(time)
        trial.results.append(replace(result, own=own))


def _result(
    key: str, title: Words, maze: Maze, stats: SearchStats, plan: Plan, sketch: Miniature | None
) -> Callable[[Timing], Measurement]:
    """A Measurement that lacks only its time. It does not keep the trace, which may be huge."""
    trace = stats.trace
    pixels = sketch.with_search(trace.order, stats.route) if sketch else None
    return partial(
        Measurement,
        key,
        title,
        path_length=stats.path_length,
        cost=stats.cost,
        visits=stats.visits or None,
        visited_count=stats.visited_count or None,
        max_frontier=int(trace.frontier_sizes.max()) if trace.steps else None,
        picture=None if pixels is None else encode_picture(pixels, ".png"),
        expanded=maze.path_of(trace.order).tolist() if plan.keeps_order else None,
    )
