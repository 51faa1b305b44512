"""The marks of a search. Each has its own shape, and the canvas and the legend share them."""

from math import hypot

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen, QPolygonF

from searchlab.ui import theme
from searchlab.ui.theme import colour

_RIM = QColor("white")  # Round a mark on a picture, so that it shows on any colour.
_RING = 13  # The radius round a doubtful spot.


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def start(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(colour("floor"), 1.5))
    painter.setBrush(colour("ends"))
    painter.drawEllipse(box)
    painter.setPen(colour("on_fill"))
    painter.setFont(theme.font(round(box.height() * 0.55), bold=True))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "S")


def exit(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(colour("floor"), 1.5))
    painter.setBrush(colour("ends"))
    painter.drawRoundedRect(box, box.width() / 6, box.width() / 6)
    painter.setPen(line_pen(colour("on_fill"), box.width() / 14))
    painter.setBrush(colour("on_fill"))
    painter.drawPolygon(_polygon(box, (0.33, 0.78), (0.33, 0.24), (0.74, 0.41), (0.33, 0.58)))


def waiting(painter: QPainter, box: QRectF, is_backward: bool = False) -> None:
    """A diamond, or a square for the search from the exit."""
    painter.setPen(QPen(colour("queue_edge"), min(1.0, box.width() / 12)))
    if is_backward:
        painter.setBrush(colour("queue_back"))
        painter.drawRect(square(box.center(), box.width() * 0.68))
    else:
        painter.setBrush(colour("queue"))
        painter.drawPolygon(_polygon(box, (0.5, 0.06), (0.94, 0.5), (0.5, 0.94), (0.06, 0.5)))


def current(painter: QPainter, box: QRectF, ink: QColor | None = None) -> None:
    ink, radius = ink or colour("route"), box.width() / 2
    painter.setPen(QPen(ink, radius / 2.8))
    painter.setBrush(colour("floor"))
    painter.drawEllipse(box.center(), radius * 0.84, radius * 0.84)
    painter.drawEllipse(box.center(), radius * 0.12, radius * 0.12)


def done(painter: QPainter, box: QRectF, is_backward: bool = False) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("accent_back" if is_backward else "accent"))
    if is_backward:
        painter.drawRoundedRect(box, box.width() / 5, box.width() / 5)
    else:
        painter.drawEllipse(box)
    painter.setPen(line_pen(colour("on_fill"), box.width() / 10))
    painter.drawPolyline(_polygon(box, (0.28, 0.52), (0.43, 0.67), (0.72, 0.35)))


def walker(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(colour("floor"), 1.5))
    painter.setBrush(colour("accent"))
    painter.drawEllipse(box)
    painter.setPen(line_pen(colour("on_fill"), box.width() / 13))
    painter.drawEllipse(square(_polygon(box, (0.5, 0.25)).at(0), box.width() / 10))
    limbs = (0.5, 0.38), (0.5, 0.58), (0.5, 0.58), (0.37, 0.8), (0.5, 0.58), (0.63, 0.8)
    painter.drawLines(_polygon(box, *limbs, (0.3, 0.46), (0.7, 0.46)).toList())


def trail(painter: QPainter, box: QRectF) -> None:
    painter.setPen(line_pen(colour("accent", 0.55), 8))
    painter.drawPolyline(_polygon(box, (0.25, 0.5), (0.75, 0.5)))


def arrow(painter: QPainter, tip: QPointF, way: QPointF, breadth: float = 0.7) -> None:
    """A head as long as `way`."""
    side = QPointF(-way.y(), way.x()) * breadth
    painter.drawPolygon(QPolygonF([tip, tip - way + side, tip - way - side]))


def visited_inks(is_backward: bool, dark: bool | None = None) -> tuple[QColor, QColor]:
    """For what was visited long ago, and just now."""
    name = "explored_back" if is_backward else "explored"
    return colour(f"{name}_old", dark=dark), colour(f"{name}_new", dark=dark)


def explored(
    painter: QPainter, box: QRectF, dark: bool | None = None, is_backward: bool = False
) -> None:
    old, new = visited_inks(is_backward, dark)
    shade = QLinearGradient(box.topLeft(), box.topRight())
    shade.setStops([(0.0, old), (1.0, new)])
    painter.fillRect(box.adjusted(1, 1, -1, -1), shade)


def route(painter: QPainter, box: QRectF, ink: QColor | None = None) -> None:
    painter.setPen(line_pen(ink or colour("route"), 4))
    painter.drawPolyline(_polygon(box, (0.1, 0.5), (0.9, 0.5)))


