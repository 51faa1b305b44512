"""Every example in the manual runs, and every link leads somewhere."""

import io
import re
import shlex
import shutil
from itertools import groupby

import pytest

from searchlab.core import timing
from searchlab.core.resources import resource
from searchlab.experiments import growth
from searchlab.ui import launch
from tests.manual import PAGES, blocks, file_named_by

PROGRAM = re.compile(r"(?:[\w./]*/)?searchlab |python3 packaging/bootstrap.py run ")


def commands(block):
    """Each SearchLab command of a shell block, as (what is echoed into it, its arguments)."""
    words = shlex.shlex(
        re.sub(r"(?m)(^| +)#.*|\\\n", "", block), posix=True, punctuation_chars="|\n"
    )
    words.whitespace, words.whitespace_split = " ", True
    for is_break, line in groupby(words, lambda word: word.startswith("\n")):
        echo, _pipe, command = shlex.join(line).rpartition(" '|' ")
        if not is_break and (program := PROGRAM.match(command + " ")):
            yield " ".join(shlex.split(echo)[1:]), command[program.end() :]


SHELL = [each for page in PAGES for block in blocks(page, "sh") for each in commands(block)]
PYTHON = {page.name: [b for b in blocks(page, "python") if not file_named_by(b)] for page in PAGES}


@pytest.fixture(autouse=True)
def readers_folder(tmp_path, monkeypatch):
    """The files that the examples take for granted."""
    shutil.copytree(resource("mazes"), tmp_path / "mazes")
    shutil.copy(resource("resources/template.py"), tmp_path / "mine.py")
    (tmp_path / "my-mazes").mkdir()
    shutil.copy(resource("mazes/simple.txt"), tmp_path / "my-mazes")
    monkeypatch.chdir(tmp_path)


def test_commands_are_found_in_a_shell_block():
    block = "ls  # searchlab\necho 'a\nb' | searchlab odds -\n\n.venv/bin/searchlab x \\\n  y\n"
    assert [*commands(block)] == [("a\nb", "odds -"), ("", "x y")]


@pytest.mark.parametrize(("typed", "command"), SHELL, ids=[command for _typed, command in SHELL])
def test_a_command_runs(typed, command, cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
    monkeypatch.setattr(launch, "launch", lambda file: 0 if not file or file.exists() else 2)
    # The figures do not matter here, so the experiments are cut short.
    monkeypatch.setattr(timing, "RESOLVED_SECONDS", 1e-6)
    monkeypatch.setattr(growth, "_SIDES", (11, 21, 41))
    status, _output, messages = cli(*shlex.split(re.sub(r"--games \d+", "--games 1", command)))
    assert status == 0, messages


@pytest.mark.parametrize("page", [page for page, found in PYTHON.items() if found])
def test_the_python_of_a_page_runs(page):
    exec(compile("\n".join(PYTHON[page]), page, "exec"), {})


def test_the_first_text_maze_is_solved(cli, tmp_path):
    (tmp_path / "example.txt").write_text(blocks(resource("docs/formats.md"), "text")[0])
    assert "8 moves, cost 8" in cli("solve", "example.txt")[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_each_name_on_the_patterns_page_is_in_the_file_beside_it():
    page = resource("docs/patterns.md").read_text("utf-8")
    places = re.findall(r"`([\w.]+)`(?: \| |\s+\()`([\w/]+\.py)`", page)
    assert len(places) > 25
    for name, file in places:
        source = resource(f"app/searchlab/{file}").read_text("utf-8")
        assert all(re.search(rf"(class|def) {part}\b", source) for part in name.split(".")), name
