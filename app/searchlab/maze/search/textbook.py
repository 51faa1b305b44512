"""The algorithms in plain Python, as a textbook has them. They run on edge lists.

Each yields a node as it expands it, and goes on for as long as it is asked to.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from time import perf_counter

import numpy as np

from searchlab.core.i18n import _
from searchlab.maze.graph import Graph
from searchlab.maze.search.trace import NEVER, NO_NODE, Task, Trace

Weights = Sequence[Mapping[int, float]]  # For each node, the cost of the step to each neighbour.
Offer = Callable[[int, int], None]  # Records that a node joins the frontier, and from where.


def breadth_first(weights: Weights, start: int, offer: Offer) -> Iterator[int]:
    frontier, reached = deque([start]), {start}
    while frontier:
        node = frontier.popleft()
        yield node
        for near in weights[node]:
            if near not in reached:
                reached.add(near)
                offer(near, node)
                frontier.append(near)


def depth_first(weights: Weights, start: int, offer: Offer) -> Iterator[int]:
    frontier, done = [start], set()
    while frontier:
        node = frontier.pop()
        if node not in done:
            done.add(node)
            yield node
            for near in weights[node]:
                if near not in done:
                    offer(near, node)
                    frontier.append(near)


def dijkstra(weights: Weights, start: int, offer: Offer) -> Iterator[int]:
    g: dict[int, float] = {start: 0}
    newest_first = count(0, -1)
    frontier = [(g[start], next(newest_first), start)]
    while frontier:
        cost, _age, node = heappop(frontier)
        if cost == g[node]:  # Otherwise a cheaper way to it was found later.
            yield node
            for near, weight in weights[node].items():
                if cost + weight < g.get(near, inf):
                    g[near] = cost + weight
                    offer(near, node)
                    heappush(frontier, (g[near], next(newest_first), near))


def run(algorithm: Callable[[Weights, int, Offer], Iterator[int]], task: Task) -> Trace:
    """Record an algorithm's steps until it takes an exit."""
    assert isinstance(task.maze, Graph)
    size = task.maze.width
    task.progress.begin(_("Searching…"), size)
    began = perf_counter()
    order: list[int] = []
    revisions = []
    opened, closed, came_from = [NEVER] * size, [NEVER] * size, [NO_NODE] * size

    def offer(node: int, parent: int) -> None:
        if opened[node] == NEVER:
            opened[node] = len(order)
        else:
            revisions.append((len(order), node, came_from[node]))
        came_from[node] = parent

    offer(task.start, NO_NODE)
    for node in algorithm(task.maze.weights, task.start, offer):
        order.append(node)
        closed[node] = len(order)
        if node in task.goals and not task.go_on:
            break
        if len(order) % 1000 == 0:
            task.progress.advance(1000)
    seconds = perf_counter() - began
    arrays = [np.array(each, np.int32) for each in (order, opened, closed, came_from, revisions)]
    return Trace(arrays[0], arrays[1], arrays[2], arrays[3], arrays[4].reshape(-1, 3), seconds)
