"""The shots so far, newest first. Choosing one reviews it."""

from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, QStringListModel, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from searchlab.battleship.game import Mode
from searchlab.battleship.position import Position, Result
from searchlab.battleship.session import Session
from searchlab.core.i18n import _
from searchlab.ui import theme
from searchlab.ui.actions import add_action, allow
from searchlab.ui.battleship import marks, sentences
from searchlab.ui.battleship.chart import LayoutsChart
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import STRETCH, Card, column, row
from searchlab.ui.widgets.text import Label, Note

_LINE_HEIGHT = 28
_Index = QModelIndex | QPersistentModelIndex


class LogLine(NamedTuple):
    """One shot, as the log shows it."""

    number: str
    who: str
    shot: str
    chance: str
    result: Result | None = None

    def paint(self, painter: QPainter, box: QRectF, ink: str) -> None:
        left, right = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.font(13))
        for text, start, width, side, token in (
            (self.number, 0, 32, right, "muted"),
            (self.who, 48, 50, left, "muted"),
            (self.shot, 122 if self.result else 100, 110, left, ink),
            (self.chance, 0, 264, right, ink),
        ):
            painter.setPen(theme.colour(token))
            place = QRectF(box.left() + start, box.top(), width, box.height())
            painter.drawText(place, side | Qt.AlignmentFlag.AlignVCenter, text)
        if self.result:
            marks.result_icon(self.result, painter, QRectF(box.left() + 100, box.top() + 6, 16, 16))


class _Heading(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, theme.colour("line"))
            LogLine("#", _("Who"), _("Shot"), _("Chance")).paint(
                painter, QRectF(self.rect()), "muted"
            )


class _Lines(QStyledItemDelegate):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.lines: list[LogLine] = []
        self.marked = 0

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, _LINE_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        box = QRectF(option.rect)
        if box.bottom() > painter.device().height():  # Half a line would look broken.
            return
        if index.row() == self.marked:
            marks.fill(painter, box, theme.colour("tint"), 6)
            marks.fill(painter, QRectF(0, box.top() + 5, 3, 18), theme.colour("accent"), 1.5)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            marks.fill(painter, box, theme.colour("text", 0.06), 6)
        self.lines[index.row()].paint(painter, box, "text")


class LogCard(Card):
    """The list of shots, with the buttons that step through it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._texts = QStringListModel(self)  # For screen readers. The delegate paints.
        self._delegate = _Lines(self)
        self.list = QListView(uniformItemSizes=True)
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setModel(self._texts)
        self.list.setItemDelegate(self._delegate)
        self.list.setAccessibleName(_("Shots"))
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.list.pressed.connect(lambda index: session.review(self._moves - 1 - index.row()))
        self.note = Note()
        caveat = _(
            "Cells are ranked by the chance of a hit, "
            "which is not proven to give the shortest game."
        )
        self.caveat = Note(caveat)
        heading = _Heading()
        heading.setFixedHeight(_LINE_HEIGHT)
        title = row(
            Label(_("<b>Shots</b>"), 16), Label(_("click one to review"), 13, "muted"), STRETCH
        )
        title.setContentsMargins(8, 0, 0, 0)
        title.addStrut(34)
        layout = column(
            title, heading, 4, self.note, self.list, 4, self.caveat, gap=0, margins=(8, 8, 8, 6)
        )
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)
        self.setFixedWidth(296)

        back = add_action(self, "review_back", lambda: self._step(-1))
        forward = add_action(self, "review_forward", lambda: self._step(1))
        if session.mode == Mode.PLAY:  # The other modes have room for a large chart.
            layout.addLayout(row(Label(_("Layouts left"), 13, "muted"), margins=(8, 8, 0, 0)))
            layout.addWidget(LayoutsChart(session))
        if session.mode != Mode.WATCH:  # There the playback bar has these keys.
            first = add_action(self, "review_first", lambda: session.review(0))
            last = add_action(self, "review_end", lambda: session.review(None))
            steps = {"first": first, "back": back, "forward": forward, "last": last}
            self.buttons = {icon: Button.of(action, icon) for icon, action in steps.items()}
            layout.addLayout(row(STRETCH, *self.buttons.values(), STRETCH))
        session.subscribe(self._on_changed)

    @property
    def _moves(self) -> int:
        return len(self._session.played.moves)

    def _step(self, by: int) -> None:
        reviewed = self._session.reviewed
        self._session.review((self._moves if reviewed is None else reviewed) + by)

    def _on_changed(self) -> None:
        session, lines = self._session, self._lines()
        marked = 0 if session.reviewed is None else self._moves - 1 - session.reviewed
        if lines != self._delegate.lines:
            grew, scrolled = (
                len(lines) != len(self._delegate.lines),
                self.list.verticalScrollBar().value(),
            )
            self._delegate.lines = lines
            self._texts.setStringList([" ".join(line[:4]) for line in lines])
            self.list.verticalScrollBar().setValue(0 if grew else scrolled)
        if marked != self._delegate.marked:
            self._delegate.marked = marked
            self.list.scrollTo(self._texts.index(marked))
            self.list.viewport().update()
        has_earlier = bool(lines) and session.reviewed != 0
        allow(self, earlier_shot=has_earlier, later_shot=session.reviewed is not None)
        self.note.setVisible(not lines)
        self.note.setText(f"{_('No shots yet.')} {sentences.rules_in_words(session.game.rules)}")
        self.caveat.setVisible(session.reviewed is not None)

    def _lines(self) -> list[LogLine]:
        game, lines = self._session.played, []
        positions = dict.fromkeys(game.mode.shooters, Position(game.rules))
        for number, (shooter, shot, _earlier) in enumerate(game.moves, 1):
            odds = self._session.odds(positions[shooter])
            positions[shooter] = positions[shooter].after(shot)
            chance = f"{odds.percent(shot.cell)}%" if odds else ""
            who = _(sentences.SIDES[shooter])
            lines.append(LogLine(str(number), who, sentences.shot_name(shot), chance, shot.result))
        return lines[::-1]
