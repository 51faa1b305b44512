"""A kernel only accelerates: all that can be asked of its trace equals the plain algorithm's."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from searchlab.core.work import Progress
from searchlab.maze import Maze, MazeSolver, fast
from searchlab.maze.fast import compiled
from searchlab.maze.strategies import CLASSIC, strategy_for
from searchlab.search.lines import listing
from searchlab.search.rules import Rules
from tests.maze.random_mazes import any_rules, graphs, mazes

WITH_KERNELS = (*CLASSIC, "greedy")


def state_at(trace, step, size):
    nodes = np.arange(size, dtype=np.int32)
    frontier = trace.frontier(step)
    return {
        "frontier": frontier,
        "first two": trace.frontier(step, 2),
        "waiting": sorted(trace.waiting(step)),
        "records": sorted(trace.records(nodes, step)),
        "ways": [trace.way_to(each.node, step).tolist() for each in frontier[-2:]],
        "step": (trace.step(step), trace.way_of(step).tolist()) if step else None,
    }


@pytest.mark.parametrize("algorithm", WITH_KERNELS)
@settings(max_examples=80, suppress_health_check=[HealthCheck.filter_too_much])
@given(maze=mazes() | graphs(), rules=any_rules, past_exit=st.booleans())
def test_a_kernel_takes_the_very_steps_of_the_plain_algorithm(algorithm, maze, rules, past_exit):
    strategy = strategy_for(algorithm, rules)
    strategy = strategy.past_the_goal() if past_exit else strategy
    assume(strategy.has_kernel(maze))
    solver = MazeSolver(maze, strategy)
    plain = solver.attempt(Progress(), with_lines=True)
    with patch.object(fast, "SMALLEST_SPACE", 0):
        quick = solver.attempt(Progress())

    assert (quick.path.tolist(), quick.solved_at) == (plain.path.tolist(), plain.solved_at)
    ours, theirs, size = quick.trace, plain.trace, maze.space.size
    assume(theirs.steps)
    assert type(ours) is not type(theirs) or not ours.lines(1)  # A kernel did stand in.
    for name in ("order", "parent_steps", "frontier_sizes"):
        assert np.array_equal(getattr(ours, name), getattr(theirs, name)), name
    assert np.array_equal(ours.visits(ours.steps), theirs.visits(ours.steps))
    shown = {line.number for line in listing(strategy.algorithm, strategy.rules)}
    for step in range(theirs.steps + 1):
        assert state_at(ours, step, size) == state_at(theirs, step, size)
        if step and maze.grid:  # A graph that needs a kernel is too large for the inspector.
            assert ours.lines(step) & shown == theirs.lines(step) & shown


@pytest.mark.parametrize("algorithm", WITH_KERNELS)
@given(maze=mazes())
def test_a_search_that_is_timed_again_does_the_same_again(algorithm, maze):
    strategy = strategy_for(algorithm, Rules())
    fresh = MazeSolver(maze, strategy).solve().trace
    search = strategy.timed_search(maze, is_compiled=True, progress=Progress())
    search()
    assert np.array_equal(search().order, fresh.order)


@pytest.mark.parametrize("algorithm", WITH_KERNELS)
@pytest.mark.parametrize("rules", [Rules(), Rules(order="ldru"), Rules(ties="oldest")])
def test_a_kernel_that_runs_out_of_room_starts_again_with_more(algorithm, rules, monkeypatch):
    costs = np.random.default_rng(0).integers(0, 6, (40, 40))
    costs[:2, :2] = costs[-2:, -2:] = 1
    solver = MazeSolver(Maze.from_array(costs, (0, 0), (39, 39)), strategy_for(algorithm, rules))
    plain = solver.solve().trace
    monkeypatch.setattr(fast, "SMALLEST_SPACE", 0)
    monkeypatch.setattr(compiled, "FIRST_ROOM", 9)
    ours = solver.solve().trace
    assert type(ours) is not type(plain)
    for name in ("order", "parent_steps", "frontier_sizes"):
        assert np.array_equal(getattr(ours, name), getattr(plain, name)), name
