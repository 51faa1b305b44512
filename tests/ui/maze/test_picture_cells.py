"""Stepping through a picture by its cells, and the remedies that its warnings offer."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMessageBox

from searchlab.maze import load_maze
from tests.maze.bent import bent
from tests.maze.drawing import draw

WHITE = QColor("white")


@pytest.fixture
def wavy(person, tmp_path):
    drawing = bent(draw((8, 6), 30, 5))
    person.open(drawing.saved(tmp_path / "wavy.png"))
    person.click((230, 170))
    person.click((300, 100))
    person.key("Home")
    return drawing


def beside_centre(person, node):
    """On a cell's tile, and clear of the marks at its centre."""
    x, y = person.session.search.maze.spot_of(node)
    return x + 7, y + 7


def test_a_picture_opens_as_cells_and_a_step_back_can_be_seen(person, wavy):
    assert person.tab.step_by.buttons["cell"].isChecked()
    person.choose("bfs")
    assert person.session.playback.length < 100
    person.key(*["Right"] * 6)
    spot = beside_centre(person, int(person.session.search.trace.order[5]))
    visited = person.colour_at(spot)
    person.key("Left", "Left", "Left", "Left", "Left", "Left")
    assert visited != person.colour_at(spot)


def test_pixels_are_one_click_away_and_a_key_then_moves_a_visible_amount(person, wavy):
    person.press(person.tab.step_by.buttons["pixel"])
    assert person.session.playback.length > 5000
    person.key("Right")
    assert person.session.playback.step > 100
    person.key("Home", *["+"] * 6, "Right")
    assert person.session.playback.step == 1  # Each pixel can be seen now.
    person.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert person.window.undo.text() == "Undo: step by pixels"
    person.key("Ctrl+Z")
    assert person.session.search.maze.placement


def test_the_choice_of_step_shows_only_for_pictures(person):
    assert not person.tab.step_by.isVisible()


def test_the_inspector_explains_the_cell_under_the_pointer(person, wavy):
    person.show_panel("inspector")
    person.key("Right", "Right", "Right")
    search = person.session.search
    node = int(search.trace.order[2])
    person.hover(beside_centre(person, node))
    assert person.status.startswith(search.maze.space.name(node))


def test_the_arrow_keys_walk_along_bent_corridors(person, wavy):
    search = person.session.search
    person.press(person.tab.toolbar.walk)
    for move in range(search.stats.path_length):
        line = search.maze.line_of(search.stats.route[move : move + 2])
        dx, dy = line[len(line) // 2] - line[0]
        across, down = "Right" if dx > 0 else "Left", "Down" if dy > 0 else "Up"
        person.key(across if abs(dx) > abs(dy) else down)
    assert person.status.endswith("and no route is better.")


def test_a_dragged_marker_goes_from_cell_to_cell(person, wavy):
    person.key("End")
    exit, moves = person.session.ends[1], []
    nearer = [tuple(each) for each in person.session.search.stats.path[[-3, -5]].tolist()]
    before = person.session.search.stats.path_length
    person.drag(
        person.canvas,
        *map(person.at, (exit, *nearer)),
        on_the_way=lambda: moves.append(person.session.search.stats.path_length),
    )
    assert moves == [before - 2, before - 4]


def test_a_slanted_grid_is_edited_by_whole_cells_and_saved_as_text(person, tmp_path):
    person.open(draw((6, 5), 20, 20).skewed().saved(tmp_path / "photo.png"))
    assert person.status.startswith("The picture is a grid of 13 × 11 cells.")
    maze = person.session.search.maze
    person.show_panel("edit")
    person.press(person.tab.side.editor.brushes.buttons["erase"])
    person.click(maze.spot_of(maze.space.node_at((4, 4))))
    person.answer_dialog("getSaveFileName", tmp_path / "maze.txt")
    person.key("Ctrl+S")
    person.answer(QMessageBox.StandardButton.Save)
    changed = load_maze(tmp_path / "maze.txt").grid.costs != maze.grid.costs
    assert np.argwhere(changed).tolist() == [[4, 4]]


@pytest.mark.parametrize("shape", [lambda drawing: drawing, bent])
def test_no_route_marks_the_wall_in_the_way_and_one_click_opens_it(person, tmp_path, shape):
    drawing = draw()
    drawing.pixels[170:174, 50:78] = 0
    drawing = shape(drawing)
    room = person.canvas.size()
    person.open(drawing.saved(tmp_path / "blocked.png"))
    banner, canvas = person.tab.banner, person.canvas
    assert person.banner == "There is no route. The ring marks the thinnest wall in the way."
    assert canvas.size() == room
    on_screen = [
        QRect(each.mapToGlobal(each.rect().topLeft()), each.size()) for each in (banner, canvas)
    ]
    assert not on_screen[0].intersects(on_screen[1])
    nearest = person.tab.tools.obstacle.nearest
    marked = person.colour_at(nearest)
    assert marked.red() > marked.blue()
    person.press(banner.action)
    assert person.status.startswith("Route found") and person.banner == ""
    assert person.tab.rules_line.isVisible()
    assert person.window.undo.text() == "Undo: open a wall"


def test_closing_the_message_takes_its_marks_away(person, tmp_path):
    person.open(draw(blocked=True).saved(tmp_path / "blocked.png"))
    person.click((88, 88))
    person.click((280, 256))
    nearest = person.tab.tools.obstacle.nearest
    person.press(person.tab.banner.close_button)
    unmarked = person.colour_at(nearest)
    assert unmarked.red() < unmarked.blue()


def test_the_step_from_a_click_to_the_maze_is_shown(person, tmp_path):
    drawing = replace(draw(margin=90), start=(104, 20))
    person.open(drawing.saved(tmp_path / "maze.png"))
    assert person.colour_at(drawing.start) == WHITE
    person.click(drawing.start)
    person.click((200, 200))
    person.key("Home")
    assert person.session.search.maze.start_at == (0, 0)
    assert person.colour_at(drawing.start) != WHITE
