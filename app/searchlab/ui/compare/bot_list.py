"""The bots that can enter a tournament: the student's own, and then ours."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.student import OwnBot
from searchlab.core.i18n import _
from searchlab.experiments.names import bot_names
from searchlab.experiments.subjects import printable
from searchlab.ui.compare.lab import Lab
from searchlab.ui.compare.options import Switches
from searchlab.ui.widgets.text import Paragraph

_NAME_WIDTH = 130  # What is left beside a switch.


class BotList(QScrollArea):
    """A switch for each bot, with a few words on how it plays."""

    def __init__(self, lab: Lab) -> None:
        super().__init__(widgetResizable=True)
        self._lab = lab
        self._listed: dict[str, Bot] = {}
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        lab.subscribe(self._on_changed)
        self._on_changed()

    def _on_changed(self) -> None:
        if self._listed != self._lab.bots:
            self._listed = self._lab.bots
            self._fill()
        for key, switch in self.switches.items():
            switch.setChecked(key in self._lab.setup.bots)

    def _fill(self) -> None:
        names = map(self._shortened, bot_names(list(self._listed.values())))
        labels = dict(zip(self._listed, names, strict=True))
        switches = Switches(labels, (), lambda bots: self._lab.choose(bots=bots))
        for index, (key, bot) in enumerate(self._listed.items()):
            text = _(bot.summary)
            if isinstance(bot, OwnBot):
                text = self._shortened(printable(bot.path.name))
            summary = Paragraph(text, muted=True)
            summary.setContentsMargins(0, 0, 0, 8)
            switches.switches[key].setFixedHeight(26)
            switches.column.insertWidget(2 * index + 1, summary)
        switches.column.addStretch()
        switches.column.setContentsMargins(9, 4, 7, 0)
        self.switches = switches.switches
        had_focus = self.isAncestorOf(self.window().focusWidget())
        self.setWidget(switches)
        self.setFocusProxy(next(iter(self.switches.values())))
        if had_focus:
            self.setFocus()

    def _shortened(self, text: str) -> str:
        return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, _NAME_WIDTH)
