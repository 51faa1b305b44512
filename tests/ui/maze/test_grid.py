import sys

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from searchlab.core.resources import resource
from searchlab.ui import theme
from searchlab.ui.maze.tab import MazeTab

SIMPLE = resource("mazes/simple.txt")


def test_the_first_launch_is_ready_to_play(person):
    assert person.window.windowTitle() == "rooms.txt – SearchLab"
    assert person.tab.toolbar.algorithms.buttons["astar"].isChecked()
    assert person.status.startswith("Press Play")
    assert not person.tab.toolbar.panels["walls"].isVisible()
    person.key("Space")
    person.qtbot.waitUntil(lambda: person.session.playback.step > 2)
    person.press(person.tab.playback_bar.play)
    assert not person.session.playback.playing
    assert person.window.undo_button.toolTip().startswith("Undo: play")


def test_keys_step_without_a_click_first_and_after_one(person):
    person.key("Right", "Right", "Right", "Left")
    assert person.tab.playback_bar.counter.text() == "Step 2 of 617"
    person.press(person.tab.toolbar.algorithms.buttons["bfs"])
    person.key("End")
    assert person.status.startswith("Route found: 110 moves, cost 110  ·  914 visited")
    person.key("Home")
    assert person.session.playback.step == 0


@pytest.mark.parametrize("dark", [False, True])
def test_the_canvas_tells_the_states_apart(person, dark):
    person.window.menu.themes.entries[dark].trigger()
    person.open(SIMPLE)
    person.press(person.tab.toolbar.algorithms.buttons["bfs"])
    person.press(person.tab.footer.labels.buttons["none"])
    person.key(*["Right"] * 4)  # (1, 1), (2, 1), (1, 2), (3, 1)
    expected = {(0, 0): "wall", (6, 5): "floor", (4, 1): "queue"}
    assert {cell: person.colour_at(cell) for cell in expected} == {
        cell: theme.colour(token, dark=dark) for cell, token in expected.items()
    }
    current = person.colour_at((3, 1))
    assert current.red() > 2 * current.blue()
    assert person.colour_at((1, 2)) != theme.colour("floor")
    person.key("End")
    assert person.colour_at((4, 5)) == theme.colour("route")
    assert person.colour_at((4, 1)) != person.colour_at((8, 4))  # Shaded by order.


def test_two_clicks_play_and_undo_takes_them_back_by_name(person):
    person.open(SIMPLE)
    person.click((4, 3))
    assert person.status == "Now click the exit."
    person.click((6, 7))
    assert (person.session.ends, person.session.playback.playing) == (((4, 3), (6, 7)), True)
    assert person.window.undo.text() == "Undo: move the exit"
    person.key("Ctrl+Z")
    person.press(person.window.undo_button)
    assert person.session.ends == ((1, 1), (8, 8))
    assert person.window.redo.text() == "Redo: move the start"
    person.key("Ctrl+Y")
    assert person.session.ends == ((4, 3), (8, 8))


def test_a_click_on_a_wall_snaps_only_if_floor_is_near(person):
    person.open(SIMPLE)
    person.click((5, 4))
    assert (person.session.ends[0], person.status[:14]) == ((1, 1), "That is a wall")
    near_edge = person.at((5, 4)) + QPoint(0, round(person.tab.viewport.view.scale / 2) - 5)
    person.qtbot.mouseClick(person.canvas, Qt.MouseButton.LeftButton, pos=near_edge)
    assert person.session.ends[0] == (5, 5)


def test_a_click_beside_the_maze_or_on_a_marker_does_nothing(person):
    person.open(SIMPLE)
    person.click((-2, 3))
    person.click((8, 8))
    assert person.window.undo.text() == "Undo: open simple.txt"


