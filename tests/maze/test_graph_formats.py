import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchlab.core.work import Progress
from searchlab.maze import Maze, MazeError
from searchlab.maze.builders.base import Source, UnclearFormat
from searchlab.maze.builders.graphs.heuristic_table import read_table, table_for
from searchlab.maze.builders.graphs.own_text import read_typed
from searchlab.maze.document import Origin, open_document
from searchlab.maze.graph_text import lines_of
from searchlab.maze.model import Graph
from searchlab.maze.model.graph import Edges
from searchlab.maze.writers.saved import write_saved
from searchlab.maze.writers.text import text_of
from tests.maze.graph_forms import FORMS, MATRICES, everything_in, sample
from tests.support import blueprint_of, maze_of


def read(text, **options):
    return blueprint_of(text.encode(), **options)


def moves_of(graph):
    moves = ((a, b, w) for a in range(graph.size) for b, w in graph.neighbours(a, "file"))
    return {(graph.name(a), graph.name(b)): weight for a, b, weight in moves}


@pytest.mark.parametrize("form", FORMS | MATRICES)
def test_a_random_graph_is_read_back_from_each_form(form):
    write, name_sets, kind = (FORMS | MATRICES)[form]
    for names in name_sets:
        for seed in range(4 if "DOT" in form else 25):
            graph = sample(seed, names)
            text = write(graph)
            blueprint = read(text, ends=("1",) if form in MATRICES else ())
            assert blueprint.maze.graph, text
            assert moves_of(blueprint.maze.graph) == graph.moves(*kind), text
            assert set(blueprint.maze.graph.nodes) == set(map(str, graph.names)), text
            assert ("one-way" if kind[0] else "two-way") in blueprint.note, text


awkward_names = st.text("ah1 -,;#\"'>:/.(Я", min_size=1, max_size=5).map(str.strip).filter(bool)
keywords = st.sampled_from(["h", "at", "start", "goal", "Start", "007", "-3", "1e5"])
numbers = st.integers(0, 10**17) | st.floats(0, 1e17) | st.integers(0, 9)


@st.composite
def named_mazes(draw):
    names = draw(st.lists(awkward_names | keywords, min_size=1, max_size=6, unique=True))
    if "007" in names:  # If every name is a whole number, they are numbers, and 007 is 7.
        names.append("James")
    node = st.integers(0, len(names) - 1)
    edges = draw(st.lists(st.tuples(node, node, numbers, st.booleans()), max_size=8))
    places = draw(st.dictionaries(node, st.tuples(st.integers(-9, 9), st.floats(-1e6, 1e6))))
    graph = Graph(names, Edges.of(edges), draw(st.dictionaries(node, numbers)), places)
    start, *exits = map(graph.point_of, draw(st.lists(node, min_size=2, max_size=3)))
    return Maze(graph, start, exits[0], tuple({*exits} - {exits[0]}))


@given(named_mazes())
def test_any_graph_comes_back_whole_from_text_from_json_and_from_the_editor(maze):
    document = open_document(Origin("", maze), Progress())
    typed = read_typed("\n".join(lines_of(maze.graph, maze.start_at, maze.exits)))
    assert not typed.faults
    for again in (maze_of(text_of(maze)), maze_of(write_saved(document, Progress())), typed.maze):
        assert everything_in(again) == everything_in(maze)


def test_our_own_form():
    maze = read("start S\ngoal G H\nS A 2\nA -> G 4.5\nA - H\nh A 3\nh Z 1\nat A 120 40").maze
    assert everything_in(maze) == {
        "lists": {"S": [("A", 2)], "A": [("S", 2), ("G", 4.5), ("H", 1)], "G": [], "H": [("A", 1)]},
        "h": {"A": 3},
        "places": {"A": (120, 40)},
        "start": "S",
        "goals": ["G", "H"],
    }
    assert maze.warnings == ("These names have a heuristic, but are no vertices: Z.",)


