import subprocess
import sys
from collections import deque
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings

from searchlab.cli.results import distance_table
from searchlab.core.work import Cancelled, Progress
from searchlab.maze import (
    AStarStrategy,
    BFSStrategy,
    Cell,
    DFSStrategy,
    Maze,
    MazeError,
    MazeSolver,
)
from searchlab.maze.strategies import STRATEGIES, JumpPointStrategy, strategy_for
from searchlab.search import recorder
from searchlab.search.rules import Rules
from tests.maze.random_mazes import any_rules, graphs, mazes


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


def check_route(maze, strategy):
    stats = MazeSolver(maze, strategy).solve()
    cheapest = distances(maze, maze.cost)
    exits = [cell for cell in cheapest if cell.is_exit]
    assert stats.found == bool(exits)
    if not stats.found:
        assert (len(stats.path), stats.path_length, stats.cost) == (0, None, None)
        return
    cells = [maze.cell_of(node) for node in stats.route.tolist()]
    assert cells[0].is_start and cells[-1].is_exit
    assert all(b in maze.get_neighbors(a) for a, b in pairwise(cells))
    assert stats.cost == pytest.approx(sum(maze.cost(a, b) for a, b in pairwise(cells)))
    if strategy.label in ("BFS", "IDDFS"):
        assert stats.path_length == min(map(distances(maze, lambda a, b: 1).get, exits))
    if not strategy.caveat(maze):
        assert stats.cost == pytest.approx(min(map(cheapest.get, exits)), rel=1e-5)


@pytest.mark.parametrize("algorithm", STRATEGIES)
@given(maze=mazes() | graphs(), rules=any_rules)
def test_routes_are_legal_and_as_good_as_promised(algorithm, maze, rules):
    strategy = strategy_for(algorithm, rules)
    if objection := strategy.objection(maze):
        with pytest.raises(MazeError, match=objection):
            MazeSolver(maze, strategy).solve()
    else:
        check_route(maze, strategy)


@settings(max_examples=200)
@given(maze=mazes(cost_ranges=[(1, 1), (3, 3)]).filter(lambda maze: maze.grid.colours is None))
def test_jump_point_search_finds_the_cheapest_route(maze):
    check_route(maze, JumpPointStrategy())


@given(maze=mazes())
def test_no_move_cuts_a_corner(maze):
    for cell in distances(maze, maze.cost):
        for near in maze.get_neighbors(cell):
            assert max(abs(cell.x - near.x), abs(cell.y - near.y)) == 1
            assert maze.cells[cell.y][near.x].is_passable()
            assert maze.cells[near.y][cell.x].is_passable()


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


def test_a_small_maze_is_searched_without_numba():
    script = """if True:
        import sys
        from searchlab.maze import Maze, MazeSolver
        from searchlab.maze.strategies import STRATEGIES
        maze = Maze.from_array([[1] * 100] * 100, (0, 0), (9, 9))
        assert all(MazeSolver(maze, each()).solve().found for each in STRATEGIES.values())
        print("numba" in sys.modules)
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def walled_off(side):
    costs = np.ones((side, side))
    costs[:, side // 2] = 0
    costs[::2, : side // 2 : 3] = 0  # So that jump point search has somewhere to stop.
    return Maze.from_array(costs, (1, 1), (side - 1, side - 1))


@pytest.mark.parametrize("side", [60, 200], ids=["plain", "compiled"])
@pytest.mark.parametrize("algorithm", STRATEGIES)
def test_every_search_stops_when_cancelled(algorithm, side):
    class CancelledAtOnce(Progress):
        def begin(self, label, total=0):
            self.cancel()

    with pytest.raises(Cancelled):
        MazeSolver(walled_off(side), STRATEGIES[algorithm]()).solve(CancelledAtOnce())


def test_plain_python_stops_at_its_limit_and_keeps_the_steps_so_far(monkeypatch):
    monkeypatch.setattr(recorder, "MAX_STEPS", 1500)
    solver = MazeSolver(walled_off(30), strategy_for("iddfs", Rules()))
    with pytest.raises(MazeError, match="IDDFS was stopped after 1,500 steps"):
        solver.solve()
    assert solver.attempt(Progress()).trace.steps == 1500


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
