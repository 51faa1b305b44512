"""The Trace of a kernel. It keeps a few bytes for each cell, and works the rest out when asked."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.fast import kernels, replay
from searchlab.maze.fast.likeness import Likeness, lines_of_step
from searchlab.maze.model import Grid
from searchlab.maze.model.directions import DIRECTIONS
from searchlab.maze.model.heuristics import GridHeuristic
from searchlab.search.entry import Node
from searchlab.search.frontier import sort_key
from searchlab.search.problem import Algorithm, Problem
from searchlab.search.trace import NEVER, NO_NODE, Nodes, Ordering, Record, Round, Step, Steps


@dataclass(frozen=True, eq=False)
class ArrayTrace:
    """The `Trace` protocol says what each method gives.

    The parent of an entry is the node that was expanded by the step that added it.
    """

    algorithm: Algorithm  # The one that the kernel stood in for.
    problem: Problem
    grid: Grid
    heuristic: GridHeuristic
    ordering: Ordering
    directions: tuple[int, ...]  # In the order in which neighbours were added.
    order: Nodes
    added_at: Steps  # For each node, the last step that added it, or NEVER.
    revisions: Steps  # Rows of (step, node, the step that had added it before), in step order.
    g: NDArray[np.int64]  # For each step, that of the node which it expanded.
    seconds: float
    rounds = (Round(0, 0, None),)
    has_two_sides = False

    @property
    def steps(self) -> int:
        return len(self.order)

    @property
    def parent_steps(self) -> Steps:
        return self.added_at[self.order]

    @property
    def frontier_sizes(self) -> Steps:
        return self.index.sizes

    @cached_property
    def index(self) -> replay.Index:
        """Made on first use: whoever wants only the route never pays for it."""
        return replay.index_of(self.order, self.added_at, self.revisions)

    def step(self, step: int) -> Step:
        node = int(self.order[step - 1])
        moves = self.grid.moves.item(node)
        added, improved = [], []
        for number in self.directions:
            near = node + self.grid.node_at(DIRECTIONS[number])
            if moves >> number & 1 and self._added_by(near, step) == step:
                now, before = self._record(near, step), self._added_by(near, step - 1)
                if before == NEVER:
                    added.append(now)
                else:
                    improved.append((now, self._record(near, before)))
        return Step(self._record(node, int(self.added_at[node])), added, improved)

    def lines(self, step: int) -> frozenset[int]:
        node, goals = int(self.order[step - 1]), self.problem.goals
        neighbours = self._neighbours(node)
        expanded = {near for near in neighbours if self.index.expanded_at[near] < step}
        added = {near for near in neighbours if self._added_by(near, step) == step}
        likeness = Likeness(
            is_goal=node in goals,
            sees_goal=any(near in goals for near in neighbours),
            sees_expanded=bool(expanded),
            sees_waiting=len(neighbours) > len(expanded) + len(added),
            adds=bool(added),
        )
        return lines_of_step(self.algorithm, self.problem.rules, likeness)

    def frontier(self, step: int, at_most: int | None = None) -> list[Record]:
        entries = self._waiting(step)
        if at_most and len(entries.node) > at_most:  # Sorting a million would take too long.
            priority, _tie, turn = sort_key(self.problem, self.ordering, entries, entries.added_at)
            rough = priority if np.ndim(priority) else turn
            entries = entries.where(rough <= np.partition(rough, at_most)[at_most])
        key = np.broadcast_arrays(*sort_key(self.problem, self.ordering, entries, entries.tickets))
        return entries.where(np.lexsort(key[::-1])[:at_most]).records()

    def waiting(self, step: int, is_backward: bool = False) -> Nodes:
        return self.order[:0] if is_backward else self._waiting(step).node

    def visits(self, step: int, is_backward: bool = False) -> Steps:
        return self.index.expanded_at

    def records(self, nodes: Nodes, step: int) -> list[Record]:
        added_at = self.added_at[nodes]
        for index in np.flatnonzero((added_at > step) & (added_at != NEVER)):
            added_at[index] = self._added_by(int(nodes[index]), step)
        return _Entries(self, nodes, added_at).where(added_at != NEVER).records()

    def first_added(self, node: Node) -> int:
        return min(self._additions(node), default=NEVER)

    def way_to(self, node: Node, step: int) -> Nodes:
        added_at = self._added_by(node, step)
        if added_at == NEVER:
            return self.order[:0]
        return replay.walk_back(self.order, self.added_at, node, added_at, self.grid.width)

    def way_of(self, step: int) -> Nodes:
        return self.way_to(int(self.order[step - 1]), step)

    def _neighbours(self, node: Node) -> list[Node]:
        return [near for near, _cost in self.grid.neighbours(node, self.problem.rules.order)]

    def _record(self, node: Node, added_at: int) -> Record:
        nodes, steps = np.array([[node], [added_at]], np.int32)
        return _Entries(self, nodes, steps).records()[0]

    def _added_by(self, node: Node, step: int) -> int:
        """The last step up to this one that added `node`, or NEVER."""
        return next((each for each in self._additions(node) if each <= step), NEVER)

    def _additions(self, node: Node) -> Iterator[int]:
        """The steps that added `node`, the latest first."""
        step, steps = int(self.added_at[node]), self.revisions[:, 0]
        while step != NEVER:
            yield step
            rows = self.revisions[bisect_left(steps, step) : bisect_right(steps, step)].tolist()
            step = next((before for _step, revised, before in rows if revised == node), NEVER)

    def _waiting(self, step: int) -> "_Entries":
        nodes = replay.waiting_after(self.order, self.added_at, self.index, min(step, self.steps))
        later = self.revisions[bisect_right(self.revisions[:, 0], step) :]
        later = later[later[:, 2] <= step]  # These entries still wait, and will be replaced.
        added_at = np.append(self.added_at[nodes], later[:, 2])
        return _Entries(self, np.append(nodes, later[:, 1]), added_at)


@dataclass(frozen=True, eq=False)
class _Entries:
    """Many entries at once. Their fields are arrays, and each is worked out on first use."""

    trace: ArrayTrace
    node: Nodes
    added_at: Steps

    def where(self, chosen: NDArray[Any]) -> "_Entries":
        return _Entries(self.trace, self.node[chosen], self.added_at[chosen])

    @cached_property
    def parent(self) -> Nodes:
        return np.where(self.added_at > 0, self.trace.order[self.added_at - 1], NO_NODE)

    @cached_property
    def g(self) -> NDArray[np.int64]:
        g, has_parent = self.trace.g[self.added_at], self.added_at > 0
        if self.trace.problem.counts_moves:
            g[has_parent] += 1
        else:
            moves = self.parent[has_parent], self.node[has_parent]
            g[has_parent] += self.trace.grid.move_costs(*moves, in_units=True)
        return g

    @cached_property
    def h(self) -> NDArray[np.float64]:
        h = np.zeros(len(self.node))
        if self.trace.heuristic.straight:
            kernels.fill_heuristics(self.trace.heuristic, self.node, h)
        return h

    @property
    def f(self) -> NDArray[np.float64]:
        return self.g + self.h

    @property
    def tickets(self) -> NDArray[np.int64]:
        """Numbers that rise in the order of adding: by step, and then by direction."""
        width, directions = self.trace.grid.width, self.trace.directions
        turns = np.zeros((3, 3), np.int64)  # Indexed by dx and dy.
        for turn, number in enumerate(directions):
            turns[DIRECTIONS[number]] = turn
        parent = np.where(self.added_at > 0, self.parent, self.node)
        dx, dy = self.node % width - parent % width, self.node // width - parent // width
        return np.asarray(self.added_at.astype(np.int64) * len(directions) + turns[dx, dy])

    def records(self) -> list[Record]:
        is_latest = self.trace.added_at[self.node] == self.added_at
        expanded_at = np.where(is_latest, self.trace.index.expanded_at[self.node], NEVER)
        columns = self.node, self.parent, self.g, self.h, self.added_at, expanded_at
        return list(map(Record, *(column.tolist() for column in columns)))
