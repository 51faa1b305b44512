import os
import py_compile
import subprocess
import sys
import threading
import time
from collections import deque
from pathlib import Path

import numpy as np
import pytest

from searchlab.core.resources import resource
from searchlab.core.work import Cancelled, Progress
from searchlab.maze import AStarStrategy, BFSStrategy, Cell, Maze, MazeError, MazeSolver, load_maze
from searchlab.maze.answers import checked, unpack
from searchlab.maze.model import Graph
from searchlab.maze.student import OwnAlgorithm, attempt, classes_in, process, time_runs, try_out
from searchlab.maze.student.verdicts import judge
from searchlab.search.trace import NEVER

IS_WINDOWS = sys.platform == "win32"
TEMPLATE = OwnAlgorithm(resource("resources/template.py"))
ROW = Maze.from_array([[1, 1, 1, 1]], (0, 0), (3, 0))
HILL = Maze.from_array([[1, 9, 1], [1, 1, 1]], (0, 0), (2, 0))
ACROSS = [(0, 0), (1, 0), (2, 0), (3, 0)]

RECURSIVE = """
class Search:
    def find_path(self, maze, start, exit, seen=None):
        seen, path = seen if seen is not None else set(), []
        def visit(cell):
            seen.add(cell)
            path.append(cell)
            if cell == exit:
                return True
            for near in maze.get_neighbors(cell):
                if near not in seen and visit(near):
                    return True
            path.pop()
        visit(start)
        return path, len(seen)
"""

SEVERAL = """
from __future__ import annotations
import abc, dataclasses, heapq, typing

class Abstract(abc.ABC):
    @abc.abstractmethod
    def find_path(self, maze, start, exit): ...
class Shape(typing.Protocol):
    def find_path(self, maze, start, exit): ...
class Stub:
    def find_path(self, maze, start, exit):
        raise NotImplementedError

@dataclasses.dataclass(order=True)
class Way:
    cost: float
    cells: list

class Dijkstra(Stub):
    def find_path(self, maze, start, exit):
        heap, done = [Way(0, [start])], set()
        while heap:
            way = heapq.heappop(heap)
            if (cell := way.cells[-1]).is_exit:
                return way.cells
            if cell not in done:
                done.add(cell)
                for n in maze.get_neighbors(cell):
                    heapq.heappush(heap, Way(way.cost + maze.cost(cell, n), [*way.cells, n]))
class Heir(Dijkstra):
    pass

if __name__ == "__main__":
    raise SystemExit
"""


@pytest.fixture
def write(tmp_path):
    def write(source, name="mine.py", class_name=None):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return OwnAlgorithm(tmp_path / name, class_name)

    return write


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(process, "LIMITS", process.LIMITS._replace(seconds=0.5))


def after_one_step(line):
    """A strategy with `line` as its line 5."""
    return (
        "import ctypes, itertools, os, sys, time\n"
        "class Search:\n"
        "    def find_path(self, maze, start, exit):\n"
        "        print('so far', len(maze.get_neighbors(start)), end='')\n"
        f"        {line}\n"
    )


@pytest.mark.parametrize(
    ("text", "path", "label"),
    [
        ("lab/bfs.py", "lab/bfs.py", "bfs"),
        ("lab/bfs.py:Fast", "lab/bfs.py", "Fast"),
        (r"C:\lab\bfs.py:Fast", r"C:\lab\bfs.py", "Fast"),
        ("C:/lab/bfs.py", "C:/lab/bfs.py", "bfs"),
    ],
)
def test_a_name_is_a_file_and_maybe_a_class(text, path, label):
    own = OwnAlgorithm.parse(text)
    assert (own.path, own.label) == (Path(path), label)


@pytest.mark.parametrize("form", [list, tuple, deque, iter, np.array])
def test_a_route_may_take_many_forms(form):
    cells = [Cell(*point) for point in ACROSS]
    for answer, count in [(form(ACROSS), None), (form(cells), None), ((form(cells), 7), 7)]:
        route, visited = unpack(answer)
        assert (checked(route, ROW).tolist(), visited) == ([0, 1, 2, 3], count)


