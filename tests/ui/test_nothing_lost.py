"""Each of these is a way in which the window could lose the user's work."""

import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from searchlab.battleship.game import Side
from searchlab.core import timing
from searchlab.core.resources import resource
from searchlab.maze import load_maze
from searchlab.maze.session.memento import MazeMemento
from searchlab.ui import files
from searchlab.ui.state import other_windows

Answer, Drop = QMessageBox.StandardButton, Qt.DropAction
ROOM = "#########\n#S      #\n#       #\n#      E#\n#########\n"
SIMPLE = resource("mazes/simple.txt")


@pytest.fixture
def room(tmp_path):
    (tmp_path / "room.txt").write_text(ROOM)
    return tmp_path / "room.txt"


@pytest.fixture
def painter(launch, room):
    """A user with one unsaved stroke."""
    user = launch(room)
    user.paint((4, 2))
    return user


@pytest.fixture
def name_files(monkeypatch):
    """Answers the next Save dialogs."""

    def answer(*paths):
        names = iter(paths)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(next(names)), ""))

    return answer


@pytest.fixture
def slow_disk(monkeypatch):
    """No file is written until the gate is set."""
    gate, write = threading.Event(), files.write_bytes
    monkeypatch.setattr(files, "write_bytes", lambda *given: gate.wait(60) and write(*given))
    yield gate
    gate.set()


def press_now(user, keys):
    """Without waiting for the work that it starts."""
    user.qtbot.keySequence(user.window.focusWidget(), keys)


def answer_now(user, button):
    user.qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    box = QApplication.activeModalWidget()
    user.qtbot.mouseClick(box.button(button), Qt.MouseButton.LeftButton)


def has_the_stroke(path):
    return load_maze(path).get_cell(4, 2).is_wall


def test_a_change_of_language_keeps_undo_results_and_the_students_algorithm(painter, monkeypatch):
    monkeypatch.setattr(timing, "RESOLVED_SECONDS", 1e-6)
    user = painter
    user.keys("Ctrl+2", "A", "1", "Return", "Ctrl+1")
    user.window.open(resource("resources/template.py"))
    user.settle()
    user.keys("Ctrl+3", *["Del"] * 4, "F5", "Ctrl+1", "+")
    view = user.maze.viewport.view

    user.from_menu("Language", "Русский")
    assert user.session.search.name == "template" and user.maze.side.own.isVisible()
    assert user.maze.viewport.view.scale == view.scale
    user.keys("Ctrl+Z")
    assert user.window.undo.text() == "Отменить: рисование стены"
    user.keys("Ctrl+Z")
    assert not user.session.document.strokes
    user.keys("Ctrl+2", "Ctrl+Z")
    assert not user.ships.session.game.position(Side.PLAYER).shots
    user.keys("Ctrl+3")
    names = [result.name for _trial, result in user.window.tab.bench.mazes.rows]
    assert names == ["BFS", "DFS", "Дейкстра", "A*", "template"] and user.window.undo.isEnabled()


def test_a_change_of_language_waits_for_running_work_and_survives_cancel(painter):
    def endless(progress):
        progress.begin("Working")
        began.set()
        while True:
            progress.check()

    user, old, began = painter, painter.window, threading.Event()
    user.maze.jobs.submit("own", endless, pytest.fail, user.maze.report)
    began.wait(60)
    user.window.menu.languages.entries["ru"].trigger()
    user.qtbot.waitUntil(lambda: "will change when" in user.banner)
    assert user.window is old
    user.maze.jobs.cancel()
    user.settle()
    assert user.window is not old and user.session.is_modified and user.session.document.strokes


def test_the_replaced_window_starts_no_more_work(launch, room):
    user = launch(room)
    user.press(user.maze.toolbar.panels["inspector"])
    old, button = user.window, user.maze.side.inspector.check_button
    timer = QTimer(old)
    timer.start(60_000)

    user.window.menu.languages.entries["ru"].trigger()
    user.app.language_timer.timeout.emit()  # Qt deletes the old window only a moment later.
    user.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    assert user.window is not old
    assert not user.maze.jobs.has("check") and not timer.isActive()
    user.settle()


@pytest.mark.parametrize("suffix", [".json", ".csv"])
def test_a_second_save_waits_for_the_first(painter, tmp_path, name_files, slow_disk, suffix):
    paths = [tmp_path / f"{name}{suffix}" for name in ("first", "second", "third")]
    name_files(*paths)
    action = painter.maze.save if suffix == ".json" else painter.maze.exports.steps
    for _path in paths:
        action.trigger()
    assert not painter.window.close()
    slow_disk.set()
    painter.qtbot.waitUntil(painter.window.isHidden)
    assert all(path.exists() for path in paths)


