"""The algorithms on ever larger mazes of one kind."""

import html
from dataclasses import replace
from functools import partial

from searchlab.core.i18n import _
from searchlab.experiments.growth import METHOD, generated, growth
from searchlab.experiments.reporting.charts import growth_charts
from searchlab.experiments.reporting.findings import growth_finding
from searchlab.experiments.results import Comparison
from searchlab.maze.generators import GENERATORS
from searchlab.ui.compare.options import SearchOptions
from searchlab.ui.compare.search_page import SearchPage
from searchlab.ui.maze.tab import MazeTab
from searchlab.ui.tab import Tab

_METHODS = [METHOD, *(method for method in GENERATORS if method != METHOD)]


class GrowthPage(SearchPage):
    def __init__(self, tab: Tab, maze_tab: MazeTab, options: SearchOptions) -> None:
        super().__init__(tab, maze_tab, options, (_("Cells visited"), _("Time")))
        self.right.setStretch(0, 6)
        self._measured: dict[str, Comparison] = {}
        kinds = [replace(generated(m, 45, 21), name=_(GENERATORS[m].label)) for m in _METHODS]
        self.shelf.shows_sizes = False
        self.shelf.show_subjects(kinds, 0)
        self.shelf.currentRowChanged.connect(self._refresh)

    @property
    def method(self) -> str:
        return _METHODS[self.shelf.currentRow()]

    @property
    def sentence(self) -> str:
        if self.comparison:
            return html.escape(growth_finding(self.comparison.trials))
        return _("Press <b>Run</b> to see how the work grows with mazes of this kind.")

    def run(self) -> None:
        def done(comparison: Comparison) -> None:
            self._measured[method] = comparison
            self._refresh()

        method = self.method
        self.submit(partial(growth, method, self.options.plan), done)

    def _refresh(self) -> None:
        self.show_comparison(comparison := self._measured.get(self.method))
        self.charts.show_charts(
            growth_charts(comparison.trials) if comparison and self.rows else ()
        )
        self.changed.emit()
