import csv
import inspect
import re
import sys

import pytest
from hypothesis import given, settings

from searchlab.core.sheet import sheet_bytes
from searchlab.core.work import Progress
from searchlab.maze import Maze, explain
from searchlab.maze.document import Origin, open_document
from searchlab.maze.graph import Graph
from searchlab.maze.playable import run_search
from searchlab.maze.search.strategies import STRATEGIES
from searchlab.maze.search.trace import Task
from searchlab.maze.writers.steps import step_rows
from tests.maze.random_mazes import mazes

DETOUR = Graph.from_edges(4, [(1, 3, 9), (1, 2, 1), (2, 3, 2), (3, 4, 1)])


def search_of(maze, algorithm):
    document = open_document(Origin("", maze), Progress())
    return run_search(document, maze, algorithm, None, Progress())


def sentences(maze, algorithm):
    inspection = search_of(maze, algorithm).inspection
    return [
        re.sub("</?b>", "", explain.sentence(inspection, inspection.change(s), inspection.queue(s)))
        for s in range(1, inspection.trace.steps + 1)
    ]


def test_each_step_is_told_with_its_reason():
    assert sentences(DETOUR, "dijkstra") == [
        "Took 1: its g = 0 is the lowest. Added 3, 2.",
        "Took 2: its g = 1 is the lowest. Found a cheaper way to 3: 3, was 9.",
        "Took 3: its g = 3 is the lowest. Added 4.",
        "Took 4: its g = 4 is the lowest. It is the exit, so the search ends.",
    ]
    assert sentences(DETOUR, "dfs")[1] == "Took 2: it is on top of the stack. Moved 3 up the stack."


def test_ties_and_dead_ends_are_told():
    room = Maze.from_array([[1, 1], [1, 1]], (0, 0), (1, 1))
    assert sentences(room, "astar")[1] == (
        "Took (0, 1): its f = 2 is the lowest. Of equals, it is the newest. Added (1, 1)."
    )
    assert sentences(Maze.from_array([[1, 0, 1]], (0, 0), (2, 0)), "bfs") == [
        "Took (0, 0): it has waited longest. It has no neighbour to add. "
        "Nothing waits, so there is no route."
    ]


@pytest.mark.parametrize("algorithm", STRATEGIES)
@settings(max_examples=15)
@given(maze=mazes())
def test_the_marked_lines_are_those_that_python_ran(algorithm, maze):
    strategy, steps = STRATEGIES[algorithm](), []
    source, first = inspect.getsourcelines(strategy.algorithm)
    lines = explain.loop_lines(strategy.algorithm)
    loop = first + [line.strip() for line in source].index(lines[0])

    def follow(frame, event, _value):
        if frame.f_code is not strategy.algorithm.__code__:
            return None
        if event == "line" and frame.f_lineno == loop + 1:
            steps.append({0})
        if event == "line" and steps:
            steps[-1].add(frame.f_lineno - loop)
        return follow

    sys.settrace(follow)
    try:
        strategy.in_python(
            Task(maze, maze.node_at(maze.start_at), maze.exit_nodes, False, Progress())
        )
    finally:
        sys.settrace(None)
    inspection = search_of(maze, algorithm).inspection
    assert len(steps) == inspection.trace.steps
    for step, ran in enumerate(steps, 1):
        marks = explain.lines_run(lines, inspection.change(step))
        assert marks == [number in ran for number in range(len(lines))]


def test_the_table_has_a_row_for_each_step():
    data = sheet_bytes(step_rows(search_of(DETOUR, "dijkstra"), Progress()))
    assert list(csv.reader(data.decode("utf-8-sig").splitlines()))[:3] == [
        [
            "Step",
            "Vertex",
            "g",
            "Parent",
            "Added",
            "Added again",
            "Then waiting, in order",
            "How many wait",
        ],
        ["1", "1", "0", "", "[3: 9; 2: 1]", "[]", "[2: 1; 3: 9]", "2"],
        ["2", "2", "1", "1", "[]", "[3: 3]", "[3: 3]", "1"],
    ]


def test_text_in_a_sheet_is_never_a_formula():
    assert sheet_bytes([["=1+1", "Лес", -2]]).decode() == "\ufeff'=1+1,Лес,-2\r\n"
