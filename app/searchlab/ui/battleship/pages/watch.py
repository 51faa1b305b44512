"""A bot plays alone, under a playback bar."""

from PySide6.QtWidgets import QSizePolicy

from searchlab.battleship.sessions.watch import SPEEDS, WatchSession
from searchlab.core.i18n import _
from searchlab.ui.battleship import sentences
from searchlab.ui.battleship.chart import LayoutsChart
from searchlab.ui.battleship.opponents import BotMenu
from searchlab.ui.battleship.pages.base import GamePage
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import Card, column, row
from searchlab.ui.widgets.playback_bar import PlaybackBar
from searchlab.ui.widgets.text import Label, Paragraph


class WatchPage(GamePage):
    """One board, and a large chart of the layouts that are left."""

    def __init__(self, session: WatchSession, tab: Tab) -> None:
        super().__init__(session, tab)
        self.bot_menu = BotMenu(tab, session)
        self.bot_button: Button = Button(" ", "down", self._open_bot_menu, "menu")
        self.controls_row.addWidget(self.bot_button)
        self._chart = _chart_card(session)
        self.middle.insertWidget(self.middle.indexOf(self.side), self._chart, 1)
        self.bar = PlaybackBar(session.playback, SPEEDS)
        self.rows.addWidget(self.bar)

    def arrange_parts(self) -> None:
        super().arrange_parts()
        is_crowded = self.is_narrow and not self.side.isHidden()
        self._chart.setVisible(not (self.session.placing or is_crowded))
        self.bar.setVisible(not self.session.placing)
        name = sentences.bot_title(self.session.game.bot)
        self.bot_button.setText(_("Bot: {name}").format(name=name))

    def _open_bot_menu(self) -> None:
        self.bot_menu.open_at(self.bot_button)


def _chart_card(session: WatchSession) -> Card:
    title = row(Label(_("<b>Layouts left</b>"), 16))
    title.addStrut(34)
    about = _("Every answer rules out some of the ways in which the fleet could lie.")
    chart = LayoutsChart(session)
    layout = column(title, chart, Paragraph(about, muted=True), margins=(16, 8, 16, 14))
    layout.setStretchFactor(chart, 1)
    card = Card(layout)
    card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return card
