import io
import json
import sys

import pytest
from rich.console import Console

from searchlab.core import playback
from searchlab.core.resources import resource

GRAPH, SIMPLE = resource("mazes/graph.txt"), resource("mazes/simple.txt")
MAP = "type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n"


@pytest.fixture
def piped(cli, monkeypatch):
    def run(text, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return cli("solve", "-", *arguments)

    return run


def test_a_graph_prints_only_its_route(cli, piped):
    assert cli("solve", GRAPH) == (0, "1 3 2 5 6 8 9 10\n", "")
    assert cli("solve", GRAPH, "--start", "4", "--exit", "6")[1] == "4 7 6\n"
    assert json.loads(cli("solve", GRAPH, "--json", "--exit", "2")[1])["path"] == [1, 3, 2]
    assert piped("3 1\n1 2 1")[:2] == (1, "-1\n")
    assert "a vertex from 1 to 10" in cli("solve", GRAPH, "--exit", "11")[2]


def test_every_distance(piped):
    assert piped("4 2\n1 2 5\n2 3 1", "--exit", "2", "--all-distances")[1] == "1 2\n0 5 6 -1\n"
    output = piped("#####\n#SE3#\n#####", "--all-distances", "--json")[1]
    assert json.loads(output)["distances"][1] == [None, 0, 1, 4, None]


def test_a_doubt_names_the_flag_that_settles_it(piped):
    status, _, message = piped("#####\n#S~E#\n#####")
    assert (status, message.count("\n")) == (2, 1)
    assert message.startswith("searchlab: standard input: it is unclear") and "--walls" in message
    assert [piped("#####\n#S~E#\n#####", "--walls", w)[0] for w in ("#", "#~")] == [0, 1]
    assert piped("-1 -1 -1\nS 1 E\n-1 -1 -1", "--walls", "-1")[0] == 0


def test_scenarios_are_diagonal_and_cut_no_corner(piped, tmp_path):
    file = tmp_path / "a.scen"
    file.write_text("version 1\n0\tmy maps/a.map\t4\t3\t0\t0\t3\t2\t0\n0 a.map 4 3 0 1 1 0 0\n")
    answers = json.loads(piped(MAP, "--scenarios", file, "--json")[1])
    assert [answer["cost"] for answer in answers] == pytest.approx([3 + 2**0.5, 2])
    file.write_text("version 1\n0 a.map 4 3 1 1 0 0 0\n")
    assert "a.scen: line 2: the start 1,1 is in a wall" in piped(MAP, "--scenarios", file)[2]


def test_diagonal_is_an_option_for_any_maze(cli):
    output = cli("solve", resource("mazes/empty.txt"), "--diagonal", "--algorithm", "astar")[1]
    assert "79 moves, cost 104.27.\nVisited 80 cells" in output


def test_watch_animates_in_a_terminal(cli, monkeypatch):
    screen = io.StringIO()
    terminal = Console(
        file=screen, force_terminal=True, color_system=None, _environ={"TERM": "xterm"}
    )
    monkeypatch.setattr("rich.console.Console", lambda: terminal)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setattr(playback, "AUTO_SECONDS", 0.2)
    assert cli("solve", SIMPLE, "--watch")[0] == 0
    assert screen.getvalue().index("Step 0 of 38") < screen.getvalue().index("Step 38 of 38")
    assert "needs a text maze" in cli("solve", GRAPH, "--watch")[2]