def test_two_cells_are_a_route_and_not_a_route_and_a_count():
    assert unpack(((0, 0), (1, 0))) == (((0, 0), (1, 0)), None)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (ACROSS[::-1], "backwards: it runs from the exit"),
        (ACROSS[:0:-1], "backwards, and it ends at 1,0"),
        (ACROSS[1:], "leaves out the start"),
        (ACROSS[:-1], "leaves out the exit"),
        (ACROSS[2:], "begins at 2,0"),
        (ACROSS[:2], "ends at 1,0"),
        ([(0, 0), (-1, 0), (3, 0)], "illegal move from 0,0 to -1,0"),
        ([(0, 0), *ACROSS], "0,0 twice"),
        ([None, *ACROSS], "holds None"),
        (True, "returned True"),
        (set(ACROSS), "must return a list"),
    ],
)
def test_a_wrong_answer_is_named(answer, cause):
    with pytest.raises(MazeError, match=cause):
        checked(unpack(answer).route, ROW)


@pytest.mark.parametrize(
    ("maze", "route", "says", "is_shortest"),
    [
        (HILL, ACROSS[:3], "fewest moves, but costs 10 against", False),
        (HILL.with_diagonals(), [(0, 0), (1, 1), (2, 0)], "is the shortest", True),
        (ROW, ACROSS[:2] + ACROSS, "costs 5 against the shortest 3", False),
        (ROW.with_ends((1, 0), (3, 0), [(0, 0)]), ACROSS[1:], "2 against the shortest 1", False),
        (Maze.from_array([[1, 0, 1]], (0, 0), (2, 0)), [], "rightly", True),
    ],
)
def test_the_verdict_compares_with_the_best_route(maze, route, says, is_shortest):
    verdict = judge(TEMPLATE, checked(route, maze), maze, Progress())
    assert says in verdict.sentence
    assert verdict.is_shortest == is_shortest


def test_each_call_of_get_neighbors_is_a_step():
    result = attempt(TEMPLATE, HILL, Progress())
    stats, trace = result.stats, result.stats.trace
    assert (result.fault, result.is_shortest, stats.cost, stats.visited_count) == ("", False, 10, 3)
    assert trace.order.tolist() == [0, 1, 3, 2]  # The exit comes last, as in our own searches.
    assert stats.visits == MazeSolver(HILL, BFSStrategy()).solve().visits
    assert [*map(trace.first_added, range(6))] == [0, 1, 2, 1, 2, NEVER]
    assert trace.visits(3).tolist() == [1, 2, 4, 3, NEVER, NEVER]


def test_a_class_is_chosen_among_the_concrete_ones(write):
    graph = Maze(Graph.numbered(3, [(1, 3, 5), (1, 2, 1), (2, 3, 1)]), (1, 0), (3, 0))
    assert classes_in(write(SEVERAL), Progress()) == ["Dijkstra", "Heir"]
    assert "Choose one of them: Dijkstra, Heir." in attempt(write(SEVERAL), graph, Progress()).fault
    result = attempt(write(SEVERAL, class_name="Heir"), graph, Progress())
    assert (result.stats.path.tolist(), result.is_shortest) == ([1, 2, 3], True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("return {}[1]", "KeyError: 1"),
        ("start.seen = True", "a cell cannot be changed"),
        ("input('Size?')", "input() cannot be used"),
        ("sys.exit(1)", "ended the program"),
        ("return self.find_path(maze, start, exit)", "recursion never ends"),
        ("ctypes.string_at(0)", "access violation" if IS_WINDOWS else "crashed"),
        ("while True: maze.get_neighbors(start)", "endless loop"),
        ("while True: print('x' * 99)", "endless loop"),
        # In C, where no other thread gets a turn. Windows has only the clock to notice that by.
        ("sum(itertools.count())", "long wait" if IS_WINDOWS else "endless loop"),
    ],
)
def test_a_fault_names_its_line_and_keeps_the_steps_and_prints(
    write, monkeypatch, capfd, line, cause
):
    seconds = 0.5 if cause in ("endless loop", "long wait") else 3
    monkeypatch.setattr(process, "LIMITS", process.Limits(seconds, 2**30, 1000))
    result = attempt(write(after_one_step(line), "поиск.py"), ROW, Progress())
    assert cause in result.fault
    if "recursion" not in cause:  # That may run out on either line.
        assert result.fault.startswith("поиск.py, line 5: ") and result.fault.endswith(line)
    assert (result.stats.found, result.stats.trace.order[0]) == (False, 0)
    assert result.prints.startswith("so far 1") and len(result.prints) < 51_000
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("x = 1\nif x\n", "mine.py, line 2: SyntaxError: expected ':', in: if x"),
        ("while True: pass", "mine.py, line 1: stopped in what looks like an endless loop"),
        ("def find_path(): pass", "mine.py: no class here has a method find_path"),
        ("class A:\n def find_path(self): pass", "mine.py: it cannot be called as"),
        (after_one_step("os._exit(7)"), "mine.py: its process ended without an answer"),
        (after_one_step("return None"), "mine.py: it found no route, but there is one."),
        (after_one_step("return [exit, start]"), "mine.py: the route is backwards"),
        ("", "mine.py: the file is empty."),
    ],
)
def test_other_faults_name_the_file(write, impatient, source, fault):
    assert attempt(write(source), ROW, Progress()).fault.startswith(fault)


