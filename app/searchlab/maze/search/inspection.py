"""What a search knew at any step: its queue, distances and parents, and what the step changed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.graph import Graph
from searchlab.maze.model import DIRECTIONS, Maze, Nodes
from searchlab.maze.search.base import RecordingStrategy
from searchlab.maze.search.heuristics import Guess
from searchlab.maze.search.trace import NEVER, Offers, Trace

_TURN = np.zeros((3, 3), np.int8)  # At [dx, dy], that direction's place in the neighbour order.
_TURN[tuple(zip(*DIRECTIONS, strict=True))] = range(len(DIRECTIONS))


class Entry(NamedTuple):
    """A node, as the search knew it. Where costs are not heeded, g counts moves."""

    node: int
    since: int  # The step that offered it.
    parent: int
    g: float
    h: float
    f: float


class Change(NamedTuple):
    """What one step did."""

    taken: Entry
    is_exit: bool  # The search ends here.
    looked_at: int  # Neighbours.
    joined: list[Entry]
    bettered: list[tuple[Entry, Entry]]  # Each as it is now, and as it was.


@dataclass(frozen=True, eq=False)
class Inspection:
    maze: Maze
    strategy: RecordingStrategy
    trace: Trace
    go_on: bool = False

    def queue(self, step: int, at_most: int | None = None) -> list[Entry]:
        """The frontier, in the order in which it would be served."""
        waiting, takes = self.trace.frontier(step), self.strategy.takes
        age = waiting.since.astype(np.int64) << 32
        if self.strategy.heeds_costs:
            g, h = self._g(waiting), self._h(waiting.nodes)
            priority = (g if takes == "g" else h if takes == "h" else g + h).astype(float)
        else:
            priority = age if takes == "oldest" else -age
        if at_most and len(priority) > at_most:  # Sorting a million would take too long.
            is_near = priority <= np.partition(priority, at_most)[at_most]
            waiting = Offers(waiting.nodes[is_near], waiting.since[is_near])
            age, priority = age[is_near], priority[is_near]
        age += self._turns(waiting)
        order = np.lexsort((age if takes == "oldest" else -age, priority))[:at_most]
        return self.entries(Offers(waiting.nodes[order], waiting.since[order]))

    def known(self, nodes: Nodes, step: int) -> list[Entry]:
        """Those of `nodes` that had been reached."""
        done = nodes[self.trace.closed[nodes] <= step]
        waiting = self.trace.frontier(step)
        is_asked = np.isin(waiting.nodes, nodes)
        since = np.append(self.trace.offered[done], waiting.since[is_asked])
        return self.entries(Offers(np.append(done, waiting.nodes[is_asked]), since))

    def entry(self, node: int, step: int) -> Entry | None:
        since = self.trace.since(node, step)
        return None if since == NEVER else self._listed([(node, since)])[0]

    def change(self, step: int) -> Change:
        trace, node = self.trace, int(self.trace.order[step - 1])
        is_exit = not self.go_on and node in self.maze.exit_nodes
        around = [] if is_exit else [near for near, _cost in self.maze.steps(node)]
        before = {n: trace.since(n, step - 1) for n in around if trace.since(n, step) == step}
        again = [(near, since) for near, since in before.items() if since != NEVER]
        taken, *rest = self._listed(
            [(node, trace.offered[node]), *((near, step) for near in before), *again]
        )
        now, was = rest[: len(before)], {entry.node: entry for entry in rest[len(before) :]}
        joined = [entry for entry in now if entry.node not in was]
        bettered = [(entry, was[entry.node]) for entry in now if entry.node in was]
        return Change(taken, is_exit, len(around), joined, bettered)

    def entries(self, offers: Offers) -> list[Entry]:
        g, h = self._g(offers), self._h(offers.nodes)
        unit = self.maze.unit if self.strategy.heeds_costs else 1
        figures = [each if unit == 1 else each / unit for each in (g, h, g + h)]
        columns = (*offers, self.trace.parents(offers.since), *figures)
        return list(map(Entry._make, zip(*(column.tolist() for column in columns), strict=True)))

    def _listed(self, pairs: list[tuple[int, int]]) -> list[Entry]:
        return self.entries(Offers(*np.array(pairs, np.int32).T))

    def _g(self, offers: Offers) -> NDArray[Any]:
        assert self.trace.g is not None
        g, has_parent = self.trace.g[offers.since], offers.since > 0
        if self.strategy.heeds_costs:
            parents = self.trace.parents(offers.since[has_parent])
            g[has_parent] += self.maze.weights(parents, offers.nodes[has_parent])
        else:
            g += has_parent
        return np.asarray(g)

    def _h(self, nodes: Nodes) -> NDArray[Any]:
        if not self._guess.straight:
            return np.zeros_like(nodes)
        return np.asarray(self._guess.at(nodes % self.maze.width, nodes // self.maze.width))

    @cached_property
    def _guess(self) -> Guess:
        return self.strategy.guess(self.maze, self.maze.exit_nodes)

    def _turns(self, offers: Offers) -> NDArray[Any]:
        """One step offers several nodes: the place of each among its parent's neighbours."""
        nodes, width = offers.nodes, self.maze.width
        parents = np.where(offers.since > 0, self.trace.parents(offers.since), nodes)
        if isinstance(self.maze, Graph):
            pairs = zip(parents.tolist(), nodes.tolist(), strict=True)
            return np.array([[*self.maze.adjacent[a], a].index(b) for a, b in pairs], np.int64)
        return np.asarray(_TURN[nodes % width - parents % width, nodes // width - parents // width])
