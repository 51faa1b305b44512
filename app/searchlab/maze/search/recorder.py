"""Makes a Trace of an algorithm in plain Python, by watching its frontier."""

from collections.abc import Callable
from time import perf_counter

import numpy as np

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.search.frontiers import Frontier
from searchlab.maze.search.heuristics import Guess
from searchlab.maze.search.textbook import Problem
from searchlab.maze.search.trace import NEVER, Task, Trace, running_totals

Algorithm = Callable[[Problem[int], Frontier[int]], object]


class _Recorder:
    def __init__(self, frontier: Frontier[int], size: int, progress: Progress) -> None:
        self._frontier, self._progress = frontier, progress
        self.order: list[int] = []
        self.offered = [NEVER] * size
        self.revisions: list[tuple[int, int, int]] = []

    def __len__(self) -> int:
        return len(self._frontier)

    def add(self, node: int, priority: float = 0) -> None:
        if self.offered[node] != NEVER:
            self.revisions.append((len(self.order), node, self.offered[node]))
        self.offered[node] = len(self.order)
        self._frontier.add(node, priority)

    def pop(self) -> int:
        self.order.append(self._frontier.pop())
        if len(self.order) % 1000 == 0:
            self._progress.advance(1000)
        return self.order[-1]


def record(
    algorithm: Algorithm, frontier: Frontier[int], task: Task, guess: Guess, heeds_costs: bool
) -> Trace:
    maze, size, width = task.maze, task.maze.costs.size, task.maze.width
    task.progress.begin(_("Searching…"), size)
    began = perf_counter()
    recorder = _Recorder(frontier, size, task.progress)
    exits = set() if task.go_on else set(task.exits)

    def h(node: int) -> float:
        return float(guess.at(node % width, node // width))

    algorithm(Problem(task.start, exits, maze.steps, h if guess.straight else _no_guess), recorder)
    seconds = perf_counter() - began

    order, offered = np.array(recorder.order, np.int32), np.array(recorder.offered, np.int32)
    since = offered[order[1:]]
    weights = maze.weights(order[since - 1], order[1:]) if heeds_costs else np.ones_like(since)
    g = np.array(running_totals(since.tolist(), weights.tolist()), weights.dtype)
    revisions = np.array(recorder.revisions, np.int32).reshape(-1, 3)
    return Trace(order, offered, revisions, g, seconds)


def _no_guess(node: int) -> float:
    return 0  # A whole number, which keeps huge totals exact.
