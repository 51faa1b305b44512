"""The names that scripts may rely on. Adding one here is a promise; none may ever be taken away."""

import json
import re

import pytest

import searchlab
from searchlab import battleship, maze
from searchlab.cli.commands import app
from searchlab.core.resources import resource

NAMES = """AStarStrategy BFSStrategy Cell DFSStrategy DijkstraStrategy GreedyStrategy Maze MazeError
    MazeSolver PathFindingStrategy SearchStats load_maze"""
MEMBERS = {
    "Maze": "from_array width height cells start exit get_cell get_neighbors cost",
    "Cell": "x y is_wall is_start is_exit is_passable",
    "MazeSolver": "set_strategy solve",
    "SearchStats": "found path path_length cost visited_count time_ms warnings",
}
_SHARED = """algorithm start exit diagonal heuristic weight walls costs step page strategy json
    order ties dfs goal-test reopen expanded format one-way two-way h-table"""
FLAGS = {
    "solve": f"{_SHARED} all-distances scenarios output watch",
    "generate": "size method seed loops output",
    "compare": f"{_SHARED} repeat report growth",
    "odds": "rules json",
    "tournament": "rules bot games placement fleets no-memory seed report json",
}
FIELDS = {
    "solve maze.txt": MEMBERS["SearchStats"],
    "solve maze.txt --all-distances": MEMBERS["SearchStats"] + " distances",
    "solve maze.txt --expanded": MEMBERS["SearchStats"] + " expanded",
    "compare maze.txt --algorithm bfs --repeat 1": """maze algorithm found path_length cost
        visited_count time_ms time_low_ms time_high_ms max_frontier is_shortest""",
    "odds position.json": "layouts counts best exact",
    "tournament --bot random --games 1": """bot games mean_shots standard_error median_shots
        worst_shots difference difference_error win_rate win_rate_error shots""",
}


def undocumented(names, page):
    code = re.findall(r"(?s)```.*?```|`.*?`", resource(f"docs/{page}").read_text("utf-8"))
    return set(names) - set(re.findall(r"[\w-]+", " ".join(code)))


def test_only_the_maze_package_has_public_names():
    assert maze.__all__ == NAMES.split()
    assert searchlab.__all__ == battleship.__all__ == []
    assert not undocumented(maze.__all__, "mazes.md")


def test_the_public_objects_have_their_members():
    grid = maze.Maze.from_array([[1, 1]], start=(0, 0), exit=(1, 0))
    solver = maze.MazeSolver(grid, maze.BFSStrategy())
    for each in (grid, grid.start, solver, solver.solve()):
        assert set(MEMBERS[type(each).__name__].split()) <= set(dir(each))


def test_the_commands_have_exactly_these_flags():
    assert {name for name in app if not name.startswith("-")} == FLAGS.keys()
    for command, flags in FLAGS.items():
        arguments = app[command].assemble_argument_collection()
        found = {name for each in arguments for name in each.names if name.startswith("-")}
        assert found == {f"--{flag}" for flag in flags.split()}
        assert not undocumented(found, "command-line.md")


@pytest.mark.parametrize("command", FIELDS)
def test_json_has_exactly_these_fields(command, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maze.txt").write_text("#####\n#S E#\n#####\n")
    (tmp_path / "position.json").write_text('{"rules": "russian", "shots": []}')
    answer = json.loads(cli(*command.split(), "--json")[1])
    fields = answer[0] if command.startswith("compare") else answer
    assert fields.keys() == set(FIELDS[command].split())
    assert not undocumented(fields, "command-line.md")
