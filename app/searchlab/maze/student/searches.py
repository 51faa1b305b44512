"""Lists the searches in a student's file, and chooses one."""

from collections.abc import Callable
from functools import cached_property

from searchlab.core.i18n import _
from searchlab.maze.model import MazeError
from searchlab.maze.student import faults
from searchlab.maze.student.calls import OwnSearch
from searchlab.maze.student.classes import ClassSearch, has_find_path, usable_classes
from searchlab.maze.student.fitted import FunctionSearch
from searchlab.maze.student.fitting import TrialStopped, best_fit
from searchlab.maze.student.functions import Caller
from searchlab.maze.student.loading import Script
from searchlab.maze.student.outline import Function

_MOST_EXPLAINED = 3  # Functions, in the message that none fits.


class Searches:
    """A function is tried only when it has to be, since a trial runs the student's code."""

    def __init__(self, script: Script, on_trial: Callable[[], None]) -> None:
        self._script, self._on_trial = script, on_trial
        self._tried: dict[str, FunctionSearch] = {}

    def names(self) -> list[str]:
        """The classes first, and then the functions, each in the order of the file."""
        return [*usable_classes(self._script.module), *self._usable_functions()]

    def choose(self, name: str | None) -> OwnSearch:
        """With no name, the only class, or else the only function."""
        module, outline = self._script.module, self._script.outline
        if name is None:
            names = usable_classes(module) or self._usable_functions()
            if len(names) > 1:
                message = _("there are several searches here. Choose one of them: {names}.")
                raise MazeError(message.format(names=", ".join(names)))
            if not names:
                raise MazeError(self._nothing_fits(outline.candidates))
            name = names[0]
        value = getattr(module, name, None)
        if isinstance(value, type) and has_find_path(value):
            return ClassSearch(value)
        # Berkeley's files give each function a second, shorter name.
        function = outline.functions.get(name) or outline.functions.get(
            getattr(value, "__name__", "")
        )
        if function is None:
            if names := self.names():
                message = _("there is no search called {name}. Choose from: {names}.")
                raise MazeError(message.format(name=name, names=", ".join(names)))
            raise MazeError(self._nothing_fits(outline.candidates))
        if not (self._can_call(function) and self._fitted(function).is_usable):
            raise MazeError(self._nothing_fits([function]))
        return self._fitted(function)

    @cached_property
    def _caller(self) -> Caller:
        return Caller(self._script)

    def _can_call(self, function: Function) -> bool:
        return None not in function.roles and function.name in vars(self._script.module)

    def _fitted(self, function: Function) -> FunctionSearch:
        if function.name not in self._tried:
            fit = best_fit(self._caller, function, self._on_trial)
            self._tried[function.name] = FunctionSearch(self._caller, function, fit)
        return self._tried[function.name]

    def _usable_functions(self) -> list[str]:
        outline = self._script.outline
        parts_of_classes = outline.used_by(usable_classes(self._script.module))
        candidates = [each for each in outline.candidates if each.name not in parts_of_classes]
        usable = [
            each for each in candidates if self._can_call(each) and self._fitted(each).is_usable
        ]
        return [
            each.name
            for each in usable
            if not any(self._serves(each, other) for other in usable if other is not each)
        ]

    def _serves(self, function: Function, other: Function) -> bool:
        """Whether it is only a part of the other search. A* stays a search if UCS calls it."""
        is_part = function.may_be_a_helper or self._fitted(function).fit.route is None
        return is_part and function.name in other.globals_used

    def _nothing_fits(self, functions: list[Function]) -> str:
        if not functions:
            return _(
                "no class here has a method find_path(self, maze, start, exit), and no function "
                "looks like a search, such as bfs(grid, start, goal). "
                "The template, under More, shows how to write one."
            )
        return " ".join(map(self._what_was_tried, functions[:_MOST_EXPLAINED]))

    def _what_was_tried(self, function: Function) -> str:
        unknown = [each.name for each in function.parameters if each.role is None]
        if unknown:
            message = _(
                "SearchLab does not know what to give {name} as {parameters}. It can give a grid, "
                "a graph or a problem, a start, a goal and a heuristic. Give the rest defaults."
            )
            return message.format(name=function.name, parameters=", ".join(unknown))
        error: BaseException | None
        if self._can_call(function):
            error = self._fitted(function).fit.error
        else:  # Its definition failed.
            error = self._script.cause_of(NameError(name=function.name))
        tried = _(
            "{name} was tried on a grid of numbers or characters with (row, column) or (x, y) "
            "ends, on a dictionary graph, and on a problem like Berkeley’s or AIMA’s. "
            "It searched none of them."
        ).format(name=function.name)
        if error is None or isinstance(error, TrialStopped):
            return tried
        fault = faults.of_exception(error, self._script.file)
        return _("{tried} The try that got furthest ended with: {fault}").format(
            tried=tried, fault=fault
        )
