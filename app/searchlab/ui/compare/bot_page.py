"""A tournament of Battleship bots."""

import html
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import randrange

from PySide6.QtCore import QFileSystemWatcher, Signal
from PySide6.QtWidgets import QMenu

from searchlab.battleship.rules import NAMED_RULES
from searchlab.core.i18n import _, ngettext
from searchlab.experiments.reporting.bot_report import save_bot_report
from searchlab.experiments.reporting.charts import bot_charts
from searchlab.experiments.reporting.findings import bot_finding
from searchlab.experiments.reporting.tables import narrow_bot_table
from searchlab.experiments.tournament import Results
from searchlab.ui.battleship.rule_names import rules_title
from searchlab.ui.compare.bot_list import BotList
from searchlab.ui.compare.lab import Lab
from searchlab.ui.compare.options import Picker
from searchlab.ui.compare.page import Page, Writer
from searchlab.ui.own_bot import ask_for_bot, open_bot, save_bot_template
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button, open_menu
from searchlab.ui.widgets.layout import Divider, column

_GAMES = (10, 30, 100, 300, 1000)
_SEEDS = 1_000_000  # Short enough to copy from a report.


class BotPage(Page):
    """Lets the chosen bots sink the same fleets, and play each other."""

    game_wanted = Signal(object)  # A finished Game.

    def __init__(self, tab: Tab, lab: Lab) -> None:
        self._lab = lab
        self._shown: Results | None = None
        self.bots = BotList(lab)
        self.add: Button = Button(_("Your own bot…"), "plus", self._open_menu)
        rules = {name: rules_title(each) for name, each in NAMED_RULES.items()}
        fleets = {
            "uniform": _("Random fleets"),
            "edges": _("Fleets at the edges"),
            "hard": _("Hard fleets"),
            "packed": _("Packed fleets"),
        }
        self.rules, self.fleets = Picker(lab, "rules", rules), Picker(lab, "placement", fleets)
        below = self.add, Divider(), self.rules, self.fleets
        inputs = column(self.bots, *below, gap=0, margins=(7, 7, 7, 7))
        titles = _("Shots to sink the fleet"), _("Distribution of shots")
        super().__init__(tab, inputs, titles, narrow_bot_table(None))
        self.question = _("Which bot needs the fewest shots?")
        self.right.setStretch(0, 5)
        games = {n: ngettext("{:,} game", "{:,} games", n).format(n) for n in _GAMES}
        self.options = self.games = Picker(lab, "games", games)
        self.setFocusProxy(self.bots)

        self.menu = QMenu(self)
        self.menu.addAction(_("Choose a file…"), partial(ask_for_bot, tab, lab.add_bot))
        self.menu.addAction(_("From a template…"), partial(save_bot_template, tab, lab.add_bot))
        self.remove = self.menu.addAction(_("Remove your bots"), lab.remove_own_bots)
        self.watch = Button(_("Watch its worst game"), "play", self._watch, "segment")
        self.watch.setEnabled(False)
        self.footer.addWidget(self.watch)
        self.table.opened.connect(self._watch)
        self.table.moved.connect(lambda: self.watch.setEnabled(self.table.current is not None))
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(lambda _name: self._show_results())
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
        matches = _("The bots also play whole matches against each other.")
        task = text.format(count=contest.games)
        return f"{task} {matches}" if len(contest.bots) > 1 else task

    @property
    def sentence(self) -> str:
        if results := self._lab.played:
            return html.escape(bot_finding(results))
        return _("Press <b>Run</b> to let the bots sink the same fleets.")

    def run(self, then: Callable[[], object] = lambda: None) -> None:
        """Run again takes a new seed. After a change the seed stays, so the fleets are the same."""

        def done(results: Results) -> None:
            self._lab.keep_games(results, dates)
            then()
            self._show_results()

        contest, dates = self._lab.contest, self._lab.dates_of_bots()
        if self.has_results:
            contest = replace(contest, seed=randrange(1, _SEEDS))
        self.tab.jobs.submit("run", contest.run, done, self.tab.report)

    def writer(self) -> Writer:
        assert self._lab.played
        return partial(save_bot_report, self._lab.played)

    def open(self, path: Path) -> None:
        open_bot(self.tab, path, self._lab.add_bot)

    def _open_menu(self) -> None:
        self.remove.setVisible(bool(self._lab.setup.own_bots))
        open_menu(self.menu, self.add)

    def _watch(self) -> None:
        if self._shown and self.table.current is not None:
            self.game_wanted.emit(self._shown.worst_games[self.table.current])

    def _show_results(self) -> None:
        for bot in self._lab.setup.own_bots:  # Editors replace a file, which ends the old watch.
            if bot.path.exists():
                self._watcher.addPath(str(bot.path))
        self.show_results_or_invitation()
        results = self._lab.played
        if results is not self._shown:  # Otherwise the table keeps its cursor.
            self._shown = results
            self.table.show_table(narrow_bot_table(results))
            self.charts.show_charts(bot_charts(results) if results else [])
        seed = _("Seed {seed}.").format(seed=self._lab.setup.seed)
        self.note.set_text(f"{seed} {_('± is one standard error.')}")
        self.changed.emit()
