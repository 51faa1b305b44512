"""A student's own algorithm: run in a process of its own, recorded, checked and timed."""

from searchlab.maze.student.attempts import Attempt, attempt, classes_in, time_runs
from searchlab.maze.student.contents import Contents, contents_of
from searchlab.maze.student.loading import OwnAlgorithm
from searchlab.maze.student.trials import Finding, try_out

__all__ = [
    "Attempt",
    "Contents",
    "Finding",
    "OwnAlgorithm",
    "attempt",
    "classes_in",
    "contents_of",
    "time_runs",
    "try_out",
]
