"""How shots and the other small marks look, on a board and in the log alike."""

import cmath

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from searchlab.battleship.position import Result
from searchlab.ui import theme
from searchlab.ui.battleship.hulls import paint_silhouette

_BURST_CORNERS = 20  # The tips of a burst, and the notches between them.


def inset(box: QRectF, pixels: float) -> QRectF:
    return box.adjusted(pixels, pixels, -pixels, -pixels)


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def pen(token: str, width: float, alpha: float = 1.0) -> QPen:
    return QPen(theme.colour(token, alpha), width, c=Qt.PenCapStyle.RoundCap)


def fill(painter: QPainter, box: QRectF, brush: QColor | QBrush, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawRoundedRect(box, radius, radius)


def outline(painter: QPainter, box: QRectF, line: QPen, radius: float) -> None:
    painter.setPen(line)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, radius, radius)


def dot(painter: QPainter, centre: QPointF, radius: float, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawEllipse(centre, radius, radius)


def ring(painter: QPainter, centre: QPointF, radius: float, line: QPen) -> None:
    painter.setPen(line)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(centre, radius, radius)


def cross(painter: QPainter, centre: QPointF, reach: float, token: str) -> None:
    painter.setPen(pen(token, max(1.3, 0.5 * reach)))
    for arm in QPointF(reach, reach), QPointF(reach, -reach):
        painter.drawLine(centre - arm, centre + arm)


def write(
    painter: QPainter, box: QRectF, text: str, ink: QColor, pixels: float, bold: bool = False
) -> None:
    """In the middle of the box."""
    painter.setPen(ink)
    painter.setFont(theme.font(max(round(pixels), 1), bold))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def miss(painter: QPainter, box: QRectF, token: str = "miss", alpha: float = 1.0) -> None:
    dot(painter, box.center(), box.width() * 0.1, theme.colour(token, alpha))
    ring(painter, box.center(), box.width() * 0.21, pen(token, 1.1, 0.36 * alpha))


def burst(painter: QPainter, box: QRectF, length: int | None = None, edged: bool = True) -> None:
    """The mark of a hit. It holds the ship's length if that was told, or else a cross."""
    corners = []
    for number in range(_BURST_CORNERS):
        radius = box.width() * (0.29 if number % 2 else 0.4)
        corner = cmath.rect(radius, cmath.tau * (number / _BURST_CORNERS + 0.25))
        corners.append(box.center() + QPointF(corner.real, corner.imag))
    painter.setPen(pen("foam", 1.2) if edged else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(theme.colour("burst"))
    painter.drawPolygon(corners)
    if length:
        write(painter, box, str(length), theme.colour("foam"), box.width() * 0.42, bold=True)
    else:
        cross(painter, box.center(), box.width() * 0.115, "foam")


def sinking(painter: QPainter, box: QRectF, length: int | None) -> None:
    """The mark of a shot that sank a ship whose other cells are not known yet."""
    centre, size = box.center(), box.width()
    dot(painter, centre, size * 0.36, theme.colour("wreck"))
    dot(painter, centre, size * 0.285, theme.colour("wreck_deck"))
    cross(painter, centre, size * 0.115, "wreck_cross")
    if length:
        tag = square(centre + QPointF(size, size) * 0.26, size * 0.44)
        dot(painter, tag.center(), tag.width() / 2, theme.colour("ship"))
        write(painter, tag, str(length), theme.colour("turret"), size * 0.32, bold=True)


def brackets(painter: QPainter, box: QRectF) -> None:
    """The mark of a best shot."""
    arm, lines = box.width() / 4, []
    for x, across in (box.left(), arm), (box.right(), -arm):
        for y, down in (box.top(), arm), (box.bottom(), -arm):
            lines += [QLineF(x, y, x + across, y), QLineF(x, y, x, y + down)]
    for token, width in ("card", 4), ("text", 2):  # Edged, to stand out on any ground.
        painter.setPen(QPen(theme.colour(token), width))
        painter.drawLines(lines)


def frame(painter: QPainter, box: QRectF, token: str = "accent") -> None:
    for line in pen("card", 5, 0.9), pen(token, 2):  # Edged, to stand out on the sea.
        outline(painter, inset(box, 1), line, 5)


def crosshair(painter: QPainter, box: QRectF, line: QPen, round_a_number: bool) -> None:
    radius, near, far = (0.47, 0.47, 0.62) if round_a_number else (0.3, 0.15, 0.43)
    centre, size = box.center(), box.width()
    ring(painter, centre, radius * size, line)
    for arm in QPointF(size, 0), QPointF(-size, 0), QPointF(0, size), QPointF(0, -size):
        painter.drawLine(centre + arm * near, centre + arm * far)


def paint_badge(painter: QPainter, box: QRectF, number: int) -> None:
    """The number of a costly shot, on a disc that fills the box."""
    dot(painter, box.center(), box.height() / 2, theme.colour("badge"))
    pixels = max(box.height() * 0.5, min(12, box.height() * 0.75))
    write(painter, box, str(number), theme.colour("on_badge"), pixels, bold=True)


def result_icon(result: Result, painter: QPainter, box: QRectF) -> None:
    """It is made for a box of 16 pixels."""
    if result == Result.MISS:
        dot(painter, box.center(), box.height() * 0.18, theme.colour("miss"))
    elif result == Result.HIT:
        burst(painter, square(box.center(), box.height() * 1.32), edged=False)
    else:
        paint_silhouette(painter, square(box.center(), box.height() * 1.3), 1, sunk=True)
