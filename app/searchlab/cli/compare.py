"""`searchlab compare`: the lab report's experiments in one step."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from searchlab.cli.input import Flag, InputFile, name_of
from searchlab.cli.main import BAD_INPUT
from searchlab.cli.options import MazeOptions, algorithm_key, require_ends
from searchlab.cli.output import print_json, print_table
from searchlab.cli.progress import shown_progress
from searchlab.cli.results import expanded_line
from searchlab.core.errors import InputError, naming
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.experiments import comparison
from searchlab.experiments.growth import METHOD, measure_growth
from searchlab.experiments.reporting.conclusions import conclusions
from searchlab.experiments.reporting.folder import prepare
from searchlab.experiments.reporting.report import fairness, save_maze_report
from searchlab.experiments.reporting.tables import maze_table
from searchlab.experiments.results import Comparison, Plan
from searchlab.experiments.subjects import STANDARD, Loaded, Subject, files_in, short_names
from searchlab.maze.strategies import CLASSIC, STRATEGIES
from searchlab.maze.student import OwnAlgorithm, classes_in
from searchlab.search.rules import Rules

_ALGORITHMS = Parameter(
    help=_(
        "{names}. Repeat it to choose several; by default, the first four. "
        "With none, only your own are compared."
    ).format(names=", ".join(STRATEGIES)),
    negative=(),
    show_default=False,
)
_STRATEGIES = Parameter(negative=(), show_default=False)
_DEFAULTS = MazeOptions()


def compare(
    *files: InputFile,
    algorithm: Annotated[tuple[str, ...], _ALGORITHMS] = CLASSIC,
    strategy: Annotated[tuple[str, ...], _STRATEGIES] = (),
    repeat: int = Plan.repeats,
    report: Path | None = None,
    growth: Flag = False,
    json: Flag = False,
    options: MazeOptions = _DEFAULTS,
) -> int:
    """Time the algorithms on several mazes, and say how they compare.

    Parameters
    ----------
    files
        Mazes, or folders of them. By default, the five standard samples.
    strategy
        Your own algorithm: FILE.py:NAME, or FILE.py for every search in it. Repeat it to add more.
    repeat
        How many times each search is timed.
    report
        Write a web page, Markdown, a sheet, the charts and the routes into this folder.
    growth
        Add to the report how the work grows with the size of the maze.
    json
        Print the figures as JSON.
    """
    if not 1 <= repeat <= comparison.MAX_REPEATS:
        raise InputError(
            _("--repeat must be from 1 to {most:,}.").format(most=comparison.MAX_REPEATS)
        )
    if growth and not report:
        raise InputError(_("--growth adds to a report, so it needs --report."))
    rules = Rules(**options.rule_changes())  # A bad value is said once, and not for every maze.
    keys = _keys(algorithm, has_own=bool(strategy))
    subjects, problems = _subjects(files, options)
    with shown_progress() as progress:
        plan = Plan(keys, repeat, _owns(strategy, progress), options.expanded)
        if report:
            prepare(report)
        measured = comparison.compare(subjects, plan, progress, with_pictures=bool(report))
    measured.problems[:0] = problems
    _print(measured, json)
    if report and measured.trials:
        with shown_progress() as progress:
            grown = measure_growth(METHOD, plan, progress, rules) if growth else None
            page = save_maze_report(measured, grown, report, progress)
        print(_("The report is {page}").format(page=page), file=sys.stderr)
    return BAD_INPUT if measured.problems else 0


def _keys(algorithms: tuple[str, ...], has_own: bool) -> tuple[str, ...]:
    keys = [algorithm_key(each) for each in algorithms if each.lower() != "none"]
    if not (keys or has_own):
        raise InputError(_("--algorithm none leaves nothing to compare. Give --strategy too."))
    return tuple(dict.fromkeys(keys))


def _owns(strategies: tuple[str, ...], progress: Progress) -> tuple[OwnAlgorithm, ...]:
    """The searches that `--strategy` names, each once. A file that cannot be loaded ends all."""
    owns: dict[tuple[Path, str | None], OwnAlgorithm] = {}
    for text in strategies:
        own = OwnAlgorithm.parse(text)
        names = classes_in(own, progress)
        file = own.path.resolve()
        if own.class_name:
            owns.setdefault((file, own.class_name), own)
        elif len(names) > 1:
            for name in names:
                owns.setdefault((file, name), OwnAlgorithm(own.path, name))
        else:  # A file's only search goes by the file's name.
            owns.setdefault((file, names[0] if names else None), own)
    return tuple(owns.values())


def _subjects(paths: tuple[Path, ...], options: MazeOptions) -> tuple[list[Subject], list[str]]:
    def load(file: Path, progress: Progress) -> Loaded:
        document = options.open(file, progress)
        require_ends(maze := document.build_for_script(progress))
        return Loaded(maze, document.blueprint.picture, document.rules)

    found, problems = [], []
    for path in paths or STANDARD:
        try:
            with naming(path):
                found += files_in(path)
        except InputError as error:
            problems.append(str(error))
    files = list({file.absolute(): file for file in found}.values())
    subjects = [
        Subject(name_of(file) if str(file) == "-" else name, partial(load, file), file)
        for file, name in zip(files, short_names(files), strict=True)
    ]
    return subjects, problems


def _print(measured: Comparison, json: bool) -> None:
    if json:
        print_json(measured.records())
    elif measured.trials:
        print_table(maze_table(measured.trials).grouped())
        print("", *conclusions(measured.trials), sep="\n")
        for trial, result in measured.rows:
            if result.expanded is not None:
                print(f"{trial.name}, {result.name}.", expanded_line(result.expanded))
    for note in filter(None, [fairness(measured), *measured.warnings]):
        print(note, file=sys.stderr)
    for problem in measured.problems:
        print("searchlab:", *problem.splitlines(), file=sys.stderr)
