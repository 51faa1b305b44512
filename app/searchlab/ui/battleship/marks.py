"""How heat, shots and ships look, on a board and in the legend and the log alike."""

from functools import cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from searchlab.battleship.position import Result
from searchlab.ui import theme

HEAT_STOPS = (0, 10, 20, 30, 50, 100)  # Fixed, so that a colour always means one chance.


def mix(one: QColor, other: QColor, share: float) -> QColor:
    ends = [(colour.red(), colour.green(), colour.blue()) for colour in (one, other)]
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(*ends, strict=True))
    return QColor(red, green, blue)


def heat(chance: float) -> QColor:
    return _heat(round(200 * chance) / 2, theme.is_dark())


@cache
def _heat(percent: float, dark: bool) -> QColor:
    low, high = next(stops for stops in pairwise(HEAT_STOPS) if percent <= stops[1])
    below, above = (theme.colour(f"heat_{stop}", dark=dark) for stop in (low, high))
    return mix(below, above, (percent - low) / (high - low))


def ink_on(ground: QColor) -> QColor:
    """Black or white, whichever contrasts more."""
    luminance = 0.2126 * ground.redF() ** 2.2 + 0.7152 * ground.greenF() ** 2.2
    return QColor("black" if luminance + 0.0722 * ground.blueF() ** 2.2 > 0.18 else "white")


def inset(box: QRectF, pixels: float) -> QRectF:
    return box.adjusted(pixels, pixels, -pixels, -pixels)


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


def cross(painter: QPainter, centre: QPointF, reach: float, token: str) -> None:
    painter.setPen(pen(token, max(1.3, 0.42 * reach)))
    for arm in QPointF(reach, reach), QPointF(reach, -reach):
        painter.drawLine(centre - arm, centre + arm)


def hull(painter: QPainter, box: QRectF, solid: bool, token: str = "ship") -> None:
    beam = min(box.width(), box.height())
    if solid:
        fill(painter, box, theme.colour(token), beam / 2)
    else:
        outline(painter, inset(box, 1), pen(token, 2 if beam > 16 else 1.4), beam / 2 - 1)


def brackets(painter: QPainter, box: QRectF) -> None:
    """The mark of a best shot."""
    arm, lines = box.width() / 4, []
    for x, across in (box.left(), arm), (box.right(), -arm):
        for y, down in (box.top(), arm), (box.bottom(), -arm):
            lines += [QLineF(x, y, x + across, y), QLineF(x, y, x, y + down)]
    for token, width in ("card", 4), ("text", 1.8):  # Edged, to stand out on any heat.
        painter.setPen(QPen(theme.colour(token), width))
        painter.drawLines(lines)


def result_icon(result: Result, painter: QPainter, box: QRectF) -> None:
    if result == Result.MISS:
        dot(painter, box.center(), 3, theme.colour("miss"))
    elif result == Result.HIT:
        cross(painter, box.center(), 5, "hit")
    else:
        hull(painter, box, solid=True)
        cross(painter, box.center(), 2.8, "on_fill")


def water_icon(painter: QPainter, box: QRectF) -> None:
    fill(painter, inset(box, 1), theme.colour("water"), 3)
    outline(painter, inset(box, 1.5), pen("line", 1), 3)
