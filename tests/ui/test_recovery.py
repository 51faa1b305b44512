"""Each `launch` is a new App on the same state folder. `crash` ends one with no farewell."""

import gc
import json
import os
import shutil
import subprocess
import sys
import weakref
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMessageBox

from searchlab.battleship.game import Mode, Side
from searchlab.battleship.rules import Rules as GameRules
from searchlab.core import i18n, state
from searchlab.core.errors import InputError
from searchlab.core.resources import resource
from searchlab.maze.document import Origin
from searchlab.maze.generators import Recipe
from searchlab.maze.model import Maze
from searchlab.maze.session.memento import MazeMemento
from searchlab.maze.settings import OWN, Pane, Settings
from searchlab.search.rules import Rules
from searchlab.ui import theme
from searchlab.ui.state import slots

SAMPLE = Path(__file__).with_name("state-v1")
ROOM = "#########\n#S      #\n#       #\n#      E#\n#########\n"


@pytest.fixture
def room(tmp_path):
    (tmp_path / "room.txt").write_text(ROOM)
    return tmp_path / "room.txt"


def kept(document):
    """All of a document that a person can see."""
    return MazeMemento.of(document, 0), document.blueprint.width, document.blueprint.height


@pytest.mark.parametrize("end", ["quit", "crash"])
def test_the_maze_comes_back_with_its_unsaved_strokes_though_its_file_is_gone(launch, room, end):
    first = launch(room)
    first.press(first.maze.toolbar.algorithms.buttons["dfs"])
    first.click((6, 1))
    first.paint((4, 2))
    first.keys("Home", "Right", "Right")
    document, costs = first.session.document, first.session.built.maze.grid.costs
    getattr(first, end)()
    room.unlink()

    second = launch()
    assert kept(second.session.document) == kept(document)
    assert (second.session.built.maze.grid.costs == costs).all() and costs[2, 4] == 0
    assert second.session.playback.step == 2
    assert (second.window.windowTitle(), second.banner) == ("room.txt * – SearchLab", "")


@pytest.mark.parametrize(
    "bring",
    [
        lambda user: user.session.open_origin(Origin("x", Recipe("prim", 21, 11, 5, 0.2))),
        lambda user: user.session.open_origin(
            Origin("x", Maze.from_array([[1, 7]], (0, 0), (1, 0)))
        ),
        lambda user: user.session.open(resource("mazes/graph.txt")),
        lambda user: user.paste(ROOM),
        lambda user: user.paste(QImage(str(resource("mazes/round.png")))),
    ],
    ids=["generated", "made", "graph", "pasted text", "pasted picture"],
)
def test_every_kind_of_maze_comes_back(launch, bring):
    first = launch()
    bring(first)
    first.settle()
    path = first.session.search.stats.path
    first.crash()
    second = launch()
    assert second.session.search.stats.path.tolist() == path.tolist()
    assert not second.session.is_modified


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, every name is valid Unicode")
def test_a_file_name_need_not_be_unicode(launch, room):
    room = room.rename(room.with_name(os.fsdecode(b"\xeb\xe0\xe1.txt")))
    launch(room).quit()
    second = launch()
    assert second.session.document.origin.path == room
    assert second.app.preferences.now.recent == (str(room),)


def test_edits_do_not_write_the_source_again_and_then_all_is_still(launch, room, home):
    user = launch(room)
    [source] = home.glob("*/*.source")
    before = source.stat().st_ino, source.stat().st_mtime_ns
    user.paint((4, 2))
    assert (source.stat().st_ino, source.stat().st_mtime_ns) == before
    timers = [user.app.recovery.timer, *user.window.findChildren(QTimer)]
    user.qtbot.waitUntil(lambda: not any(timer.isActive() for timer in timers))
    user.paste("#SE#")
    user.answer(QMessageBox.StandardButton.Discard)
    assert [file.read_bytes() for file in home.glob("*/*.source")] == [b"#SE#"]


def test_a_students_code_does_not_come_back(launch, room, home):
    first = launch(room)
    first.session.show(replace(first.session.document, panes=(Pane("bfs"), Pane("astar"))), 0)
    first.window.open(resource("resources/template.py"))
    first.settle()
    assert first.session.document.algorithms == ("bfs", "astar", OWN)
    first.quit()
    session = launch().session
    assert (session.own, session.document.algorithms) == (None, ("bfs", "astar"))
    naming_it = [file.name for file in home.rglob("*.json") if "template" in file.read_text()]
    assert naming_it == ["settings.json"]  # From there it is only offered.


