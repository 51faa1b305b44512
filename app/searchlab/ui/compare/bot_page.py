"""A tournament of Battleship bots."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from searchlab.battleship.bots import BOTS
from searchlab.core.i18n import _, ngettext
from searchlab.experiments.reporting.bot_report import save_bot_report
from searchlab.experiments.reporting.charts import bot_charts
from searchlab.experiments.reporting.findings import bot_finding
from searchlab.experiments.reporting.tables import bot_table
from searchlab.experiments.tournament import Results
from searchlab.ui.compare.lab import Lab
from searchlab.ui.compare.options import Picker, Switches
from searchlab.ui.compare.page import Page, Writer
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.layout import column
from searchlab.ui.widgets.text import Paragraph

_GAMES = (10, 30, 100, 300, 1000)


class BotPage(Page):
    """Lets the chosen bots sink the same fleets."""

    def __init__(self, tab: Tab, lab: Lab) -> None:
        self._lab = lab
        names = {key: _(BOTS[key].title) for key in reversed(BOTS)}
        self.bots = Switches(names, lab.setup.bots, lambda bots: lab.choose(bots=bots))
        for index, key in enumerate(self.bots.switches):
            summary = Paragraph(_(BOTS[key].summary), muted=True)
            summary.setContentsMargins(0, 0, 0, 12)
            self.bots.column.insertWidget(2 * index + 1, summary)
        self.bots.column.addStretch()
        self.bots.column.setContentsMargins(9, 0, 7, 0)
        bots = QScrollArea(widgetResizable=True)
        bots.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bots.setWidget(self.bots)
        rules = {"russian": _("Russian rules"), "classic": _("Classic rules")}
        fleets = {
            "uniform": _("Random fleets"),
            "edges": _("Fleets at the edges"),
            "hard": _("Hard fleets"),
        }
        self.rules, self.fleets = Picker(lab, "rules", rules), Picker(lab, "placement", fleets)
        inputs = column(bots, self.rules, self.fleets, gap=0, margins=(7, 7, 7, 7))
        titles = _("Shots to sink the fleet"), _("Distribution of shots")
        super().__init__(tab, inputs, titles, bot_table(None))
        self.question = _("Which bot needs the fewest shots?")
        self.right.setStretch(0, 8)
        games = {n: ngettext("{:,} game", "{:,} games", n).format(n) for n in _GAMES}
        self.options = self.games = Picker(lab, "games", games)
        self.setFocusProxy(next(iter(self.bots.switches.values())))
        self.note.set_text(_("± is one standard error."))
        lab.subscribe(self._show_results)
        self._show_results()

    @property
    def has_results(self) -> bool:
        return self._lab.played is not None

    @property
    def was_run(self) -> bool:
        return self._lab.was_played

    @property
    def task(self) -> str:
        contest = self._lab.contest
        text = ngettext(
            "Run hides {count:,} fleet, and counts the shots that each bot needs to sink it.",
            "Run hides {count:,} fleets, and counts the shots that each bot needs to sink them.",
            contest.games,
        )
        return text.format(count=contest.games)

    @property
    def sentence(self) -> str:
        if self._lab.played:
            return html.escape(bot_finding(self._lab.played))
        return _("Press <b>Run</b> to let the bots sink the same fleets.")

    def run(self, then: Callable[[], object] = lambda: None) -> None:
        def done(results: Results) -> None:
            self._lab.keep_games(results)
            then()
            self._show_results()

        contest = self._lab.contest
        self.tab.jobs.submit("run", contest.run, done, self.tab.report)

    def writer(self) -> Writer:
        assert self._lab.played
        return partial(save_bot_report, self._lab.played)

    def _show_results(self) -> None:
        self.show_results_or_invitation()
        if self._lab.played:
            self.table.show_table(bot_table(self._lab.played))
            self.charts.show_charts(bot_charts(self._lab.played))
        else:
            self.charts.show_charts([])
        self.changed.emit()
