"""Records each call of `get_neighbors` as a step, in memory that outlives the student's process."""

from dataclasses import replace
from multiprocessing.sharedctypes import RawArray

import numpy as np

from searchlab.maze.model import Cell, Maze
from searchlab.maze.search.trace import NEVER, Trace

SPARE_STEPS = 1_000_000  # Room for cells that are expanded again. Later steps are only counted.
_CALLS, _REACHED = 0, 1


class Recorder:
    def __init__(self, cells: int) -> None:
        self._counts = RawArray("q", 2)
        self._order = RawArray("i", 2 * cells + SPARE_STEPS)
        self._offered, self._closed = RawArray("i", cells), RawArray("i", cells)

    @property
    def calls(self) -> int:
        return int(self._counts[_CALLS])

    @property
    def reached(self) -> int:
        """How many different cells were expanded."""
        return int(self._counts[_REACHED])

    def watching(self, maze: Maze) -> Maze:
        """Start again, on a copy of the maze that tells us of each step."""
        counts, order, offered, closed = self._counts, self._order, self._offered, self._closed
        width, height, room = maze.width, maze.height, len(order)
        counts[_CALLS] = counts[_REACHED] = 0
        np.asarray(offered)[:] = np.asarray(closed)[:] = NEVER

        def get_neighbors(cell: Cell) -> list[Cell]:
            if not (0 <= cell.x < width and 0 <= cell.y < height):
                raise IndexError(f"{cell.x},{cell.y}")
            neighbours = maze.get_neighbors(cell)
            node, step = cell.y * width + cell.x, counts[_CALLS] + 1
            if step <= room:
                order[step - 1] = node
            counts[_CALLS] = step
            if closed[node] == NEVER:
                counts[_REACHED] += 1
                closed[node] = min(step, room + 1)
                for near in neighbours:
                    if offered[index := near.y * width + near.x] == NEVER:
                        offered[index] = closed[node]
            return neighbours

        watched = replace(maze)
        object.__setattr__(watched, "get_neighbors", get_neighbors)  # A Maze is frozen.
        return watched

    def trace(self, maze: Maze, seconds: float) -> Trace:
        order = np.asarray(self._order)[: self.calls].copy()
        offered, closed = (
            np.where((steps > 0) & (steps <= len(order)), steps, np.int32(NEVER))
            for steps in (np.asarray(self._offered), np.asarray(self._closed))
        )
        # A search from both ends expands the exit, though nothing has offered it.
        np.minimum(offered, closed, out=offered)
        assert maze.start_at is not None
        offered[maze.node_at(maze.start_at)] = 0
        return Trace(order, offered, np.empty((0, 3), np.int32), None, seconds)
