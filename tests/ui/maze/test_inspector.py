import csv

from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from searchlab.core.resources import resource
from searchlab.maze.document import Origin
from searchlab.maze.generators import Recipe


def rows(person):
    model = person.tab.side.inspector.queue.model()
    return [
        [" ".join(model.index(row, column).data().split()) for column in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def test_the_queue_sentence_and_code_follow_the_steps_both_ways(person, marsh):
    inspector = person.tab.side.inspector
    person.show_panel("inspector")
    assert rows(person) == [["(1, 1) next", "0", "4", "4"]]
    person.key("Right", "Right")
    after_two = [
        ["(2, 2) next, new", "2", "4", "6"],
        ["(1, 2)", "1", "5", "6"],
        ["(3, 1) new", "10", "2", "12"],
    ]
    assert rows(person) == after_two
    assert "<b>(2, 1)</b>: its f = 4 is the lowest" in inspector.note.text()
    skipped = [
        line for line, ran in zip(inspector.code.lines, inspector.code.ran, strict=True) if not ran
    ]
    assert [line.strip() for line in skipped] == ["return route(came_from, cell)"]
    person.key("End", "Home", "Right", "Right", "Right", "Left")
    assert rows(person) == after_two
    person.choose("bfs")
    person.key("Right")
    assert (inspector.heading.text(), rows(person)[0]) == ("Queue: 2", ["(2, 1) next, new", "1"])


def test_a_row_and_its_cell_point_at_each_other(person, marsh):
    person.show_panel("inspector")
    person.key("Right", "Right")
    table = person.tab.side.inspector.queue
    person.hover((3, 1))
    assert table.rows.marked == [2]
    assert person.status == "(3, 1) is waiting  ·  g 10 + h 2 = f 12  ·  from (2, 1)  ·  costs 9"
    person.click((3, 1))
    assert (person.tab.tools.pinned, person.session.ends[0]) == ((3, 1), (1, 1))
    second_row = QPoint(20, table.rowViewportPosition(1) + 5)
    person.qtbot.mouseMove(table.viewport(), second_row)
    person.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=second_row)
    assert (person.tab.tools.pinned, person.status[:17]) == ((1, 2), "(1, 2) is waiting")


def test_a_right_click_goes_to_the_step_that_reached_a_cell(person, marsh):
    at, menu = person.at((3, 1)), person.tab.pointers[0].menu
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, person.canvas.mapToGlobal(at))
    QApplication.sendEvent(person.canvas, event)
    person.pick(menu, next(action for action in menu.actions() if "reached" in action.text()))
    assert person.session.playback.step == 2


def test_a_large_maze_is_inspected_on_a_worker(person):
    person.session.open_origin(Origin("", Recipe("blank", 400, 400)))
    person.settle()
    person.choose("dfs")
    person.show_panel("inspector")
    person.key("End")
    person.press(person.tab.toolbar.more)
    person.press(person.tab.toolbar.options.diagonal)
    queue = person.session.search.inspection.queue(person.session.playback.step)
    assert len(queue) > len(rows(person)) == 1000
    assert rows(person)[999][1] == f"{queue[999].g:,}"


def test_a_graph_has_an_inspector_but_no_brush(person):
    person.show_panel("edit")
    person.open(resource("mazes/graph.txt"))
    assert not (person.tab.side.editor.isVisible() or person.tab.toolbar.walk.isVisible())
    person.show_panel("inspector")
    assert rows(person) == [["1 next", "0", "0", "0"]]


def test_a_weight_or_greed_is_said_to_give_up_the_shortest_route(person, marsh):
    toolbar = person.tab.toolbar
    person.choose("bfs")
    person.press(toolbar.more)
    slider = toolbar.options.weight.slider
    person.drag(slider, QPoint(slider.width() // 2, 9), QPoint(slider.width(), 9))
    assert (person.session.document.algorithm, toolbar.more.text()) == ("astar", "A* ×5")
    assert person.status.startswith("With a weight over 1, A* may miss the shortest route.")
    person.press(toolbar.options.further["greedy"])
    person.key("End")
    assert person.status.startswith("Route found: 4 moves, cost 12, but 6 is possible")


def test_exports(person, marsh, tmp_path):
    exports, steps = person.tab.exports, person.session.playback.length
    for action, name in (
        (exports.steps, "a.csv"),
        (exports.view, "a.png"),
        (exports.animation, "a"),
    ):
        person.answer_dialog("getSaveFileName", tmp_path / name)
        person.from_menu(action)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert [(row["x"], row["f"]) for row in csv.DictReader(file)][:2] == [
            ("1", "4"),
            ("2", "4"),
        ]
    with Image.open(tmp_path / "a.png") as view, Image.open(tmp_path / "a.gif") as film:
        assert (view.width, film.n_frames) == (2 * person.canvas.width(), steps + 1)
    assert person.status == "Saved as a.gif."
