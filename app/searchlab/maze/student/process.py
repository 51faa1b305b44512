"""Starts the student's process, hands it jobs, and kills it."""

from collections.abc import Callable
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypeVar

from searchlab.core.errors import naming
from searchlab.core.files import read_bytes
from searchlab.core.work import DONE, Progress
from searchlab.maze.model import MazeError
from searchlab.maze.student import faults
from searchlab.maze.student.calls import Understanding
from searchlab.maze.student.child import DUMP, PRINTS, Child, Limits
from searchlab.maze.student.loading import OwnAlgorithm
from searchlab.maze.student.prints import Printed
from searchlab.maze.student.recorder import MAX_PRINTS, CallRecorder

T = TypeVar("T")

# On the smallest maze. A larger one gets more, as a search may first fill a table of all its cells.
LIMITS = Limits(seconds=3, memory=2**30, depth=50_000)
PER_CELL = Limits(seconds=10e-6, memory=500, depth=4)


class StudentProcess(ExitStack):
    """Lives for one `with` block, and searches mazes of up to `cells` cells."""

    def __init__(self, own: OwnAlgorithm, cells: int, progress: Progress) -> None:
        super().__init__()
        self._own, self._file, self._progress = own, own.path.resolve(), progress
        self.recorder = CallRecorder(cells)
        self.limits = Limits._make(a + b * cells for a, b in zip(LIMITS, PER_CELL, strict=True))
        self.has_died = False

    def __enter__(self) -> Self:
        self._folder = Path(self.enter_context(TemporaryDirectory(prefix="searchlab-")))
        for name in (PRINTS, DUMP):
            (self._folder / name).touch()
        context = get_context("spawn")  # Forking a process that has threads is unsafe.
        self._pipe, far_end = context.Pipe()
        self.enter_context(self._pipe)
        child = Child(self._file, self.recorder, self._folder, self.limits)
        self._process = context.Process(target=child.main, args=(far_end,), daemon=True)
        with far_end:  # With our copy closed, the pipe ends when the child does.
            self._process.start()
        self.callback(self._process.join)
        self.callback(self._process.kill)
        return self

    def load(self) -> None:
        with naming(self._file.name, MazeError):
            read_bytes(self._file)
        self.ask(Child.load)

    def prepare(self) -> Understanding:
        self.load()
        return self.ask(Child.choose, self._own.class_name)

    def ask(self, method: Callable[..., T], *arguments: object, counting: bool = False) -> T:
        """Call a method of the Child; a fault is a MazeError. `counting` shows progress."""
        result: T
        try:
            self._pipe.send((method, arguments, self.limits))
            while not self._pipe.poll(0.02):
                self._progress.check()
                if counting:
                    self._progress.shared[DONE] = self.recorder.reached
            result, fault = self._pipe.recv()
        except (EOFError, OSError):
            self.has_died = True
            self._process.join(1)
            dump = (self._folder / DUMP).read_text("ascii", "replace")
            raise MazeError(faults.of_death(dump, self._process.exitcode, self._file)) from None
        if fault:
            raise MazeError(fault)
        return result

    def printed(self) -> Printed:
        with (self._folder / PRINTS).open("rb") as file:
            return Printed.of(file.read(MAX_PRINTS + 1), self.recorder.steps_of_prints())
