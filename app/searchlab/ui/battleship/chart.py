"""The layouts that are left, shot by shot, on a log scale."""

from math import ceil, log10

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from searchlab.battleship.game import Side
from searchlab.battleship.sessions.base import Session
from searchlab.core.i18n import _, ngettext
from searchlab.ui import theme
from searchlab.ui.battleship import marks, sentences
from searchlab.ui.battleship.figures import power_of_ten

_Align = Qt.AlignmentFlag
_LINES = {Side.PLAYER: ("accent", Qt.PenStyle.SolidLine), Side.BOT: ("route", Qt.PenStyle.DotLine)}


class LayoutsChart(QWidget):
    """Shows how quickly the shots rule out the possible fleets."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName(_("Layouts left"))
        session.subscribe(self.update)

    def sizeHint(self) -> QSize:
        return QSize(200, 104)

    def heights(self, side: Side) -> dict[int, float]:
        """The power of ten of the layouts, after each number of shots that has been counted."""
        position = self._session.played.position(side)
        odds = (self._session.odds(position.first(n)) for n in range(len(position.shots) + 1))
        return {shots: log10(each.layouts) for shots, each in enumerate(odds) if each}

    def paintEvent(self, event: QPaintEvent) -> None:
        first, *others = self._session.mode.shooters
        shooters = [first, *(side for side in others if self._session.played.position(side).shots)]
        lines = {side: self.heights(side) for side in shooters}
        top = max(1, ceil(max(line.get(0, 0) for line in lines.values())))
        most = max(max(line, default=0) for line in lines.values())
        right = max(most + -most % 20, 60)
        plot = QRectF(self.rect()).adjusted(36, 8, -10, -20)
        step = ceil(top / max(1, min(plot.height() // 36, 6)))
        top += -top % step

        def point(shots: int, height: float) -> QPointF:
            x = plot.left() + plot.width() * shots / right
            return QPointF(x, plot.bottom() - plot.height() * height / top)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12))
            for power in range(0, top + 1, step):
                painter.setPen(marks.pen("line", 1))
                painter.drawLine(point(0, power), point(right, power))
                label = power_of_ten(power) if power else "1"
                _text(painter, point(0, power) - QPointF(6, 0), _Align.AlignRight, label)
            under = QPointF(0, 12)
            _text(painter, point(0, 0) + under, _Align.AlignLeft, "0")
            label = ngettext("{n} shot", "{n} shots", right).format(n=right)
            _text(painter, point(right, 0) + under, _Align.AlignRight, label)
            for number, (side, line) in enumerate(lines.items()):
                token, style = _LINES[side] if len(lines) > 1 else _LINES[Side.PLAYER]
                pen = marks.pen(token, 2)
                pen.setStyle(style)
                painter.setPen(pen)
                painter.drawPolyline([point(*each) for each in line.items()])
                if len(lines) > 1:
                    key = plot.topRight() + QPointF(-18, 10 + 15 * number)
                    painter.drawLine(key, key + QPointF(18, 0))
                    name = sentences.side_name(self._session.game, side)
                    _text(painter, key - QPointF(6, 0), _Align.AlignRight, name)
                now = len(self._session.shown.position(side).shots)
                if now in line:
                    marks.dot(painter, point(now, line[now]), 4, theme.colour(token))


def _text(painter: QPainter, anchor: QPointF, side: Qt.AlignmentFlag, text: str) -> None:
    painter.setPen(theme.colour("muted"))
    flags = side | _Align.AlignVCenter | Qt.TextFlag.TextDontClip
    painter.drawText(QRectF(anchor, anchor), flags, text)
