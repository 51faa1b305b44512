"""The card at the end of a game: who won, how well each side played, and what to do next."""

import html
from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from searchlab.battleship.bots.expert import ExpertBot
from searchlab.battleship.bots.habits import habit_of
from searchlab.battleship.coach import Choice
from searchlab.battleship.game import Side
from searchlab.battleship.placement import BY_HAND
from searchlab.battleship.position import ships_afloat
from searchlab.battleship.sessions.play import PlaySession
from searchlab.core.i18n import _, ngettext
from searchlab.ui import theme
from searchlab.ui.battleship import marks
from searchlab.ui.battleship.coach_view import CostlyShots, Scorecard
from searchlab.ui.battleship.keys import MiniMap
from searchlab.ui.battleship.opponents import score_text, why_not_counted
from searchlab.ui.battleship.side_card import SIDE_WIDTH
from searchlab.ui.icons import draw_icon
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import STRETCH, Card, Divider, column, row, scrolling
from searchlab.ui.widgets.text import Label, Paragraph, paint_markup

_LOW = 580  # A lower card loses its small print.


class EndingCard(Card):
    """It takes the place of the side card when a game against the bot is over."""

    def __init__(self, session: PlaySession, point_at: Callable[[Choice | None], object]) -> None:
        super().__init__()
        self._session = session
        self.headline = _Headline()
        self.scorecard = Scorecard()
        self.costly = CostlyShots(session, point_at)
        self.learned = _Learned(session)
        self.again = Button(_("Play again"), run=session.new_game, look="filled")
        self.keep = Button(run=self._play_on_from_fleet)
        body = QWidget()
        parts = (self.scorecard, Divider(), self.costly, self.learned, STRETCH)
        body.setLayout(column(*parts, gap=5, margins=(8, 6, 8, 0)))
        buttons = row(self.again, self.keep, gap=6, margins=(12, 4, 12, 10))
        self.setLayout(column(self.headline, scrolling(body), buttons, gap=0))
        self.setFixedWidth(SIDE_WIDTH)
        session.subscribe(self._on_changed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for part in self.headline, self.scorecard, self.costly, self.learned:
            part.set_compact(self.height() < _LOW)

    def _on_changed(self) -> None:
        session, game = self._session, self._session.game
        if game.winner:
            self.headline.show_ending(session, game.winner)
            verdicts = {side: session.verdict(side) for side in Side}
            self.scorecard.show_verdicts(game, verdicts)
            self.costly.show_verdict(verdicts[Side.PLAYER])
            self.learned.refresh()
            self.keep.setText(_("Move my ships") if self._is_handmade else _("Keep my fleet"))

    @property
    def _is_handmade(self) -> bool:
        """Then Play again keeps the fleet too, so the other button offers to change it."""
        return self._session.game.fleets[Side.PLAYER].placement == BY_HAND

    def _play_on_from_fleet(self) -> None:
        is_handmade = self._is_handmade
        self._session.new_game(keep_fleet=True)
        if is_handmade:
            self._session.open_dock(Side.PLAYER)


class _Headline(QWidget):
    """A coloured band with the result and the score."""

    def __init__(self) -> None:
        super().__init__()
        self._is_won = self._is_compact = False
        self.title = self.detail = self.score = ""

    def set_compact(self, is_compact: bool) -> None:
        self._is_compact = is_compact
        self.setFixedHeight(62 if is_compact else 90)

    def show_ending(self, session: PlaySession, winner: Side) -> None:
        game = session.game
        self._is_won = winner == Side.PLAYER
        self.title = _("You won") if self._is_won else _("You lost")
        afloat = ships_afloat(game.fleets[winner].ships, game.position(winner.other))
        if self._is_won:
            text = ngettext("with {n} ship still afloat", "with {n} ships still afloat", afloat)
        else:
            text = ngettext("with {n} ship still to sink", "with {n} ships still to sink", afloat)
        self.detail = why_not_counted(session) or text.format(n=afloat)
        self.score = score_text(session)
        self.setAccessibleName(f"{self.title}: {self.detail}")
        self.setToolTip(f"<p>{html.escape(self.detail)}</p>")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        lines = [(f"<b>{self.title}</b>", 22 if self._is_compact else 26), (self.score, 13)]
        if not self._is_compact:
            lines.insert(1, (self.detail, 13))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            band = QRectF(0, 0, self.width(), self.height() + theme.CORNER)  # Square at the bottom.
            marks.fill(painter, band, theme.colour("won" if self._is_won else "lost"), theme.CORNER)
            top = 6
            for markup, pixels in lines:
                box = QRect(15, top, self.width() - 22, pixels + 7)
                paint_markup(painter, box, markup, pixels, "on_ending")
                top = box.bottom() + 2
            disc = QRectF(self.width() - 60, 8, 46, 46)
            marks.dot(painter, disc.center(), 23, theme.colour("on_ending", 0.14))
            icon, token = ("trophy", "badge") if self._is_won else ("flag", "on_ending")
            draw_icon(painter, icon, marks.inset(disc, 9), theme.colour(token))


class _Learned(QWidget):
    """What the Expert has learned of the player's habits."""

    def __init__(self, session: PlaySession) -> None:
        super().__init__()
        self._session = session
        self.forget = Button(_("Forget"), run=session.forget, look="link")
        self.map = MiniMap()
        self.sentence, self.evidence = Paragraph(), Paragraph(muted=True)
        self.sentence.setFont(theme.font(13))
        self.evidence.setFont(theme.font(12))
        head = row(Label(_("<b>What it has learned</b>")), STRETCH, self.forget, gap=0)
        words = column(self.sentence, self.evidence, STRETCH, gap=2)
        body = row(column(self.map, STRETCH), words)
        body.setStretch(1, 1)
        self.setLayout(column(Divider(), head, body, gap=3, margins=(7, 0, 0, 0)))

    def set_compact(self, is_compact: bool) -> None:
        side = 50 if is_compact else 100
        self.map.setFixedSize(side, side)
        self.evidence.setVisible(not is_compact)

    def refresh(self) -> None:
        game = self._session.game
        self.setVisible(isinstance(game.bot, ExpertBot))
        if self.isHidden():
            return
        habit = habit_of(game.rules, self._session.keeper.memory(game.rules))
        self.forget.setVisible(habit is not None)
        self.map.setVisible(habit is not None)
        self.map.show_shares(habit.shares if habit else ())
        self.sentence.setText(habit.sentence if habit else _("It knows none of your fleets."))
        self.evidence.setText(habit.evidence if habit else "")
