import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from searchlab.maze.samples import SAMPLES
from tests.maze.test_student_functions import coursework


@pytest.fixture
def file(person, marsh, tmp_path):
    """The template, saved and chosen."""
    person.answer_dialog("getSaveFileName", tmp_path / "mine.py")
    person.press(person.tab.toolbar.more)
    person.press(person.tab.toolbar.further.own[1])
    return tmp_path / "mine.py"


def test_the_template_plays_is_judged_and_is_tested(person, file):
    panel = person.tab.side.own
    assert panel.isVisible() and person.tab.toolbar.more.text() == "mine"
    assert "costs 12 against the shortest 6" in panel.verdict.text()
    person.key("Home", "Right")
    assert "neighbours of <b>(1, 1)</b>. New among them: 2 of 2." in panel.note.text()
    person.press(panel.test)
    assert "not on this terrain" in panel.finding.text()
    assert person.tab.file_name == "Smallest failing maze"
    assert not person.session.search.attempt.is_shortest and panel.finding.isVisible()
    person.open(next(iter(SAMPLES)))
    assert panel.isVisible() and not panel.finding.isVisible()


def test_compare_forgets_the_figures_of_an_algorithm_that_was_edited(person, file):
    compare = person.window.tabs[2]
    person.key("Ctrl+3")
    page = compare.bench.mazes
    person.qtbot.waitUntil(page.isVisible)
    page.mazes.remove(page.shelf.subjects[1:])
    person.key("F5")
    assert len(page.rows) == 5
    file.write_text(file.read_text() + "\n")
    person.qtbot.waitUntil(lambda: not page.rows, timeout=30_000)


def test_saving_the_file_runs_it_again_and_a_fault_names_its_line(person, file):
    draft = file.with_name("draft")
    draft.write_text(
        "class Mine:\n def find_path(self, maze, start, exit):\n"
        "  print('<b>hi', len(maze.get_neighbors(start)))\n  return 1 / 0\n"
    )
    draft.replace(file)
    person.qtbot.waitUntil(lambda: "ZeroDivisionError" in person.banner, timeout=30_000)
    assert "line 4" in person.banner and person.session.search.trace.steps == 1
    assert person.tab.side.own.prints.toPlainText() == "<b>hi 2\n"

    file.write_text("class Mine:\n def find_path(:")
    person.qtbot.waitUntil(lambda: "line 2" in person.banner, timeout=30_000)
    person.key("Home", "Right")
    person.hover((2, 1))
    assert person.status.startswith("(2, 1) has not been reached")


def test_no_saved_maze_and_no_maze_file_runs_code(person, file, tmp_path):
    person.answer_dialog("getSaveFileName", tmp_path / "saved.json")
    person.key("Ctrl+S")
    assert b"mine" not in (tmp_path / "saved.json").read_bytes()
    (tmp_path / "grid.py").write_text('maze = [\n"#####",\n"#S E#",\n"#####",\n]\n')
    person.open(tmp_path / "saved.json")
    person.open(tmp_path / "grid.py")
    assert (person.tab.file_name, person.session.document.algorithm) == ("grid.py", "astar")
    assert person.session.own.path == file


def answer(person, text):
    [button] = [each for each in QApplication.activeModalWidget().buttons() if each.text() == text]
    person.press(button)


def pick(person, text):
    menu = person.tab.side.own.files.menu
    person.pick(menu, next(each for each in menu.actions() if each.text() == text))


def test_a_file_with_a_maze_and_searches_asks_first_and_its_searches_race(person, tmp_path):
    lab, ran = tmp_path / "lab.py", tmp_path / "ran"
    lab.write_text(coursework("lab_report") + "open('ran', 'w').close()\n")
    person.open(lab)
    answer(person, "Open the maze")
    assert person.session.document.graph and not ran.exists()

    (tmp_path / "row.txt").write_text("####\n#SE#\n####\n")
    person.open(tmp_path / "row.txt")
    person.open(lab)
    answer(person, "Run the algorithm")
    pick(person, "Race them")
    assert [each.name for each in person.session.searches] == ["bfs", "dfs", "a_star"]
    assert all(each.stats.found for each in person.session.searches)
    panel = person.tab.side.own
    assert panel.understood.text().startswith("bfs is given a dictionary")
    assert panel.prints.toPlainText() == "Expanding (1, 1)\n  adding (2, 1)\n"
    person.window.activateWindow()  # Offscreen, no window is active after a dialog.
    person.qtbot.waitUntil(person.window.isActiveWindow)
    person.key("Home")
    assert panel.prints.toPlainText() == ""

    person.press(panel.forget)
    assert (person.session.owns, person.session.document.algorithms) == ((), ("astar",))
    person.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert person.session.search.strategy


def test_a_file_that_gains_a_search_plays_on_and_offers_the_new_one(person, file):
    file.write_text(coursework("our_maze") + file.read_text())
    panel = person.tab.side.own
    person.qtbot.waitUntil(panel.pick.isVisible, timeout=30_000)
    person.settle()
    assert (person.session.search.name, panel.news.text()) == (
        "MySearch",
        "New in your file: find_path.",
    )
    person.press(panel.pick)
    pick(person, "find_path")
    assert person.session.search.name == "find_path" and not panel.pick.isVisible()


def test_the_last_file_is_offered_after_a_restart_but_not_run(launch, qtbot, tmp_path):
    file, ran = tmp_path / "wave.py", tmp_path / "ran"
    file.write_text(coursework("x_and_y") + "open('ran', 'w').close()\n")
    first = launch(next(iter(SAMPLES)))
    first.window.open(file)
    first.settle()
    first.quit()
    ran.unlink()

    user = launch()
    qtbot.mouseClick(user.maze.toolbar.more, Qt.MouseButton.LeftButton)
    entry = user.maze.toolbar.further.last_file
    assert entry.text() == "wave.py" and not ran.exists()
    qtbot.mouseClick(entry, Qt.MouseButton.LeftButton)
    user.settle()
    assert user.session.search.name == "wave" and user.session.search.stats.found


def test_a_full_race_says_so_and_drops_nobody(person, marsh):
    toolbar = person.tab.toolbar
    person.press(toolbar.race)
    racers = person.session.document.algorithms
    person.press(toolbar.more)
    person.press(toolbar.further.entries["greedy"])
    assert person.session.document.algorithms == racers
    assert person.status.startswith("A race has room for four.")
