"""What the inspector says of the kernels' steps, against the plain algorithms stopped there."""

import copy
import math
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchlab.core.work import Progress
from searchlab.maze import AStarStrategy, Maze, MazeSolver
from searchlab.maze.graph import Graph
from searchlab.maze.search.frontiers import Heap, Queue, Stack
from searchlab.maze.search.inspection import Inspection
from searchlab.maze.search.strategies import STRATEGIES, strategy_for
from searchlab.maze.search.textbook import Problem
from searchlab.maze.search.trace import NO_NODE, Task
from tests.maze.random_mazes import guesses, mazes


def plain_states(maze, strategy):
    """The plain algorithm's own variables before each step and after the last."""
    guess, states = strategy.guess(maze, maze.exit_nodes), []
    frontier = {"oldest": Queue, "newest": Stack}.get(strategy.takes, Heap)()

    def look(variables):
        spare = copy.deepcopy(frontier)
        g = variables["g" if strategy.heeds_costs else "moves"]
        known = {node: (g[node], variables["came_from"].get(node, NO_NODE)) for node in g}
        states.append(([spare.pop() for _ in range(len(spare))], known))

    def on_call(frame, event, _value):
        if event == "call" and frame.f_code is type(frontier).pop.__code__:
            look(frame.f_back.f_locals)
        elif event == "return" and frame.f_code is strategy.algorithm.__code__:
            look(frame.f_locals)

    start = maze.node_at(maze.start_at)
    problem = Problem(start, maze.exit_nodes, maze.steps, lambda n: guess.at(*maze.point_of(n)))
    sys.setprofile(on_call)
    try:
        strategy.algorithm(problem, frontier)
    finally:
        sys.setprofile(None)
    return states


def check_every_step(maze, strategy):
    trace = MazeSolver(maze, strategy).solve().trace
    inspection, states = Inspection(maze, strategy, trace), plain_states(maze, strategy)
    nodes, sizes = np.arange(maze.costs.size, dtype=np.int32), trace.frontier_sizes
    unit = maze.unit if strategy.heeds_costs else 1
    assert len(states) == trace.steps + 1
    for step, (queue, known) in enumerate(states):
        assert [entry.node for entry in inspection.queue(step)] == queue
        assert [entry.node for entry in inspection.queue(step, 2)] == queue[:2]
        assert sizes[step] == len(queue)
        ours = {entry.node: entry for entry in inspection.known(nodes, step)}
        assert {n: (e.g, e.parent) for n, e in ours.items()} == {
            n: (g / unit if unit > 1 else g, parent) for n, (g, parent) in known.items()
        }
        for node in queue[-2:]:
            assert inspection.entry(node, step) == ours[node]
            route = trace.route(node, step).tolist()
            assert [known[each][1] for each in route] == [NO_NODE, *route[:-1]]
        if step:
            change, before = inspection.change(step), states[step - 1][1]
            assert change.taken == ours[states[step - 1][0][0]]
            assert {entry.node for entry in change.joined} == known.keys() - before.keys()
            assert {(now.node, was.parent) for now, was in change.bettered} == {
                (node, way[1]) for node, way in before.items() if known[node] != way
            }


@pytest.mark.parametrize("algorithm", STRATEGIES)
@given(maze=mazes(), settings=guesses)
def test_queue_distances_and_parents_are_the_plain_algorithms(algorithm, maze, settings):
    check_every_step(maze, strategy_for(algorithm, settings))


@pytest.mark.parametrize("algorithm", STRATEGIES)
@given(st.lists(st.tuples(st.integers(1, 7), st.integers(1, 7), st.integers(0, 5)), max_size=20))
def test_and_so_they_are_on_graphs(algorithm, edges):
    check_every_step(Graph.from_edges(7, edges), STRATEGIES[algorithm]())


@pytest.mark.parametrize("algorithm", STRATEGIES)
@given(maze=mazes(), settings=guesses)
def test_the_kernel_and_plain_python_give_one_trace_and_one_route(algorithm, maze, settings):
    strategy = strategy_for(algorithm, settings)
    stats = MazeSolver(maze, strategy).solve()
    task = Task(maze, maze.node_at(maze.start_at), maze.exit_nodes, False, Progress())
    plain = strategy.in_python(task)
    for name in ("order", "offered", "closed", "revisions", "g"):
        assert np.array_equal(getattr(stats.trace, name), getattr(plain, name))
    assert [[cell.x, cell.y] for cell in strategy.plain_search(maze)()] == stats.path.tolist()


@pytest.mark.parametrize(
    ("heuristic", "weight", "diagonal", "h"),
    [
        (None, 1, False, 2 * 7),
        (None, 1, True, 2 * (1 + 3 * math.sqrt(2))),
        ("manhattan", 1.5, True, 1.5 * 2 * 7),
        ("octile", 1, False, 2 * (1 + 3 * math.sqrt(2))),
        ("euclidean", 1, True, 2 * 5),
        ("none", 3, False, 0),
    ],
)
def test_h_is_the_named_distance_times_the_cheapest_cost(heuristic, weight, diagonal, h):
    maze = Maze.from_array(np.full((4, 5), 2), (0, 0), (4, 3))
    maze, strategy = maze.with_diagonals() if diagonal else maze, AStarStrategy(heuristic, weight)
    inspection = Inspection(maze, strategy, MazeSolver(maze, strategy).solve().trace)
    assert inspection.queue(0)[0].h == pytest.approx(h, rel=1e-5)
