"""The algorithms on ever larger mazes of one kind."""

import html
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QShowEvent

from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.experiments.growth import METHOD, generated, measure_growth
from searchlab.experiments.reporting.charts import growth_charts
from searchlab.experiments.reporting.findings import growth_finding
from searchlab.experiments.reporting.report import save_growth_report
from searchlab.experiments.results import Comparison
from searchlab.maze.generators import GENERATORS
from searchlab.ui.compare.lab import Lab
from searchlab.ui.compare.options import SearchOptions
from searchlab.ui.compare.page import Writer
from searchlab.ui.compare.search_page import SearchPage
from searchlab.ui.maze.tab import MazeTab
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.layout import row
from searchlab.ui.widgets.switch import Switch

_METHODS = [METHOD, *(method for method in GENERATORS if method != METHOD)]


class GrowthPage(SearchPage):
    """Shows how the work of each algorithm grows with the maze."""

    def __init__(self, tab: Tab, maze_tab: MazeTab, options: SearchOptions, lab: Lab) -> None:
        self.joins = Switch(_("Add to maze report"), self._flip_joining)
        self.joins.setToolTip(_("The report of “Maze algorithms” gets these charts too"))
        titles = _("Cells visited"), _("Time")
        super().__init__(tab, maze_tab, options, lab, titles, row(self.joins, margins=(8, 0, 0, 0)))
        self.question = _("How does the work grow with the maze?")
        self.right.setStretch(0, 6)
        kinds = [replace(generated(m, 45, 21), title=_(GENERATORS[m].label)) for m in _METHODS]
        self.shelf.shows_sizes = False
        self.shelf.show_subjects(kinds, _METHODS.index(lab.setup.method))
        self.shelf.currentRowChanged.connect(lambda index: lab.choose(method=_METHODS[index]))
        for subject in (lab, maze_tab.session.events.own_changed):
            subject.subscribe(self._show_results)
        self._show_results()

    @property
    def is_up_to_date(self) -> bool:
        return self.lab.grown is not None

    @property
    def was_run(self) -> bool:
        return self.lab.was_grown

    @property
    def task(self) -> str:
        text = _(
            "Run generates mazes of the chosen kind, from small to large, "
            "and lets {algorithms} solve each of them."
        )
        return text.format(algorithms=self.algorithms)

    @property
    def sentence(self) -> str:
        if self.comparison and self.has_results:
            return html.escape(growth_finding(self.comparison.trials))
        return _("Press <b>Run</b> to see how the work grows with mazes of this kind.")

    def run(self, then: Callable[[], object] = lambda: None) -> None:
        def done(comparison: Comparison) -> None:
            self.lab.keep_growth(method, rules, comparison)
            then()
            self._show_results()

        method, rules = self.lab.setup.method, self.lab.rules
        self.submit(partial(measure_growth, method, self.lab.plan, rules=rules), done)

    def writer(self) -> Writer:
        grown = self.lab.grown
        assert grown
        if not grown.trials:
            raise InputError(grown.problems[0])
        return partial(save_growth_report, grown)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_results()  # The rules may have changed in the Maze tab.
        super().showEvent(event)

    def _flip_joining(self) -> None:
        self.lab.choose(reports_growth=not self.lab.setup.reports_growth)

    def _show_results(self) -> None:
        grown = self.lab.grown
        self.joins.setChecked(self.lab.setup.reports_growth)
        self.show_comparison(grown)
        self.charts.show_charts(growth_charts(grown.trials) if grown and grown.trials else [])
        self.changed.emit()