@pytest.mark.parametrize(
    ("text", "start", "goal", "said"),
    [
        ("4 3\n1 2 5\n2 3 5\n3 4 5\n2 3", "2", "3", "the last line gives the ends"),
        ("4 3\n1 2\n2 3\n3 4\n4 2", "4", "2", "the last line gives the ends"),
        ("4 3\n2 3\n1 2 5\n2 3 5\n3 4 5", "2", "3", "the numbers above"),
        ("4 3 2 3\n1 2 5\n2 3 5\n3 4 5", "2", "3", "the numbers above"),
        ("5 2\n1 2 5\n2 3 5\n3 4 5\n4 5 2\n5 1 3\n1 3 7", "2", "5", "the numbers above"),
        ("A B 4\nB C 2\nC D 2\nB D", "B", "D", "the last line gives the ends"),
        ("Start: A\nGoal: C\nA B 4\nB C 2", "A", "C", "two-way"),
        ("3 1 2\n0 5 -1\n5 0 2\n-1 2 0", "1", "2", "-1 means no edge"),
        ("3\n0 5 -1\n5 0 2\n-1 2 0\n3 2", "3", "2", "give the ends"),
        ("3 2\n0 5 -1\n5 0 2\n-1 2 0", "2", "3", "give the ends"),
        ('*Vertices 2\n1 "7"\n2 "8"\n*Arcs\n1 2 4', "7", "8", "Pajek, with one-way"),
        ("4 3\n0 1 1\n1 2 1\n2 3 1", "0", "3", "an edge list"),
        ("graph {\ngraph [layout=fdp]\nnode [shape=point]\n1 -- 2\n}", "1", "2", "DOT"),
        ("7 10 2\n10 300 2\n300 7 5", "7", "300", "an edge list"),
        ("g = {'A': ['B'], 'B': ['C']}\nstart = 'B'\ngoal_node = 'C'", "B", "C", "dictionary"),
    ],
)
def test_the_ends_are_found(text, start, goal, said):
    blueprint = read(text)
    found = everything_in(blueprint.maze)
    assert (found["start"], found["goals"]) == (start, [goal]) and said in blueprint.note


@pytest.mark.parametrize(
    "text",
    [
        "S A 2\nA G 3\nHeuristics:\nS 4\nA 3\nG 0",
        "S: A(2)\nA: G(3)\n\nheuristic\nS: 4\nA: 3\nG: 0",
        "S: A(2)\nA: G(3)\nS: 4\nA: 3\nG: 0",
        "S(h=4) -> A(2)\nA(h=3) -> G(3)\nG(h=0)",
        "S,4,A:2\nA,3,G:3,S:2\nG,0,A:3",
        "h(S) = 4\nh(A) = 3\nh(G) = 0\nS A 2\nA G 3",
        "graph = {'S': {'A': 2}, 'A': {'G': 3}}\nheuristic = {'S': 4, 'A': 3, 'G': 0}",
        '{"nodes": {"S": {"h": 4}, "A": {"h": 3}, "G": {"h": 0}}, "edges": [["S", "A"]]}',
        "graph { S [h=4]; A [h=3]; G [h=0]; S -- A -- G }",
    ],
)
def test_heuristics_beside_the_edges_are_found(text):
    assert everything_in(read(text).maze)["h"] == {"S": 4, "A": 3, "G": 0}


@pytest.mark.parametrize(
    "text",
    [
        "Ash Vale 4.5\nG 0",
        "Town;Distance\nAsh Vale;4,5\nG;0\n",
        'h "Ash Vale" 4.5\nh G 0\nEND OF INPUT',
        "Ash Vale 4.5   G 0",
        "Town,Ash Vale,G\nh,4.5,0",
        "Ash Vale: 4.5\nG = 0",
        "h = {'Ash Vale': 4.5, 'G': 0}",
    ],
)
def test_a_table_of_heuristics(text):
    assert read_table(Source(text.encode())) == {"Ash Vale": 4.5, "G": 0}


@pytest.mark.parametrize(
    "text", ["A B 4\nB C 2", "A,B,4\nB,C,2", "#####\n#A B#\n#####", "X 1\nY 0"]
)
def test_another_file_is_not_taken_for_a_table(text):
    assert table_for(read("A B 1\nB C 1").maze.graph, Source(text.encode())) == {}


