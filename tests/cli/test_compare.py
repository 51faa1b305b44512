import csv
import json
import re
import shutil
import subprocess
import sys
from html import unescape

import pytest

from searchlab.core.resources import resource
from searchlab.experiments import growth

SIMPLE = resource("mazes/simple.txt")
QUICK = ("--repeat", 1, "--algorithm", "bfs")
OWN = """
class Lazy:
    def find_path(self, maze, start, exit):
        assert maze.width < 20, "too wide"
        routes = {start: [start]}
        for cell in (queue := [start]):
            for near in maze.get_neighbors(cell):
                if near not in routes:
                    routes[near] = [*routes[cell], near]
                    queue.append(near)
        return routes.get(exit)
"""
LAB = """
def search(maze, start, exit, end):
    routes, waiting = {start: [start]}, [start]
    while waiting and (cell := waiting.pop(end)) != exit:
        for near in maze.get_neighbors(cell):
            if near not in routes:
                routes[near] = [*routes[cell], near]
                waiting.append(near)
    return routes.get(exit)

class BFS:
    def find_path(self, maze, start, exit):
        return search(maze, start, exit, 0), 1000

class Broken:
    def find_path(self, maze, start, exit):
        return 1 / 0

class DFS:
    def find_path(self, maze, start, exit):
        return search(maze, start, exit, -1)
"""


def test_by_default_four_algorithms_meet_five_samples(cli):
    status, output, message = cli("compare", "--json", "--repeat", 1)
    rows = json.loads(output)
    assert (status, message, len(rows)) == (0, "", 20)
    closed = {(r["found"], r["path_length"], r["cost"]) for r in rows if r["maze"] == "no-exit.txt"}
    assert closed == {(False, None, None)} and all(row["time_ms"] > 0 for row in rows)