def test_the_games_of_all_modes_come_back_and_go_on(launch):
    first = launch()
    first.keys("Ctrl+2", "A", "1", "Return")
    first.press(first.ships.toolbar.modes.buttons[Mode.WATCH])
    first.keys("Right", "Right")
    games = {mode: page.session.played for mode, page in first.ships.pages.items()}
    assert games[Mode.PLAY].position(Side.PLAYER).shots and len(games[Mode.WATCH].moves) == 2
    first.crash()

    second = launch()
    assert {mode: page.session.played for mode, page in second.ships.pages.items()} == games
    assert second.window.tab is second.ships and not second.window.undo.isEnabled()
    second.keys("Right")
    assert len(second.ships.session.played.moves) == 3


def test_two_windows_keep_their_own_work_and_unsaved_work_comes_first(launch, room):
    first, second = launch(room), launch(resource("mazes/simple.txt"))
    first.paint((4, 2))
    first.crash()
    second.keys("Right")
    second.quit()
    titles = [user.window.windowTitle() for user in (launch(), launch(), launch())]
    assert titles == [f"{name} – SearchLab" for name in ("room.txt *", "simple.txt", "rooms.txt")]


@pytest.mark.parametrize(("answer", "name"), [("Cancel", "room.txt"), ("Discard", "simple.txt")])
def test_a_file_given_at_launch_asks_before_it_replaces_unsaved_work(launch, room, answer, name):
    first = launch(room)
    first.paint((4, 2))
    first.quit()
    second = launch(resource("mazes/simple.txt"))
    assert QApplication.activeModalWidget().text() == "Save your changes to room.txt?"
    second.answer(QMessageBox.StandardButton[answer])
    assert second.maze.file_name == name


def test_a_file_given_at_launch_is_shown_whichever_tab_was_in_front(launch, room):
    first = launch()
    first.keys("Ctrl+3")
    first.quit()
    assert launch(room).window.windowTitle() == "room.txt – SearchLab"


def test_a_bad_file_given_at_launch_leaves_the_last_maze(launch, room):
    launch(room).quit()
    second = launch(room.parent)
    assert second.maze.file_name == "room.txt" and "this is a folder" in second.banner


def test_work_that_kills_the_app_on_its_way_back_is_not_tried_again_unasked(launch, room):
    first = launch(room)
    first.paint((4, 2))
    first.quit()
    script = (
        "import os; from searchlab.maze.session.memento import MazeMemento;"
        "MazeMemento.document = lambda *_: os._exit(77);"
        "from searchlab.ui.app import run; run(None)"
    )
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 77
    third = launch()
    assert third.maze.file_name == "rooms.txt" and "cut short" in third.banner
    third.press(third.maze.banner.action)
    assert third.window.windowTitle() == "room.txt * – SearchLab"
    third.crash()
    assert launch().window.windowTitle() == "room.txt * – SearchLab"


def test_work_that_exhausts_the_memory_is_set_aside(launch, room, home, monkeypatch):
    launch(room).quit()
    with monkeypatch.context() as patch:
        patch.setattr(MazeMemento, "document", lambda *_: bytes(2**62))
        second = launch()
    assert second.maze.file_name == "rooms.txt" and "cut short" in second.banner
    second.press(second.maze.banner.action)
    assert second.maze.file_name == "room.txt"


def test_version_1_comes_back_whole(launch, home):
    shutil.copytree(SAMPLE, home, dirs_exist_ok=True)
    user = launch()
    document = user.session.document
    assert (document.ends, document.algorithms) == (((1, 1), (7, 3)), ("bfs", "astar"))
    assert document.settings == Settings(diagonal=True)
    assert document.rules == Rules(heuristic="euclidean", weight=1.5)
    assert user.session.built.maze.grid.costs[2, 4] == 0 and user.session.is_modified
    assert (len(user.ships.session.game.moves), user.ships.session.hints) == (24, False)
    assert theme.is_dark() and "/mazes/room.txt" in user.app.preferences.now.recent


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("settings.json", "{", "\0"),
        ("settings.json", "true", "7"),
        ("window-1/work.json", "}}", ""),
        ("window-1/work.json", '"version": 1', '"version": null'),
        ("window-1/work.json", '"source": "', '"source": "../'),
        ("window-1/work.json", '"next_end"', '"other"'),
        ("window-1/work.json", "[7, 3]", "[70, 3]"),
        ("window-1/work.json", '"miss"', '"hit"'),
        ("window-1/*.source", "S", " "),
    ],
)
def test_a_damaged_file_is_set_aside(launch, home, file, old, new):
    shutil.copytree(SAMPLE, home, dirs_exist_ok=True)
    [path] = home.glob(file)
    damaged = path.read_text().replace(old, new, 1)
    path.write_text(damaged)
    user = launch()
    assert "damaged" in user.banner and user.session.search
    assert [each.read_text() for each in home.glob(f"set-aside/*/{file}")] == [damaged]
    user.quit()
    assert launch().banner == ""


