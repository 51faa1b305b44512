import math
from collections import deque
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given

from searchlab.cli.results import distance_table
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
from searchlab.maze.search.strategies import STRATEGIES, strategy_for
from searchlab.maze.search.trace import Task
from tests.maze.random_mazes import guesses, mazes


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
@given(maze=mazes(), settings=guesses)
def test_routes_are_legal_and_as_good_as_promised(algorithm, maze, settings):
    strategy = strategy_for(algorithm, settings)
    stats = MazeSolver(maze, strategy).solve()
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
    assert stats.cost == pytest.approx(sum(maze.cost(a, b) for a, b in pairwise(cells)))
    if algorithm == "bfs":
        assert stats.path_length == min(map(distances(maze, lambda a, b: 1).get, exits))
    if not strategy.caveat(maze):
        assert stats.cost == pytest.approx(min(map(cheapest.get, exits)), rel=1e-5)


@pytest.mark.parametrize("algorithm", ["dijkstra", "astar"])
@given(maze=mazes())
def test_going_on_past_the_exit_finds_every_distance(algorithm, maze):
    solver = MazeSolver(maze, STRATEGIES[algorithm]())
    stats = solver.solve(go_on=True)
    expected = distances(maze, maze.cost)
    for row, found in zip(maze.cells, distance_table(stats, maze), strict=True):
        known = {cell: cost for cell, cost in zip(row, found, strict=True) if cost is not None}
        assert known == pytest.approx({c: expected[c] for c in row if c in expected}, rel=1e-5)
    assert stats.path.tolist() == solver.solve().path.tolist()


def test_astar_crosses_open_ground_without_a_wasted_step():
    maze = Maze.from_array(np.full((300, 300), 7), (0, 0), (299, 299))
    assert MazeSolver(maze, AStarStrategy()).solve().visited_count == 599


def test_dfs_goes_a_million_cells_deep():
    snake = np.ones((1415, 1415), np.uint8)
    snake[1::4, :-1] = snake[3::4, 1:] = 0
    maze = Maze.from_array(snake, (0, 0), (0, 1414))
    assert MazeSolver(maze, DFSStrategy()).solve().path_length > 1_000_000


@pytest.mark.parametrize("algorithm", STRATEGIES)
def test_every_kernel_stops_when_cancelled(algorithm):
    class CancelledAtOnce(Progress):
        def begin(self, label, total=0):
            self.cancel()

    progress = CancelledAtOnce()
    with pytest.raises(Cancelled):
        STRATEGIES[algorithm]().on_grid(
            Task(Maze.from_array(np.ones((9, 9))), 0, [80], False, progress)
        )()
    assert progress.shared[DONE] == 1


@pytest.mark.parametrize("algorithm", STRATEGIES)
@given(maze=mazes())
def test_a_search_that_is_timed_again_does_the_same_again(algorithm, maze):
    strategy = STRATEGIES[algorithm]()
    search, fresh = strategy.timed_search(maze), MazeSolver(maze, strategy).solve().trace
    search()
    again = search()
    for name in ("order", "offered", "revisions", "g"):
        assert np.array_equal(getattr(again, name), getattr(fresh, name))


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
