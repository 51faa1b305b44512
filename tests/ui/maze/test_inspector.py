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
    assert "<b>(2, 1)</b>: its f = 4 is the lowest" in inspector.note.text().replace("\xa0", " ")
    person.press(inspector.halves.buttons[True])
    skipped = [text for number, text in inspector.code.lines if number not in inspector.code.ran]
    assert [text.split()[0] for text in skipped] == ["return"]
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
    person.press(person.tab.toolbar.rules)
    person.press(person.tab.toolbar.rules_popover.diagonal)
    queue = person.session.search.trace.frontier(person.session.playback.step)
    assert len(queue) > len(rows(person)) == 1000
    assert rows(person)[999][1] == f"{queue[999].g:,}"


def test_a_graph_has_an_inspector_but_no_brush(person):
    person.show_panel("edit")
    person.open(resource("mazes/graph.txt"))
    assert not (person.tab.side.editor.isVisible() or person.tab.toolbar.walk.isVisible())
    person.show_panel("inspector")
    person.key("Home")
    assert rows(person) == [["1 next", "0", "0", "0"]]


def test_the_answer_follows_the_timeline_and_is_copied(person, marsh):
    answer = person.tab.side.inspector.answer
    person.show_panel("inspector")
    person.key("Right", "Right")
    person.press(answer.copy_expanded)
    assert QApplication.clipboard().text() == "(1, 1), (2, 1)"
    assert answer.remark.text() == "so far, cost 1"
    person.key("End")
    person.press(answer.copy_route)
    assert QApplication.clipboard().text().split("), ")[::6] == ["(1, 1", "(5, 1)"]
    assert answer.route.text().startswith("<b>Route:</b> (1,")
    QApplication.clipboard().clear()