@pytest.mark.skipif(sys.platform == "win32", reason="Only time is limited there.")
def test_memory_is_bounded(write, monkeypatch):
    # On a busy machine, the limit on time must not come first.
    monkeypatch.setattr(process, "LIMITS", process.LIMITS._replace(memory=2**24, seconds=120))
    # This much is far below the parent's peak, from which the child's must not start.
    np.ones(200 * 2**20, np.uint8)
    own = write(after_one_step("kept = bytes([1]) * 2**26; time.sleep(60)"))
    assert "line 5: it ran out of memory" in attempt(own, ROW, Progress()).fault


def test_a_slow_search_that_reaches_new_cells_is_not_stopped(write, impatient):
    slow = RECURSIVE.replace("seen.add(cell)", "seen.add(cell); __import__('time').sleep(0.02)")
    corridor = Maze.from_array(np.ones((1, 40)), (0, 0), (39, 0))
    assert attempt(write(slow), corridor, Progress()).is_shortest


def test_only_processor_time_makes_a_loop_endless(write, monkeypatch):
    monkeypatch.setattr(process, "LIMITS", process.LIMITS._replace(seconds=0.3))
    own = write(after_one_step("time.sleep(0.5); return 1 / 0"))
    assert "ZeroDivisionError" in attempt(own, ROW, Progress()).fault
    own = write(after_one_step("import queue; queue.Queue().get()"))
    assert "line 5: stopped after a long wait" in attempt(own, ROW, Progress()).fault


def test_recursion_goes_deep(write):
    snake = np.ones((401, 401), np.uint8)
    snake[1::4, :-1] = snake[3::4, 1:] = 0
    result = attempt(write(RECURSIVE), Maze.from_array(snake, (0, 0), (0, 400)), Progress())
    assert (result.fault, result.stats.path_length) == ("", 80_400)


def test_helpers_are_read_afresh_and_nothing_is_left_behind(write, tmp_path):
    helper = write("def take():\n    raise OSError('old')\n", "queue.py").path
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(helper), invalidation_mode=unchecked)
    write("def take():\n    raise OSError('new')\n", "queue.py")
    own = write(after_one_step("import queue; queue.take()"))
    before = set(tmp_path.rglob("*"))
    assert attempt(own, ROW, Progress()).fault.startswith("queue.py, line 2: OSError: new")
    assert set(tmp_path.rglob("*")) == before


def test_a_file_in_a_package_may_import_from_it(write):
    write("from .mine import MySearch", "__init__.py")
    write("from collections import deque", "tools.py")
    source = TEMPLATE.path.read_text().replace("from collections", "from .tools")
    heavy = "import sys; print({'numba', 'cv2', 'PySide6'} & set(sys.modules))"
    result = attempt(write(source + heavy), ROW, Progress())
    assert (result.is_shortest, result.prints) == (True, "set()\n")


