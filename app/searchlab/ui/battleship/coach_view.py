"""What the coach says: accuracy and luck, and the costliest shots."""

import html
from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QEnterEvent, QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from searchlab.battleship.coach import COSTLIEST, Choice, Verdict
from searchlab.battleship.game import Game, Side
from searchlab.battleship.notation import cell_name
from searchlab.battleship.sessions.base import Session
from searchlab.battleship.turns import turns_of
from searchlab.core.i18n import _, number_text
from searchlab.ui import theme
from searchlab.ui.battleship import marks, sentences
from searchlab.ui.battleship.status import percent
from searchlab.ui.icons import ICON_SIZE, draw_icon
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import column
from searchlab.ui.widgets.text import Label, Paragraph, markup_width, paint_markup

_COLUMN = 74  # The width of one side's figures.
_NAMES = 18  # The height of the line with the sides' names.


class Scorecard(QWidget):
    """Accuracy and luck, for both sides."""

    def __init__(self) -> None:
        super().__init__()
        self._names: dict[Side, str] = {}
        self._verdicts: Mapping[Side, Verdict | None] = {}
        self._is_compact = False
        accuracy = _("Accuracy is the sum of the shots’ chances over the sum of the best ones.")
        self.setToolTip(f"<p>{accuracy} {_('Luck is the hits less the expected hits.')}</p>")

    def set_compact(self, is_compact: bool) -> None:
        self._is_compact = is_compact
        self.setFixedHeight(_NAMES + 2 * self._row_height)

    def show_verdicts(self, game: Game, verdicts: Mapping[Side, Verdict | None]) -> None:
        self._names = {side: html.escape(sentences.side_name(game, side)) for side in Side}
        self._verdicts = verdicts
        accuracy, luck = self.figures(Side.PLAYER)
        self.setAccessibleName(f"{_('Accuracy')} {accuracy}, {_('Luck')} {luck}")
        self.update()

    def figures(self, side: Side) -> tuple[str, str]:
        """Accuracy and luck, as they are shown."""
        verdict = self._verdicts.get(side)
        if verdict is None:
            return "…", "…"
        if verdict.accuracy is None:
            return "–", "–"
        luck = number_text(verdict.luck, "+z.1f").replace("-", "−")
        return number_text(verdict.accuracy, ".0%"), luck

    @property
    def _row_height(self) -> int:
        return 27 if self._is_compact else 47

    def paintEvent(self, event: QPaintEvent) -> None:
        rows = ((_("Accuracy"), _("against the best")), (_("Luck"), _("hits / expected")))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (title, small_print) in enumerate(rows):
                top = _NAMES + index * self._row_height
                box = QRect(7, top, self.width() - 2 * _COLUMN, 25)
                paint_markup(painter, box, f"<b>{title}</b>")
                if not self._is_compact:
                    paint_markup(painter, box.translated(0, 19), small_print, 12, "muted")
            for index, side in enumerate(self._names):
                self._paint_side(painter, side, self.width() - (2 - index) * _COLUMN)

    def _paint_side(self, painter: QPainter, side: Side, left: int) -> None:
        def write(top: int, markup: str, pixels: int, ink: str) -> None:
            indent = max(0, (_COLUMN - markup_width(markup, pixels)) // 2)
            box = QRect(left + indent, top, _COLUMN - indent, pixels + 6)
            paint_markup(painter, box, markup, pixels, ink)

        is_player, verdict = side == Side.PLAYER, self._verdicts[side]
        write(0, self._names[side], 12, "muted")
        for index, figure in enumerate(self.figures(side)):
            top = _NAMES + index * self._row_height
            write(top, f"<b>{figure}</b>", 18, "accent" if is_player else "text")
        if self._is_compact or verdict is None or verdict.accuracy is None:
            return
        bar = QRectF(left + 11, _NAMES + 29, _COLUMN - 22, 5)
        marks.fill(painter, bar, theme.colour("well"), 2.5)
        bar.setWidth(bar.width() * verdict.accuracy)
        marks.fill(painter, bar, theme.colour("accent" if is_player else "muted"), 2.5)
        hits = f"{verdict.hits} / {number_text(verdict.expected_hits, '.1f')}"
        write(_NAMES + self._row_height + 22, hits, 12, "muted")


class CostlyShots(QWidget):
    """The shots that gave up the most chance. Each opens its review."""

    def __init__(self, session: Session, point_at: Callable[[Choice | None], object]) -> None:
        super().__init__()
        self.entries = [_CostlyShot(session, rank + 1, point_at) for rank in range(COSTLIEST)]
        title = Label(_("<b>Your costliest shots</b>"))
        self.note = Paragraph(muted=True)
        for text in title, self.note:
            text.setContentsMargins(7, 0, 0, 0)
        self.setLayout(column(title, 2, self.note, *self.entries, gap=0))

    def set_compact(self, is_compact: bool) -> None:
        for entry in self.entries:
            entry.setFixedHeight(26 if is_compact else 42)

    def show_verdict(self, verdict: Verdict | None) -> None:
        choices = verdict.costliest if verdict else []
        praise = _("None. Every shot of yours was the best, or close to it.")
        self.note.setText(praise if verdict else _("Counting layouts…"))
        self.note.setVisible(not choices)
        for index, entry in enumerate(self.entries):
            entry.show_choice(choices[index] if index < len(choices) else None)


class _CostlyShot(Button):
    def __init__(
        self, session: Session, rank: int, point_at: Callable[[Choice | None], object]
    ) -> None:
        super().__init__(run=self._review)
        self._session, self._rank, self._point_at = session, rank, point_at
        self.choice: Choice | None = None
        self._sentence = self._small_print = ""
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_choice(self, choice: Choice | None) -> None:
        self.choice = choice
        self.setVisible(choice is not None)
        if choice is None:
            return
        self._sentence = _("<b>{cell}</b> at {chance}%, when <b>{best}</b> had {most}%").format(
            cell=cell_name(choice.cell),
            chance=percent(choice.odds, choice.cell),
            best=cell_name(choice.best),
            most=percent(choice.odds, choice.best),
        )
        turns = turns_of(self._session.game.first(choice.number + 1), Side.PLAYER)
        hit = choice.left_hit
        text = _("Turn {turn}: you left the hit at {cell}") if hit else _("Turn {turn}")
        self._small_print = text.format(turn=len(turns), cell=cell_name(hit) if hit else "")
        self.setAccessibleName(f"{cell_name(choice.cell)}. {self._small_print}")
        self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._point_at(self.choice)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point_at(self.choice)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def _review(self) -> None:
        if self.choice:
            self._session.review(self.choice.number)

    def _paint_content(self, painter: QPainter) -> None:
        middle = self.height() / 2
        marks.paint_badge(painter, QRectF(7, middle - 9, 18, 18), self._rank)
        arrow = QRectF(self.width() - ICON_SIZE - 2, middle - ICON_SIZE / 2, ICON_SIZE, ICON_SIZE)
        draw_icon(painter, "forward", marks.inset(arrow, 2), theme.colour("muted"))
        has_small_print = self.height() > 36
        top = round(middle) - (18 if has_small_print else 10)
        box = QRect(33, top, self.width() - 33 - ICON_SIZE, 20)
        paint_markup(painter, box, self._sentence, 13)
        if has_small_print:
            paint_markup(painter, box.translated(0, 17), self._small_print, 12, "muted")