def test_latitude_and_longitude_become_kilometres_with_north_up():
    text = "# name, latitude, longitude\nA, 60, 10\nB, 61, 10\nC, 60, 12\nA, B, 120\nA, C, 115"
    a, b, c = everything_in(read(text).maze)["places"].values()
    assert (a[1] - b[1], c[0] - a[0]) == pytest.approx((111.2, 107.8), abs=0.1)


def test_lists_that_give_both_ways_keep_each_vertexs_order():
    for text in ("A: C B\nB: A C\nC: B A", "A: B C\nB: C A\nC: B A"):
        lists = everything_in(read(text).maze)["lists"]
        assert "\n".join(f"{a}: {' '.join(b for b, _w in lists[a])}" for a in "ABC") == text


def test_the_direction_can_be_overruled_and_a_list_that_looks_one_way_is_warned_of():
    text = "4 3\n1 2 1\n2 4 2\n4 2 3"
    maze = read(text).maze
    assert moves_of(maze.graph)["4", "2"] == 2 and "looks one-way" in maze.warnings[0]
    maze = read(text, is_one_way=True).maze
    assert (moves_of(maze.graph)["4", "2"], maze.warnings) == (3, ())
    assert moves_of(read("A -> B 2", is_one_way=False).maze.graph).keys() == {(*"AB",), (*"BA",)}
    assert len(moves_of(read("A: B\nB: A", is_one_way=True).maze.graph)) == 2


def test_a_square_of_numbers_is_a_grid_a_matrix_or_a_question():
    weights, ones = "0 4 1 7\n4 0 2 5\n1 2 0 3\n7 5 3 0", "0 1 1 1\n0 0 1 1\n1 0 0 1\n1 1 0 0"
    with pytest.raises(UnclearFormat, match="--format matrix"):
        read(weights)
    assert read(weights, ends=("1", "4")).maze.graph and read(weights, format="matrix").maze.graph
    assert read(weights, ends=("1,0", "3,0"), walls="0").maze.grid
    assert read(ones).maze.grid and read(ones).may_be == "matrix"


def test_python_is_never_run(tmp_path):
    trap = tmp_path / "ran"
    text = f"open({str(trap)!r}, 'w')\ng = UndirectedGraph(dict(A=dict(B=2), B=dict(C=3)))"
    assert moves_of(read(text).maze.graph)["C", "B"] == 3 and not trap.exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A B 4\nB C x\nC D 2\nD A 1", "line 2: expected two names and a weight"),
        ("A B x\nB C 1\nC A 2\nA D 1", "line 1: expected two names and a weight"),
        ("A B 4\nAsh Vale B 3\nB C 1\nC A 1", "line 2: .*in quotes"),
        ("A -> B 4\nB -> C -2", "line 2: the weight -2 is negative"),
        ("start Z\nA B 4", "no vertex 'Z'"),
        ("start A\nA B 4\nh A -1", "line 3: the heuristic of A"),
        ("Ash 4\nBirch 2\nCliff 0", "one name and a number"),
        ("1 2 4\n1 3 2\n2 4 5\n3 4 8\n\n1 7\n2 5\n3 6\n4 0", "line 6: expected two vertices"),
        ("A -> " + "B" * 201, "a name has from 1 to 200"),
        ("digraph { a -> }", "the DOT is damaged"),
        ("digraph {\n" + "a -> b\n" * 5000 + "}", "at most 5,000 lines"),
        ("<graphml><graph>", "the GraphML is damaged"),
        ("p sp 2 1\na 1 3 4", "line 2: the vertex 3 is not from 1 to 2"),
        (json.dumps({"A": {"B": -1}, "B": {}}), "the edge from A to B: the weight -1"),
        ("# searchlab-graph 2\nA B", "version '2' of searchlab-graph"),
    ],
    ids=lambda value: value[:25],
)
def test_a_wrong_graph_is_refused_with_its_cause(text, cause):
    with pytest.raises(MazeError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "W;S;W\n.;.;.\nW;E;.\n.;W;.",
        "2 3\nS 0 E\n0 0 0",
        "3 3\n0,1,B\n1,1,0\nA,1,1",
        "Maze\nS X\nO O\nX E",
    ],
)
def test_a_narrow_grid_is_no_graph(text):
    assert read(text).maze.grid
