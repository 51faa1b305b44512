"""Plain functions, written as students write them. Each file of `coursework/` is one way."""

import sys
import time
from pathlib import Path

import numpy as np
import pytest

from searchlab.core.resources import resource
from searchlab.core.work import Progress
from searchlab.maze import BFSStrategy, DijkstraStrategy, Maze, MazeError, MazeSolver, load_maze
from searchlab.maze.model import Graph
from searchlab.maze.model.corridors import Corridors
from searchlab.maze.model.graph import Edges
from searchlab.maze.student import (
    OwnAlgorithm,
    attempt,
    classes_in,
    contents_of,
    fitting,
    time_runs,
    try_out,
)
from searchlab.maze.student.loading import Script
from searchlab.maze.student.recorder import CallRecorder
from searchlab.maze.student.searches import Searches

ROOM = Maze.from_array([[1, 1, 1, 0, 1], [1, 0, 1, 1, 1], [1, 1, 1, 0, 1]], (0, 1), (4, 2))
CLOSED = Maze.from_array([[1, 1, 0, 1]], (0, 0), (3, 0))
THIN = load_maze(resource("mazes/thin-walls.txt"))
ROADS = load_maze(resource("mazes/roads.txt"))
NUMBERED = Maze(Graph.numbered(3, [(1, 3, 5), (1, 2, 1), (2, 3, 1)]), (1, 0), (3, 0))
CORRIDORS = Maze(
    Corridors(
        range(3),
        Edges.of([(0, 1, 10, False), (1, 2, 10, False)]),
        centres=[(5, 5), (15, 5), (15, 15)],
        picture_size=(20, 20),
    ),
    (5, 5),
    (15, 15),
)


def coursework(name):
    return (Path(__file__).parent / "coursework" / f"{name}.txt").read_text(encoding="utf-8")


@pytest.fixture
def write(tmp_path):
    def write(source, name=None):
        (tmp_path / "homework.py").write_text(source, encoding="utf-8")
        return OwnAlgorithm(tmp_path / "homework.py", name)

    return write


@pytest.fixture
def load(write, monkeypatch, tmp_path):
    """In this process, which is much quicker. All that loading changes is put back."""
    monkeypatch.chdir(tmp_path)
    for name in ("path", "path_hooks", "argv"):
        monkeypatch.setattr(sys, name, list(getattr(sys, name)))
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    monkeypatch.setattr(time, "sleep", time.sleep)
    yield lambda source: Searches(Script(write(source).path), lambda: None)
    sys.modules.pop("homework", None)
    sys.path_importer_cache.clear()


def run(search, maze):
    """The result, and the nodes of the steps."""
    recorder = CallRecorder(maze.space.size)
    recorder.begin(maze)
    call = search.prepare(maze, recorder)
    return call.read(call.run()), recorder.trace(maze, 0, None).order.tolist()


def assert_solves(search, maze):
    result, steps = run(search, maze)
    route = result.route.tolist()
    assert maze.space.filled(route).tolist() == route
    assert route[0] == maze.space.node_at(maze.start_at) and route[-1] in maze.exit_nodes
    assert steps[0] == route[0] and set(route[:-1]) <= set(steps)


def assert_handles_the_edge_cases(search):
    assert not len(run(search, CLOSED)[0].route)
    assert run(search, ROOM.with_ends((2, 1), (2, 1)))[0].route.tolist() == [7]


@pytest.mark.parametrize(
    ("file", "said"),
    [
        ("rows_and_columns", "1 is a wall and 0 is floor. A cell is (row, column). These globals"),
        ("x_and_y", "' ' is floor. A cell is (x, y). Its route runs from the exit to the start"),
        ("marked_ends", "The start is marked 'S', and the exit 'E'."),
        ("marked_exit", "and the exit 9."),
        ("numpy_costs", "a numpy array, in which 0 is a wall and any other number is a cost"),
        ("square_recursion", "0 is a wall and 1 is floor. It needs a square"),
    ],
)
def test_a_function_on_a_grid(load, file, said):
    search = load(coursework(file)).choose(None)
    assert said in search.understanding.sentence
    assert not search.understanding.takes_graphs
    assert "order of discovery" in search.understanding.step_sentence
    for maze in (ROOM, THIN, ROOM):
        assert_solves(search, maze)
    assert not len(run(search, CLOSED)[0].route)
    with pytest.raises(MazeError, match="it searches a grid, and this is a graph"):
        run(search, ROADS)
    with pytest.raises(MazeError, match="Choose Pixels"):
        run(search, CORRIDORS)


@pytest.mark.parametrize(
    ("file", "name", "said"),
    [
        ("lab_report", "bfs", "a list of neighbours"),
        ("lab_report", "dfs", "a list of neighbours"),
        ("lab_report", "a_star", "a dictionary of dictionaries"),
        ("pairs_and_text", None, "(neighbour, cost) for each vertex. The vertices are strings."),
        ("numbered", None, "(cost, neighbour) for each vertex. The vertices are numbered from 0."),
        ("every_route", None, "a set of neighbours"),
        ("prints_its_route", None, "the route is taken from its variables"),
        ("berkeley", None, "following the actions"),
        ("berkeley", "astar", "aStarSearch is given a problem"),
        ("aima", None, "read from the parents"),
        ("our_maze", None, "SearchLab’s own maze"),
    ],
)
def test_a_function_on_a_graph_or_a_problem_searches_any_maze(load, file, name, said):
    search = load(coursework(file)).choose(name)
    assert said in search.understanding.sentence
    for maze in (ROOM, ROOM.with_diagonals(), ROADS, NUMBERED, CORRIDORS):
        assert_solves(search, maze)
    assert_handles_the_edge_cases(search)


