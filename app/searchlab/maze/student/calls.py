"""What a student's class and a student's function have in common: both can be called on a maze."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from searchlab.maze.model import Maze, Nodes
from searchlab.maze.student.recorder import CallRecorder


class Understanding(NamedTuple):
    """How a student's search is called, and what we can see of it."""

    sentence: str = ""  # Empty for a class with find_path, where there is nothing to find out.
    step_sentence: str = ""  # What counts as a step.
    takes_graphs: bool = True
    steps_are_discoveries: bool = False  # Rather than expansions.


class Result(NamedTuple):
    """A legal answer."""

    route: Nodes
    visited: int | None = None  # A count that came with it.
    warning: str = ""


class Call(NamedTuple):
    """One search, made ready. Only `run` is the student's work, so only that is timed."""

    run: Callable[[], Any]
    read: Callable[[Any], Result]  # From what `run` gave. A wrong answer is a MazeError.


class OwnSearch(Protocol):
    """It lives in the student's process."""

    @property
    def understanding(self) -> Understanding: ...

    def prepare(self, maze: Maze, recorder: CallRecorder | None) -> Call:
        """If it cannot search this kind of maze, a MazeError says why."""