def test_timing_gives_a_figure_a_repeat_or_the_fault(write):
    seconds = time_runs(TEMPLATE, ROW, 3, Progress())
    assert len(seconds) == 3 and min(seconds) > 0
    with pytest.raises(MazeError, match="not a second time"):
        time_runs(write(RECURSIVE.replace("seen=None", "seen=set()")), ROW, 3, Progress())


def test_trying_out_passes_dijkstra_and_finds_the_terrain_that_beats_bfs(write):
    passed = try_out(write(SEVERAL, class_name="Dijkstra"), Progress())
    assert passed.maze is None and passed.tried > 300
    finding = try_out(TEMPLATE, Progress())
    assert "plain mazes" in finding.sentence and "fewest moves" in finding.sentence
    assert finding.maze.grid.costs.size == 4 and np.count_nonzero(finding.maze.grid.costs > 1) == 1


NEVER_BETTERS = """
import heapq

class Mine:
    def find_path(self, maze, start, exit):
        heap, routes = [(0, start)], {start: [start]}
        while heap:
            g, cell = heapq.heappop(heap)
            if cell == exit:
                return routes[cell]
            for near in maze.get_neighbors(cell):
                if near not in routes:
                    routes[near] = [*routes[cell], near]
                    heapq.heappush(heap, (g + maze.cost(cell, near), near))
"""


def test_trying_out_finds_a_dijkstra_that_never_betters_a_way(write):
    finding = try_out(write(NEVER_BETTERS), Progress())
    assert "this graph" in finding.sentence and len(finding.maze.space.edges) == 3


def test_trying_out_tells_a_long_route_from_a_wrong_one(write):
    assert "legal on every maze" in try_out(write(RECURSIVE), Progress()).sentence


def test_of_several_exits_the_nearest_is_given(write):
    maze = Maze.from_array([[1] * 5]).with_ends((1, 0), (4, 0), [(0, 0)])
    assert attempt(write(NEVER_BETTERS), maze, Progress()).stats.path_length == 1


def test_trying_out_finds_a_forgotten_case(write):
    source = TEMPLATE.path.read_text().replace("while frontier:", "while True:")
    finding = try_out(write(source), Progress())
    assert finding.maze.grid.costs.ravel().tolist() == [1, 0, 1]
    assert "IndexError" in finding.sentence


def test_trying_out_notices_what_is_kept_between_searches(write):
    own = write(RECURSIVE.replace("seen=None", "seen=set()"))
    assert "between searches" in try_out(own, Progress()).sentence


SLEEPER = "import os, time\nprint(os.getpid(), file=open('pid', 'w'), flush=True)\ntime.sleep(60)"


def wait_until(condition):
    for _try in range(2000):
        if condition():
            return True
        time.sleep(0.01)
    return False


def has_started(folder):
    return (folder / "pid").exists() and (folder / "pid").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="Signal 0 is not a question there.")
def test_cancel_kills_the_process(write, tmp_path):
    progress = Progress()
    threading.Thread(
        target=lambda: (wait_until(lambda: has_started(tmp_path)), progress.cancel())
    ).start()
    with pytest.raises(Cancelled):
        attempt(write(SLEEPER), ROW, progress)
    with pytest.raises(ProcessLookupError):
        os.kill(int(has_started(tmp_path)), 0)


def test_the_process_leaves_when_its_parent_does(write, tmp_path):
    script = (
        "from searchlab.core.work import Progress\n"
        "from searchlab.maze.student import OwnAlgorithm, classes_in\n"
        f"classes_in(OwnAlgorithm.parse({str(write(SLEEPER).path)!r}), Progress())"
    )
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment) as parent:
        assert wait_until(lambda: has_started(tmp_path) and any(tmp_path.glob("searchlab-*")))
        parent.kill()
    assert wait_until(lambda: not any(tmp_path.glob("searchlab-*")))  # It tidies as it goes.


def test_a_named_graph_that_was_already_searched_reaches_the_students_code():
    roads = load_maze(resource("mazes/roads.txt"))
    ours = MazeSolver(roads, AStarStrategy()).solve()
    assert AStarStrategy().caveat(roads) == ""
    tried = attempt(TEMPLATE, roads, Progress())
    assert tried.fault == "" and tried.stats.path[-1] == ours.path[-1] == "Haven"