def best_route_pen(width: float) -> QPen:
    """Faint and wide, so that it shows beside the route that was found, and under it."""
    return line_pen(colour("ends", 0.33), width)


def best_route(painter: QPainter, box: QRectF) -> None:
    painter.setPen(best_route_pen(8))
    painter.drawPolyline(_polygon(box, (0.25, 0.5), (0.75, 0.5)))


def terrain(painter: QPainter, box: QRectF) -> None:
    painter.fillRect(box, colour("terrain", 0.22))
    painter.setPen(QPen(colour("terrain"), 1))
    painter.drawLines(
        _polygon(box, (0, 0.5), (0.5, 0), (0, 1), (1, 0), (0.5, 1), (1, 0.5)).toList()
    )


def step_taken(painter: QPainter, click: QPointF, end: QPointF) -> None:
    """From a click to the floor that stands for it."""
    _dashed_line(painter, click, end, colour("ends", dark=False))
    painter.setPen(QPen(_RIM, 1.5))
    painter.setBrush(colour("ends", dark=False))
    painter.drawEllipse(click, 4.5, 4.5)


def doubt(painter: QPainter, spot: QPointF, badge: QPointF) -> None:
    """A ring round the spot. The exclamation mark stands beside it, so that it hides nothing."""
    ink, way = colour("queue_edge", dark=False), badge - spot
    _dashed_line(painter, spot + way * (_RING / hypot(way.x(), way.y())), badge, ink)
    _ring(painter, square(spot, 2 * _RING), ink)
    painter.setPen(QPen(ink, 1.5))
    painter.setBrush(colour("alert", dark=False))
    painter.drawEllipse(badge, 9, 9)
    painter.setFont(theme.font(13, bold=True))
    painter.drawText(square(badge, 18), Qt.AlignmentFlag.AlignCenter, "!")


def mark(painter: QPainter, box: QRectF, is_right: bool) -> None:
    """A tick for a right answer, and a cross for a wrong one."""
    painter.setPen(QPen(colour("floor"), box.width() / 16))
    painter.setBrush(colour("ends" if is_right else "hit"))
    painter.drawEllipse(box)
    painter.setPen(line_pen(colour("on_fill"), box.width() / 10))
    if is_right:
        painter.drawPolyline(_polygon(box, (0.28, 0.52), (0.43, 0.67), (0.72, 0.35)))
    else:
        cross = _polygon(box, (0.33, 0.33), (0.67, 0.67), (0.67, 0.33), (0.33, 0.67))
        painter.drawLines(cross.toList())


def nearest(painter: QPainter, box: QRectF) -> None:
    """A cross, at the spot from which the search got no nearer to the exit."""
    strokes = _polygon(box, (0.2, 0.2), (0.8, 0.8), (0.8, 0.2), (0.2, 0.8)).toList()
    for ink, width in ((_RIM, 5.5), (colour("route", dark=False), 3)):
        painter.setPen(line_pen(ink, width))
        painter.drawLines(strokes)


def thin_wall(painter: QPainter, box: QRectF) -> None:
    _ring(painter, box.adjusted(2, 2, -2, -2), QColor(200, 0, 110))


def _ring(painter: QPainter, box: QRectF, ink: QColor) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for each, width in ((_RIM, 5), (ink, 2.5)):
        painter.setPen(QPen(each, width))
        painter.drawEllipse(box)


def _dashed_line(painter: QPainter, a: QPointF, b: QPointF, ink: QColor) -> None:
    painter.setPen(line_pen(_RIM, 4))
    painter.drawLine(a, b)
    painter.setPen(QPen(ink, 2, Qt.PenStyle.DotLine))
    painter.drawLine(a, b)


def line_pen(ink: QColor, width: float) -> QPen:
    return QPen(
        ink, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )


def _polygon(box: QRectF, *corners: tuple[float, float]) -> QPolygonF:
    return QPolygonF(
        [box.topLeft() + QPointF(x * box.width(), y * box.height()) for x, y in corners]
    )


def cursor(painter: QPainter, cell: QRectF) -> None:
    """Edged, to show on wall and floor alike, and wide enough to go round a marker."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for ink, width in (("floor", 5), ("accent", 2.5)):
        painter.setPen(QPen(colour(ink), width))
        painter.drawRoundedRect(square(cell.center(), max(cell.width() + 4, 30)), 6, 6)
