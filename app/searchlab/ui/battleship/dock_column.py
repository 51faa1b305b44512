"""Beside the board while a fleet is placed by hand: the dock, and a test of the fleet."""

from functools import partial
from random import Random

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from searchlab.battleship.fleet_test import FleetReport, try_fleet
from searchlab.battleship.game import Side
from searchlab.battleship.rules import Layout, Rules
from searchlab.battleship.sessions.base import Session
from searchlab.core.i18n import _, ngettext
from searchlab.ui.battleship.dock import Dock
from searchlab.ui.battleship.hand import Hand
from searchlab.ui.battleship.histogram import ShotsHistogram
from searchlab.ui.battleship.sentences import capitalised, opponent_name
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import STRETCH, Card, column, row
from searchlab.ui.widgets.text import Label, Paragraph

_TEST_JOB = "fleet test"
_LOW = 440  # A lower column has no room for the histogram.


class DockColumn(QWidget):
    """`hands` has the hand of each fleet's board, by its owner."""

    def __init__(self, session: Session, hands: dict[Side, Hand]) -> None:
        super().__init__()
        self._session, self._hands = session, hands
        self.dock = Dock()
        self.dock.setMouseTracking(True)
        self.dock.installEventFilter(self)
        hint = Label(_("drag a ship to the board"), 13, "muted")
        head = row(Label(_("<b>Dock</b>"), 16), hint, STRETCH)
        head.addStrut(34)
        self.test = FleetTestCard(session)
        dock = Card(column(head, self.dock, gap=6, margins=(16, 8, 16, 14)))
        layout = column(dock, self.test)
        layout.setStretchFactor(self.test, 1)
        self.setLayout(layout)
        session.subscribe(self._on_changed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.test.histogram.setVisible(self.height() >= _LOW)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A ship is dragged to the board; or it is clicked here, and then clicked into place."""
        if not (isinstance(event, QMouseEvent) and self._session.placing):
            return False
        hand, length = self._hands[self._session.placing], self.dock.length_at(event.position())
        is_left = event.button() == Qt.MouseButton.LeftButton
        is_on_dock = self.dock.rect().contains(event.position().toPoint())
        if is_left and event.type() != QEvent.Type.MouseButtonRelease:
            hand.let_go()
            if length:
                hand.take_from_dock(length)
        elif hand.is_holding and not (is_left and is_on_dock):
            hand.follow(event, hand.board.mapFromGlobal(event.globalPosition()))
        shapes = Qt.CursorShape
        free = shapes.OpenHandCursor if length else shapes.ArrowCursor
        self.dock.setCursor(shapes.ClosedHandCursor if hand.is_holding else free)
        return True

    def _on_changed(self) -> None:
        game, owner = self._session.game, self._session.placing
        if owner:
            ships = game.fleets[owner].ships
            self.dock.show_ships(game.rules.fleet, [ship.length for ship in ships])
        self.test.show_fleet((game.rules, game.fleets[owner].ships) if owner else None)


class FleetTestCard(Card):
    """Lets a bot sink the fleet many times, and compares it with random fleets."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._fleet: tuple[Rules, Layout] | None = None
        self.button = Button(_("Test this fleet"), "play", self._run)
        self.button.let_shrink()
        self.button.setToolTip(self.button.text())
        self.result, self.rank = Label(pixels=15), Label(ink="muted")
        self.histogram = ShotsHistogram()
        self.method = Paragraph(muted=True)
        head = row(Label(_("<b>How well hidden?</b>"), 16), STRETCH, self.button)
        parts = (head, self.result, self.rank, self.histogram, self.method, STRETCH)
        layout = column(*parts, gap=2, margins=(16, 8, 12, 10))
        layout.setStretchFactor(self.histogram, 100)
        self.setLayout(layout)
        self._show_report(None)

    def show_fleet(self, fleet: tuple[Rules, Layout] | None) -> None:
        """A report is only true of the fleet that was tested."""
        if fleet != self._fleet:
            self._fleet = fleet
            self._session.runner.drop(_TEST_JOB)
            self._show_report(None)

    def _run(self) -> None:
        if self._fleet:
            work = partial(try_fleet, *self._fleet, Random())
            self._session.runner.submit(
                _TEST_JOB, work, self._show_report, self._session.failed.notify
            )

    def _show_report(self, report: FleetReport | None) -> None:
        if report is None:
            self.result.set_text(_("How many shots does it take to sink this fleet?"))
            self.rank.set_text(_("The Hard bot will try, again and again."))
            self.histogram.show_shots({}, None)
            self.method.clear()
            return
        shots = round(report.mean_shots)
        text = ngettext(
            "The {bot} bot needs <b>{n} shot</b> on average.",
            "The {bot} bot needs <b>{n} shots</b> on average.",
            shots,
        )
        self.result.set_text(text.format(bot=capitalised(opponent_name(report.bot)), n=shots))
        rank = _("Harder than <b>{share:.0%}</b> of random fleets.")
        self.rank.set_text(rank.format(share=report.harder_than) if report.random_shots else "")
        self.histogram.show_shots(report.random_shots, report.mean_shots)
        games = len(report.shots)
        method = ngettext("From {n} game.", "From {n} games.", games).format(n=games)
        if report.missing_ships:
            method += " " + _("The ships at the dock were placed at random.")
        self.method.setText(method)
