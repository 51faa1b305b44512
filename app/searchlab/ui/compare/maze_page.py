"""The algorithms on the user's mazes."""

import html
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu

from searchlab.core.errors import InputError, naming
from searchlab.core.i18n import _, ngettext
from searchlab.experiments.comparison import compare
from searchlab.experiments.reporting import findings
from searchlab.experiments.reporting.charts import maze_charts
from searchlab.experiments.reporting.conclusions import advice, conclusions
from searchlab.experiments.reporting.report import save_maze_report
from searchlab.experiments.results import Comparison, Trial
from searchlab.experiments.subjects import STANDARD, files_in
from searchlab.ui.actions import add_action
from searchlab.ui.compare.lab import Lab
from searchlab.ui.compare.options import SearchOptions
from searchlab.ui.compare.page import Writer
from searchlab.ui.compare.results_table import ResultsTable
from searchlab.ui.compare.search_page import SearchPage
from searchlab.ui.files import ask_for_files, ask_for_folder
from searchlab.ui.maze.tab import MazeTab
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button, open_menu
from searchlab.ui.widgets.layout import Popover, column, row
from searchlab.ui.widgets.table import ROW_HEIGHT
from searchlab.ui.widgets.text import Paragraph

_WIDEST_TEXT = 940


class MazePage(SearchPage):
    """Times the algorithms on a list of mazes."""

    def __init__(self, tab: Tab, maze_tab: MazeTab, options: SearchOptions, lab: Lab) -> None:
        self.add: Button = Button(_("Add mazes…"), "plus", lambda: open_menu(self.menu, self.add))
        titles = _("Cells visited"), _("Time"), _("Route length")
        super().__init__(tab, maze_tab, options, lab, titles, self.add)
        self.question = _("Which algorithm does the least work?")
        self.mazes = mazes = lab.mazes
        self.conclusions = Button(_("Conclusions"), "hint", self._conclude, "segment")
        self.footer.addWidget(self.conclusions)

        remove = add_action(self, "remove_maze", self._remove)
        clear = add_action(self, "remove_all", lambda: mazes.remove(self.shelf.subjects))
        self.shelf.addActions([remove, clear])
        self.shelf.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.menu = QMenu(self)
        self.menu.addAction(_("Files…"), self._ask_for_files)
        self.menu.addAction(_("A folder…"), self._ask_for_folder)
        self.add_open = self.menu.addAction(_("The open maze"), mazes.add_open_maze)
        self.menu.aboutToShow.connect(lambda: self.add_open.setEnabled(mazes.can_add_open_maze))
        self.menu.addAction(_("The standard samples"), lambda: mazes.add(STANDARD))
        self.menu.addSeparator()
        self.menu.addActions([remove, clear])

        mazes.subscribe(self._on_mazes_changed)
        for subject in (lab, maze_tab.session.events.own_changed):
            subject.subscribe(self._show_results)
        self.shelf.currentRowChanged.connect(self._on_maze_chosen)
        self.table.moved.connect(self._on_row_chosen)
        self._on_mazes_changed()

    @property
    def trial(self) -> Trial | None:
        return next((trial for trial, _r in self.rows if trial.subject is self.shelf.chosen), None)

    @property
    def is_up_to_date(self) -> bool:
        measured = self.lab.measured
        return measured is not None and list(measured.subjects) == list(self.shelf.subjects)

    @property
    def was_run(self) -> bool:
        return self.lab.was_measured and bool(self.shelf.subjects)

    @property
    def task(self) -> str:
        count = len(self.shelf.subjects)
        if not count:
            return _("There are no mazes to compare them on.")
        text = ngettext(
            "Run lets {algorithms} solve the {count:,} maze on the left, "
            "and compares the cells visited, the time and the route.",
            "Run lets {algorithms} solve the {count:,} mazes on the left, "
            "and compares the cells visited, the time and the route.",
            count,
        )
        return text.format(algorithms=self.algorithms, count=count)

    @property
    def sentence(self) -> str:
        if trial := self.trial:
            return f"<b>{html.escape(trial.name)}:</b> {html.escape(findings.finding(trial))}"
        if not self.shelf.subjects:
            return _("Add some mazes, or drop files or a folder here.")
        if problem := self.shelf.problem:
            return html.escape(problem)
        if self.rows:
            return _("This maze has no figures. Press <b>Run again</b> to include it.")
        return _("Press <b>Run</b> to time the algorithms on these mazes.")

    def run(self, then: Callable[[], object] = lambda: None) -> None:
        def done(comparison: Comparison) -> None:
            self.lab.keep_comparison(comparison)
            then()
            self._show_results()
            if self.rows and not self.trial:
                self.shelf.setCurrentRow(self.shelf.subjects.index(self.rows[0][0].subject))

        self.mazes.look_for_changes()
        self.submit(partial(compare, self.shelf.subjects, self.lab.plan, with_pictures=True), done)

    def writer(self) -> Writer:
        measured = self.lab.measured
        assert measured
        if not measured.trials:
            raise InputError(next(iter(measured.problems), _("Add some mazes first.")))
        grown = self.lab.grown if self.lab.setup.reports_growth else None
        return partial(save_maze_report, measured, grown)

    def open(self, path: Path) -> None:
        with naming(path.name):
            self.mazes.add(files_in(path))

    def showEvent(self, event: QShowEvent) -> None:
        self.mazes.look_for_changes()
        super().showEvent(event)

    def _on_mazes_changed(self) -> None:
        subjects, old = list(self.mazes.subjects.values()), self.shelf.subjects
        is_added = len(subjects) > len(old) and subjects[0] not in old
        self.shelf.show_subjects(subjects, 0 if is_added else self.shelf.currentRow())
        self._show_results()

    def _show_results(self) -> None:
        measured = self.lab.measured
        self.show_comparison(measured)
        tried = measured.subjects if measured else self.shelf.subjects
        if waiting := sum(subject not in tried for subject in self.shelf.subjects):
            text = ngettext(
                "<b>{:,} maze is new or has changed,</b> and is not in this table.",
                "<b>{:,} mazes are new or have changed,</b> and are not in this table.",
                waiting,
            )
            self.note.set_text(text.format(waiting))
        self._on_maze_chosen()

    def _on_maze_chosen(self) -> None:
        trial = self.trial
        self.charts.show_charts(maze_charts([trial], with_names=False) if trial else [])
        self.table.highlight([index for index, row in enumerate(self.rows) if row[0] is trial])
        self.changed.emit()

    def _on_row_chosen(self) -> None:
        if self.table.current is not None:
            trial, _result = self.rows[self.table.current]
            self.shelf.setCurrentRow(self.shelf.subjects.index(trial.subject))

    def _remove(self) -> None:
        if self.shelf.chosen:
            self.mazes.remove([self.shelf.chosen])

    def _ask_for_files(self) -> None:
        filters = ";;".join([self.tab.file_filter(), _("All files (*)")])
        self.mazes.add(ask_for_files(self, _("Add mazes"), filters, several=True))

    def _ask_for_folder(self) -> None:
        if folder := ask_for_folder(self, _("Add mazes"), "open_folder"):
            self.tab.open(folder)

    def _conclude(self) -> None:
        assert self.comparison
        trials = self.comparison.trials
        table = ResultsTable(_("Which to choose"), advice(trials))
        table.setFixedHeight(ROW_HEIGHT * (table.rows.count + 1) + 12)
        popover = Popover(self)
        popover.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        sentences = Paragraph("\n\n".join(conclusions(trials)))
        popover.setLayout(column(row(8, sentences), table, margins=(10, 16, 10, 6)))
        popover.setFixedWidth(width := min(self.charts.width(), _WIDEST_TEXT))
        popover.setFixedHeight(popover.heightForWidth(width))
        popover.open_under(self.charts)
