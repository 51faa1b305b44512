"""Calls a student's plain function, with the maze in a given shape."""

import inspect
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from searchlab.maze.model import MazeError
from searchlab.maze.student.loading import Script
from searchlab.maze.student.outline import Function
from searchlab.maze.student.roles import Role, role_of
from searchlab.maze.student.routes import route_in
from searchlab.maze.student.shapes.base import Estimates, Given, Shape

_CONTAINERS = (list, dict, set, deque, np.ndarray)
# A global is replaced only if it holds such a value, or none at all.
_TYPES_OF_GLOBALS: dict[Role | None, tuple[type, ...]] = {
    Role.SPACE: (list, dict, np.ndarray),
    Role.START: (tuple, list, str, int),
    Role.GOAL: (tuple, list, str, int),
    Role.HEURISTIC: (dict,),
    Role.ROWS: (int,),
    Role.COLUMNS: (int,),
}
_MAY_HOLD_THE_ROUTE = (Role.PATH, Role.PARENTS)


class Returned(NamedTuple):
    """What a function gave."""

    answer: Any
    variables: list[Any]  # Those with a name like path or parent, as the function left them.


class Bound(NamedTuple):
    """A function with its arguments."""

    run: Callable[[], Returned]
    replaced_globals: list[str]


class Caller:
    """A script is written to search once, so every call finds the file as it was after loading."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self._globals = vars(script.module)
        self._first_globals = dict(self._globals)
        self._first_containers = {}
        for name, value in self._globals.items():
            if isinstance(value, _CONTAINERS) and not name.startswith("__"):
                with suppress(Exception):  # Not everything can be copied.
                    self._first_containers[name] = deepcopy(value)
        self._first_defaults = {
            value: _fresh(value.__defaults__)
            for value in self._globals.values()
            if inspect.isfunction(value) and value.__globals__ is self._globals
        }

    def bind(self, function: Function, shape: Shape, given: Given, with_variables: bool) -> Bound:
        self._reset(function)
        search = self._first_globals[function.name]
        values = _values(given)
        replaced = self._globals_to_replace(function, shape)
        self._globals.update({name: values[role] for name, role in replaced.items()})
        arguments, keywords = [], {}
        for name, role, by_keyword, axis in function.parameters:
            assert role
            value = values[role] if axis is None else values[role][axis]
            if by_keyword:
                keywords[name] = value
            else:
                arguments.append(value)

        def run() -> Returned:
            frames = _catch_next_frame() if with_variables else []
            try:
                answer = search(*arguments, **keywords)
                if isinstance(answer, Iterator):
                    answer = _read_out(answer, given)
            except NameError as error:
                raise self.script.cause_of(error) from None
            return Returned(answer, self._route_variables(function, frames[0]) if frames else [])

        return Bound(run, list(replaced))

    def _route_variables(self, function: Function, frame: FrameType) -> list[Any]:
        variables = {name: self._globals.get(name) for name in sorted(function.globals_used)}
        variables.update(frame.f_locals)
        return [value for name, value in variables.items() if role_of(name) in _MAY_HOLD_THE_ROUTE]

    def _reset(self, function: Function) -> None:
        for name in function.globals_used:
            if name in self._first_containers:
                self._globals[name] = deepcopy(self._first_containers[name])
            elif name in self._first_globals:
                self._globals[name] = self._first_globals[name]
            else:
                self._globals.pop(name, None)
        for each, defaults in self._first_defaults.items():
            each.__defaults__ = _fresh(defaults)

    def _globals_to_replace(self, function: Function, shape: Shape) -> dict[str, Role]:
        """Many functions read the maze, its size or its ends from the file's own example."""
        replaced = {}
        for name in sorted(function.globals_used):
            role, value = role_of(name), self._first_globals.get(name)
            if role is None or role not in _TYPES_OF_GLOBALS:
                continue
            is_end = role in (Role.START, Role.GOAL)
            if is_end and shape.is_grid and isinstance(value, str | int):
                continue  # As in START = "S", it is a symbol and not a cell.
            if role is Role.SPACE and shape.is_grid and isinstance(value, dict):
                continue  # As in MAZE_COLOURS, it is about the grid, but is not the grid.
            if value is None or isinstance(value, _TYPES_OF_GLOBALS[role]):
                replaced[name] = role
        return replaced


class _Visited(set[Any]):
    append = set.add  # Some keep the visited cells in a list.


def _values(given: Given) -> dict[Role, Any]:
    maze = given.maze
    assert maze.start_at and maze.exit_at
    return {
        Role.SPACE: given.space,
        Role.START: given.name_of(maze.start_at),
        Role.GOAL: given.name_of(maze.exit_at),
        Role.HEURISTIC: Estimates(maze, given.point_of),
        Role.ROWS: given.size[0],
        Role.COLUMNS: given.size[1],
        Role.VISITED: _Visited(),
        Role.PATH: [],
        Role.PARENTS: {},
        Role.DEPTH_LIMIT: maze.space.floor_size,
    }


def _catch_next_frame() -> list[FrameType]:
    """The list gets the frame of the next function called, whose variables then outlast it."""
    frames = []

    def on_event(frame: FrameType, event: str, _argument: object) -> None:
        if event == "call":
            frames.append(frame)
            sys.setprofile(None)

    sys.setprofile(on_event)
    return frames


def _fresh(defaults: tuple[Any, ...] | None) -> tuple[Any, ...] | None:
    """A default like visited=set() would otherwise be full from the last search."""
    return defaults and tuple(
        deepcopy(value) if isinstance(value, _CONTAINERS) else value for value in defaults
    )


def _read_out(generator: Iterator[Any], given: Given) -> Any:
    """A generator gives the cells of one route, or else every route, of which the first counts."""
    items = []
    for item in generator:
        if given.point_of(item) is None:
            with suppress(MazeError):
                if route_in([item], given):
                    return item
        items.append(item)
    return items
