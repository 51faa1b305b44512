"""`searchlab solve`."""

import shutil
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from searchlab.cli import results
from searchlab.cli.console import show_search, text_size
from searchlab.cli.input import Flag, InputFile, name_of
from searchlab.cli.options import MazeOptions, algorithm_key, require_ends
from searchlab.cli.output import print_json
from searchlab.cli.progress import shown_progress
from searchlab.core.errors import InputError, naming
from searchlab.core.files import read_bytes, write_bytes
from searchlab.core.i18n import _
from searchlab.maze.builders.base import Source
from searchlab.maze.builders.movingai import read_scenarios
from searchlab.maze.document import Document
from searchlab.maze.model import Maze, MazeError
from searchlab.maze.solver import MazeSolver, SearchStats
from searchlab.maze.strategies import STRATEGIES, strategy_for
from searchlab.maze.strategy import SearchStrategy
from searchlab.maze.writers.picture import check_target, draw_route, encode_picture

NO_ROUTE = 1
_SMALL = (130, 66)  # A maze of up to this many columns and lines is printed.


def solve(
    file: InputFile,
    /,
    *,
    algorithm: Annotated[str, Parameter(help=", ".join(STRATEGIES))] = "dijkstra",
    options: MazeOptions = MazeOptions(),  # noqa: B008 - it is frozen.
    own: Annotated[str | None, Parameter(name="--strategy")] = None,
    all_distances: Flag = False,
    scenarios: Path | None = None,
    output: Path | None = None,
    watch: Flag = False,
    json: Flag = False,
) -> int:
    """Find the route through a maze or a graph.

    Parameters
    ----------
    file
        A text or JSON maze, a graph, a picture or a PDF. - reads standard input.
    own
        Your own algorithm: FILE.py, or FILE.py:NAME for one of its classes or functions.
    all_distances
        Go on past the exit, and print every distance too.
    scenarios
        Solve each scenario of this Moving AI file, with diagonal moves.
    output
        Save the maze with its route as this picture.
    watch
        Play the search in the terminal.
    json
        Print the route and the figures as JSON.
    """
    key = algorithm_key(algorithm)
    _check_options_apply(options, all_distances, key)
    if own and (all_distances or scenarios):
        raise InputError(_("--all-distances and --scenarios need a built-in algorithm."))
    prints_more = output or watch or all_distances or options.expanded
    if scenarios and (options.start or options.exit or prints_more):
        raise InputError(_("--scenarios gives its own ends, and prints only their figures."))
    if watch and json:
        raise InputError(_("choose either --watch or --json."))
    if output:
        check_target(output, file)
    document, maze = _read(file, replace(options, diagonal=True) if scenarios else options)
    strategy = strategy_for(key, document.rules)
    if (maze.exit or maze.grid) and (caveat := strategy.surprising_caveat(maze)):
        if strategy.is_informed and maze.space.missing_heuristic(strategy.rules):
            caveat += " " + _("See --h-table and --heuristic.")
        maze = replace(maze, warnings=(*maze.warnings, caveat))
    if scenarios:
        return _solve_scenarios(maze, strategy, scenarios, json)

    with naming(name_of(file)):
        require_ends(maze)
        is_text = maze.grid is not None and not document.is_picture
        if watch and not (is_text and _fits(maze, *shutil.get_terminal_size(_SMALL))):
            raise MazeError(_("--watch needs a text maze that fits the terminal."))
    if own:
        stats = _run_own(own, maze)
    else:
        with naming(name_of(file)), shown_progress() as progress:
            stats = MazeSolver(maze, strategy).solve(progress, all_distances)
    if output and stats.found:
        with naming(name_of(file)):
            pixels = draw_route(maze, document.blueprint.picture, stats.route)
        with naming(output):
            write_bytes(output, encode_picture(pixels, output.suffix))
    elif output:
        stats.warnings.append(
            _("There is no route, so {file} was not written.").format(file=output)
        )
    for warning in stats.warnings:
        print(warning, file=sys.stderr)
    if not json and is_text and (watch or _fits(maze, *_SMALL)):
        show_search(maze, stats, watch)
    extras = results.cell_fields(stats, maze) if document.steps_by_cell and json else {}
    if options.expanded:
        extras["expanded"] = maze.path_of(stats.trace.order).tolist()
    if all_distances:
        extras["distances"] = results.distance_table(stats, maze)
    _print(stats, maze, extras, json)
    return 0 if stats.found else NO_ROUTE


