"""What can be learnt of a student's file by reading it. Nothing here runs their code."""

import ast
import builtins
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from searchlab.maze.student.roles import (
    Role,
    is_coordinate,
    role_of,
    sounds_like_a_search,
    sounds_like_other_work,
)

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_WAITS_FOR_A_PERSON = frozenset(["input", "show", "mainloop", "exitonclick", "done"])
_ENDS = (Role.START, Role.GOAL)
_WORKING_ROLES = frozenset([Role.VISITED, Role.PATH, Role.PARENTS, Role.DEPTH_LIMIT])


class Parameter(NamedTuple):
    """One parameter that a call must fill, or that we choose to fill."""

    name: str
    role: Role | None  # None if we do not know what to give.
    by_keyword: bool
    axis: int | None = None  # For one half of a cell, as in (sx, sy): which half.


@dataclass(frozen=True)
class Function:
    """A function at the top level of the file."""

    name: str
    parameters: tuple[Parameter, ...]
    globals_used: frozenset[str]  # By it, and by all that it calls.
    has_loop: bool  # Recursion counts too.

    @property
    def roles(self) -> set[Role | None]:
        return {parameter.role for parameter in self.parameters}

    @property
    def may_be_a_helper(self) -> bool:
        """It takes a search's working data, as the recursive half of a DFS does."""
        return not self.roles.isdisjoint(_WORKING_ROLES)

    @property
    def may_be_a_search(self) -> bool:
        if not self.has_loop or sounds_like_other_work(self.name):
            return False
        named = {role_of(parameter.name) for parameter in self.parameters}
        return sounds_like_a_search(self.name) or len(named & {Role.SPACE, *_ENDS}) > 1


class Outline:
    """A SyntaxError is raised if the source is not Python."""

    def __init__(self, source: bytes, file_name: str) -> None:
        with warnings.catch_warnings(action="ignore"):
            self.tree = ast.parse(source, file_name)
        self._definitions = {
            each.name: each for each in self.tree.body if isinstance(each, _DEFINITIONS)
        }
        self._globals = {name: _globals_of(each) for name, each in self._definitions.items()}

    @cached_property
    def functions(self) -> dict[str, Function]:
        return {
            name: self._function(each)
            for name, each in self._definitions.items()
            if isinstance(each, ast.FunctionDef)
        }

    @cached_property
    def candidates(self) -> list[Function]:
        """The functions that are worth a trial."""
        return [each for each in self.functions.values() if each.may_be_a_search]

    @property
    def has_find_path_method(self) -> bool:
        classes = (each for each in ast.walk(self.tree) if isinstance(each, ast.ClassDef))
        members = (member for each in classes for member in each.body)
        return any(getattr(member, "name", "") == "find_path" for member in members)

    @cached_property
    def constants(self) -> set[object]:
        """The symbols for walls, floor and ends must be among them."""
        return {each.value for each in ast.walk(self.tree) if isinstance(each, ast.Constant)}

    def is_demo(self, statement: ast.stmt) -> bool:
        """Whether this statement of the top level runs a search, or waits for a person."""
        if isinstance(statement, _DEFINITIONS):
            return False
        if isinstance(statement, ast.While):  # A menu, or a game's loop.
            return True
        called = _names_called(statement)
        for name in self.used_by(called) & self._definitions.keys():
            if isinstance(self._definitions[name], ast.FunctionDef):
                called |= _names_called(self._definitions[name])
        searches = {each.name for each in self.candidates}
        return not called.isdisjoint({"main", *searches, *_WAITS_FOR_A_PERSON})

    def used_by(self, names: Iterable[str]) -> set[str]:
        """These names, and the globals that the definitions behind them use."""
        reached, waiting = set(), list(names)
        while waiting:
            name = waiting.pop()
            if name not in reached:
                reached.add(name)
                waiting.extend(self._globals.get(name, ()))
        return reached

    def _function(self, definition: ast.FunctionDef) -> Function:
        name = definition.name
        used = self.used_by(self._globals[name])
        called = used & self._definitions.keys()
        parts = (part for each in {name, *called} for part in ast.walk(self._definitions[each]))
        has_loop = any(isinstance(part, ast.While | ast.For) for part in parts)
        # The loop may also be in a function that it calls, perhaps one of another file.
        passes_on = isinstance(definition.body[-1], ast.Return) and sounds_like_a_search(name)
        data = frozenset(used - vars(builtins).keys())
        has_global_space = any(role_of(each) is Role.SPACE for each in data - called)
        parameters = _parameters(definition.args, has_global_space)
        return Function(name, parameters, data, has_loop or passes_on or name in used)


def _globals_of(definition: ast.AST) -> set[str]:
    read, local, declared = set(), set(), set()
    for part in ast.walk(definition):
        if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load):
            read.add(part.id)
        elif isinstance(part, ast.Name):
            local.add(part.id)
        elif isinstance(part, ast.arg):
            local.add(part.arg)
        elif isinstance(part, ast.Global):
            declared.update(part.names)
    return (read - local) | declared


def _names_called(code: ast.AST) -> set[str]:
    """Of `plt.show()`, the name is "show"."""
    called = (part.func for part in ast.walk(code) if isinstance(part, ast.Call))
    return {getattr(each, "id", "") or getattr(each, "attr", "") for each in called}


def _parameters(arguments: ast.arguments, has_global_space: bool) -> tuple[Parameter, ...]:
    positional = [each.arg for each in (*arguments.posonlyargs, *arguments.args)]
    required = positional[: len(positional) - len(arguments.defaults)]
    parameters = _in_order(required, has_global_space)
    others: dict[str, ast.expr | None] = dict(
        zip(positional[len(required) :], arguments.defaults, strict=True)
    )
    for argument, value in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        others[argument.arg] = value
    for name, default in others.items():
        role = role_of(name)
        is_new = all(role is not each.role for each in parameters)
        if default is None or (is_new and _replaces_default(role, default)):
            parameters.append(Parameter(name, role, by_keyword=True))
    return tuple(parameters)


def _replaces_default(role: Role | None, default: ast.expr) -> bool:
    """A student's own heuristic is kept. Berkeley's nullHeuristic only holds the place."""
    if role is Role.HEURISTIC:
        return ast.unparse(default).lower().startswith(("none", "null"))
    return role in (Role.SPACE, *_ENDS)


def _in_order(names: list[str], has_global_space: bool) -> list[Parameter]:
    """Where the names say nothing, the usual order does: the space, the start, the goal."""
    roles = {name: role_of(name) for name in names}
    halves = [name for name in names if is_coordinate(name)]
    axes = {}
    if len(halves) in (2, 4):
        for index, name in enumerate(halves):
            axes[name] = index % 2
            if roles[name] not in _ENDS:
                roles[name] = _ENDS[index // 2]
    if "m" in roles and Role.SPACE not in roles.values() and not has_global_space:
        roles["m"] = Role.SPACE  # In solve(m, start, goal), it is the maze and not a size.
    unknown = [name for name in names if roles[name] is None]
    missing = [role for role in (Role.SPACE, *_ENDS) if role not in roles.values()]
    if has_global_space and Role.SPACE in missing and len(unknown) < len(missing):
        missing.remove(Role.SPACE)
    roles.update(zip(unknown, missing, strict=False))
    return [Parameter(name, roles[name], False, axes.get(name)) for name in names]
