"""The ships that wait to be placed."""

import math
from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from searchlab.core.i18n import _
from searchlab.ui import theme
from searchlab.ui.battleship import marks
from searchlab.ui.battleship.hulls import paint_ship
from searchlab.ui.icons import ICON_SIZE, draw_icon
from searchlab.ui.widgets.text import markup_width

_ROW_HEIGHT, _PITCH = 57, 41  # At most.
_LEFT, _RIGHT = 46, 16  # Room for the length, and the margin after the count.
_SHIP_GAP = 0.25  # In cells.


class Dock(QWidget):
    """A row for each length. A ship that has been placed leaves a dashed outline."""

    def __init__(self) -> None:
        super().__init__()
        self._fleet: Counter[int] = Counter()
        self._placed: Counter[int] = Counter()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_ships(self, fleet: Sequence[int], placed: Sequence[int]) -> None:
        """Both are the lengths of ships."""
        self._fleet, self._placed = Counter(fleet), Counter(placed)
        self.updateGeometry()
        self.update()

    def length_at(self, point: QPointF | QPoint) -> int | None:
        """The length of the waiting ship under the point."""
        for length in self._fleet:
            if any(box.contains(point) for box in self.waiting_boxes(length)):
                return length
        return None

    def waiting_boxes(self, length: int) -> list[QRectF]:
        return self._berths(length)[self._placed[length] :]

    def sizeHint(self) -> QSize:
        return QSize(430, _ROW_HEIGHT * min(len(self._fleet), 5))

    def minimumSizeHint(self) -> QSize:
        return QSize(220, min(24 * len(self._fleet), 120))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            whole = QRectF(0, 0, self.width(), self._row_height * len(self._fleet))
            marks.fill(painter, whole, theme.colour("water"), 10)
            for length in self._fleet:
                self._paint_row(painter, length)

    def _paint_row(self, painter: QPainter, length: int) -> None:
        row, left = self._row(length), self._fleet[length] - self._placed[length]
        if row.top():
            painter.fillRect(QRectF(0, row.top() - 1, row.width(), 2), theme.colour("card"))
        name = QRectF(0, row.top(), _LEFT - 2, row.height())
        ink = theme.colour("text" if left else "muted")
        marks.write(painter, name, str(length), ink, min(16, row.height() * 0.8), bold=True)
        for number, box in enumerate(self._berths(length)):
            is_placed = number < self._placed[length]
            paint_ship(painter, box, length, False, "empty" if is_placed else "afloat")
        row.adjust(0, 0, -_RIGHT, 0)
        if left:
            painter.setPen(ink)
            painter.setFont(theme.font(min(13, round(row.height() * 0.8))))
            at_right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(row, at_right, _to_place(left))
        else:
            tick = marks.square(QPointF(row.right() - ICON_SIZE / 2, row.center().y()), ICON_SIZE)
            draw_icon(painter, "check", tick, theme.colour("ends"))

    @property
    def _row_height(self) -> int:
        return min(_ROW_HEIGHT, self.height() // max(len(self._fleet), 1))

    def _row(self, length: int) -> QRectF:
        number = list(self._fleet).index(length)
        return QRectF(0, number * self._row_height, self.width(), self._row_height)

    def _berths(self, length: int) -> list[QRectF]:
        """A box for each ship of this length. In a crowded row they are smaller, in lines."""
        row, ships = self._row(length), self._fleet[length]
        room = row.width() - _LEFT - _RIGHT - markup_width(_to_place(ships), 13) - 6

        def pitch_for(in_line: int) -> float:
            lines = math.ceil(ships / in_line)
            return min(_PITCH, row.height() / lines, room / (in_line * (length + _SHIP_GAP)))

        in_line = max(range(ships, 0, -1), key=pitch_for)
        pitch, lines = pitch_for(in_line), math.ceil(ships / in_line)
        top = row.center().y() - pitch * lines / 2
        boxes = []
        for number in range(ships):
            line, place = divmod(number, in_line)
            left = _LEFT + place * pitch * (length + _SHIP_GAP)
            boxes.append(QRectF(left, top + line * pitch, length * pitch, pitch))
        return boxes


def _to_place(ships: int) -> str:
    return _("{ships} to place").format(ships=ships)
