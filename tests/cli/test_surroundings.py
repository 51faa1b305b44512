import os
import subprocess
import sys
from pathlib import Path

import pytest

from searchlab.cli.surroundings import supply_kernel_cache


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


@pytest.mark.parametrize("has_a_home", [True, False])
def test_a_read_only_install_gets_a_cache_only_if_numba_has_none(has_a_home, monkeypatch):
    monkeypatch.setattr(os, "environ", {k: v for k, v in os.environ.items() if "NUMBA" not in k})
    monkeypatch.setattr(os, "access", lambda path, _mode: has_a_home and Path(path) == Path.home())
    supply_kernel_cache()
    folder = os.environ.get("NUMBA_CACHE_DIR")
    assert folder is None if has_a_home else Path(folder).is_dir()


def test_a_bundle_beside_a_students_file_is_not_taken_for_their_code(tmp_path):
    script = (
        "import sys; from pathlib import Path; sys._MEIPASS = str(Path.cwd() / 'bundle');"
        "from searchlab.core.student.loading import is_students;"
        "print(*(is_students(Path.cwd() / f, Path.cwd() / 'a.py') for f in ('bundle', 'theirs')))"
    )
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert said.split() == ["False", "True"]
