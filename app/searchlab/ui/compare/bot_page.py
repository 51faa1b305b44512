"""A tournament of Battleship bots."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from searchlab.battleship.bots import BOTS
from searchlab.battleship.rules import NAMED_RULES
from searchlab.core.i18n import _, ngettext
from searchlab.experiments.reporting.charts import bot_charts
from searchlab.experiments.reporting.findings import bot_finding
from searchlab.experiments.reporting.tables import bot_name, bot_table
from searchlab.experiments.tournament import Games, Tournament, standings
from searchlab.ui.compare.options import Picker, Switches
from searchlab.ui.compare.page import Page
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.layout import column
from searchlab.ui.widgets.text import Paragraph

_GAMES = (10, 30, 100, 300, 1000)


class BotPage(Page):
    def __init__(self, tab: Tab) -> None:
        self.bots = Switches({key: bot_name(key) for key in reversed(BOTS)}, BOTS, lambda: None)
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
        self.rules, self.fleets = Picker(rules, "russian"), Picker(fleets, "uniform")
        inputs = column(bots, self.rules, self.fleets, gap=0, margins=(7, 7, 7, 7))
        titles = _("Shots to sink the fleet"), _("Distribution of shots")
        super().__init__(tab, inputs, titles, bot_table([]))
        self.right.setStretch(0, 8)
        self.played: tuple[Tournament, Games] | None = None
        games = {n: ngettext("{:,} game", "{:,} games", n).format(n) for n in _GAMES}
        self.options = self.games = Picker(games, 30)
        self.setFocusProxy(next(iter(self.bots.switches.values())))

    @property
    def contest(self) -> Tournament:
        rules = NAMED_RULES[self.rules.value]
        return Tournament(rules, self.bots.chosen, self.games.value, self.fleets.value)

    @property
    def has_results(self) -> bool:
        return self.played is not None

    @property
    def sentence(self) -> str:
        if self.played:
            return html.escape(bot_finding(self.played[0].bots, self.played[1]))
        return _("Press <b>Run</b> to let the bots sink the same fleets.")

    def run(self, then: Callable[[], object] = lambda: None) -> None:
        def done(games: Games) -> None:
            self.played = contest, games
            self.table.show_table(bot_table(standings(contest.bots, games)))
            self.charts.show_charts(bot_charts(contest.bots, games))
            self.note.set_text(_("± is one standard error."))
            self.changed.emit()
            then()

        contest = self.contest
        self.tab.jobs.submit("run", contest.run, done, self.tab.report)
