"""Inside the student's process: the jobs that run their search."""

from pathlib import Path
from time import perf_counter
from types import FrameType
from typing import Any

from searchlab.core.student.child import Child
from searchlab.core.timing import RESOLVED_SECONDS
from searchlab.maze.model import Maze, Nodes
from searchlab.maze.student import faults
from searchlab.maze.student.calls import Call, OwnSearch, Result, Understanding
from searchlab.maze.student.loading import Script
from searchlab.maze.student.recorder import CallRecorder
from searchlab.maze.student.searches import Searches


class SearchChild(Child):
    """A search may take as long as it keeps reaching new cells."""

    _searches: Searches
    _search: OwnSearch

    def __init__(self, file: Path, recorder: CallRecorder) -> None:
        super().__init__(file)
        self._recorder = recorder

    def load(self) -> None:
        self._searches = Searches(Script(self.file), self._count_run)

    def names(self) -> list[str]:
        return self._searches.names()

    def choose(self, name: str | None) -> Understanding:
        self._search = self._searches.choose(name)
        return self._search.understanding

    def search(self, maze: Maze) -> tuple[Result, float]:
        """The answer, and the seconds that it took with recording."""
        self._recorder.begin(maze)
        call, answer, seconds = self._run(maze, self._recorder)
        return call.read(answer), seconds

    def time(self, maze: Maze, repeats: int) -> tuple[Nodes, list[float]]:
        """The last run's route, and the seconds of each. A quick run is the mean of many."""
        samples = []
        for _repeat in range(repeats):
            runs: list[float] = []
            began = perf_counter()
            while not runs or perf_counter() - began < RESOLVED_SECONDS:
                call, answer, seconds = self._run(maze, None)
                runs.append(seconds)
            samples.append(sum(runs) / len(runs))
        return call.read(answer).route, samples

    def _run(self, maze: Maze, recorder: CallRecorder | None) -> tuple[Call, Any, float]:
        """A large maze takes a while to prepare, and a long route to check. Neither is theirs."""
        self._is_busy = False
        call = self._search.prepare(maze, recorder)
        self._count_run()
        self._is_busy = True
        began = perf_counter()
        answer = call.run()
        seconds = perf_counter() - began
        self._is_busy = False
        return call, answer, seconds

    def _work_done(self) -> int:
        return self._recorder.reached

    def _note_print(self, offset: int, frame: FrameType) -> None:
        self._recorder.note_print(offset, frame)

    def _fault_of(self, error: BaseException) -> str:
        return faults.of_exception(error, self.file)
