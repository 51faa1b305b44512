import gc
import html
import re
import shutil
import sys
import threading
import weakref
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from searchlab.core import timing
from searchlab.experiments import comparison, growth
from searchlab.experiments.subjects import STANDARD
from searchlab.maze import BFSStrategy, MazeSolver, load_maze
from searchlab.maze.session.opened import MAX_KEPT_MAZES
from searchlab.ui import theme
from searchlab.ui.compare.options import Switches
from searchlab.ui.widgets.text import Paragraph
from tests.cli.test_compare import LAB

LEFT = Qt.MouseButton.LeftButton


class Person:
    def __init__(self, qtbot, window, settle):
        self.qtbot, self.window, self._settle = qtbot, window, settle
        self.maze_tab, self.tab = window.tabs[0], window.tabs[2]
        settle()
        self.key("Ctrl+3")
        self.bench = self.tab.bench
        self.bench.mazes.options.repeats.menu.entries[3].trigger()

    @property
    def names(self):
        return [subject.name for subject in self.bench.page.shelf.subjects]

    def settle(self):
        """One job may begin as another ends."""
        for _ in range(2):
            self.qtbot.wait(5)
            self._settle()
        while self.tab.jobs.running or QApplication.processEvents() or self.tab.jobs.running:
            self._settle()

    def press(self, button):
        self.qtbot.mouseClick(button, LEFT)
        self.settle()

    def key(self, *keys):
        for key in keys:
            self.qtbot.keySequence(QApplication.focusWidget(), key)
            self.settle()

    def column(self, index):
        rows = self.bench.page.table.rows
        return [rows.index(row, index).data() for row in range(rows.rowCount())]

    def switch(self, *keys):
        """Flip these in the list of algorithms."""
        self.press(self.bench.page.options.algorithms)
        popover = QApplication.activePopupWidget()
        for key in keys:
            self.press(popover.findChild(Switches).switches[key])
        popover.close()

    def click_row(self, row, double=False):
        table = self.bench.page.table
        place = table.visualRect(table.rows.index(row, 1)).center()
        self.qtbot.mouseClick(table.viewport(), LEFT, pos=place)
        if double:
            self.qtbot.mouseDClick(table.viewport(), LEFT, pos=place)
        self.settle()

    def click_heading(self, index):
        header = self.bench.page.table.horizontalHeader()
        place = QPoint(header.sectionViewportPosition(index) + 20, 10)
        self.qtbot.mouseClick(header.viewport(), LEFT, pos=place)


@pytest.fixture
def person(qtbot, window, settle, monkeypatch):
    monkeypatch.setattr(timing, "RESOLVED_SECONDS", 1e-6)
    return Person(qtbot, window, settle)


@pytest.fixture
def saver(person, tmp_path, monkeypatch):
    """A person with only the maze Simple, BFS and small Growth, whose reports go to `tmp_path`."""
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    monkeypatch.setattr(growth, "_SIDES", (11, 21))
    page = person.bench.mazes
    page.mazes.remove(page.shelf.subjects[1:])
    page.lab.choose(algorithms=("bfs",))
    return person


def report_in(folder, suffix=""):
    return (folder / f"searchlab-report{suffix}/report.md").read_text(encoding="utf-8")


def test_nothing_is_built_until_the_tab_is_shown(window):
    assert window.tabs[2].layout() is None


def test_the_tab_key_reaches_every_control(saver):
    person = saver
    person.key("F5")
    bench, reached = person.bench, set()
    for _ in range(25):
        person.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    page = bench.mazes
    assert reached >= {bench.run, *bench.modes.buttons.values(), page.options.repeats, page.table}


