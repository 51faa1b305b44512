"""The algorithms in plain Python. The inspector shows these very lines, so they are kept narrow.

They run on edge lists, and beside a student's code. On grids, the kernels take the same steps.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from math import inf
from typing import Generic, NamedTuple

from searchlab.maze.search.frontiers import Frontier, N


class Problem(NamedTuple, Generic[N]):
    start: N
    exits: Container[N]
    steps: Callable[[N], Iterable[tuple[N, float]]]  # The neighbours, each with the step's cost.
    h: Callable[[N], float]


def breadth_first(problem: Problem[N], frontier: Frontier[N]) -> list[N]:
    start, exits, steps, _h = problem
    moves, came_from = {start: 0}, dict[N, N]()
    frontier.add(start)
    while frontier:
        cell = frontier.pop()  # the oldest
        if cell in exits:
            return route(came_from, cell)
        for near, _cost in steps(cell):
            if near not in moves:
                moves[near] = moves[cell] + 1
                came_from[near] = cell
                frontier.add(near)
    return []


def depth_first(problem: Problem[N], frontier: Frontier[N]) -> list[N]:
    start, exits, steps, _h = problem
    moves, came_from, done = {start: 0}, dict[N, N](), set()
    frontier.add(start)
    while frontier:
        cell = frontier.pop()  # the newest
        done.add(cell)
        if cell in exits:
            return route(came_from, cell)
        for near, _cost in steps(cell):
            if near not in done:
                moves[near] = moves[cell] + 1
                came_from[near] = cell
                frontier.add(near)
    return []


def dijkstra(problem: Problem[N], frontier: Frontier[N]) -> list[N]:
    start, exits, steps, _h = problem
    g, came_from = _distances(start), dict[N, N]()
    frontier.add(start)
    while frontier:
        cell = frontier.pop()  # lowest g
        if cell in exits:
            return route(came_from, cell)
        for near, cost in steps(cell):
            new = g[cell] + cost
            if new < g[near]:
                g[near] = new
                came_from[near] = cell
                frontier.add(near, new)
    return []


def a_star(problem: Problem[N], frontier: Frontier[N]) -> list[N]:
    start, exits, steps, h = problem
    g, came_from, done = _distances(start), dict[N, N](), set()
    frontier.add(start)
    while frontier:
        cell = frontier.pop()  # lowest f
        done.add(cell)
        if cell in exits:
            return route(came_from, cell)
        for near, cost in steps(cell):
            new = g[cell] + cost
            if near not in done and new < g[near]:
                g[near] = new
                came_from[near] = cell
                frontier.add(near, new + h(near))
    return []


def greedy(problem: Problem[N], frontier: Frontier[N]) -> list[N]:
    start, exits, steps, h = problem
    g, came_from, done = _distances(start), dict[N, N](), set()
    frontier.add(start)
    while frontier:
        cell = frontier.pop()  # lowest h
        done.add(cell)
        if cell in exits:
            return route(came_from, cell)
        for near, cost in steps(cell):
            new = g[cell] + cost
            if near not in done and new < g[near]:
                g[near] = new
                came_from[near] = cell
                frontier.add(near, h(near))
    return []


def _distances(start: N) -> dict[N, float]:
    """A cell that has not been reached is infinitely far."""
    return defaultdict[N, float](lambda: inf, {start: 0})


def route(came_from: dict[N, N], last: N) -> list[N]:
    cells = [last]
    while cells[-1] in came_from:
        cells.append(came_from[cells[-1]])
    return cells[::-1]
