import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QStandardPaths

from searchlab.core import compiler
from searchlab.core.folders import can_write_in, state_folder


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "cache_folder", lambda: tmp_path)
    return tmp_path


def test_the_state_is_where_qt_would_keep_it(monkeypatch):
    monkeypatch.delenv("SEARCHLAB_STATE")
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericStateLocation)
    assert state_folder() == Path(usual, "searchlab")


def test_only_a_real_attempt_tells_whether_a_folder_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert can_write_in(tmp_path / "new") and not any((tmp_path / "new").iterdir())
    assert not can_write_in(tmp_path / "file/inside")


def test_a_read_only_install_keeps_its_kernels_in_the_users_folder(cache, monkeypatch):
    monkeypatch.setattr(compiler, "can_write_in", lambda folder: folder.is_relative_to(cache))
    assert compiler.kernel_folder() == str(cache / "kernels")
    monkeypatch.setattr(compiler, "can_write_in", lambda _folder: False)
    assert can_write_in(Path(compiler.kernel_folder()))


def test_each_program_of_a_bundle_has_its_own_kernels(cache, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    for program in "searchlab", "searchlab-gui":
        monkeypatch.setattr(sys, "executable", f"{program}.exe")
        assert compiler.kernel_folder() == str(cache / program)
