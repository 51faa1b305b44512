"""A page that compares searches has a shelf of mazes, and rows that can be watched."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QShowEvent

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.experiments.names import algorithm_names
from searchlab.experiments.reporting.findings import listed
from searchlab.experiments.reporting.report import fairness
from searchlab.experiments.reporting.tables import maze_table
from searchlab.experiments.results import Comparison, Measurement, Trial
from searchlab.experiments.subjects import Subject
from searchlab.maze.document import Document
from searchlab.ui.compare.lab import Lab
from searchlab.ui.compare.options import SearchOptions
from searchlab.ui.compare.page import Page
from searchlab.ui.compare.shelf import Shelf
from searchlab.ui.maze.tab import MazeTab
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import Item, column


class SearchPage(Page):
    """The base of the pages Maze algorithms and Growth."""

    options: SearchOptions

    def __init__(
        self,
        tab: Tab,
        maze_tab: MazeTab,
        options: SearchOptions,
        lab: Lab,
        titles: Sequence[str],
        *below: Item,
    ) -> None:
        self.shelf = Shelf(tab, _("Mazes"))
        inputs = column(self.shelf, *below, gap=4, margins=(7, 7, 7, 7))
        super().__init__(tab, inputs, titles, maze_table([]))
        self.options, self.lab, self._maze_tab = options, lab, maze_tab
        self.comparison: Comparison | None = None
        self.rows: list[tuple[Trial, Measurement]] = []
        self.watch = Button(_("Watch this search"), "play", self._watch, "segment")
        self.footer.addWidget(self.watch)
        self.table.opened.connect(self._watch)
        self.table.moved.connect(lambda: self.watch.setEnabled(self.table.current is not None))
        self.watch.setEnabled(False)
        self.shelf.itemActivated.connect(lambda: self._show_in_maze_tab(self.shelf.chosen, "astar"))
        self.setFocusProxy(self.shelf)

    @property
    def has_results(self) -> bool:
        return bool(self.rows)

    @property
    def algorithms(self) -> str:
        """The names of those that Run would compare."""
        plan = self.lab.plan
        return listed(algorithm_names(plan.owns, plan.keys))

    def submit(
        self, work: Callable[[Progress], Comparison], done: Callable[[Comparison], None]
    ) -> None:
        def finished(comparison: Comparison) -> None:
            if problems := comparison.problems:
                more = _("{first} (And {count} more, which the report lists.)")
                text = more.format(first=problems[0], count=len(problems) - 1)
                self.tab.banner.show_message(text if problems[1:] else problems[0])
            done(comparison)

        self.tab.jobs.submit("run", work, finished, self.tab.report)

    def showEvent(self, event: QShowEvent) -> None:
        self.shelf.fill()

    def show_comparison(self, comparison: Comparison | None) -> None:
        self.comparison = comparison
        rows = comparison.rows if comparison else []
        if rows != self.rows:  # Otherwise the table keeps its cursor.
            self.rows = rows
            self.table.show_table(maze_table(comparison.trials if comparison else []))
        note = _("Lower is better, and the best is bold.")
        self.note.set_text(fairness(comparison) or note if comparison else "")
        self.show_results_or_invitation()

    def _watch(self) -> None:
        if self.table.current is not None:
            trial, result = self.rows[self.table.current]
            key = self._maze_tab.session.key_of(result.own) if result.own else result.key
            self._show_in_maze_tab(trial.subject, key)

    def _show_in_maze_tab(self, subject: Subject | None, key: str) -> None:
        def show(document: Document) -> None:
            self._maze_tab.show_search(document, key)

        if subject and subject.open:
            self.tab.jobs.submit("open", subject.open, show, self.tab.report)
