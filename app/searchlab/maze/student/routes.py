"""Finds the route in whatever a student's function returned."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import numpy as np

from searchlab.core.i18n import N_
from searchlab.maze.answers import checked, is_move
from searchlab.maze.model import Maze, MazeError, Nodes, Point
from searchlab.maze.student.moves import direction_of
from searchlab.maze.student.shapes.base import Given

_SEQUENCES = (list, tuple, deque, np.ndarray)
_PLACE_ATTRIBUTES = ("state", "position", "pos", "name")  # Of a student's Node.
_MOST_PARTS = 10  # An answer with more is no tuple like (cost, path, visited).

_BACKWARDS = N_("Its route runs from the exit to the start, and is turned round.")
_LACKS_AN_END = N_("Its route leaves out an end, which is added.")
_PARENTS = N_("The route is read from the parents that it gives.")
_ACTIONS = N_("The route is made by following the actions that it gives.")


class FoundRoute(NamedTuple):
    """A legal route, and what had to be done to get it."""

    nodes: Nodes
    remarks: tuple[str, ...]  # Marked with N_.
    had_diagonals: bool  # Which the rules forbid. Each is now two straight moves.


class _Candidate(NamedTuple):
    points: list[Point]
    remarks: tuple[str, ...] = ()


def route_in(answers: list[Any], given: Given) -> FoundRoute | None:
    """None if nothing there leads to the exit. A route that is not legal is a MazeError."""
    maze, routes, errors = given.maze, [], []
    for answer in answers:
        for candidate in _candidates(answer, given):
            points, remarks = _with_both_ends(candidate, maze)
            if not points or (points[-1] not in maze.exits and points[0] not in maze.exits):
                continue  # The visited cells of a search that found nothing are like this.
            straight = _without_forbidden_diagonals(points, maze)
            try:
                routes.append(FoundRoute(checked(straight, maze), remarks, straight != points))
            except MazeError as error:
                errors.append((len(points), error))
    # A list of the visited cells may come with the route, and it is the longer of the two.
    if routes:
        return min(routes, key=lambda route: len(route.nodes))
    if errors:
        raise min(errors, key=lambda each: each[0])[1]
    return None


def means_no_route(answer: Any) -> bool:
    """False, -1, infinity or something empty. None may also mean that nothing is returned."""
    if isinstance(answer, (*_SEQUENCES, Mapping)):
        return len(answer) == 0
    return answer in (False, -1, inf)


def _candidates(answer: Any, given: Given, depth: int = 0) -> Iterator[_Candidate]:
    if isinstance(answer, Mapping):
        yield from _from_dictionary(answer, given)
    elif isinstance(answer, _SEQUENCES):
        yield from _from_sequence(list(answer), given)
    elif isinstance(answer, str) and answer:
        yield from _from_sequence([name.strip() for name in answer.split("->")], given)
        yield from _from_actions(list(answer), given)
    elif hasattr(answer, "parent"):
        yield from _from_last_node(answer, given)
    if depth < 2:
        for part in _parts_of(answer, given):
            yield from _candidates(part, given, depth + 1)


def _parts_of(answer: Any, given: Given) -> list[Any]:
    if isinstance(answer, Mapping):
        exit = given.name_of(given.maze.exits[0])
        if exit in answer:  # It may hold a route to every vertex.
            return [answer[exit]]
        parts = list(answer.values())
    elif isinstance(answer, list | tuple):
        parts = list(answer)
    else:
        parts = list(getattr(answer, "__dict__", {}).values())
    if len(parts) > _MOST_PARTS:
        return []
    return [part for part in parts if _place_of(part, given) is None or hasattr(part, "parent")]


def _place_of(item: Any, given: Given) -> Point | None:
    for attribute in _PLACE_ATTRIBUTES:
        if hasattr(item, attribute):
            return given.point_of(getattr(item, attribute))
    return given.point_of(item)


def _from_sequence(items: list[Any], given: Given) -> Iterator[_Candidate]:
    if not items:
        if given.maze.start_at in given.maze.exits:  # No action is needed.
            yield _Candidate([given.maze.start_at])
        return
    places = [_place_of(item, given) for item in items]
    if None in places and all(isinstance(item, tuple) and item for item in items):
        places = [_place_of(item[0], given) for item in items]  # Like (vertex, cost).
    if None not in places:
        yield _Candidate([place for place in places if place])
    yield from _from_actions(items, given)
    if len(items) == given.size[0] and isinstance(given.name_of(given.maze.exits[0]), int):
        yield from _from_dictionary(dict(enumerate(items)), given)  # parent[vertex], as a list.


def _from_actions(actions: list[Any], given: Given) -> Iterator[_Candidate]:
    if not (given.maze.grid and given.maze.start_at):
        return  # Elsewhere an action is the next vertex, so the actions are a route already.
    points = [given.maze.start_at]
    for action in actions:
        direction = direction_of(action)
        if direction is None:
            return
        points.append((points[-1][0] + direction[0], points[-1][1] + direction[1]))
    yield _Candidate(points, (_ACTIONS,))


def _from_dictionary(parents: Mapping[Any, Any], given: Given) -> Iterator[_Candidate]:
    maze = given.maze
    points = [maze.exits[0]]
    while points[-1] != maze.start_at:
        parent = _place_of(parents.get(given.name_of(points[-1])), given)
        # A dictionary of distances may look the same, but it does not lead back to the start.
        if parent is None or len(points) > len(parents):
            return
        points.append(parent)
    yield _Candidate(points[::-1], (_PARENTS,))


def _from_last_node(node: Any, given: Given) -> Iterator[_Candidate]:
    points, seen = [], set()
    while id(node) not in seen and (place := _place_of(node, given)):
        seen.add(id(node))
        points.append(place)
        node = getattr(node, "parent", None)
    yield _Candidate(points[::-1], (_PARENTS,))


def _with_both_ends(candidate: _Candidate, maze: Maze) -> _Candidate:
    """Of the two directions, the one that joins the ends. If neither does, it is left as it is."""
    points, remarks = candidate
    start, exit = maze.start_at, maze.exits[0]
    assert start
    directions = [(points, remarks), (points[::-1], (*remarks, _BACKWARDS))] if points else []
    for way, said in directions:
        if way[0] == start and way[-1] in maze.exits:
            return _Candidate(way, said)
    for way, said in directions:
        before = [] if way[0] == start else [start]
        after = [] if way[-1] in maze.exits else [exit]
        gaps = [(start, way[0])] if before else []
        gaps += [(way[-1], exit)] if after else []
        is_inside = start not in way[1:] and exit not in way[:-1]
        if is_inside and all(_are_joined(a, b, maze) for a, b in gaps):
            return _Candidate([*before, *way, *after], (*said, _LACKS_AN_END))
    return candidate


def _are_joined(a: Point, b: Point, maze: Maze) -> bool:
    return is_move(a, b, maze) or _corner_between(a, b, maze) is not None


def _without_forbidden_diagonals(points: list[Point], maze: Maze) -> list[Point]:
    """Code that reads a grid has its own moves, and the commonest A* on the web has eight."""
    straight = points[:1]
    for a, b in pairwise(points):
        if corner := _corner_between(a, b, maze):
            straight.append(corner)
        straight.append(b)
    return straight


def _corner_between(a: Point, b: Point, maze: Maze) -> Point | None:
    """The cell by which a forbidden diagonal move can be made as two straight ones."""
    is_diagonal = abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1
    if maze.grid and is_diagonal and not is_move(a, b, maze):
        for corner in ((a[0], b[1]), (b[0], a[1])):
            if is_move(a, corner, maze) and is_move(corner, b, maze):
                return corner
    return None
