"""Cells that are large enough for figures: the figures, and the marks that leave them room."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from searchlab.maze.explain import figures
from searchlab.maze.labels import label_text
from searchlab.maze.model import Nodes
from searchlab.search.trace import NO_NODE, Record
from searchlab.ui import theme
from searchlab.ui.maze.drawing import shapes
from searchlab.ui.maze.drawing.moment import Moment
from searchlab.ui.theme import colour

_WITH_SUM = 52  # From this many pixels a cell, f has "g + h" under it.
_SMALLEST_TEXT = 9
_Centre = Qt.AlignmentFlag.AlignCenter


def corner_box(cell: QRectF, is_left: bool = False) -> QRectF:
    """For a mark that would hide the figure if it stood in the middle."""
    side = cell.width()
    if is_left:
        return shapes.square(cell.topLeft() + QPointF(side, side) * 0.08, min(0.42 * side, 30))
    return shapes.square(cell.topRight() + QPointF(-side, side) * 0.17, max(0.22 * side, 9))


def paint_waiting(painter: QPainter, moment: Moment, spots: Nodes, is_backward: bool) -> None:
    for x, y in spots.tolist():
        box = moment.box_at((x, y))
        if not moment.search.maze.placement:
            painter.fillRect(box, colour("queue_back" if is_backward else "queue", 0.24))
        shapes.waiting(painter, corner_box(box), is_backward)


def paint_between_figures(painter: QPainter, moment: Moment, line: Nodes, pen: QPen) -> None:
    """Only the middle of each move is drawn, where it crosses from one cell to the next."""
    centres = [moment.view.centre_of(x, y) for x, y in line.tolist()]
    painter.setPen(pen)
    for a, b in pairwise(centres):
        is_upright = abs(b.y() - a.y()) > abs(b.x() - a.x())
        clear = 0.36 if is_upright and _shows_sum(moment) else 0.32
        painter.drawLine(QLineF(a + (b - a) * clear, b - (b - a) * clear))


def paint_current(painter: QPainter, moment: Moment, ink: QColor) -> None:
    if moment.current is not None:
        box = moment.box_at(moment.search.maze.spot_of(moment.current))
        width = max(box.width() / 28, 2)
        painter.setPen(QPen(ink, width))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box.adjusted(width, width, -width, -width), 3 * width, 3 * width)
        shapes.current(painter, corner_box(box), ink)


def paint_figures(painter: QPainter, moment: Moment) -> None:
    search, side = moment.search, moment.box_at((0, 0)).width()
    records = search.trace.records(_nodes_on_screen(moment), moment.step)
    texts = [label_text(search, record, moment.label, moment.step) for record in records]
    sums = [_sum_of(moment, record) for record in records] if _shows_sum(moment) else []
    pixels = _fitting_size(texts, side * (0.32 if sums else 0.4), side * 0.7, bold=True)
    if pixels < _SMALLEST_TEXT:
        return
    small = _fitting_size(sums, side * 0.22, side * 0.88, bold=False)
    sums = sums if small >= _SMALLEST_TEXT else []
    boxes = [moment.box_at(search.maze.spot_of(record.node)) for record in records]
    is_on_picture = search.route_colour is not None
    ink = colour("text", dark=False if is_on_picture else None)
    painter.setFont(theme.font(pixels, bold=True))
    for box, text in zip(boxes, texts, strict=True):
        if is_on_picture and text:
            _paint_plate(painter, box, text)
        painter.setPen(ink)
        painter.drawText(box.translated(0, -0.06 * side if sums else 0), _Centre, text)
    painter.setFont(theme.font(small))
    for box, text in zip(boxes, sums, strict=False):
        painter.drawText(box.translated(0, 0.22 * side), _Centre, text)


def _shows_sum(moment: Moment) -> bool:
    return moment.label == "f" and moment.cell_side >= _WITH_SUM and not moment.search.route_colour


def _sum_of(moment: Moment, record: Record) -> str:
    return "{g} + {h}".format(**figures(moment.search, record))


def _fitting_size(texts: list[str], pixels: float, room: float, bold: bool) -> int:
    """One size for all cells, at which the longest text fits."""
    longest = max(texts, key=len, default="")
    width = QFontMetricsF(theme.font(100, bold)).horizontalAdvance(longest) / 100
    return max(int(min(pixels, room / width if width else pixels)), 1)


def _paint_plate(painter: QPainter, cell: QRectF, text: str) -> None:
    """A picture may have any colour, so a figure on it needs a ground of its own."""
    metrics = painter.fontMetrics()
    plate = QRectF(0, 0, metrics.horizontalAdvance(text) + 6, metrics.height() - 2)
    plate.moveCenter(cell.center())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("card", 0.88, dark=False))
    painter.drawRoundedRect(plate, 4, 4)


def _nodes_on_screen(moment: Moment) -> Nodes:
    maze, (rows, columns) = moment.search.maze, moment.visible
    if not maze.placement:
        ys, xs = np.ogrid[rows, columns]
        return np.asarray(ys * maze.width + xs, np.int32).ravel()
    stride = maze.placement.cell_width / 4
    xs, ys = (np.arange(span.start, span.stop, stride) for span in (columns, rows))
    nodes = np.unique(maze.placement.nodes_at(xs[None], ys[:, None]))
    return np.asarray(nodes[nodes != NO_NODE])
