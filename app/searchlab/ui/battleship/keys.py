"""The small pictures beside a board: the colour scale, the fleet, and a map in miniature."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QBrush, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from searchlab.ui import theme
from searchlab.ui.battleship import marks
from searchlab.ui.battleship.heat import HEAT_STOPS, heat
from searchlab.ui.battleship.hulls import paint_silhouette

_TICKS = (0, 10, 20, 30, 50, 100)
_STRIP_PITCH, _STACK_PITCH = 17, 15  # The largest cell of a small ship, in pixels.
_STRIP_CELLS, _STACK_CELLS = 48, 10  # A row that is longer than this is broken.
_STACK_WIDTH, _STACK_LINE, _STACK_HEIGHT = 108, 18, 144
_SHIP_GAP = 0.3  # Between two small ships, in cells.


class HeatScale(QWidget):
    """The legend of the probability map: which colour stands for which chance."""

    def sizeHint(self) -> QSize:
        return QSize(236, 34)

    def minimumSizeHint(self) -> QSize:
        return QSize(170, 34)

    def paintEvent(self, event: QPaintEvent) -> None:
        bar = QRectF(1.5, self.height() // 2 - 13.5, self.width() - 4, 10)
        gradient = QLinearGradient(bar.topLeft(), bar.topRight())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, stop in enumerate(HEAT_STOPS):
                along = number / (len(HEAT_STOPS) - 1)
                gradient.setColorAt(along, heat(stop / 100))
                if stop in _TICKS:
                    x = min(max(bar.left() + along * bar.width(), 5), self.width() - 11)
                    label = marks.square(QPointF(x, bar.bottom() + 11), 22)
                    marks.write(painter, label, str(stop), theme.colour("muted"), 12)
            marks.fill(painter, bar, QBrush(gradient), 5)
            marks.outline(painter, bar, marks.pen("line", 1), 5)


class FleetStrip(QWidget):
    """The fleet in small, with the sunk ships crossed out."""

    def __init__(self) -> None:
        super().__init__()
        self._fleet: tuple[int, ...] = ()
        self._sunk: Sequence[int] = ()
        self._stacked = False
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_fleet(self, fleet: tuple[int, ...], sunk: Sequence[int]) -> None:
        """Both are the lengths of ships."""
        self._fleet, self._sunk = fleet, sunk
        self.updateGeometry()
        self.update()

    def set_stacked(self, stacked: bool) -> None:
        """Stacked, it has a row for each length, and stands beside the board."""
        self._stacked = stacked
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        if self._stacked:
            return QSize(_STACK_WIDTH, min(len(self._rows()) * _STACK_LINE, _STACK_HEIGHT))
        return QSize(_STACK_WIDTH, 20 if len(self._rows()) < 2 else 26)

    def ship_boxes(self) -> list[QRectF]:
        """The cells of each ship, in the fleet's order."""
        rows, boxes = self._rows(), []
        line = self.height() / max(len(rows), 1)
        widest = max((_span(row) for row in rows), default=1)
        pitch = min(_STACK_PITCH if self._stacked else _STRIP_PITCH, self.width() / widest, line)
        for number, row in enumerate(rows):
            spare = (self.width() - pitch * sum(row)) / max(len(row) - 1, 1)
            gap = pitch * _SHIP_GAP if self._stacked else min(spare, pitch * 0.8)
            left, top = 0.0, (number + 0.5) * line - pitch / 2
            for length in row:
                boxes.append(QRectF(left, top, pitch * length, pitch))
                left += pitch * length + gap
        return boxes

    def paintEvent(self, event: QPaintEvent) -> None:
        to_cross = Counter(self._sunk)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for length, box in zip(self._fleet, self.ship_boxes(), strict=True):
                paint_silhouette(painter, box, length, sunk=to_cross[length] > 0)
                to_cross[length] -= 1

    def _rows(self) -> list[list[int]]:
        """A long row is broken, so that the ships of a large fleet can still be seen."""
        room = _STACK_CELLS if self._stacked else max(_STRIP_CELLS, _span(self._fleet) * 0.6)
        rows: list[list[int]] = []
        for length in self._fleet:
            is_new_kind = self._stacked and rows and rows[-1][-1] != length
            if not rows or is_new_kind or _span([*rows[-1], length]) > room:
                rows.append([])
            rows[-1].append(length)
        return rows


def _span(ships: Sequence[int]) -> float:
    """How many cells a row of small ships needs."""
    return sum(ships) + _SHIP_GAP * (len(ships) - 1)


class MiniMap(QWidget):
    """A heat map without labels, in the top left of whatever size it is given."""

    def __init__(self) -> None:
        super().__init__()
        self._shares: Sequence[Sequence[float]] = ()

    def show_shares(self, shares: Sequence[Sequence[float]]) -> None:
        """Rows of numbers from 0 to 1."""
        self._shares = shares
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, 100)

    def minimumSizeHint(self) -> QSize:
        return QSize(50, 50)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._shares:
            return
        pitch = min(self.width() // len(self._shares[0]), self.height() // len(self._shares))
        side, corner = (pitch - 1, 2) if pitch >= 7 else (pitch, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row, shares in enumerate(self._shares):
                for col, share in enumerate(shares):
                    tile = QRectF(col * pitch, row * pitch, side, side)
                    marks.fill(painter, tile, heat(share), corner)