@pytest.mark.parametrize(("file", "name"), [("lab_report", "a_star"), ("aima", None)])
def test_costs_and_the_heuristic_reach_the_function(load, file, name):
    result, steps = run(load(coursework(file)).choose(name), ROADS)
    best = MazeSolver(ROADS, DijkstraStrategy()).solve()
    assert ROADS.space.route_cost(result.route) == best.cost
    assert len(steps) == len(set(steps)) < best.visits - 1


@pytest.mark.parametrize("file", ["rows_and_columns", "marked_ends"])
def test_neither_a_scan_for_the_ends_nor_a_check_of_the_exit_is_a_step(load, file):
    row = Maze.from_array([[1, 0, 1, 1, 1, 1]], (5, 0), (2, 0))
    assert run(load(coursework(file)).choose(None), row)[1] == [5, 4, 3, 2]


def test_a_forbidden_diagonal_is_two_moves_and_a_warning(load):
    search = load(coursework("eight_moves")).choose(None)
    square = Maze.from_array(np.ones((2, 2)), (0, 0), (1, 1))
    result, _steps = run(search, square)
    assert len(result.route) == 3 and "moves diagonally" in result.warning
    assert run(search, square.with_diagonals())[0].warning == ""
    with pytest.raises(MazeError, match="illegal move from 0,0 to 1,1"):
        run(search, Maze.from_array(np.eye(2), (0, 0), (1, 1)))


def test_a_function_that_computes_with_x_and_y_is_not_given_a_graph(load):
    source = coursework("lab_report").replace("heuristics[n]", "abs(n[0] - goal[0])")
    search = load(source).choose("a_star")
    assert_solves(search, ROOM)
    with pytest.raises(MazeError, match="needs cells with an x and a y"):
        run(search, ROADS)


def test_a_search_with_a_mistake_is_still_played(load):
    source = coursework("rows_and_columns").replace("return path", "return len(path)")
    search = load(source.replace("path", "cells")).choose(None)
    assert "In this form it got furthest" in search.understanding.sentence
    with pytest.raises(MazeError, match="it returned 8, which holds no route"):
        run(search, ROOM)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            "def bfs(maze, start, goal):\n    while start:\n        maze.draw()",
            "bfs was tried on a grid .* on a dictionary graph, .* line 3: AttributeError",
        ),
        (
            "def bfs(maze, start, goal):\n    while start != goal:\n        n = 1",
            "It searched none of them.$",
        ),
        ("def bfs(maze, start, goal, screen):\n    while 1: pass", "what to give bfs as screen"),
        (
            "import lost\ndef bfs(maze, start, goal):\n    while lost.Queue(): pass",
            "line 1: ModuleNotFoundError",
        ),
        ("def area(a, b):\n    return a * b", "no function looks like a search"),
        (coursework("lab_report"), "Choose one of them: bfs, dfs, a_star."),
    ],
    ids=["error", "endless", "parameter", "import", "nothing", "several"],
)
def test_if_nothing_fits_it_says_what_was_tried(load, monkeypatch, source, said):
    monkeypatch.setattr(fitting, "_MOST_LINES", 1000)
    with pytest.raises(MazeError, match=said):
        load(source).choose(None)


def test_a_class_comes_first(load):
    searches = load(coursework("our_maze") + resource("resources/template.py").read_text())
    assert searches.names() == ["MySearch", "find_path"]
    assert searches.choose(None).understanding.sentence == ""
    wrapper = "class Mine:\n    def find_path(self, *ends):\n        return find_path(*ends)\n"
    assert load(coursework("our_maze") + wrapper).names() == ["Mine"]


def test_a_students_bfs_has_the_steps_of_ours_and_its_prints_are_at_them(write):
    own = write(coursework("lab_report"), "bfs")
    tried, ours = attempt(own, ROOM, Progress()), MazeSolver(ROOM, BFSStrategy()).solve()
    assert tried.stats.trace.order.tolist() == ours.trace.order.tolist()
    assert (tried.stats.visits, tried.is_shortest) == (ours.visits, True)
    assert tried.printed.between(0, 0) == ""
    assert tried.printed.between(2, 2) == "Expanding (0, 0)\n  adding (1, 0)\n"


def test_functions_are_listed_timed_and_tested(write):
    assert classes_in(write(coursework("lab_report")), Progress()) == ["bfs", "dfs", "a_star"]
    assert len(time_runs(write(coursework("square_recursion")), ROOM, 2, Progress())) == 2
    forgets_the_edge = coursework("rows_and_columns").replace("0 <= c < COLS", "0 <= c")
    assert "IndexError" in try_out(write(forgets_the_edge), Progress()).sentence


GRID = 'maze = [\n"#####",\n"#S E#",\n"#####",\n]\n'


@pytest.mark.parametrize(
    ("source", "contents"),
    [
        (GRID, "maze"),
        (GRID + "def show(rows):\n    print(rows)\n", "maze"),
        (GRID + coursework("x_and_y"), "both"),
        (coursework("lab_report"), "both"),
        (coursework("numpy_costs"), "algorithm"),
        (resource("resources/template.py").read_text(), "algorithm"),
        ("def area(a, b):\n    return a * b", "unclear"),
    ],
    ids=range(7),
)
def test_a_file_is_known_without_running_it(write, source, contents):
    assert contents_of(write(source).path, Progress()) == contents
