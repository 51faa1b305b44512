"""`searchlab solve`."""

import shutil
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from searchlab.cli import results
from searchlab.cli.console import show_search, text_size
from searchlab.cli.input import Flag, InputFile, name_of
from searchlab.cli.options import MazeOptions, require_ends
from searchlab.cli.output import print_json
from searchlab.cli.progress import shown_progress
from searchlab.core.errors import InputError, naming
from searchlab.core.files import read_bytes, write_bytes
from searchlab.core.i18n import _
from searchlab.maze.builders.base import MazeBuilder, Source
from searchlab.maze.builders.movingai import read_scenarios
from searchlab.maze.graph import Graph
from searchlab.maze.model import Maze, MazeError
from searchlab.maze.search.base import GuessingStrategy, RecordingStrategy
from searchlab.maze.search.solver import MazeSolver, SearchStats
from searchlab.maze.search.strategies import STRATEGIES, AStarStrategy
from searchlab.maze.settings import Settings
from searchlab.maze.student import OwnAlgorithm, attempt
from searchlab.maze.writers.picture import check_target, draw_route, encode_picture

NO_ROUTE = 1
_SMALL = (130, 66)  # A maze of up to this many columns and lines is printed.


def solve(
    file: InputFile,
    /,
    *,
    algorithm: Annotated[str, Parameter(help=", ".join(STRATEGIES))] = "dijkstra",
    options: MazeOptions = MazeOptions(),  # noqa: B008 - it is frozen.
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
        A text or JSON maze, an edge list, a picture or a PDF. - reads standard input.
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
    _check_guess(options, options.built_in(algorithm, Settings()))
    if options.strategy and (all_distances or scenarios):
        raise InputError(_("--all-distances and --scenarios need a built-in algorithm."))
    if scenarios and (options.start or options.exit or output or watch or all_distances):
        raise InputError(_("--scenarios gives its own ends, and prints only their figures."))
    if watch and json:
        raise InputError(_("choose either --watch or --json."))
    if output:
        check_target(output, file)
    builder, maze = _read(file, replace(options, diagonal=True) if scenarios else options)
    strategy = options.built_in(algorithm, builder.settings)
    if isinstance(strategy, GuessingStrategy) and (caveat := strategy.caveat(maze)):
        maze = replace(maze, warnings=(*maze.warnings, caveat))
    if scenarios:
        return _solve_scenarios(maze, strategy, scenarios, json)

    with naming(name_of(file)):
        require_ends(maze)
        is_text = builder.picture is None and not isinstance(maze, Graph)
        if watch and not (is_text and _fits(maze, *shutil.get_terminal_size(_SMALL))):
            raise MazeError(_("--watch needs a text maze that fits the terminal."))
    if options.strategy:
        stats = _run_own(OwnAlgorithm.parse(options.strategy), maze)
    else:
        with shown_progress() as progress:
            stats = MazeSolver(maze, strategy).solve(progress, all_distances)
    if output and stats.found:
        with naming(name_of(file)):
            pixels = draw_route(maze, builder.picture, stats.path)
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
    _print(stats, maze, all_distances, json)
    return 0 if stats.found else NO_ROUTE


def _check_guess(options: MazeOptions, strategy: RecordingStrategy) -> None:
    if options.heuristic and not isinstance(strategy, GuessingStrategy):
        raise InputError(_("--heuristic is for --algorithm astar or greedy."))
    if options.weight is not None and not isinstance(strategy, AStarStrategy):
        raise InputError(_("--weight is for --algorithm astar."))


def _read(file: Path, options: MazeOptions) -> tuple[MazeBuilder, Maze]:
    with naming(name_of(file)), shown_progress() as progress:
        builder = options.read(file, progress)
        if builder.picture is None and options.costs not in (None, "walls"):
            raise MazeError(_("--costs is for pictures, and this is none."))
        if builder.tokens is None and options.walls is not None:
            raise MazeError(_("--walls is for grids of symbols, and this is none."))
        return builder, options.build(builder, progress)


def _run_own(own: OwnAlgorithm, maze: Maze) -> SearchStats:
    """Its prints go to standard error, so that the result stays readable to a script."""
    with shown_progress() as progress:
        tried = attempt(own, maze, progress)
    if tried.prints:
        print(tried.prints.rstrip("\n"), file=sys.stderr)
    if tried.fault and not tried.gave_up:
        raise InputError(tried.fault)
    if tried.is_shortest:
        print(tried.verdict, file=sys.stderr)
    else:
        tried.stats.warnings.append(tried.fault or tried.verdict)
    return tried.stats


def _print(stats: SearchStats, maze: Maze, all_distances: bool, json: bool) -> None:
    table = results.distance_table(stats, maze) if all_distances else None
    if json:
        print_json(results.as_fields(stats) | ({"distances": table} if table else {}))
        return
    print(results.result_line(stats, maze))
    if not isinstance(maze, Graph):
        print(results.effort_line(stats))
    if table:
        print(results.table_text(table))


def _solve_scenarios(maze: Maze, strategy: RecordingStrategy, file: Path, json: bool) -> int:
    with naming(file):
        mazes = list(read_scenarios(Source(read_bytes(file)), maze))
    answers, lines = [], []
    with shown_progress() as progress:
        progress.begin(_("Scenarios"), len(mazes))
        for each in mazes:
            stats = MazeSolver(each, strategy).solve()
            answers.append({k: v for k, v in results.as_fields(stats).items() if k != "path"})
            lines.append(results.result_line(stats, each))
            progress.advance()
    if json:
        print_json(answers)
    else:
        print(*lines, sep="\n")
    return 0 if all(answer["found"] for answer in answers) else NO_ROUTE


def _fits(maze: Maze, columns: int, lines: int) -> bool:
    width, height = text_size(maze)
    return width <= columns and height < lines
