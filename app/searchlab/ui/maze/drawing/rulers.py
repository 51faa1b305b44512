"""The numbers of a grid's columns and rows. They stay in view when the grid is panned."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from searchlab.maze.model import Point
from searchlab.maze.model.lattice import Lattice
from searchlab.ui import theme
from searchlab.ui.maze.viewport import RULER, View
from searchlab.ui.theme import colour

_Centre = Qt.AlignmentFlag.AlignCenter


def paint_rulers(
    painter: QPainter, view: View, size: tuple[int, int], marked: Point | None
) -> None:
    """The column and the row of the marked cell are bold."""
    width, height = size
    rows, columns = view.visible((height, width))
    painter.setFont(theme.font(13, bold=True))
    breadth = max(RULER, painter.fontMetrics().horizontalAdvance(str(rows.stop)) + 8)
    left, top = max(view.left - breadth, 0), max(view.top - RULER, 0)
    if top == 0:
        painter.fillRect(QRectF(0, 0, view.width, RULER - 1), colour("card"))
    if left == 0:
        painter.fillRect(QRectF(0, 0, breadth - 1, view.height), colour("card"))
    for x in range(columns.start, columns.stop):
        box = QRectF(view.left + x * view.scale, top, view.scale, RULER)
        if box.center().x() > left + breadth:
            _paint_number(painter, box, x, bool(marked and marked[0] == x))
    for y in range(rows.start, rows.stop):
        box = QRectF(left, view.top + y * view.scale, breadth, view.scale)
        if box.center().y() > top + RULER:
            _paint_number(painter, box, y, bool(marked and marked[1] == y))


def paint_slanted_rulers(painter: QPainter, view: View, lattice: Lattice) -> None:
    """On a picture they follow the grid's own edges."""
    beside = -RULER / (view.scale * lattice.cell_width) * 0.7
    columns = [(x, (x + 0.5, beside)) for x in range(lattice.grid.width)]
    rows = [(y, (beside, y + 0.5)) for y in range(lattice.grid.height)]
    numbers, places = zip(*columns, *rows, strict=True)
    screen = QRectF(0, 0, view.width, view.height)
    for number, (x, y) in zip(numbers, lattice.in_pixels(places).tolist(), strict=True):
        centre = QPointF(view.left + x * view.scale, view.top + y * view.scale)
        if screen.contains(centre):
            box = QRectF(0, 0, 8 + 8 * len(str(number)), 16)
            box.moveCenter(centre)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("card", 0.85))
            painter.drawRoundedRect(box, 4, 4)
            _paint_number(painter, box, number, False)


def _paint_number(painter: QPainter, box: QRectF, number: int, is_marked: bool) -> None:
    painter.setFont(theme.font(13, bold=is_marked))
    painter.setPen(colour("text" if is_marked else "muted"))
    painter.drawText(box.adjusted(-20, 0, 20, 0), _Centre, str(number))
