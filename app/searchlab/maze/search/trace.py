"""The record of a search. Any step of it is as near as any other."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searchlab.core.work import Progress
from searchlab.maze.model import Maze

Nodes = NDArray[np.int32]  # On a grid, node = y * width + x.

NEVER = np.iinfo(np.int32).max
NO_NODE = -1


class Task(NamedTuple):
    """What a search is asked."""

    maze: Maze
    start: int
    goals: list[int]
    go_on: bool  # Past the exit, until every distance is known.
    progress: Progress


@dataclass(frozen=True, eq=False)
class Trace:
    """Step 0 is the start alone in the frontier. Step k expands `order[k - 1]`."""

    order: Nodes
    opened: Nodes  # For each node, the step at which it joined the frontier, or NEVER.
    closed: Nodes  # For each node, the step that expanded it, or NEVER.
    came_from: Nodes  # For each node that was opened, its last parent.
    revisions: Nodes  # Rows of (step, node, the parent it had until that step), in step order.
    seconds: float

    @property
    def steps(self) -> int:
        return len(self.order)

    def current(self, step: int) -> int | None:
        return int(self.order[step - 1]) if step else None

    def frontier(self, step: int, among: slice = slice(0, None)) -> NDArray[np.intp]:
        waiting = (self.opened[among] <= step) & (self.closed[among] > step)
        return np.flatnonzero(waiting) + int(among.start)

    def frontier_sizes(self) -> Nodes:
        """How many nodes wait after each step."""
        from searchlab.maze.search.kernels import count_waiting

        return count_waiting(self.opened, self.steps)

    def route(self, node: int, step: int) -> Nodes:
        """The way from the start to `node`, as the search knew it after `step`."""
        from searchlab.maze.search.kernels import walk_back

        if self.opened[node] > step:
            return np.empty(0, np.int32)
        parent = self.came_from[node]
        if self.closed[node] > step:  # Only a node that still waits can change its parent.
            later = self.revisions[np.searchsorted(self.revisions[:, 0], step, "right") :]
            parent = next(iter(later[later[:, 1] == node, 2]), parent)
        return np.append(walk_back(self.came_from, int(parent), step), np.int32(node))


def points_of(nodes: NDArray[np.integer], width: int) -> Nodes:
    """Grid nodes as rows of (x, y)."""
    y, x = np.divmod(nodes.astype(np.int32, copy=False), np.int32(width))
    return np.column_stack((x, y))


def distances(trace: Trace, maze: Maze, step: int) -> dict[int, tuple[float, int]]:
    """For each node reached by `step`: the cost of the way to it, and its parent on that way."""
    parents = trace.came_from.copy()
    for _step, node, old in trace.revisions[trace.revisions[:, 0] > step][::-1].tolist():
        parents[node] = old
    start, *rest = dict.fromkeys([*trace.order[:step].tolist(), *trace.frontier(step).tolist()])
    nodes = np.array(rest, np.int32)
    costs = maze.move_costs(points_of(parents[nodes], maze.width), points_of(nodes, maze.width))
    known: dict[int, tuple[float, int]] = {start: (0, NO_NODE)}
    for node, parent, cost in zip(rest, parents[nodes].tolist(), costs, strict=True):
        known[node] = known[parent][0] + cost, parent
    return known
