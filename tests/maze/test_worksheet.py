"""The key is the search, and the rules on the sheet lead a student to it."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from searchlab.core.errors import InputError
from searchlab.core.work import Progress
from searchlab.maze import Maze
from searchlab.maze.model import Graph
from searchlab.maze.model.graph import Edges
from searchlab.maze.playable import Search
from searchlab.maze.settings import Pane
from searchlab.maze.solver import MazeSolver
from searchlab.maze.strategies import STRATEGIES, strategy_for
from searchlab.maze.writers.instructions import instructions
from searchlab.maze.writers.worksheet import GAP, MOST_LISTED, Worksheet
from searchlab.search.rules import Rules
from tests.maze.pupil import Pupil, plain
from tests.maze.random_mazes import any_rules, graphs, mazes


def search_of(maze, algorithm, rules=None):
    strategy = strategy_for(algorithm, rules or Rules())
    stats = MazeSolver(maze, strategy).attempt(Progress())
    return Search(Pane(algorithm), algorithm, maze, stats, strategy, None, None, None, None)


def graph_of(names, edges, heuristics=None):
    """The route leads from the first vertex to the last."""
    graph = Graph(names, Edges.of((*edge, False) for edge in edges), heuristics or {})
    return Maze(graph).with_ends(graph.point_of(0), graph.point_of(len(names) - 1))


def column(sheet, kind):
    number = [heading.kind for heading in sheet.headings].index(kind)
    return [row[number] for row in sheet.rows]


def has_close_call(sheet):
    return "equal when rounded" in sheet.remarks[-1]


def check_with_a_pupil(maze, algorithm, rules):
    search = search_of(maze, algorithm, rules)
    sheet, name = Worksheet.of(search), maze.space.name
    taken = [plain(cell) for cell in column(sheet, "node")]
    assert [each.rstrip("*") for each in taken] == list(map(name, search.trace.order.tolist()))
    route = list(map(name, search.stats.route.tolist()))
    assert plain(sheet.route_text) == (GAP.join(route) or "There is no route.")
    if has_close_call(sheet):
        return

    pupil = Pupil(sheet)
    assert [row[0] for row in pupil.table] == taken
    assert pupil.route == [each for each in route if algorithm != "jps" or each in pupil.route]
    g_column = [heading.kind for heading in sheet.headings].index("node") + 1
    for (_name, g, waiting), row in zip(pupil.table, sheet.rows, strict=True):
        assert float(row[g_column].replace(",", "")) == pytest.approx(g, abs=0.02)
        listed = plain(re.sub("\xa0<b>.*?</b>", "", row[-1])).split(GAP)
        assert listed[:MOST_LISTED] == (waiting[:MOST_LISTED] or ["–"])


@pytest.mark.parametrize("algorithm", STRATEGIES)
@settings(max_examples=25, phases=[Phase.generate])  # Shrinking a failure would take minutes.
@given(data=st.data(), rules=any_rules, past_goal=st.sampled_from([False, False, True]))
def test_a_student_who_follows_the_sheet_gets_the_key(algorithm, data, rules, past_goal):
    if algorithm == "jps":
        maze = data.draw(mazes([(1, 1), (3, 3)]))
    else:
        maze = data.draw(mazes([(1, 1), (1, 4), (3, 9)]) | graphs())
    assume(not maze.grid or maze.grid.colours is None)  # Only a picture's pixels have colours.
    try:
        check_with_a_pupil(maze, algorithm, replace(rules, past_goal=past_goal))
    except InputError as error:
        assert re.search("too long to do by hand|The start is the exit", str(error))


def test_the_key_says_what_happened_to_each_neighbour():
    edges = [(0, 1, 1), (0, 2, 4), (1, 2, 1), (2, 3, 9)]
    maze = graph_of("SABG", edges, {1: 5})
    reopening = Worksheet.of(search_of(maze, "astar", Rules(reopen=True)))
    assert column(reopening, "added") == ["A, B", "G", "B reopened", "G cheaper", "the exit: stop"]
    assert (reopening.taken_at[2], reopening.cost_text) == (4, "11")
    assert column(Worksheet.of(search_of(maze, "dfs")), "added")[1] == "A moved up, G"


def test_the_key_warns_where_rounding_decides():
    maze = graph_of("SABG", [(0, 1, 0.1), (1, 3, 0.2), (0, 2, 0.3)])
    assert "At step 3" in Worksheet.of(search_of(maze, "dijkstra")).remarks[-1]
    assert not has_close_call(Worksheet.of(search_of(maze, "bfs")))


def test_names_stay_text():
    sheet = Worksheet.of(search_of(graph_of(["<b>a", "x & y"], [(0, 1, 1)]), "bfs"))
    for text in (sheet.rules[0], " ".join(sheet.neighbours), " ".join(sheet.rows[0])):
        assert "<b>a" in plain(text) and "x & y" in plain(text)


@pytest.mark.parametrize(
    ("maze", "cause"),
    [
        (Maze.from_array(np.ones((3, 40)), (0, 0), (1, 0)), "it is 40 × 3"),
        (Maze.from_array(np.ones((20, 20)), (0, 0), (19, 19)), "its steps is 400"),
        (Maze.from_array(np.ones((2, 2)), (0, 0), (0, 0)), "The start is the exit"),
        (graph_of(range(50), []), "holds 40 vertices"),
        (graph_of(["A", "long" * 9], []), "Rename that vertex"),
    ],
)
def test_what_cannot_be_done_by_hand_gets_its_cause(maze, cause):
    with pytest.raises(InputError, match=cause):
        Worksheet.of(search_of(maze, "bfs"))


def test_own_code_and_pixels_get_their_cause():
    search = search_of(Maze.from_array([[1, 1]], (0, 0), (1, 0)), "bfs")
    with pytest.raises(InputError, match="Your own code"):
        Worksheet.of(replace(search, strategy=None))
    with pytest.raises(InputError, match="Step by Cells"):
        Worksheet.of(search, is_picture=True)


def test_a_new_algorithm_gets_no_rules_that_are_not_its_own():
    class Flood(STRATEGIES["bfs"]):
        algorithm = staticmethod(lambda problem: [])

    assert instructions(Flood(), Maze.from_array([[1, 1]], (0, 0), (1, 0))) == []
