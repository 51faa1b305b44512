"""Every way in which the window writes a file."""

import errno
import os

import pytest
from PySide6.QtWidgets import QFileDialog

ROOM = "#####\n#S E#\n#####\n"
SAVES = {
    "maze.json": lambda user: user.keys("Ctrl+S"),
    "maze.txt": lambda user: user.keys("Ctrl+S"),
    "route.png": lambda user: user.keys("Ctrl+S"),
    "view.png": lambda user: user.from_menu("Export a picture or a GIF…"),
    "search.gif": lambda user: user.from_menu("Export a picture or a GIF…"),
    "steps.csv": lambda user: user.from_menu("Export the steps as a table…"),
    "mine.py": lambda user: user.maze.side.own.files.template.trigger(),
    "game.json": lambda user: user.keys("Ctrl+2", "Ctrl+S"),
}


def save(user, path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    SAVES[path.name](user)
    user.settle()


def test_a_full_disk_is_said_and_leaves_the_old_file_whole(launch, tmp_path, monkeypatch):
    def full(_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    user = launch()
    user.paste(ROOM)
    monkeypatch.setattr(os, "fsync", full)
    for name in SAVES:
        (tmp_path / name).write_text("old")
        save(user, tmp_path / name, monkeypatch)
        assert user.banner == f"{name}: cannot be saved: No space left on device."
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == dict.fromkeys(
        SAVES, "old"
    )


@pytest.mark.parametrize("name", ["maze.txt", "route.png", "view.png", "search.gif", "steps.csv"])
def test_no_output_replaces_the_maze_even_after_a_recovery(launch, tmp_path, monkeypatch, name):
    (tmp_path / name).write_text(ROOM)
    launch(tmp_path / name).quit()
    user = launch()
    save(user, tmp_path / name, monkeypatch)
    assert "the maze's own file" in user.banner and (tmp_path / name).read_text() == ROOM