@pytest.mark.parametrize("file", ["settings.json", "window-1/work.json"])
def test_a_file_from_a_newer_version_is_named_and_left_alone(launch, home, room, file):
    shutil.copytree(SAMPLE, home, dirs_exist_ok=True)
    newer = json.dumps(json.loads((home / file).read_text()) | {"version": 9})
    (home / file).write_text(newer)
    user = launch()
    assert f"{home / file} is version 9 of searchlab-" in user.banner
    user.window.set_theme(False)
    user.quit()
    assert (home / file).read_text() == newer


@pytest.mark.parametrize("trouble", ["no folder", "full disk"])
def test_where_nothing_can_be_kept_closing_asks(launch, home, room, monkeypatch, trouble):
    def full(_path, _data):
        raise InputError("cannot be saved: No space left on device.")

    if trouble == "no folder":
        home.rmdir()
        home.touch()
    else:
        for module in (state, slots):
            monkeypatch.setattr(module, "write_bytes", full)
    user = launch(room)
    assert user.banner == ""
    user.paint((4, 2))
    assert user.banner.startswith("Save your work yourself")
    assert not user.window.close()
    user.answer(QMessageBox.StandardButton.Discard)
    assert user.window.isHidden()


def test_theme_size_and_recent_files_are_remembered_from_both_windows(launch, room):
    room = room.rename(room.with_name("R&D.txt"))
    first, second = launch(room), launch()
    first.from_menu("Theme", "Dark")
    first.quit()
    second.window.resize(790, 600)
    size = second.window.size()
    second.quit()
    theme.apply(False)

    third = launch()
    assert theme.is_dark() and third.window.height() == size.height()
    third.from_menu("Recent files", f"R&&D.txt\t{room.parent.name}")
    assert third.maze.file_name == "R&D.txt"


def test_a_language_takes_effect_at_once_and_the_work_stays(launch, room):
    first = launch(room)
    first.paint((4, 2))
    first.keys("Ctrl+2", "A", "1", "Return", "Ctrl+1")
    old, document, game = first.window, first.session.document, first.ships.session.game
    with first.qtbot.waitSignal(old.destroyed):
        first.from_menu("Language", "Русский")
    assert i18n.language() == "ru" and first.window.isVisible()
    assert first.window.minimumSizeHint().width() <= 1280
    assert kept(first.session.document) == kept(document) and first.session.is_modified
    assert first.ships.session.game == game
    window = weakref.ref(old)
    del old
    gc.collect()
    assert window() is None
    first.quit()
    i18n.set_language("en")
    launch()
    assert i18n.language() == "ru"


def test_a_typed_graph_comes_back_with_its_bad_line(launch):
    first = launch(resource("mazes/one-way.txt"))
    first.press(first.maze.toolbar.panels["edit"])
    first.qtbot.keyClicks(first.maze.side.graph.text_box, "A -> Z -1 ")
    first.settle()
    text = first.maze.side.graph.text_box.toPlainText()
    first.crash()
    second = launch()
    second.press(second.maze.toolbar.panels["edit"])
    assert second.maze.side.graph.text_box.toPlainText() == text and second.session.is_modified
    assert second.maze.side.graph.text_box.faults and second.session.search.stats.cost == 11


def test_the_score_the_experts_memory_and_the_hints_outlast_the_window(launch):
    first = launch()
    first.window.show_tab(first.ships)
    session = first.ships.session
    session.new_game(GameRules(5, 5, (2,), extra_shot=True))
    first.press(first.ships.page.opponent.levels.buttons["expert"])
    first.press(first.ships.page.hints)
    for cell in session.game.fleets[Side.BOT].ships[0].cells():
        first.ships.page.choose(cell)
    first.settle()
    first.press(first.ships.page.ending.again)
    first.quit()

    second = launch()
    session = second.ships.session
    assert (session.score, session.hints) == ((1, 0), False)
    assert len(session.game.bot.memory.fleets) == 1 and session.keeper.is_open(session.game)


def test_tabs_are_built_after_the_launch_but_an_unseen_game_is_not_kept(launch, qtbot):
    user = launch()
    qtbot.waitUntil(lambda: not user.app.preparing_timer.isActive(), timeout=30_000)
    assert user.ships.pages and not user.ships.jobs.running
    assert user.window.focusWidget() is user.maze.canvas
    assert user.ships.memento() is None

    user.keys("Ctrl+2")
    assert user.ships.memento() is not None
