import threading
from dataclasses import replace

import numpy as np
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from searchlab.maze.vision import pipeline
from tests.maze.drawing import draw

START, EXIT = (64, 64), (328, 280)


def test_open_click_twice_step_and_save(person, picture, tmp_path):
    assert person.status.startswith("Click the start")
    person.press(person.tab.step_by.buttons["pixel"])
    person.click(START)
    person.click(EXIT)
    assert person.session.playback.playing
    person.key("End", "Left", "Right")
    search = person.session.search
    assert replace(picture, start=START, exit=EXIT).allows(search.stats.path)
    midway = search.stats.path[len(search.stats.path) // 2].tolist()
    seen, ink = person.colour_at(midway), QColor(*search.route_colour)
    assert np.abs(np.subtract(seen.getRgb(), ink.getRgb())).max() < 60

    person.answer_dialog("getSaveFileName", tmp_path / "solved")
    person.key("Ctrl+S")
    assert person.status == "Saved as solved.png."
    assert Image.open(tmp_path / "solved.png").getpixel(midway) == search.route_colour

    person.answer_dialog("getSaveFileName", tmp_path / "maze.png")
    person.key("Ctrl+S")
    assert "the maze's own file" in person.banner
    assert np.array_equal(Image.open(tmp_path / "maze.png"), picture.pixels)


def test_a_dropped_file_opens(person, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(draw().saved(tmp_path / "мой лабиринт.png"))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(person.window, QDragEnterEvent(QPoint(9, 9), *how))
    QApplication.sendEvent(person.window, QDropEvent(QPointF(9, 9), *how))
    person.settle()
    assert person.window.windowTitle() == "мой лабиринт.png – SearchLab"
    assert person.session.search.stats.found


def test_a_pasted_picture_opens_from_any_tab(person):
    QApplication.clipboard().setImage(QImage.fromData(draw().encoded()))
    person.key("Ctrl+2", "Ctrl+V")
    assert person.window.tab is person.tab
    assert np.array_equal(person.session.document.blueprint.picture, draw().pixels)
    QApplication.clipboard().clear()
    person.key("Ctrl+V")
    assert "no picture" in person.banner


def test_no_route_shows_the_reach_and_leads_to_the_walls(person, tmp_path):
    drawing = draw()
    drawing.pixels[170:174, 50:78] = 0
    person.open(drawing.saved(tmp_path / "blocked.png"))
    assert person.banner.startswith("There is no route")
    white = QColor("white")
    assert person.colour_at((93, 69)) != white == person.colour_at((93, 285))
    person.show_panel("walls")
    assert person.colour_at((20, 200)) != white  # The outside.
    assert not person.tab.side.walls.sensitivity.isVisible()  # Two colours leave nothing to tune.
    person.press(person.tab.side.walls.stay_inside)
    assert person.status.startswith("Route found")
    assert person.window.undo.text() == "Undo: allow the outside"
    person.key("Ctrl+Z")
    assert person.tab.side.walls.stay_inside.isChecked()
    assert person.status.startswith("No route")
    person.key("Esc")
    assert person.colour_at((20, 200)) == white


def test_the_slider_acts_live_and_is_undone_in_one_go(person, tmp_path):
    drawing = draw()
    np.minimum(drawing.pixels[133:135], 115, out=drawing.pixels[133:135])
    person.open(drawing.saved(tmp_path / "ruled.png"))
    person.click(START)
    person.click(EXIT)
    assert "faint walls" in person.banner
    person.press(person.tab.toolbar.panels["walls"])
    slider, found = person.tab.side.walls.sensitivity.slider, []
    person.drag(
        slider,
        *(QPoint(round(slider.width() * share), 12) for share in (0.5, 0.3, 0.9)),
        on_the_way=lambda: found.append(person.session.search.stats.found),
    )
    assert found == [True, False]
    person.key("Ctrl+Z")
    assert (slider.value(), person.window.undo.text()) == (0, "Undo: move the exit")


def test_a_cost_model_states_its_formula_and_warns_of_bfs(person, tmp_path):
    person.open(draw().saved(tmp_path / "maze.png"))
    person.press(person.tab.toolbar.panels["walls"])
    assert not person.tab.side.walls.costs.isVisible()  # The cost models are for pixels.
    person.press(person.tab.step_by.buttons["pixel"])
    person.press(person.tab.side.walls.costs.buttons["colour"])
    assert "|ΔR|" in person.tab.side.walls.formula.text()
    assert not person.tab.side.walls.sensitivity.isVisible()
    person.press(person.tab.toolbar.algorithms.buttons["bfs"])
    assert person.banner.startswith("BFS ignores costs")


def test_the_pages_of_a_pdf(person, tmp_path):
    maze = Image.fromarray(draw().pixels)
    Image.new("RGB", (99, 99), "white").save(
        tmp_path / "a.pdf", save_all=True, append_images=[maze]
    )
    person.open(tmp_path / "a.pdf")
    assert person.session.search is None
    person.key("PgDown")
    assert person.session.search.stats.found


def test_long_work_shows_progress_and_can_be_cancelled(person, picture, monkeypatch):
    release, make_plan = threading.Event(), pipeline.make_plan
    person.click(START)
    monkeypatch.setattr(pipeline, "make_plan", lambda *a: release.wait(30) and make_plan(*a))
    person.qtbot.mouseClick(person.canvas, Qt.MouseButton.LeftButton, pos=person.at(EXIT))
    person.qtbot.waitUntil(person.tab.status.cancel.isVisible)
    assert person.status == "Finding the walls…"
    person.press(person.tab.status.cancel)
    release.set()
    assert person.status.startswith("The search was stopped")
    person.press(person.tab.toolbar.algorithms.buttons["astar"])
    assert person.session.search.stats.found