def _check_options_apply(options: MazeOptions, all_distances: bool, key: str) -> None:
    """A course's rules may be given to any algorithm. These options would surely be a slip."""
    options.rule_changes()  # A bad value is no fault of the file, so it is said first.
    for flag, rule, is_given in (
        ("--heuristic", "heuristic", options.heuristic is not None),
        ("--weight", "weight", options.weight is not None),
        ("--all-distances", "past_goal", all_distances),
    ):
        fitting = [each for each, strategy in STRATEGIES.items() if rule in strategy.follows]
        if is_given and key not in fitting:
            message = _("{flag} is for --algorithm {names}.")
            raise InputError(message.format(flag=flag, names=", ".join(fitting)))


def _read(file: Path, options: MazeOptions) -> tuple[Document, Maze]:
    with naming(name_of(file)), shown_progress() as progress:
        document = options.open(file, progress)
        if not document.is_picture and options.costs not in (None, "walls"):
            raise MazeError(_("--costs is for pictures, and this is none."))
        if document.blueprint.tokens is None and options.walls is not None:
            raise MazeError(_("--walls is for grids of symbols, and this is none."))
        if not document.graph and (options.h_table or options.is_one_way is not None):
            raise MazeError(
                _("--one-way, --two-way and --h-table are for graphs, and this is none.")
            )
        return document, document.build_for_script(progress)


def _run_own(own: str, maze: Maze) -> SearchStats:
    """Its prints go to standard error, so that the result stays readable to a script."""
    from searchlab.maze.student import OwnAlgorithm, attempt

    with shown_progress() as progress:
        tried = attempt(OwnAlgorithm.parse(own), maze, progress)
    if tried.understanding.sentence:
        print(tried.understanding.sentence, tried.understanding.step_sentence, file=sys.stderr)
    if tried.prints:
        print(tried.prints.rstrip("\n"), file=sys.stderr)
    if tried.fault and not tried.gave_up:
        raise InputError(tried.fault)
    if tried.is_shortest:
        print(tried.verdict, file=sys.stderr)
    else:
        tried.stats.warnings.append(tried.fault or tried.verdict)
    return tried.stats


def _print(stats: SearchStats, maze: Maze, extras: dict[str, Any], json: bool) -> None:
    if json:
        print_json(results.as_fields(stats) | extras)
        return
    print(*results.result_lines(maze.space, stats, maze), sep="\n")
    if maze.placement and maze.grid:
        print(_("The picture is a grid of {size} cells.").format(size=maze.grid.size_text))
    if "expanded" in extras:
        print(results.expanded_line(extras["expanded"]))
    if "distances" in extras:
        print(results.table_text(extras["distances"]))


def _solve_scenarios(maze: Maze, strategy: SearchStrategy, file: Path, json: bool) -> int:
    with naming(file):
        mazes = list(read_scenarios(Source(read_bytes(file)), maze))
    answers, lines = [], []
    with shown_progress() as progress:
        progress.begin(_("Scenarios"), len(mazes))
        for each in mazes:
            stats = MazeSolver(each, strategy).solve()
            answers.append(results.as_fields(stats))
            del answers[-1]["path"]
            lines.append(results.result_lines(each.space, stats, each)[0])
            progress.advance()
    if json:
        print_json(answers)
    else:
        print(*lines, sep="\n")
    return 0 if all(answer["found"] for answer in answers) else NO_ROUTE


def _fits(maze: Maze, columns: int, lines: int) -> bool:
    width, height = text_size(maze)
    return width <= columns and height < lines
