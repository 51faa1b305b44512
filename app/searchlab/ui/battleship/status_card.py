"""The line under the boards: what happened, the one thing to do about it, and the legend."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from searchlab.battleship.game import Game, Mode
from searchlab.battleship.session import Session
from searchlab.core.i18n import _
from searchlab.ui import theme
from searchlab.ui.battleship import marks, sentences
from searchlab.ui.jobs import Jobs
from searchlab.ui.widgets.banner import Banner
from searchlab.ui.widgets.buttons import Button, Look
from searchlab.ui.widgets.layout import Card, row
from searchlab.ui.widgets.status import Legend, StatusLine, Swatch
from searchlab.ui.widgets.text import Label


class StatusCard(Card):
    """Observes the session, and says what has just happened in the game."""

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__()
        self._session = session
        self._remark: tuple[str, Game] | None = None
        self.line = StatusLine(jobs)
        look: Look = "plain" if session.mode == Mode.WATCH else "filled"  # There, Play is filled.
        self.action = Button(run=lambda: self._offer()[1](), look=look)
        entries: list[tuple[Swatch, str]] = [
            (partial(marks.result_icon, result), _(name))
            for result, name in sentences.RESULTS.items()
        ]
        entries += [(marks.brackets, _("Best shot")), (marks.water_icon, _("Ruled out"))]
        self.legend = Legend(entries)
        self._unit = Label(_("Chance of a ship, %"), 13, "muted")
        self._scale = HeatScale()
        parts = (self.line, self.action, self.legend, self._unit, self._scale)
        self._row = row(*parts, gap=8, margins=(16, 0, 12, 0))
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
        """A message needs nearly the whole row, and a review's sentence needs the legend's part."""
        banner = self.findChild(Banner)
        has_message = bool(banner and banner.message)
        for part in self.line, self._scale:
            part.setVisible(not has_message)
        for key in self.legend, self._unit:
            key.setVisible(not has_message and self._session.reviewed is None)

    def _offer(self) -> tuple[str, Callable[[], object]]:
        session = self._session
        if session.reviewed is not None:
            return _("Back to the game"), lambda: session.review(None)
        if session.played.winner:
            return _("New game"), session.new_game
        return _("Continue") if session.paused else "", session.resume

    def _on_changed(self) -> None:
        if self._remark and self._remark[1] != self._session.shown:
            self._remark = None
        self.line.say(self._remark[0] if self._remark else sentences.status(self._session))
        self.action.setText(self._offer()[0])
        self.action.setVisible(bool(self.action.text()))
        self.make_room()


class HeatScale(QWidget):
    """The legend of the probability map: which colour stands for which chance."""

    def sizeHint(self) -> QSize:
        return QSize(200, 34)

    def paintEvent(self, event: QPaintEvent) -> None:
        bar = QRectF(8, self.height() / 2 - 13, self.width() - 22, 10)
        gradient = QLinearGradient(bar.topLeft(), bar.topRight())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12))
            painter.setPen(theme.colour("muted"))
            for number, stop in enumerate(marks.HEAT_STOPS):
                along = number / (len(marks.HEAT_STOPS) - 1)
                gradient.setColorAt(along, marks.heat(stop / 100))
                label = QRectF(bar.left() + along * bar.width() - 15, bar.bottom() + 2, 30, 16)
                painter.drawText(label, Qt.AlignmentFlag.AlignCenter, str(stop))
            marks.fill(painter, bar, QBrush(gradient), 4)
