"""What a strategy that is not ours may answer, and the check of its route."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from searchlab.core.i18n import _
from searchlab.maze.model import Cell, Maze, MazeError, Nodes, Point
from searchlab.search.trace import NO_NODE

_WHOLE = (int, np.integer)


class Answer(NamedTuple):
    """A route in any form, and the visited count if one came with it."""

    route: Any
    visited: int | None


def unpack(answer: Any) -> Answer:
    """Part the route from any count. A generator searches as it is read, so time this too."""
    route, visited = answer, None
    if isinstance(answer, tuple | list) and len(answer) > 1 and not any(map(point_of, answer[:2])):
        route, visited = answer[:2]
        if isinstance(route, _WHOLE):  # Not a route and a count after all.
            route = answer
    if isinstance(route, Iterator):
        route = list(route)
    return Answer(route, int(visited) if isinstance(visited, _WHOLE) else None)


def checked(route: Any, maze: Maze) -> Nodes:
    """The nodes of the route, if it joins the ends by legal moves or is empty."""
    points = _points(route)
    if points:
        _check_ends(points, maze)
    for a, b in pairwise(points):
        if not is_move(a, b, maze):
            message = (
                _("the route has {a} twice in a row.")
                if a == b
                else _("the route has an illegal move from {a} to {b}.")
            )
            raise MazeError(message.format(a=_name(a, maze), b=_name(b, maze)))
    return np.array([maze.space.node_at(point) for point in points], np.int32)


def _points(route: Any) -> list[Point]:
    if route is None:
        return []
    if not isinstance(route, Iterable) or isinstance(route, str | Set | Mapping) or point_of(route):
        message = _("find_path must return a list of cells, or None, but it returned {answer}.")
        raise MazeError(message.format(answer=shown(route)))
    points = []
    for item in route:
        if not (point := point_of(item)):
            message = _("the route holds {item}, which is not a cell.")
            raise MazeError(message.format(item=shown(item)))
        points.append(point)
    return points


def point_of(item: Any) -> Point | None:
    """Anything with an x and a y will do, and so will a pair."""
    if hasattr(item, "x") and hasattr(item, "y"):
        x, y = item.x, item.y
    elif isinstance(item, tuple | list | np.ndarray) and len(item) == 2:
        x, y = item
    else:
        return None
    return (int(x), int(y)) if isinstance(x, _WHOLE) and isinstance(y, _WHOLE) else None


def _check_ends(points: list[Point], maze: Maze) -> None:
    start, first, last = maze.start_at, points[0], points[-1]
    assert start is not None
    if first == start and last in maze.exits:
        return
    if first == start and any(is_move(last, exit, maze) for exit in maze.exits):
        message = _("the route leaves out the exit: it ends one move short, at {last}.")
    elif first == start:
        message = _("the route ends at {last}, not at the exit.")
    elif last not in maze.exits and first in maze.exits:
        message = (
            _("the route is backwards: it runs from the exit to the start. Reverse it.")
            if last == start
            else _("the route is backwards, and it ends at {last}, not at the start.")
        )
    elif is_move(start, first, maze):
        message = _("the route leaves out the start: it begins one move on, at {first}.")
    else:
        message = _("the route begins at {first}, not at the start.")
    raise MazeError(message.format(first=_name(first, maze), last=_name(last, maze)))


def is_move(a: Point, b: Point, maze: Maze) -> bool:
    cell = maze.get_cell(*a)
    return cell is not None and Cell(*b) in maze.get_neighbors(cell)


def _name(point: Point, maze: Maze) -> str:
    node = maze.space.node_at(point)
    if maze.get_cell(*point) and node != NO_NODE:
        return maze.space.short_name(node)
    return f"{point[0]},{point[1]}"


def shown(value: object) -> str:
    return " ".join(reprlib.repr(value).split())
