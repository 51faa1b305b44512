"""The line under the boards: what happened, the one thing to do about it, and the legend."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from searchlab.battleship.game import Game, Mode, Side
from searchlab.battleship.sessions.base import Session
from searchlab.battleship.sessions.placing import Placing
from searchlab.core.i18n import _
from searchlab.ui.battleship.keys import HeatScale
from searchlab.ui.battleship.status import status
from searchlab.ui.jobs import Jobs
from searchlab.ui.widgets.banner import Banner
from searchlab.ui.widgets.buttons import Button, Look
from searchlab.ui.widgets.layout import Card, row
from searchlab.ui.widgets.status import StatusLine
from searchlab.ui.widgets.text import Label

_MARGINS = 60


class StatusCard(Card):
    """Observes the session, and says what has just happened in the game."""

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__()
        self._session = session
        self._remark: tuple[str, Game] | None = None
        self.line = StatusLine(jobs)
        look: Look = "plain" if session.mode == Mode.WATCH else "filled"  # There, Play is filled.
        self.action = Button(run=lambda: self._offer()[1](), look=look)
        self._unit = Label(_("Chance of a ship, %"), 13, "muted")
        self._scale = HeatScale()
        parts = (self.line, self._unit, self._scale, self.action)
        self._row = row(*parts, gap=10, margins=(16, 0, 8, 0))
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        self.setFixedHeight(46)
        session.subscribe(self._on_changed)

    def say(self, markup: str) -> None:
        """A remark, in place of the usual sentence until the boards change."""
        self._remark = (markup, self._session.shown) if markup else None
        self._on_changed()

    def hold(self, banner: Banner) -> None:
        """The tab's messages will borrow this card's row, so that they cover no board."""
        if not self.isAncestorOf(banner):
            self._row.insertWidget(0, banner, 1, Qt.AlignmentFlag.AlignVCenter)
        self.make_room()

    def make_room(self) -> None:
        """A message needs the whole row, and a long sentence needs the legend's part of it."""
        banner = self.findChild(Banner)
        has_message = bool(banner and banner.message)
        self.line.setVisible(not has_message)
        spare = self.width() - self.line.label.sizeHint().width() - _MARGINS
        if self.action.text():
            spare -= self.action.sizeHint().width()
        for key in self._scale, self._unit:
            spare -= key.sizeHint().width()
            key.setVisible(spare > 0 and not has_message)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.make_room()

    def _offer(self) -> tuple[str, Callable[[], object]]:
        session = self._session
        if session.reviewed is not None:
            return _("Back to the game"), lambda: session.review(None)
        if owner := session.placing:
            return _finishing_words(session.game, owner), Placing(session, owner).finish
        if session.played.winner:  # Against a bot, the coach's card has this button.
            return "" if session.mode == Mode.PLAY else _("New game"), session.new_game
        if session.needs_consent:
            return _("Run the bot"), lambda: session.trust(session.game.bot)
        return _("Continue") if session.paused else "", session.resume

    def _on_changed(self) -> None:
        if self._remark and self._remark[1] != self._session.shown:
            self._remark = None
        self.line.say(self._remark[0] if self._remark else status(self._session))
        self.action.setText(self._offer()[0])
        self.action.setVisible(bool(self.action.text()))
        self.make_room()


def _finishing_words(game: Game, owner: Side) -> str:
    if game.mode != Mode.PLAY:
        return _("Done") if game.is_placed(owner) else _("Place the rest")
    return _("Start the game") if game.is_placed(owner) else _("Place the rest and play")