def test_run_fills_the_table_and_the_charts_follow_the_maze_and_the_theme(person):
    assert person.names == ["Simple", "Dead ends", "Empty", "No exit", "Terrain"]
    person.press(person.bench.run)
    solved = MazeSolver(load_maze(STANDARD[0]), BFSStrategy()).solve()
    assert (len(person.column(0)), person.column(2)[0]) == (20, str(solved.visits))

    person.key("End", "Up")
    chart = person.bench.mazes.charts.views[2]
    assert chart.accessibleName().count("no route") == 4
    assert "No exit:</b> There is no route." in person.bench.finding.text()
    person.window.set_theme(True)
    person.qtbot.waitUntil(lambda: chart.image.pixelColor(0, 0) == theme.colour("card"))

    person.press(person.bench.mazes.conclusions)
    popover = QApplication.activePopupWidget()
    assert "There is no route on “No exit”." in popover.findChild(Paragraph).text()
    popover.close()


def test_a_sorted_row_opens_its_own_search(person):
    person.key("F5")
    person.click_heading(5)
    assert (person.column(5)[0], person.column(5)[-1]) == ("14", "–")
    person.click_heading(5)
    assert (person.column(0)[0], person.column(1)[0], person.column(5)[-1]) == ("Empty", "DFS", "–")
    person.click_row(0, double=True)
    document = person.maze_tab.session.document
    assert person.window.tab is person.maze_tab
    assert (document.origin.name, document.algorithm) == ("empty.txt", "dfs")
    person.key("Ctrl+3")
    assert len(person.column(0)) == 20  # Watching a search changes no setting.


def test_a_folder_is_added_and_its_bad_file_is_reported(person, tmp_path):
    good = "&amp;good.txt" if sys.platform == "win32" else "<i>good.txt"
    shutil.copy(STANDARD[0], tmp_path / good)
    (tmp_path / "bad.txt").touch()
    person.window.open(tmp_path)
    person.key("F5")
    assert person.names[:2] == [good, "bad.txt"] and len(person.column(0)) == 24
    assert person.tab.banner.label.text() == "bad.txt: the file is empty."
    assert html.escape(good) in person.bench.finding.text()
    person.key("Del")
    assert (person.names[0], len(person.column(0))) == ("bad.txt", 20)
    person.key("Ctrl+Z")
    assert person.names[0] == good


def test_a_bad_file_that_comes_first_leaves_no_chart_blank(person, tmp_path):
    (tmp_path / "bad.txt").touch()
    person.window.open(tmp_path)
    person.key("F5")
    assert person.bench.finding.text().startswith("<b>Simple:")
    person.key("Home")
    assert person.bench.finding.text() == "the file is empty."


def test_cancel_keeps_the_tab_as_it_was(person, monkeypatch):
    gate = threading.Event()
    monkeypatch.setattr(comparison, "timed", lambda *_: gate.wait(60) and [1])
    person.qtbot.mouseClick(person.bench.run, LEFT)
    person.qtbot.waitUntil(person.bench.status.cancel.isVisible)
    person.press(person.bench.status.cancel)
    gate.set()
    assert person.column(0) == [] and person.bench.run.isEnabled()
    assert person.tab.banner.isHidden()


def test_growth_uses_the_chosen_algorithms(person):
    person.press(person.bench.modes.buttons[person.bench.growth])
    person.switch("bfs", "dfs", "dijkstra", "astar")  # The last one stays on.
    person.press(person.bench.run)
    assert person.column(1) == ["A*"] * 6
    assert all(view.image for view in person.bench.growth.charts.views)


