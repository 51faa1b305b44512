"""`searchlab solve`."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
from cyclopts import Parameter

from searchlab.core.errors import InputError, naming
from searchlab.core.files import read_bytes
from searchlab.core.i18n import _, ngettext
from searchlab.core.work import Progress
from searchlab.maze.builders import build_maze, builder_for
from searchlab.maze.export import check_target, draw_route, save_picture
from searchlab.maze.model import Maze, MazeError, Point
from searchlab.maze.search.solver import MazeSolver, SearchStats
from searchlab.maze.search.strategies import STRATEGIES
from searchlab.maze.settings import CostModel, Settings

NO_ROUTE = 1
_JSON_FIELDS = ("found", "path", "path_length", "cost", "visited_count", "time_ms", "warnings")
Coordinates = Annotated[str | None, Parameter(allow_leading_hyphen=True)]


def solve(
    file: Path,
    /,
    *,
    algorithm: Annotated[str, Parameter(help=", ".join(STRATEGIES))] = "dijkstra",
    start: Coordinates = None,
    exit: Coordinates = None,
    costs: CostModel = "walls",
    page: int = 1,
    output: Path | None = None,
    json: Annotated[bool, Parameter(negative=(), show_default=False)] = False,
) -> int:
    """Find the route through a maze.

    For example: searchlab solve photo.jpg --start 40,12 --exit 610,598 --output solved.png

    Parameters
    ----------
    file
        A text maze, a picture or a PDF.
    start
        X,Y from 0 at the top left, in cells or pixels. By default: S, a green mark or a door.
    exit
        X,Y. By default: E, a red mark or the other door.
    costs
        How a picture becomes a graph.
    page
        Which page of a PDF.
    output
        Save the maze with its route as this picture.
    json
        Print the route and the figures as JSON.
    """
    if (strategy := STRATEGIES.get(algorithm.lower().replace("*", "star"))) is None:
        message = _("--algorithm must be one of {names}, not {given!r}.")
        raise InputError(message.format(names=", ".join(STRATEGIES), given=algorithm))
    ends = _point("--start", start), _point("--exit", exit)
    if output:
        check_target(output, file)
    with naming(file):
        builder = builder_for(read_bytes(file), page)
        if builder.picture is None and costs != "walls":
            raise MazeError(_("--costs is for pictures, and this is a text maze."))
        maze = build_maze(builder, *ends, Settings(costs), Progress())
        _require_ends(maze)
        stats = MazeSolver(maze, strategy()).solve()
    if output and stats.found:
        save_picture(draw_route(maze, builder.picture, stats.path), output, file)
    elif output:
        print(
            _("There is no route, so {file} was not written.").format(file=output), file=sys.stderr
        )
    for warning in stats.warnings:
        print(warning, file=sys.stderr)
    print(_as_json(stats) if json else _as_text(stats, maze))
    return 0 if stats.found else NO_ROUTE


def _point(flag: str, text: str | None) -> Point | None:
    if text is None:
        return None
    try:
        x, y = map(int, text.split(","))
    except ValueError:
        message = _("{flag} must be two whole numbers, like 3,5, not {given!r}.")
        raise InputError(message.format(flag=flag, given=text)) from None
    return x, y


def _require_ends(maze: Maze) -> None:
    if maze.start is None and maze.exit is None:
        raise MazeError(_("no start or exit was found. Give --start X,Y and --exit X,Y."))
    if maze.start is None:
        raise MazeError(_("no start was found. Give --start X,Y."))
    if maze.exit is None:
        raise MazeError(_("no exit was found. Give --exit X,Y."))


def _as_json(stats: SearchStats) -> str:
    fields = {name: getattr(stats, name) for name in _JSON_FIELDS}
    fields |= {"path": stats.path.tolist(), "time_ms": round(stats.time_ms, 4)}
    return msgspec.json.encode(fields).decode()


def _as_text(stats: SearchStats, maze: Maze) -> str:
    if stats.path_length is None:
        result = _("No route from {a.x},{a.y} to {b.x},{b.y}.")
    else:
        result = ngettext(
            "Route from {a.x},{a.y} to {b.x},{b.y}: {moves:,} move, cost {cost:,}.",
            "Route from {a.x},{a.y} to {b.x},{b.y}: {moves:,} moves, cost {cost:,}.",
            stats.path_length,
        )
    work = ngettext(
        "Visited {count:,} cell in {ms:.2f} ms.",
        "Visited {count:,} cells in {ms:.2f} ms.",
        stats.visited_count or 0,
    )
    return "\n".join(
        (
            result.format(a=maze.start, b=maze.exit, moves=stats.path_length, cost=stats.cost),
            work.format(count=stats.visited_count, ms=stats.time_ms),
        )
    )
