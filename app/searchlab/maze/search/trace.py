"""The record of a search. Any step of it is as near as any other."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Nodes = NDArray[np.int32]  # On a grid, node = y * width + x.

NEVER = np.iinfo(np.int32).max
NO_NODE = -1


@dataclass(frozen=True, eq=False)
class Trace:
    """Step 0 is the start alone in the frontier. Step k expands `order[k - 1]`."""

    order: Nodes
    opened: Nodes  # For each node, the step at which it joined the frontier, or NEVER.
    closed: Nodes  # For each node, the step that expanded it, or NEVER.
    came_from: Nodes  # For each node that was opened, its last parent.
    revisions: Nodes  # Rows of (step, node, the parent it had until that step), in step order.
    found: bool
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
        joined = np.bincount(self.opened[self.opened != NEVER], minlength=self.steps + 1)
        joined[1:] -= 1
        return np.cumsum(joined, dtype=np.int32)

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
