"""Records the steps and the prints of a student's search, in memory that outlives its process."""

import sys
from multiprocessing.sharedctypes import RawArray
from types import CodeType, FrameType
from typing import NamedTuple

import numpy as np

from searchlab.core.student.child import MAX_PRINTS
from searchlab.maze.model import Maze
from searchlab.search.entry import Node
from searchlab.search.recorded import Columns, RecordedTrace
from searchlab.search.rules import Rules
from searchlab.search.trace import NEVER, Steps

SPARE_STEPS = 1_000_000  # Room for cells that are expanded again. Later steps are only counted.
_CALLS, _REACHED = 0, 1
_NEAREST_FRAMES = 8  # A step is no deeper than this below the student's loop.


class _Print(NamedTuple):
    offset: int  # In all that was printed.
    code: CodeType
    line: int


class CallRecorder:
    """We cannot see a student's frontier, so we write down what their code asks of the maze."""

    _maze: Maze

    def __init__(self, cells: int) -> None:
        self._counts = RawArray("q", 2)
        self._order = RawArray("i", 2 * cells + SPARE_STEPS)
        self._added_at, self._expanded_at = RawArray("i", cells), RawArray("i", cells)
        self._printed_at = RawArray("i", MAX_PRINTS)  # The step, at the first byte of each print.
        self._prints_since_step: list[_Print] = []

    @property
    def calls(self) -> int:
        return int(self._counts[_CALLS])

    @property
    def reached(self) -> int:
        """How many different cells were expanded."""
        return int(self._counts[_REACHED])

    def begin(self, maze: Maze) -> None:
        self._maze = maze
        self._counts[_CALLS] = self._counts[_REACHED] = 0
        np.asarray(self._added_at)[:] = np.asarray(self._expanded_at)[:] = NEVER

    def has_visited(self, node: Node) -> bool:
        return bool(self._expanded_at[node] != NEVER)

    def expand(self, node: Node) -> None:
        """A step in which the student's code is offered the neighbours of `node`."""
        is_new = not self.has_visited(node)
        self.visit(node)
        if is_new:
            for near, _cost in self._maze.space.neighbours(node, Rules.order):
                if self._added_at[near] == NEVER:
                    self._added_at[near] = self._expanded_at[node]

    def visit(self, node: Node) -> None:
        step, room = self._counts[_CALLS] + 1, len(self._order)
        if step <= room:
            self._order[step - 1] = node
        self._counts[_CALLS] = step
        if not self.has_visited(node):
            self._counts[_REACHED] += 1
            self._expanded_at[node] = min(step, room + 1)
        if self._prints_since_step:
            self._claim_prints(step)

    def note_print(self, offset: int, frame: FrameType) -> None:
        if offset < MAX_PRINTS:
            self._printed_at[offset] = self.calls
            self._prints_since_step.append(_Print(offset, frame.f_code, frame.f_lineno))

    def steps_of_prints(self) -> Steps:
        """For each byte that was printed, the step that it belongs to."""
        return np.maximum.accumulate(np.asarray(self._printed_at, np.int32))

    def _claim_prints(self, step: int) -> None:
        """A loop often prints a cell and then asks for its neighbours. Both are one step.

        So a print belongs to this step if it stands above the line that is now running.
        """
        running: dict[CodeType, int] = {}
        frame: FrameType | None = sys._getframe()
        for _depth in range(_NEAREST_FRAMES):
            if frame:
                running.setdefault(frame.f_code, frame.f_lineno)
                frame = frame.f_back
        for offset, code, line in self._prints_since_step:
            if line < running.get(code, 0):
                self._printed_at[offset] = step
        self._prints_since_step.clear()

    def trace(self, maze: Maze, seconds: float, exit: Node | None) -> RecordedTrace:
        """`exit` is one more step, after those that were recorded."""
        order = np.asarray(self._order)[: self.calls].copy()
        added_at, expanded_at = (
            np.where((steps > 0) & (steps <= len(order)), steps, np.int32(NEVER))
            for steps in (np.asarray(self._added_at), np.asarray(self._expanded_at))
        )
        if exit is not None:
            order = np.append(order, np.int32(exit))
            expanded_at[exit] = len(order)
        # A search from both ends expands the exit, though nothing has added it.
        np.minimum(added_at, expanded_at, out=added_at)
        assert maze.start_at is not None
        added_at[maze.space.node_at(maze.start_at)] = 0
        nodes = np.flatnonzero(added_at != NEVER)
        nodes = nodes[np.argsort(added_at[nodes], kind="stable")]
        tickets = np.empty(len(added_at), np.int64)
        tickets[nodes] = np.arange(len(nodes))
        columns = Columns.unseen(nodes, added_at[nodes])
        return RecordedTrace(maze.space.size, columns, tickets[order], seconds)
