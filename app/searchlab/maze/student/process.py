"""The process in which a student's search runs."""

from searchlab.core.errors import naming
from searchlab.core.files import read_bytes
from searchlab.core.i18n import _
from searchlab.core.student.child import Limits
from searchlab.core.student.process import StudentProcess
from searchlab.core.work import DONE, Progress
from searchlab.maze.model import Maze, MazeError
from searchlab.maze.student.calls import Result, Understanding
from searchlab.maze.student.child import SearchChild
from searchlab.maze.student.loading import OwnAlgorithm
from searchlab.maze.student.prints import Printed
from searchlab.maze.student.recorder import CallRecorder

# On the smallest maze. A larger one gets more, as a search may first fill a table of all its cells.
LIMITS = Limits(seconds=3, memory=2**30, depth=50_000)
PER_CELL = Limits(seconds=10e-6, memory=500, depth=4)


class SearchProcess(StudentProcess):
    """Searches mazes of up to `cells` cells."""

    fault_type = MazeError

    def __init__(self, own: OwnAlgorithm, cells: int, progress: Progress) -> None:
        self._own, self._file = own, own.path.resolve()
        self.recorder = CallRecorder(cells)
        limits = Limits._make(a + b * cells for a, b in zip(LIMITS, PER_CELL, strict=True))
        super().__init__(SearchChild(self._file, self.recorder), limits, progress)

    def load(self) -> None:
        with naming(self._file.name, MazeError):
            read_bytes(self._file)
        self.ask(SearchChild.load)

    def prepare(self) -> Understanding:
        self.load()
        return self.ask(SearchChild.choose, self._own.class_name)

    def search(self, maze: Maze) -> tuple[Result, float]:
        """The progress bar counts the cells that it has reached."""

        def count() -> None:
            self.progress.shared[DONE] = self.recorder.reached

        return self.ask(SearchChild.search, maze, meanwhile=count)

    def printed(self) -> Printed:
        return Printed.of(self.printed_bytes(), self.recorder.steps_of_prints())

    def _when_stalled(self) -> str:
        return _("stopped in what looks like an endless loop, as it reached no new cell")
