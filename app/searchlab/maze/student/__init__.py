"""A student's own algorithm: run in a process of its own, recorded, checked and timed."""

from searchlab.maze.student.attempts import Attempt, attempt, classes_in, time_runs
from searchlab.maze.student.loading import OwnAlgorithm, is_algorithm
from searchlab.maze.student.trials import Finding, try_out

__all__ = [
    "Attempt",
    "Finding",
    "OwnAlgorithm",
    "attempt",
    "classes_in",
    "is_algorithm",
    "time_runs",
    "try_out",
]