def test_the_route_follows_a_drag_which_is_one_command(person):
    person.open(SIMPLE)
    reached = []
    person.drag(
        person.canvas,
        *map(person.at, [(8, 8), (8, 5), (8, 2)]),
        on_the_way=lambda: reached.append(person.status.split(",")[0]),
    )
    assert reached == ["Route found: 15 moves", "Route found: 12 moves"]
    person.key("Ctrl+Z")
    assert (person.session.ends[1], person.window.undo.text()) == ((8, 8), "Undo: open simple.txt")


def test_right_click_offers_either_end(person):
    person.open(SIMPLE)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, person.at((6, 5)), QPoint(9, 9))
    QApplication.sendEvent(person.canvas, event)
    menu = person.tab.pointers[0].menu
    spot = menu.actionGeometry(menu.actions()[1]).center()
    person.qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=spot)
    assert person.session.ends == ((1, 1), (6, 5))


def test_scrubbing_is_one_command(person):
    timeline = person.tab.playback_bar.timeline
    person.drag(timeline, QPoint(50, 12), QPoint(90, 12), timeline.rect().center())
    assert person.session.playback.step == pytest.approx(617 / 2, abs=2)
    person.key("Ctrl+Z")
    assert person.session.playback.step == 0


def test_zoom_keeps_the_cell_under_the_pointer_and_drag_pans(person):
    fitted, spot = person.tab.viewport.view, QPointF(person.at((40, 5)))
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        person.canvas, QWheelEvent(spot, spot, QPoint(), QPoint(0, 480), *none, False)
    )
    view = person.tab.viewport.view
    assert (view.scale > 2 * fitted.scale, view.cell_at(spot)) == (True, (40, 5))
    person.drag(person.canvas, QPoint(300, 200), QPoint(360, 230))
    assert (person.tab.viewport.view.left - view.left, person.window.undo.isEnabled()) == (
        60,
        False,
    )
    person.key("0")
    assert person.tab.viewport.view == fitted


def test_a_sample_with_no_route_says_so(person):
    person.press(person.window.new_button)
    person.press(person.tab.gallery.tiles[resource("mazes/no-exit.txt")])
    person.press(person.tab.playback_bar.last)
    assert person.status.startswith("No route")
    assert person.banner.startswith("There is no route")
    person.click((4, 1))
    person.click((1, 4))
    assert person.banner == ""


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "the file is empty"), (b"\x89PNG\r\n", "damaged"), (b"Hello", "no maze was found")],
)
def test_a_bad_file_gets_a_message_and_changes_nothing(person, tmp_path, content, cause):
    person.key("Right")
    before = person.session.document
    name = "&amp;bad.txt" if sys.platform == "win32" else "<b>bad.txt"
    (tmp_path / name).write_bytes(content)
    person.open(tmp_path / name)
    assert person.banner.startswith(f"{name}: ")
    assert cause in person.banner
    assert person.tab.banner.label.textFormat() == Qt.TextFormat.PlainText
    assert (person.session.document, person.session.playback.step) == (before, 1)
    assert person.window.undo.isEnabled()


def test_a_maze_with_only_a_start_asks_for_the_exit(person, tmp_path):
    (tmp_path / "half.txt").write_text("#####\n#S  #\n#####")
    person.open(tmp_path / "half.txt")
    assert person.status == "Now click the exit."
    person.click((3, 1))
    assert person.session.search.stats.path_length == 2


def test_a_bad_argument_leaves_the_sample_under_its_message(qtbot, window, settle, tmp_path):
    tab = MazeTab()
    tab.setParent(window)
    tab.open(tmp_path / "missing.txt")
    tab.show()
    settle()
    assert (tab.file_name, tab.banner.isVisible()) == ("rooms.txt", True)


def test_a_maze_of_one_cell_opens_and_takes_clicks_and_keys(person, tmp_path):
    (tmp_path / "one.txt").write_text("S")
    person.open(tmp_path / "one.txt")
    person.click((0, 0))
    person.key("Right", "End")
    assert (person.tab.file_name, person.session.ends[0], person.banner) == ("one.txt", (0, 0), "")
