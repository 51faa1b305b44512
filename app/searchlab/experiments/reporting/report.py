"""What the reports say."""

import os
import platform
from datetime import date
from pathlib import Path

from searchlab.core.i18n import _, ngettext
from searchlab.core.resources import installed_version
from searchlab.core.sheet import sheet_bytes
from searchlab.core.work import Progress
from searchlab.experiments.reporting import findings
from searchlab.experiments.reporting.charts import growth_charts, maze_charts
from searchlab.experiments.reporting.conclusions import advice, conclusions
from searchlab.experiments.reporting.folder import Report
from searchlab.experiments.reporting.tables import maze_table
from searchlab.experiments.results import FEWEST_TO_JUDGE, Comparison, Measurement, Trial
from searchlab.maze.model import cost_text

_MAZES_TO_A_CHART = 8


def save_maze_report(
    comparison: Comparison, growth: Comparison | None, folder: Path, progress: Progress
) -> Path:
    trials = comparison.trials
    report = Report(_("Search algorithms compared"))
    report.paragraph(machine())
    report.heading(_("Conclusions"))
    report.bullets(conclusions(trials))
    report.table(advice(trials))
    growth_problems = growth.problems if growth else []
    _add_problems(report, [*comparison.problems, *growth_problems, *comparison.warnings])

    report.heading(_("Results"))
    report.paragraph(_("Lower is better, and the best is bold. Each maze has its own scale."))
    progress.begin(_("Drawing the charts…"), len(trials))
    for page, first in enumerate(range(0, len(trials), _MAZES_TO_A_CHART), 1):
        some = trials[first : first + _MAZES_TO_A_CHART]
        report.charts(maze_charts(some), f"-{page}" if first else "")
        progress.advance(len(some))
    report.table(maze_table(trials).grouped())

    _add_routes(report, trials)
    if growth and growth.trials:
        _add_growth(report, growth)
    report.heading(_("Method"))
    report.bullets(method(comparison))
    report.files["results.csv"] = sheet_bytes(comparison.sheet())
    return report.save(folder, comparison.inputs, progress)


def save_growth_report(growth: Comparison, folder: Path, progress: Progress) -> Path:
    report = Report(_("Search algorithms compared"))
    report.paragraph(machine())
    progress.begin(_("Drawing the charts…"))
    _add_growth(report, growth)
    report.table(maze_table(growth.trials).grouped())
    _add_problems(report, growth.problems)
    report.heading(_("Method"))
    report.bullets(method(growth))
    return report.save(folder, growth.inputs, progress)


def _add_problems(report: Report, lines: list[str]) -> None:
    if lines:
        report.heading(_("Problems and warnings"))
        report.bullets(lines)


def _add_routes(report: Report, trials: list[Trial]) -> None:
    report.heading(_("Routes"))
    report.paragraph(
        _(
            "The visited cells are blue. In a maze, a stronger blue means a later visit. "
            "The line is the route, from the green start to the black exit."
        )
    )
    for number, trial in enumerate(trials, 1):
        report.heading(trial.name, level=3)
        report.paragraph(findings.finding(trial))
        report.pictures(
            [
                (f"route-{number}-{result.key}.png", _caption(trial, result), result.picture)
                for result in trial.results
                if result.picture
            ]
        )


def _add_growth(report: Report, growth: Comparison) -> None:
    report.heading(_("Growth"))
    sizes = _(
        "One maze of each size was generated, from “{first}” to “{last}”, and searched from "
        "corner to corner. On the smallest, the times are too short to judge by."
    )
    report.paragraph(sizes.format(first=growth.trials[0].name, last=growth.trials[-1].name))
    report.paragraph(findings.growth_finding(growth.trials))
    report.charts(growth_charts(growth.trials))
    report.files["growth.csv"] = sheet_bytes(growth.sheet())


def method(comparison: Comparison) -> list[str]:
    runs = ngettext(
        "Each time is the median of {runs} run, without loading or compiling.",
        "Each time is the median of {runs} runs, without loading or compiling.",
        comparison.plan.repeats,
    )
    rules = dict.fromkeys(trial.rules for trial in comparison.trials if trial.rules)
    lines = [
        *(_("The rules were these. {rules}").format(rules=each) for each in rules),
        runs.format(runs=comparison.plan.repeats),
        _("It includes calling the search, which on a tiny maze is most of it."),
        _("Our algorithms take turns, and a very short search is repeated within each run."),
        fairness(comparison) or _("The searches were timed as compiled code."),
        _(
            "The spread is from the fastest run to the slowest, leaving out the slowest "
            "fifth. One algorithm is called faster only if the spreads do not overlap, "
            "over at least {runs} runs."
        ).format(runs=FEWEST_TO_JUDGE),
        _("A route is the shortest if it costs no more than Dijkstra's."),
        _("A cell is visited when it leaves the queue. Max queue is the most that waited at once."),
    ]
    if comparison.plan.owns:
        lines.append(_("Each of your algorithms is timed in a process of its own, one at a time."))
        lines.append(_("Its visits are the steps that the Maze tab plays for it."))
    return lines


def fairness(comparison: Comparison) -> str:
    plan = comparison.plan
    if not plan.keys:
        return _("All were timed in plain Python.")
    if plan.owns:
        return _("To be fair to your code, our algorithms were timed in plain Python too.")
    if not all(trial.is_compiled for trial in comparison.trials):
        return _("Where an algorithm has no compiled form, all were timed in plain Python.")
    return ""


def _caption(trial: Trial, result: Measurement) -> str:
    """Like "BFS: 14 moves, 39 visited"."""
    if result.cost is None or result.path_length is None:
        figures = [_("no route")]
    elif trial.is_weighted:
        figures = [_("cost {cost}").format(cost=cost_text(result.cost))]
    else:
        moves = result.path_length
        figures = [ngettext("{:,} move", "{:,} moves", moves).format(moves)]
    if result.visits is not None:
        figures.append(_("{count:,} visited").format(count=result.visits))
    return f"{result.name}: {', '.join(figures)}"


def machine() -> str:
    cpu = platform.processor() or platform.machine()
    if (details := Path("/proc/cpuinfo")).exists():
        names = (line for line in details.read_text().splitlines() if line.startswith("model name"))
        cpu = next(names, cpu).split(": ")[-1]
    cores = os.cpu_count() or 1
    machine = ngettext("{cpu}, {cores} core", "{cpu}, {cores} cores", cores)
    parts = [str(date.today()), machine.format(cpu=cpu, cores=cores), platform.platform(terse=True)]
    parts += [f"{name} {installed_version(name)}" for name in ("SearchLab", "NumPy", "Numba")]
    return " · ".join([*parts, f"Python {platform.python_version()}"])
