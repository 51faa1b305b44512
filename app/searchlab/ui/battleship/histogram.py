"""How many shots a bot needs against random fleets, and where the player's fleet stands."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from searchlab.core.i18n import _, ngettext
from searchlab.ui import theme
from searchlab.ui.battleship import marks
from searchlab.ui.widgets.text import markup_width

_ABOVE, _BELOW = 20, 20  # Room for the pin and for the axis.


class ShotsHistogram(QWidget):
    """A bar for each number of shots. Those that the player's fleet outlasts are blue."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: Mapping[int, int] = {}
        self._yours: float | None = None
        self._shots = range(0)

    def show_shots(self, counts: Mapping[int, int], yours: float | None) -> None:
        """`counts` tells how many games took each number of shots."""
        self._counts, self._yours = counts, yours
        shown = [*counts] if yours is None else [*counts, round(yours)]
        self._shots = range(min(shown) - 1, max(shown) + 2) if shown else range(0)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(430, 96)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 60)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not any(self._counts.values()):
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_bars(painter)
            self._paint_axis(painter)
            if self._yours is not None:
                self._paint_pin(painter, self._x(self._yours))

    def _x(self, shots: float) -> float:
        return (shots - self._shots.start + 0.5) * self.width() / len(self._shots)

    def _paint_bars(self, painter: QPainter) -> None:
        floor, most = self.height() - _BELOW, max(self._counts.values())
        width = 0.84 * self.width() / len(self._shots)
        for shots, games in self._counts.items():
            height = max(2, (floor - _ABOVE) * games / most) if games else 0
            bar = QRectF(self._x(shots) - width / 2, floor - height, width, height)
            is_outlasted = self._yours is not None and shots <= self._yours
            marks.fill(painter, bar, theme.colour("explored_new" if is_outlasted else "line"), 2)

    def _paint_axis(self, painter: QPainter) -> None:
        step = next((step for step in (1, 2, 5, 10, 20) if len(self._shots) <= 5 * step), 50)
        ticks = [shots for shots in self._shots if shots % step == 0 and shots > 0]
        painter.setPen(theme.colour("muted"))
        painter.setFont(theme.font(12))
        free_until = float(self.width())  # From the right, a label gives way to the one before.
        for shots in reversed(ticks):
            number = str(shots)
            with_unit = ngettext("{n} shot", "{n} shots", shots).format(n=shots)
            text = with_unit if shots == ticks[-1] else number
            left = max(0, self._x(shots) - markup_width(number, 12) / 2)
            if shots == ticks[-1]:
                left = min(left, free_until - markup_width(text, 12))
            if left + markup_width(text, 12) <= free_until:
                painter.drawText(QPointF(left, self.height() - 4), text)
                free_until = left - 8

    def _paint_pin(self, painter: QPainter, x: float) -> None:
        head = QPointF(round(x), 9)
        painter.setPen(marks.pen("accent", 2))
        painter.drawLine(head, QPointF(head.x(), self.height() - _BELOW))
        marks.dot(painter, head, 4, theme.colour("accent"))
        width = markup_width(f"<b>{_('Yours')}</b>", 12)
        left = x + 10 if x + 10 + width <= self.width() else x - 10 - width
        label = QRectF(left, 0, width, 16)
        marks.write(painter, label, _("Yours"), theme.colour("accent"), 12, bold=True)
