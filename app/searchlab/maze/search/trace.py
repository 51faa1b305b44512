"""The record of a search. Any step of it is as near as any other."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from searchlab.core.work import Progress
from searchlab.maze.model import Maze, Nodes

if TYPE_CHECKING:
    from searchlab.maze.search.replay import Index

NEVER = np.iinfo(np.int32).max
NO_NODE = -1


class Task(NamedTuple):
    """What a search is asked."""

    maze: Maze
    start: int
    exits: list[int]
    go_on: bool  # Past the exit, until every distance is known.
    progress: Progress


class Offers(NamedTuple):
    nodes: Nodes
    since: Nodes  # The step that offered each. The node which that step expanded is its parent.


@dataclass(frozen=True, eq=False)
class Trace:
    """Step 0 offers the start to the frontier. Step k expands `order[k - 1]`."""

    order: Nodes
    offered: Nodes  # For each node, the last step that offered it, or NEVER.
    revisions: Nodes  # Rows of (step, node, the step that had offered it before), in step order.
    g: NDArray[Any] | None  # For each step, its node's distance. None if that cannot be seen.
    seconds: float

    @property
    def steps(self) -> int:
        return len(self.order)

    @property
    def closed(self) -> Nodes:
        """For each node, the first step that expanded it, or NEVER."""
        return self._index.closed

    @property
    def frontier_sizes(self) -> Nodes:
        """How many nodes wait after each step."""
        return self._index.sizes

    @cached_property
    def _index(self) -> "Index":
        """Made on first use: whoever wants only the route never pays for it."""
        from searchlab.maze.search.replay import index_of

        return index_of(self.order, self.offered, self.revisions)

    def current(self, step: int) -> int | None:
        return int(self.order[step - 1]) if step else None

    def parents(self, since: Nodes) -> Nodes:
        return np.where(since > 0, self.order[since - 1], NO_NODE)

    def since(self, node: int, step: int) -> int:
        """The step whose offer of `node` held after `step`, or NEVER."""
        return next((since for since in self._offers(node) if since <= step), NEVER)

    def first_offer(self, node: int) -> int:
        return min(self._offers(node), default=NEVER)

    def _offers(self, node: int) -> Iterator[int]:
        """The steps that offered `node`, the latest first."""
        since, steps = int(self.offered[node]), self.revisions[:, 0]
        while since != NEVER:
            yield since
            rows = self.revisions[bisect_left(steps, since) : bisect_right(steps, since)].tolist()
            since = next((before for _step, revised, before in rows if revised == node), NEVER)

    def frontier(self, step: int) -> Offers:
        """The nodes that wait after `step`, in no particular order."""
        from searchlab.maze.search.replay import waiting_after

        nodes = waiting_after(self.order, self.offered, self._index, min(step, self.steps))
        later = self.revisions[bisect_right(self.revisions[:, 0], step) :]
        later = later[later[:, 2] <= step]  # Offers that still hold, and will be bettered.
        return Offers(np.append(nodes, later[:, 1]), np.append(self.offered[nodes], later[:, 2]))

    def route(self, node: int, step: int) -> Nodes:
        """The way from the start to `node`, as the search knew it after `step`."""
        from searchlab.maze.search.replay import walk_back

        if self.g is None or (since := self.since(node, step)) == NEVER:
            return np.empty(0, np.int32)
        return walk_back(self.order, self.offered, node, since)


# A search that is ready to go. It may be run again, and then writes over its last Trace.
Run = Callable[[], Trace]


def points_of(nodes: NDArray[np.integer], width: int) -> Nodes:
    """Grid nodes as rows of (x, y)."""
    points = np.empty((len(nodes), 2), np.int32)
    points[:, 1] = nodes // width
    points[:, 0] = nodes - points[:, 1] * width
    return points


def running_totals(since: Sequence[int], costs: Sequence[float]) -> list[float]:
    """Distances by step, given for each step after the first its parent's step and the cost."""
    totals: list[float] = [0, 0]
    for parent_step, cost in zip(since, costs, strict=True):
        totals.append(totals[parent_step] + cost)
    return totals
