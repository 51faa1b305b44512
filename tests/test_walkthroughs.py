"""Follows the architecture page's four walkthroughs, on a copy of the code."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from searchlab.core.resources import resource
from tests.manual import blocks, file_named_by

PAGE = resource("docs/architecture.md")
IN_THE_WINDOW = """
import json
from pathlib import Path
from driver import Driver
from searchlab.ui.maze.coverage import CoverageBar

driver = Driver()
maze = driver.maze
driver.solve(Path("listed.txt"))
maze.toolbar.further.entries["flood"].click()
maze.toolbar.panels["inspector"].click()
maze.side.inspector.halves.buttons[True].click()
driver.settle()
driver.seek(2)
bar = maze.findChild(CoverageBar)
seen = {
    "search": [maze.file_name, maze.session.search.name, maze.side.inspector.heading.text()],
    "code": [line.text.strip() for line in maze.side.inspector.code.lines],
    "bar": [bar.isVisible(), bar.value(), bar.maximum()],
    "entrants": [*driver.compare.bench.bots.bots.switches],
}
driver.window.show_tab(driver.battleship)
driver.battleship.toolbar.modes.buttons["watch"].click()
driver.battleship.page.bot_button.click()
seen["bots"] = [*driver.battleship.page.bot_menu.entries]
driver.close()
print(json.dumps(seen))
"""


def register(source, diff):
    """The import goes with the others, and the entry beside the line that is shown with it."""
    new_import, entry = diff.partition("\n")[2].split("\n\n")
    before, after = re.sub(r"(?m)^\+.*\n|^ ", "", entry), re.sub(r"(?m)^.", "", entry)
    assert source.count(before) == 1 and after.count("\n") == before.count("\n") + 1
    source = source.replace(before, after)
    return source.replace("\nfrom searchlab", f"\n{new_import[1:]}\nfrom searchlab", 1)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python on the extended copy, and gives what it prints."""
    root = tmp_path_factory.mktemp("extended")
    for folder in ("app", "resources", "mazes"):
        shutil.copytree(resource(folder), root / folder)  # With the compiled kernels.
    files, registrations = blocks(PAGE, "python"), blocks(PAGE, "diff")
    assert len(files) == len(registrations) == 4
    for code, diff in zip(files, registrations, strict=True):
        new, old = (root / "app" / file_named_by(block) for block in (code, diff))
        assert not new.exists()
        new.write_text(code, "utf-8")
        old.write_text(register(old.read_text("utf-8"), diff), "utf-8")
    (root / "listed.txt").write_text("walls 3x2: 1,0 2,0")
    path = {"PYTHONPATH": os.pathsep.join(map(str, [root / "app", resource("packaging")]))}
    return lambda *arguments: subprocess.check_output(
        [sys.executable, *arguments], cwd=root, env=os.environ | path, encoding="utf-8"
    )


@pytest.fixture
def ask(python):
    return lambda command: json.loads(python("-m", "searchlab", *command.split(), "--json"))


def test_the_format_and_the_algorithm_reach_the_commands(ask):
    assert ask("solve listed.txt --algorithm flood")["path"] == [[0, 0], [0, 1], [1, 1], [2, 1]]
    [row] = ask("compare listed.txt --algorithm flood --repeat 1")
    assert (row["maze"], row["algorithm"], row["visited_count"]) == ("listed.txt", "flood", 4)


def test_the_bot_enters_a_tournament_and_beats_its_parent(ask, python):
    hunt, chessboard = ask("tournament --rules classic --bot hunt --bot chessboard --games 60")
    assert chessboard["mean_shots"] < hunt["mean_shots"]
    assert "chessboard" in python("-m", "searchlab", "tournament", "--help")


def test_all_four_reach_the_window(python):
    seen = json.loads(python("-c", IN_THE_WINDOW))
    assert seen["search"] == ["listed.txt", "Flood", "Stack: 1"]
    assert "stack.add(child)" in seen["code"]
    assert seen["bar"] == [True, 2, 4]
    assert "chessboard" in seen["bots"] and "chessboard" in seen["entrants"]
