import json
import os
import subprocess
import sys

import pytest


def test_a_program_with_no_streams_still_says_how_it_ended():
    script = (
        "import sys; sys.stdin = sys.stdout = sys.stderr = None;"
        "from searchlab.__main__ import main; import atexit;"
        "atexit.register(lambda: sys.__stdout__.write(str(sys.stderr.write('ok'))));"
        "main()"
    )
    ended = subprocess.run([sys.executable, "-c", script, "solve", "-"], capture_output=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (2, b"2", b"")


def test_redirected_output_is_utf8_whatever_the_code_page():
    command = [sys.executable, "-m", "searchlab", "solve", "нет такого.txt"]
    ended = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert "нет такого.txt" in ended.stderr.decode()


def test_a_bundle_beside_a_students_file_is_not_taken_for_their_code(tmp_path):
    script = (
        "import sys; from pathlib import Path; sys._MEIPASS = str(Path.cwd() / 'bundle');"
        "from searchlab.core.student.loading import is_students;"
        "print(*(is_students(Path.cwd() / f, Path.cwd() / 'a.py') for f in ('bundle', 'theirs')))"
    )
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert said.split() == ["False", "True"]


@pytest.mark.parametrize("broken", ["PySide6", "searchlab.ui.window"])
def test_a_fault_at_start_up_is_logged_and_shown(broken, home):
    script = (
        f"import os, sys; sys.modules[{broken!r}] = None; del os.environ['QT_QPA_PLATFORM'];"
        "from searchlab.ui import launch; launch.alert = print;"
        "from searchlab.__main__ import main; main()"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert ended.returncode == 3 and broken in (home / "log.txt").read_text("utf-8")
    assert ended.stdout.startswith("SearchLab could not start") and "log.txt" in ended.stdout


def test_compare_expands_the_patterns_that_a_shell_leaves(cli, tmp_path):
    (folder := tmp_path / "lab [1]").mkdir()
    for name in "a.txt", "b.txt", "c.map":
        (folder / name).write_text("S..E")
    options = "--algorithm", "bfs", "--repeat", 1, "--json"
    status, output, _messages = cli("compare", folder / "*.txt", *options)
    assert status == 0 and [each["maze"] for each in json.loads(output)] == ["a.txt", "b.txt"]
    assert "no file matches this pattern" in cli("compare", folder / "*.png", *options)[2]


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows locks a file that is open.")
def test_saving_over_a_file_that_is_open_elsewhere_says_so(cli, tmp_path):
    (file := tmp_path / "maze.txt").write_text("old")
    with file.open():
        status, _output, messages = cli("generate", "--size", "5x5", "--output", file)
    assert status == 2 and "another program has this file open" in messages
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