def test_two_reports_are_both_saved(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(timing, "RESOLVED_SECONDS", 1e-6)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    user = launch()
    user.keys("Ctrl+3", *["Del"] * 4)
    for keys in ("Ctrl+S", "Ctrl+S", "F5"):
        press_now(user, keys)
    user.settle()
    assert len(list(tmp_path.glob("*/report.html"))) == 2


def test_a_cancelled_save_says_so(painter, tmp_path, name_files, monkeypatch):
    def cancelled(_document, progress):
        progress.cancel()
        progress.check()

    monkeypatch.setattr("searchlab.ui.maze.saving.write_saved", cancelled)
    name_files(tmp_path / "out.json")
    painter.keys("Ctrl+S")
    assert painter.banner == "out.json was not saved: you cancelled it."


def test_a_picture_does_not_pass_for_the_painting(painter, tmp_path, name_files):
    name_files(tmp_path / "out.png")
    painter.paste("#S E#")
    painter.answer(Answer.Save)
    assert "a form that you can edit again" in QApplication.activeModalWidget().text()
    painter.answer(Answer.Cancel)
    assert painter.window.windowTitle() == "room.txt * – SearchLab"


def test_painting_that_is_still_coming_back_can_be_saved(
    painter, launch, tmp_path, name_files, monkeypatch
):
    def slowly(*given):
        threading.Event().wait(0.3)
        return read(*given)

    painter.quit()
    read = MazeMemento.document
    monkeypatch.setattr(MazeMemento, "document", slowly)
    name_files(tmp_path / "out.json")
    user = launch(SIMPLE)
    user.answer(Answer.Save)
    assert has_the_stroke(tmp_path / "out.json") and user.maze.file_name == "simple.txt"


def test_what_is_painted_during_the_save_is_asked_about(painter, tmp_path, name_files, slow_disk):
    name_files(tmp_path / "out.json")
    painter.paste("#S E#")
    answer_now(painter, Answer.Save)
    at = painter.maze.viewport.view.centre_of(2, 2).toPoint()
    painter.qtbot.mouseClick(painter.maze.canvas, Qt.MouseButton.LeftButton, pos=at)
    slow_disk.set()
    painter.settle()
    painter.answer(Answer.Cancel)
    assert len(painter.session.document.strokes) == 2


def test_open_and_new_maze_can_be_undone(painter):
    user = painter
    user.paste("#S E#")
    user.answer(Answer.Discard)
    user.press(user.window.new_button)
    user.press(user.maze.gallery.blank)
    user.keys("Ctrl+Z")
    assert user.window.undo.text() == "Undo: open Pasted text"
    user.keys("Ctrl+Z")
    assert user.window.windowTitle() == "room.txt * – SearchLab"
    assert user.session.search.maze.get_cell(4, 2).is_wall
    user.keys("Ctrl+Z")
    assert user.window.windowTitle() == "room.txt – SearchLab"
    user.keys("Ctrl+Y", "Ctrl+Y", "Ctrl+Y")
    assert user.maze.file_name.startswith("Blank")


def test_the_game_of_another_window_is_offered(launch, monkeypatch):
    first, second = launch(), launch()
    first.keys("Ctrl+2", "A", "1", "Return")
    first.quit()
    second.keys("Right")
    second.quit()

    reopened = []
    monkeypatch.setattr(other_windows, "launch_again", lambda: not reopened.append(launch()))
    third = launch()
    assert third.banner == "Another window was closed with a game of Battleship."
    third.quit()
    fourth = launch()
    assert fourth.banner == ""
    fourth.from_menu("Reopen the other window")
    assert reopened[0].ships.session.game.position(Side.PLAYER).shots


@pytest.mark.parametrize("offered", [Drop.CopyAction | Drop.MoveAction, Drop.MoveAction])
def test_a_drop_is_never_accepted_as_a_move(launch, room, offered):
    user, data = launch(), QMimeData()
    data.setUrls([QUrl.fromLocalFile(room)])
    held = data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    for event in (
        QDragEnterEvent(QPoint(300, 300), offered, *held),
        QDragMoveEvent(QPoint(300, 300), offered, *held),
        QDropEvent(QPointF(300, 300), offered, *held),
    ):
        QApplication.sendEvent(user.window, event)
        assert not event.isAccepted() or event.dropAction() == Drop.CopyAction
    user.settle()
    assert (user.maze.file_name == "room.txt") == bool(offered & Drop.CopyAction)


def test_no_text_field_takes_a_drop_for_itself(launch):
    user = launch()
    user.press(user.window.new_button)
    assert [each for each in user.window.findChildren(QWidget) if each.acceptDrops()] == []