def test_both_reports_go_into_new_folders(person, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    person.key(*["Del"] * 4)
    person.press(person.window.new_button)
    assert len(person.column(0)) == 4
    assert re.findall("(?m)^### (.*)", report_in(tmp_path)) == ["Terrain"]
    assert "Growth" not in report_in(tmp_path)

    bots = person.bench.bots
    person.press(person.bench.modes.buttons[bots])
    bots.games.menu.entries[10].trigger()
    for bot in ("density", "exact"):
        person.press(bots.bots.switches[bot])
    person.press(person.bench.run)
    person.press(person.window.new_button)
    assert person.column(0) == ["hunt", "random"]
    page = (tmp_path / "searchlab-report-2/report.html").read_text(encoding="utf-8")
    assert person.column(1)[0] in page
    bots.games.menu.entries[30].trigger()
    assert bots.invitation.isVisible() and not bots.is_up_to_date


def test_a_pasted_maze_is_let_go_once_undo_no_longer_reaches_it(person, window, settle):
    builders = []
    for length in range(1, MAX_KEPT_MAZES + 3):
        QApplication.clipboard().setText(f"#S{'.' * length}E#")
        person.key("Ctrl+V")
        builders.append(weakref.ref(window.tabs[0].session.document.blueprint))
        person.key("Ctrl+3")
    gc.collect()
    assert "Pasted text" not in person.names and builders[0]() is None


def test_each_page_opens_with_its_question_and_no_empty_chart(person):
    for page, button in person.bench.modes.buttons.items():
        person.press(button)
        assert page.invitation.isVisible() and page.invitation.heading.text().endswith("?")
        assert not page.charts.isVisible() and not page.table.isVisible()
    assert (
        "BFS, DFS, Dijkstra and A* solve the 5 mazes"
        in person.bench.mazes.invitation.details.text()
    )


def test_results_go_when_the_settings_change_and_are_not_saved(saver, tmp_path):
    page = saver.bench.mazes
    saver.key("F5")
    saver.switch("dfs")
    assert not page.table.isVisible() and "do not match" in page.invitation.heading.text()
    saver.switch("dfs")
    assert page.table.isVisible() and saver.column(1) == ["BFS"]
    page.options.repeats.menu.entries[5].trigger()
    saver.press(saver.window.new_button)
    assert "median of 5 runs" in report_in(tmp_path)


def test_a_report_is_not_saved_if_the_settings_change_while_it_runs(saver, tmp_path):
    saver.qtbot.mouseClick(saver.window.new_button, LEFT)
    saver.bench.mazes.options.repeats.menu.entries[5].trigger()
    saver.settle()
    assert "was not saved" in saver.tab.banner.message and not list(tmp_path.iterdir())


def test_other_rules_in_the_maze_tab_clear_the_results(saver):
    session, bench = saver.maze_tab.session, saver.bench
    for page in (bench.growth, bench.mazes):
        saver.press(bench.modes.buttons[page])
        saver.press(bench.run)
    saver.key("Ctrl+1")
    (pane,) = session.document.panes
    pane = replace(pane, rules=replace(pane.rules, order="ldru"))
    session.show(replace(session.document, panes=(pane,)), 0)
    saver.key("Ctrl+3")
    assert bench.mazes.invitation.isVisible()
    saver.press(bench.modes.buttons[bench.growth])
    assert bench.growth.invitation.isVisible()


def test_a_maze_that_changed_is_marked_and_run_again_for_the_report(saver, tmp_path):
    session, page, file = saver.maze_tab.session, saver.bench.mazes, tmp_path / "mine.txt"
    file.write_text("#######\n#S   E#\n#######\n")
    saver.window.open(file)
    saver.key("F5")
    saver.click_row(0, double=True)
    session.show(replace(session.document, exit=(3, 1)), 0)
    saver.key("Ctrl+3")
    assert saver.column(0) == ["Simple"] and "1 maze is new or has changed" in page.note.text()
    saver.key("F5")
    assert saver.column(5) == ["2", "14"]
    saver.key("Ctrl+1")
    session.open(STANDARD[1])  # The moved exit was never saved, so it is gone.
    saver.qtbot.waitUntil(lambda: session.document.origin.path == STANDARD[1], timeout=30_000)
    saver.key("Ctrl+3")
    assert saver.column(0) == ["Simple"]
    saver.key("F5")
    file.write_text("#######\n#S9  E#\n#######\n\n")
    saver.press(saver.window.new_button)
    assert "BFS: cost 12" in report_in(tmp_path)


def test_the_open_maze_joins_only_when_asked(saver):
    page = saver.bench.mazes
    QApplication.clipboard().setText("#S..E#")
    saver.key("Ctrl+V", "Ctrl+3")
    assert saver.names == ["Simple"]
    page.add_open.trigger()
    saver.key("Del", "Ctrl+Z", "F5")
    assert saver.column(0) == ["Pasted text", "Simple"] and not page.mazes.can_add_open_maze


def test_growth_has_its_own_report_and_joins_the_other_only_when_asked(saver, tmp_path):
    bench = saver.bench
    saver.press(bench.modes.buttons[bench.growth])
    saver.press(saver.window.new_button)
    assert "## Growth" in report_in(tmp_path) and "Simple" not in report_in(tmp_path)
    saver.press(bench.growth.joins)
    saver.press(bench.modes.buttons[bench.mazes])
    saver.switch("dfs")  # Now both pages must run, one after the other.
    saver.press(saver.window.new_button)
    assert "### Simple" in report_in(tmp_path, "-2") and "for DFS" in report_in(tmp_path, "-2")


def test_messages_cover_nothing_and_good_news_has_a_tick(saver, tmp_path):
    banner, page = saver.tab.banner, saver.bench.mazes
    before = page.geometry()
    saver.press(saver.window.new_button)
    assert banner.message.startswith("The report is in") and banner.tick.isVisible()
    assert page.geometry() == before
    assert (
        banner.mapTo(saver.tab, QPoint()).y() > page.mapTo(saver.tab, page.rect().bottomLeft()).y()
    )
    good = banner.grab().toImage().pixelColor(5, 20)
    (tmp_path / "empty").mkdir()
    saver.window.open(tmp_path / "empty")
    assert "no mazes" in banner.message and not banner.tick.isVisible()
    assert banner.grab().toImage().pixelColor(5, 20) == theme.colour("alert") != good
    saver.press(banner.close_button)
    assert saver.bench.finding.isVisible()


def test_each_of_the_students_searches_is_offered(saver, tmp_path):
    (tmp_path / "lab.py").write_text(LAB)
    saver.maze_tab.session.use_file(tmp_path / "lab.py", ["BFS", "Broken", "DFS"])
    assert saver.bench.mazes.options.algorithms.text() == "4 algorithms"
    saver.switch("own-2")
    saver.press(saver.bench.run)
    assert saver.column(1) == ["BFS", "BFS (lab.py)", "DFS"]
    saver.click_row(2, double=True)
    assert saver.maze_tab.session.search.stats.visits == int(saver.column(2)[2])


def test_your_bot_enters_a_tournament_and_its_worst_game_opens(person, tmp_path, qtbot):
    file, page = tmp_path / "R&D.py", person.bench.bots
    file.write_text("def choose(game): return game.open_cells[0]")
    person.tab.open(file)
    person.settle()
    assert person.bench.page is page
    page.games.menu.entries[10].trigger()
    page.rules.menu.entries["sea-8"].trigger()
    for bot in ("density", "exact", "hunt"):
        person.press(page.bots.switches[bot])
    person.press(person.bench.run)
    assert person.column(0) == ["R&D", "random"] and "%" in person.column(5)[0]
    assert "R&amp;D" in page.sentence and page.note.text().startswith("Seed 0.")

    person.press(person.bench.run)
    assert not page.note.text().startswith("Seed 0.")
    seed = page.note.text().split()[1]
    person.bench.save(tmp_path)
    person.settle()
    assert f"seed {seed}" in report_in(tmp_path)

    page.table.chosen.emit(0)
    with qtbot.waitSignal(person.tab.game_wanted) as wanted:
        page.watch.click()
    (game,) = wanted.args
    assert (game.bot.path, str(len(game.moves))) == (file, person.column(3)[0])

    file.write_text("def choose(game):\n    return 1 / 0")
    qtbot.waitUntil(lambda: page.results.isHidden())
    person.press(person.bench.run)
    assert "line 2: ZeroDivisionError" in person.tab.banner.message
    page.remove.trigger()
    assert str(file) not in " ".join(page.bots.switches)
