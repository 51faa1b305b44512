"""Figures and rulers, Predict, Check my answer and Present, used as a teacher would."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QPainter, QTextCursor
from PySide6.QtWidgets import QApplication

from searchlab.ui import theme

GRID = "S.....\n.##.#.\n...#..\n.#.5.#\n.#.#..\n...#.E\n"
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def lesson(person, tmp_path):
    (tmp_path / "lesson.txt").write_text(GRID)
    person.open(tmp_path / "lesson.txt")
    return person.tab.side.inspector


def texts_in(person, monkeypatch):
    """What the canvas writes, by the cell that it is written in."""
    scene, found, draw = person.canvas.scene, {}, QPainter.drawText

    def draw_text(painter, box, *rest):
        found.setdefault(scene.view.cell_at(box.center()), []).append(rest[-1])
        draw(painter, box, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(QPainter, "drawText", draw_text)
        image = scene.layer.render()
        with QPainter(image) as painter:
            scene.paint(painter, None)
    return found


def note_of(inspector):
    return inspector.note.text().replace("<b>", "").replace("</b>", "").replace("\xa0", " ")


def test_cells_show_what_the_algorithm_chooses_by_and_l_cycles(person, lesson, monkeypatch):
    person.key("Right", "Right")
    texts = texts_in(person, monkeypatch)
    assert texts[0, 1] == ["10", "1 + 9"]
    assert (texts[3, 3], texts[4, -1], texts[-1, 2]) == (["+5"], ["4"], ["2"])
    person.key("L")
    assert texts_in(person, monkeypatch)[0, 1] == ["1"]
    person.press(person.tab.footer.labels.buttons["order"])
    texts = texts_in(person, monkeypatch)
    assert (texts[0, 1], texts[1, 0]) == (["2"], [""])
    assert "(column, row)" in person.tab.footer.key.text()


def test_small_cells_have_no_figures_and_no_choice_of_them(person):
    person.key("Right")
    assert not person.tab.footer.labels.isVisible() and person.tab.footer.key.text() == ""


def test_nothing_is_marked_as_waiting_once_the_search_has_ended(person):
    person.key("End")
    search = person.session.search
    waiting = search.maze.spot_of(int(search.trace.waiting(search.length)[0]))
    assert person.colour_at(waiting).name() == "#ffffff"
    assert "In the queue" not in [name for _mark, name in person.tab.legend.entries]


def test_with_the_inspector_open_a_click_never_moves_the_start(person, lesson):
    person.show_panel("inspector")
    person.key("Right", "Right")
    person.click((4, 4))
    assert (person.session.ends[0], person.session.playback.step) == ((0, 0), 2)
    assert person.status.startswith("(4, 4) has not been reached")


def test_a_quiz_by_mouse_and_keys(person, lesson):
    bar, playback = person.tab.playback_bar, person.session.playback
    person.key("P")
    assert not bar.timeline.isVisible() and bar.counter.text() == "Step 1"
    rows = [lesson.queue.rows.row_at(row)[0] for row in range(2)]
    assert rows == ["(1, 0)   new", "(0, 1)   new"]
    person.click((1, 0))
    assert note_of(lesson).startswith("Not (1, 0). (1, 0) ties with (0, 1) at f = 10")
    assert (playback.step, person.session.ends[0]) == (1, (0, 0))
    person.click((0, 1))
    assert note_of(lesson).startswith("Right. Took (0, 1)")
    person.key("Down", "Down", "Return")
    assert (playback.step, lesson.score.accessibleName()) == (3, "1 of 2 right")
    person.press(bar.play)
    assert (playback.step, lesson.score.accessibleName()) == (4, "1 of 2 right")
    person.key("End")
    assert playback.step == 4
    person.key("Esc")
    assert bar.timeline.isVisible() and bar.play.text() == "Play"


def test_a_race_has_no_quiz(person, lesson):
    person.press(person.tab.predict_button)
    person.press(person.tab.toolbar.race)
    assert not (person.tab.tools.quiz.is_on or person.tab.predict_button.isEnabled())


def test_an_answer_under_other_rules_is_explained_and_they_can_be_taken(person, lesson):
    person.choose("bfs")
    person.show_panel("inspector")
    person.press(lesson.check_button)
    person.qtbot.keyClicks(QApplication.focusWidget(), "0,0 0,1 1,0 0,2 2,0")
    person.settle()
    assert note_of(lesson).startswith("Your first item is right. Step 1 added both")
    assert person.session.playback.step == 2
    assert lesson.check.text_box.extraSelections()[0].cursor.selectedText() == "0,1"
    person.press(lesson.check.use_rules)
    assert note_of(lesson).startswith("Right so far: 5 items.")
    person.key("Esc")
    assert lesson.answer.isVisible()


def test_the_side_panel_can_be_widened(person, lesson):
    person.show_panel("inspector")
    before = lesson.width()
    person.drag(person.tab.splitter.handle(1), QPoint(4, 200), QPoint(-196, 200))
    assert lesson.width() >= before + 200


def test_present_magnifies_all_and_a_clicker_steps(person, lesson):
    tab, magnifier = person.tab, person.tab.presentation.magnifier
    person.press(person.window.present_button)
    person.window.setWindowState(Qt.WindowState.WindowNoState)  # The screen here is a small one.
    person.window.resize(1920, 1080)
    person.qtbot.waitUntil(lambda: 13 * tab.tools.magnified >= 28)
    assert not (person.window.open_button.isVisible() or tab.toolbar.isVisible())
    person.key("PgDown", "PgDown", "PgUp")
    assert person.session.playback.step == 1

    def click(cell):
        at = QPointF(person.canvas.mapTo(tab.presentation.content, person.at(cell)))
        person.qtbot.mouseClick(magnifier.viewport(), LEFT, pos=magnifier.mapFromScene(at))

    click((4, 4))
    assert person.session.ends[0] == (0, 0)
    person.key("P")
    click((0, 1))
    assert tab.tools.quiz.score == {1: True}
    person.key("P", "Esc")
    assert person.window.open_button.isVisible() and tab.tools.panel is None
    person.key("Right")
    assert person.session.playback.step == 3


def test_present_keeps_the_look_of_the_window_in_both_themes(person):
    person.key("F5")
    bar = person.tab.playback_bar
    for is_dark in True, False:
        person.window.set_theme(is_dark)
        person.settle()
        picture = person.tab.presentation.content.grab().toImage()
        assert picture.pixelColor(bar.x() + 30, bar.y() + 3) == theme.colour("card")


def test_another_tab_ends_present(person):
    person.key("F5", "Ctrl+2")
    assert not (person.tab.tools.is_presenting or person.window.isFullScreen())
    assert not person.window.present_button.isVisible()


def test_three_panes_leave_no_hole_and_each_title_is_just_above_its_maze(person, lesson):
    person.press(person.tab.toolbar.race)
    person.choose("dfs")
    panes, view = person.tab.panes, person.tab.viewport.view
    assert panes.columns == 3
    title = panes.titles[0].geometry()
    assert 0 <= panes.canvases[0].y() + view.top - title.bottom() <= 30


def test_every_cell_of_a_blank_maze_can_be_drawn_on(person):
    person.press(person.window.new_button)
    for side in (person.tab.gallery.form.columns, person.tab.gallery.form.rows):
        side.setValue(6)
    person.press(person.tab.gallery.blank)
    assert person.session.built.maze.grid.costs.tolist() == [[1] * 6] * 6


def test_the_manual_opens_from_the_menu_and_its_links_lead_on(person):
    person.press(person.window.menu_button)
    menu = person.window.menu
    person.pick(menu, next(each for each in menu.actions() if each.text() == "Manual"))
    pages = menu.manual.pages
    pages.moveCursor(QTextCursor.MoveOperation.Start)
    while not pages.textCursor().charFormat().anchorHref().startswith("docs/rules.md"):
        assert not pages.textCursor().atEnd()
        pages.moveCursor(QTextCursor.MoveOperation.NextCharacter)
    person.qtbot.mouseClick(pages.viewport(), LEFT, pos=pages.cursorRect().center())
    assert "Berkeley" in pages.toPlainText() and "| ---" not in pages.toPlainText()
    person.press(menu.manual.back)
    assert pages.source().fileName() == "README.md"


def test_ctrl_q_quits(person):
    person.key("Ctrl+Q")
    assert person.window.isHidden()
