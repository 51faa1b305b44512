"""`searchlab solve`."""

import shutil
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import msgspec
from cyclopts import Parameter

from searchlab.cli import results
from searchlab.cli.console import show_search, text_size
from searchlab.cli.input import InputFile, name_of, read_input
from searchlab.cli.progress import with_progress
from searchlab.core.errors import InputError, naming
from searchlab.core.files import read_bytes, write_bytes
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.builders import build_maze, builder_for
from searchlab.maze.builders.base import MazeBuilder, Source
from searchlab.maze.builders.movingai import read_scenarios
from searchlab.maze.export import check_target, draw_route, encode_picture
from searchlab.maze.graph import Graph
from searchlab.maze.model import Maze, MazeError, Point
from searchlab.maze.search.solver import MazeSolver, SearchStats
from searchlab.maze.search.strategies import STRATEGIES, RecordingStrategy
from searchlab.maze.settings import CostModel

NO_ROUTE = 1
_SMALL = (130, 66)  # A maze of up to this many columns and lines is printed.
Text = Annotated[str | None, Parameter(allow_leading_hyphen=True)]
Flag = Annotated[bool, Parameter(negative=(), show_default=False)]


def solve(
    file: InputFile,
    /,
    *,
    algorithm: Annotated[str, Parameter(help=", ".join(STRATEGIES))] = "dijkstra",
    start: Text = None,
    exit: Text = None,
    diagonal: Flag = False,
    all_distances: Flag = False,
    walls: Text = None,
    costs: CostModel | None = None,
    page: int = 1,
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
    start
        X,Y from 0 at the top left, or a vertex. By default, what the file marks, or a door.
    exit
        The same, for the exit.
    diagonal
        Allow diagonal moves, at √2 times the cost.
    all_distances
        Go on past the exit, and print every distance too.
    walls
        The symbols that are walls: characters, or values between commas.
    costs
        How a picture becomes a graph; walls by default.
    page
        Which page of a PDF.
    scenarios
        Solve each scenario of this Moving AI file, with diagonal moves.
    output
        Save the maze with its route as this picture.
    watch
        Play the search in the terminal.
    json
        Print the route and the figures as JSON.
    """
    if (strategy := STRATEGIES.get(algorithm.lower().replace("*", "star"))) is None:
        message = _("--algorithm must be one of {names}, not {given!r}.")
        raise InputError(message.format(names=", ".join(STRATEGIES), given=algorithm))
    if scenarios and (start or exit or output or watch or all_distances):
        raise InputError(_("--scenarios gives its own ends, and prints only their figures."))
    if watch and json:
        raise InputError(_("choose either --watch or --json."))
    if output:
        check_target(output, file)
    with naming(name_of(file)):
        builder = builder_for(read_input(file), page, walls)
        if builder.picture is None and costs not in (None, "walls"):
            raise MazeError(_("--costs is for pictures, and this is none."))
        if builder.tokens is None and walls is not None:
            raise MazeError(_("--walls is for grids of symbols, and this is none."))
        saved = builder.settings
        settings = replace(
            saved,
            costs=costs or saved.costs,
            diagonal=diagonal or saved.diagonal or bool(scenarios),
        )
        ends = _point("--start", start, builder), _point("--exit", exit, builder)
        maze = build_maze(builder, *ends, settings, Progress())
    if scenarios:
        return _solve_scenarios(maze, strategy(), scenarios, json)

    with naming(name_of(file)):
        _require_ends(maze)
        is_text = builder.picture is None and not isinstance(maze, Graph)
        if watch and not (is_text and _fits(maze, *shutil.get_terminal_size(_SMALL))):
            raise MazeError(_("--watch needs a text maze that fits the terminal."))
        stats = MazeSolver(maze, strategy()).solve(go_on=all_distances)
        pixels = draw_route(maze, builder.picture, stats.path) if output else None
    if output and pixels is not None and stats.found:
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


def _print(stats: SearchStats, maze: Maze, all_distances: bool, json: bool) -> None:
    table = results.distance_table(stats, maze) if all_distances else None
    if json:
        _print_json(results.as_fields(stats) | ({"distances": table} if table else {}))
        return
    print(results.result_line(stats, maze))
    if not isinstance(maze, Graph):
        print(results.effort_line(stats))
    if table:
        print(results.table_text(table))


def _solve_scenarios(maze: Maze, strategy: RecordingStrategy, file: Path, json: bool) -> int:
    with naming(file):
        mazes = list(read_scenarios(Source(read_bytes(file)), maze))
    answers = []
    for each in with_progress(mazes, _("Scenarios"), len(mazes)):
        stats = MazeSolver(each, strategy).solve()
        answers.append({k: v for k, v in results.as_fields(stats).items() if k != "path"})
        if not json:
            print(results.result_line(stats, each))
    if json:
        _print_json(answers)
    return 0 if all(answer["found"] for answer in answers) else NO_ROUTE


def _print_json(value: object) -> None:
    print(msgspec.json.encode(value).decode())


def _point(flag: str, text: str | None, builder: MazeBuilder) -> Point | None:
    if text is None:
        return None
    try:
        x, y = (int(text), 0) if builder.graph else map(int, text.split(","))
    except ValueError:
        like = _("a vertex") if builder.graph else _("two whole numbers, like 3,5")
        message = _("{flag} must be {like}, not {given!r}.")
        raise InputError(message.format(flag=flag, like=like, given=text)) from None
    return x, y


def _require_ends(maze: Maze) -> None:
    if maze.start is None and maze.exit is None:
        raise MazeError(_("no start or exit was found. Give --start X,Y and --exit X,Y."))
    if maze.start is None:
        raise MazeError(_("no start was found. Give --start X,Y."))
    if maze.exit is None:
        raise MazeError(_("no exit was found. Give --exit X,Y."))


def _fits(maze: Maze, columns: int, lines: int) -> bool:
    width, height = text_size(maze)
    return width <= columns and height < lines
