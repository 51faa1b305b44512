import json

import pytest

from searchlab.core.resources import resource

TERRAIN = resource("mazes/terrain.txt")


@pytest.mark.parametrize(
    ("options", "warns"),
    [
        ("--algorithm astar --heuristic euclidean", False),
        ("--algorithm astar --weight 3", True),
        ("--algorithm astar --heuristic manhattan --diagonal", True),
        ("--algorithm greedy", True),
    ],
)
def test_a_choice_that_gives_up_the_shortest_route_says_so(cli, options, warns):
    answer = json.loads(cli("solve", TERRAIN, "--json", *options.split())[1])
    assert any("may miss the shortest" in line for line in answer["warnings"]) == warns
    if not warns:
        assert answer["cost"] == json.loads(cli("solve", TERRAIN, "--json")[1])["cost"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--weight 2", "--weight is for"),
        ("--algorithm bfs --heuristic none", "--heuristic is for"),
        ("--algorithm astar --weight nan", "from 0 to 100"),
    ],
)
def test_options_that_would_do_nothing_are_refused(cli, options, cause):
    status, _output, message = cli("solve", TERRAIN, *options.split())
    assert status == 2 and cause in message


@pytest.mark.parametrize(
    ("answer", "status", "message"),
    [
        ("[start, exit], 7", 0, "is the shortest"),
        ("None", 1, "found no route, but there is one"),
        ("[exit, start]", 2, "backwards"),
    ],
)
def test_a_students_strategy(cli, tmp_path, answer, status, message):
    file = tmp_path / "mine.py"
    file.write_text(
        f"class A:\n def find_path(s, m, start, exit):\n  print('hi')\n  return {answer}"
    )
    ends = "--start", "1,1", "--exit", "2,1"
    got = cli("solve", resource("mazes/empty.txt"), *ends, "--strategy", f"{file}:A", "--json")
    assert got[0] == status and got[2].startswith("hi\n") and message in got[2]
    if status == 0:
        assert json.loads(got[1])["visited_count"] == 7