def test_a_bad_file_is_reported_and_the_rest_go_on(cli, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        shutil.copy(SIMPLE, tmp_path / folder)
    (tmp_path / "a" / "bad.txt").touch()
    status, output, message = cli("compare", tmp_path / "a", tmp_path / "b", "--json", *QUICK)
    assert (status, message) == (2, "searchlab: bad.txt: the file is empty.\n")
    assert [row["maze"] for row in json.loads(output)] == ["a/simple.txt", "b/simple.txt"]


def test_solves_options_apply(cli):
    options = (SIMPLE, "--algorithm", "A*", "--diagonal", "--weight", 3, "--exit", "3,1", "--json")
    solved, (row,) = (json.loads(cli(command, *options)[1]) for command in ("solve", "compare"))
    assert (row["cost"], row["visited_count"]) == (solved["cost"], solved["visited_count"])


def test_a_students_fault_costs_only_its_own_row(cli, tmp_path):
    (tmp_path / "mine.py").write_text(OWN)
    files = SIMPLE, resource("mazes/rooms.txt")
    status, output, message = cli("compare", *files, "--strategy", tmp_path / "mine.py", *QUICK)
    table = output.split("\n\n")[0]
    assert (status, table.count("BFS"), table.count("mine")) == (2, 2, 1)
    assert "plain Python" in message and re.search("rooms.txt: .*too wide", message)


def test_the_report_compares_a_students_own_searches(cli, tmp_path):
    (tmp_path / "lab.py").write_text(LAB)
    (tmp_path / "mine.py").write_text(OWN)
    named = [tmp_path / name for name in ("lab.py", "mine.py", "lab.py:DFS", "mine.py:Lazy")]
    options = [word for each in named for word in ("--strategy", each)]
    options += ["--algorithm", "none", "--repeat", 1, "--json", "--report", tmp_path / "out"]
    status, output, message = cli("compare", SIMPLE, *options)
    rows = json.loads(output)
    assert [row["algorithm"] for row in rows] == ["BFS", "DFS", "mine"]
    assert status == 2 and re.search("simple.txt: lab.py.*ZeroDivisionError", message)

    # BFS claims 1,000 visits. Only the JSON believes it, as it always has.
    sheet = (tmp_path / "out/results.csv").read_text("utf-8-sig").splitlines()
    visits = int(next(csv.DictReader(sheet))["visited_count"])
    assert rows[0]["visited_count"] == 1000 and visits < 50
    text = (tmp_path / "out/report.md").read_text("utf-8")
    assert f"BFS: 14 moves, {visits} visited" in text
    bfs, dfs = (tmp_path / f"out/route-1-{key}.png" for key in ("own", "own-3"))
    assert bfs.read_bytes() != dfs.read_bytes()  # The same route, but other cells were visited.


def test_one_search_keeps_its_name_in_json_even_if_ours_has_it_too(cli, tmp_path):
    (tmp_path / "bfs.py").write_text(OWN)
    rows = json.loads(
        cli("compare", SIMPLE, "--strategy", tmp_path / "bfs.py", "--json", *QUICK)[1]
    )
    assert [row["algorithm"] for row in rows] == ["bfs", "bfs"]


@pytest.mark.filterwarnings("error")
def test_a_name_stays_text_throughout_the_report(cli, tmp_path):
    name, out = "=$x^$ <b>*ё*|[迷](a)&amp;.txt", tmp_path / "out"
    if sys.platform == "win32":
        name = re.sub("[<>*|]", "_", name)  # No file's name may have these.
    shutil.copy(SIMPLE, tmp_path / name)
    assert (
        cli("compare", tmp_path / name, resource("mazes/no-exit.txt"), "--report", out, *QUICK)[0]
        == 0
    )

    page = (out / "report.html").read_text(encoding="utf-8")
    assert unescape(re.search("<h3>([^<]*)</h3>", page)[1]) == name
    assert set(re.findall('src="([^,]*)', page)) == {"data:image/png;base64"}
    pictures = re.findall(r"\]\((\S+\.png)\)", (out / "report.md").read_text(encoding="utf-8"))
    assert len(pictures) == page.count("<img") == 3 + 2  # Charts and routes.
    assert "Growth" not in page and not (out / "growth.csv").exists()
    assert {(out / picture).read_bytes()[1:4] for picture in pictures} == {b"PNG"}
    first, closed = csv.DictReader((out / "results.csv").read_text("utf-8-sig").splitlines())
    assert (first["maze"], closed["path_length"]) == (f"'{name}", "")


def test_a_report_never_overwrites_an_input(cli, tmp_path):
    maze = shutil.copy(SIMPLE, tmp_path / "results.csv")
    status, _, message = cli("compare", maze, "--report", tmp_path, *QUICK)
    assert status == 2 and "would overwrite" in message
    assert list(tmp_path.iterdir()) == [maze] and maze.read_bytes() == SIMPLE.read_bytes()


def test_a_read_only_folder_is_refused_before_any_work(cli, tmp_path, monkeypatch):
    # No folder is read-only to root.
    monkeypatch.setattr("searchlab.experiments.reporting.folder.can_write_in", lambda _path: False)
    message = f"searchlab: {tmp_path}: this folder is read-only.\n"
    assert cli("compare", "--report", tmp_path) == (2, "", message)


@pytest.mark.parametrize(
    "option",
    [
        ("--repeat", 0),
        ("--algorithm", "x"),
        ("--algorithm", "none"),
        ("--report", SIMPLE),
        ("--strategy", "no.py"),
        ("--growth",),
    ],
)
def test_a_bad_option_gets_one_line(cli, option):
    status, output, message = cli("compare", *option)
    assert (status, output, message.count("\n")) == (2, "", 1)


def test_a_table_needs_neither_qt_nor_matplotlib():
    code = (
        "import sys; from searchlab.cli.main import execute; execute(['compare', '--repeat', '1']);"
        "sys.exit(bool({'PySide6', 'matplotlib'} & set(sys.modules)))"
    )
    assert b"no route" in subprocess.check_output([sys.executable, "-c", code])


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def report(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(growth, "_SIDES", (11, 21))
    return lambda: cli("compare", SIMPLE, "--report", tmp_path, "--growth", *QUICK)


@pytest.mark.parametrize("name", ["report.md", "results.csv", "growth.csv", "route-1-bfs.png"])
def test_a_report_never_overwrites_the_users_own_file(report, tmp_path, name):
    (tmp_path / name).write_text("mine")
    status, _, message = report()
    assert (status, contents(tmp_path)) == (2, {name: b"mine"})
    assert f"{name}: the report would overwrite this file" in message


@pytest.mark.parametrize("is_listed", [True, False], ids=["today's", "version 0.1.0's"])
def test_our_report_is_replaced_until_the_user_edits_it(report, tmp_path, is_listed):
    def run():
        if not is_listed:
            (tmp_path / ".searchlab-report.json").unlink(missing_ok=True)
        return report()[0]

    assert (run(), run()) == (0, 0)
    for name in ("report.md", "results.csv"):
        ours = (tmp_path / name).read_bytes()
        (tmp_path / name).write_bytes(ours + b"My conclusions\n")
        assert run() == 2 and (tmp_path / name).read_bytes().endswith(b"My conclusions\n")
        (tmp_path / name).write_bytes(ours)
