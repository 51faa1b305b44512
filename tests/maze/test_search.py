"""The kernels against the textbook's algorithms in plain Python, step by step."""

import heapq
import math
from collections import deque
from dataclasses import replace
from itertools import count, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchlab.core.work import DONE, Cancelled, Progress
from searchlab.maze import (
    AStarStrategy,
    BFSStrategy,
    Cell,
    DFSStrategy,
    Maze,
    MazeError,
    MazeSolver,
)
from searchlab.maze.search import kernels
from searchlab.maze.search.strategies import STRATEGIES
from searchlab.maze.search.trace import Task
from searchlab.maze.search.trace import distances as known_distances


@st.composite
def mazes(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    width, height = rng.integers(1, 11, 2)
    lowest, highest = draw(st.sampled_from([(1, 1), (1, 4), (3, 9), (1, 255), (250, 255)]))
    costs = rng.integers(lowest, highest + 1, (height, width))
    costs[rng.random(costs.shape) < draw(st.sampled_from([0, 0.2, 0.4]))] = 0
    start, exit = ((rng.integers(width), rng.integers(height)) for _ in range(2))
    costs[start[::-1]] = costs[exit[::-1]] = lowest
    floor = [(x, y) for y, x in np.argwhere(costs).tolist()]
    more_exits = draw(st.lists(st.sampled_from(floor), max_size=2))
    maze = Maze.from_array(costs).with_ends(start, exit, more_exits)
    if draw(st.booleans()):
        maze = maze.with_diagonals()
    if highest == 1 and draw(st.booleans()):
        return replace(maze, colours=rng.choice(np.uint8([0, 9, 255]), (height, width, 3)))
    return maze


def textbook(maze, algorithm):
    """After each expansion, yield the cell, the parents so far, and the closed cells."""
    cheapest = int(maze.costs[maze.costs > 0].min())
    g, came_from, closed, clock = {maze.start: 0}, {maze.start: None}, set(), count()

    xs, ys = zip(*maze.exits, strict=True)
    straight, slanted = (408, 577) if maze.diagonal else (1, 2)

    def weight(a, b):
        length = math.dist((a.x, a.y), (b.x, b.y))
        return round(maze.cost(a, b) / length) * (slanted if length > 1 else straight)

    def priority(cell):
        dx, dy = (
            max(min(xs) - cell.x, cell.x - max(xs), 0),
            max(min(ys) - cell.y, cell.y - max(ys), 0),
        )
        h = cheapest * (straight * abs(dx - dy) + slanted * min(dx, dy))
        age = next(clock)
        return {"bfs": (age,), "dfs": (-age,), "dijkstra": (g[cell], -age)}.get(
            algorithm, (g[cell] + h, -age)
        )

    frontier = [(priority(maze.start), maze.start)]
    while frontier and not any(cell.is_exit for cell in closed):
        _, cell = heapq.heappop(frontier)
        if cell in closed:
            continue
        closed.add(cell)
        for near in maze.get_neighbors(cell) if not cell.is_exit else []:
            new = g[cell] + weight(cell, near)
            is_better = algorithm == "dfs" or (algorithm != "bfs" and new < g.get(near, 0))
            if near not in closed and (near not in g or is_better):
                g[near], came_from[near] = new, cell
                heapq.heappush(frontier, (priority(near), near))
        yield cell, came_from, closed


def distances(maze, cost):
    """Bellman-Ford, which shares no idea with the searches under test."""
    best, todo = {maze.start: 0}, deque([maze.start])
    while todo:
        cell = todo.popleft()
        for near in maze.get_neighbors(cell):
            if best[cell] + cost(cell, near) < best.get(near, float("inf")):
                best[near] = best[cell] + cost(cell, near)
                todo.append(near)
    return best


@pytest.mark.parametrize("algorithm", STRATEGIES)
@given(maze=mazes())
def test_routes_are_legal_and_as_good_as_promised(algorithm, maze):
    stats = MazeSolver(maze, STRATEGIES[algorithm]()).solve()
    cheapest = distances(maze, maze.cost)
    exits = [cell for cell in cheapest if cell.is_exit]
    assert stats.found == bool(exits)
    if not stats.found:
        assert (len(stats.path), stats.path_length, stats.cost) == (0, None, None)
        assert stats.visited_count == len(cheapest)
        return
    cells = [maze.get_cell(x, y) for x, y in stats.path.tolist()]
    assert cells[0].is_start and cells[-1].is_exit
    assert all(cell.is_passable() for cell in cells)
    for a, b in pairwise(cells):
        assert 1 <= math.dist((a.x, a.y), (b.x, b.y)) <= (1.5 if maze.diagonal else 1)
        assert maze.costs[a.y, b.x] and maze.costs[b.y, a.x]  # No corner is cut.
    assert stats.cost == sum(maze.cost(a, b) for a, b in pairwise(cells))
    if algorithm == "bfs":
        assert stats.path_length == min(map(distances(maze, lambda a, b: 1).get, exits))
    elif algorithm != "dfs":
        assert stats.cost == pytest.approx(min(map(cheapest.get, exits)), rel=1e-5)


@pytest.mark.parametrize("algorithm", STRATEGIES)
@given(maze=mazes())
def test_the_trace_is_the_textbooks_at_every_step(algorithm, maze):
    def node(cell):
        return cell.y * maze.width + cell.x

    trace = MazeSolver(maze, STRATEGIES[algorithm]()).solve().trace
    sizes = trace.frontier_sizes()
    assert trace.frontier(0).tolist() == [node(maze.start)]
    for step, (cell, came_from, closed) in enumerate(textbook(maze, algorithm), 1):
        waiting = came_from.keys() - closed
        assert trace.current(step) == node(cell)
        assert trace.frontier(step).tolist() == sorted(map(node, waiting))
        assert sizes[step] == len(waiting)
        for tip in (cell, *waiting):
            route = [tip]
            while came_from[route[0]]:
                route.insert(0, came_from[route[0]])
            assert trace.route(node(tip), step).tolist() == list(map(node, route))
    assert step == trace.steps


@pytest.mark.parametrize("algorithm", ["dijkstra", "astar"])
@given(maze=mazes())
def test_going_on_past_the_exit_finds_every_distance(algorithm, maze):
    solver = MazeSolver(maze, STRATEGIES[algorithm]())
    stats = solver.solve(go_on=True)
    known = known_distances(stats.trace, maze, stats.trace.steps)
    expected = {c.y * maze.width + c.x: g for c, g in distances(maze, maze.cost).items()}
    assert {node: g for node, (g, _) in known.items()} == pytest.approx(expected, rel=1e-5)
    assert stats.path.tolist() == solver.solve().path.tolist()


def test_astar_crosses_open_ground_without_a_wasted_step():
    maze = Maze.from_array(np.full((300, 300), 7), (0, 0), (299, 299))
    assert MazeSolver(maze, AStarStrategy()).solve().visited_count == 599


def test_dfs_goes_a_million_cells_deep():
    snake = np.ones((1415, 1415), np.uint8)
    snake[1::4, :-1] = snake[3::4, 1:] = 0
    maze = Maze.from_array(snake, (0, 0), (0, 1414))
    assert MazeSolver(maze, DFSStrategy()).solve().path_length > 1_000_000


@pytest.mark.parametrize(
    ("kernel", "extra"),
    [(kernels.breadth_first, ()), (kernels.depth_first, ()), (kernels.best_first, (0, 1))],
)
def test_every_kernel_stops_when_cancelled(kernel, extra):
    class CancelledAtOnce(Progress):
        def begin(self, label, total=0):
            self.cancel()

    progress = CancelledAtOnce()
    with pytest.raises(Cancelled):
        kernels.run(
            kernel, Task(Maze.from_array(np.ones((9, 9))), 0, [80], False, progress), *extra
        )
    assert progress.shared[DONE] == 1


class Answers:
    def __init__(self, answer):
        self.answer = answer

    def find_path(self, maze, start, exit):
        return self.answer


ROW = Maze.from_array([[1, 5, 1]], (0, 0), (2, 0))
ACROSS = [Cell(0, 0), Cell(1, 0), Cell(2, 0)]


@pytest.mark.parametrize(
    ("answer", "cost", "visited"),
    [(ACROSS, 6, None), ((ACROSS, 3), 6, 3), (None, None, None), (([], 2), None, 2)],
)
def test_any_class_with_find_path_is_a_strategy(answer, cost, visited):
    solver = MazeSolver(ROW, BFSStrategy())
    solver.set_strategy(Answers(answer))
    stats = solver.solve()
    assert (stats.cost, stats.visited_count) == (cost, visited)


@pytest.mark.parametrize(
    ("answer", "cause"), [(ACROSS[::2], "illegal move from 0,0 to 2,0"), (ACROSS[:2], "the exit")]
)
def test_a_wrong_route_is_refused(answer, cause):
    with pytest.raises(MazeError, match=cause):
        MazeSolver(ROW, Answers(answer)).solve()


def test_built_in_strategies_answer_find_path_with_cells():
    assert BFSStrategy().find_path(ROW, ROW.exit, ROW.start) == (ACROSS[::-1], 3)
    with pytest.raises(MazeError, match="outside the maze"):
        BFSStrategy().find_path(ROW, ROW.start, Cell(7, 0))
