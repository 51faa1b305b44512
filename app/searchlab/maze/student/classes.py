"""Finds and calls a student's classes that have a `find_path`."""

import inspect
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any

from searchlab.core.i18n import _
from searchlab.maze.answers import Answer, checked, unpack
from searchlab.maze.model import Maze
from searchlab.maze.student.calls import Call, Result, Understanding
from searchlab.maze.student.recorder import CallRecorder
from searchlab.maze.student.shapes.maze import watched_maze


@dataclass(frozen=True)
class ClassSearch:
    """It was written for SearchLab, so its answer must be just as the manual says."""

    strategy: type

    @property
    def understanding(self) -> Understanding:
        return Understanding(step_sentence=_("Each call of get_neighbors is a step."))

    def prepare(self, maze: Maze, recorder: CallRecorder | None) -> Call:
        def read(answer: Answer) -> Result:
            return Result(checked(answer.route, maze), answer.visited)

        given = watched_maze(maze, recorder.expand) if recorder else maze
        return Call(partial(self._find_path, given), read)

    def _find_path(self, maze: Maze) -> Answer:
        return unpack(self.strategy().find_path(maze, maze.start, maze.exit))


def usable_classes(module: ModuleType) -> list[str]:
    """The classes of this module that can search, in the file's order."""
    classes = {
        name: value
        for name, value in vars(module).items()
        if has_find_path(value) and (value.__module__, value.__name__) == (module.__name__, name)
    }
    return [name for name, each in classes.items() if not _is_only_a_base(each)]


def has_find_path(value: object) -> bool:
    return isinstance(value, type) and callable(getattr(value, "find_path", None))


def _is_only_a_base(kind: Any) -> bool:
    if inspect.isabstract(kind) or getattr(kind, "_is_protocol", False):
        return True
    names_used = {
        name: method.__code__.co_names
        for name, method in inspect.getmembers(kind, inspect.isfunction)
    }
    has_gaps = any("NotImplementedError" in names for names in names_used.values())
    return bool(kind.__subclasses__()) and (has_gaps or names_used.get("find_path") == ())
