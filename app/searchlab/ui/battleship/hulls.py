"""How ships look. Each is drawn in units of one cell, from its stern at x = 0 along y = 0."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Literal

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen

from searchlab.ui import theme

ShipLook = Literal["afloat", "wreck", "empty", "refused"]

END_GAP, SIDE_GAP = 0.075, 0.21  # The water between a hull and the edges of its cells.
_RIM = 0.075  # From the side of a hull to its deck.


def paint_ship(
    painter: QPainter,
    box: QRectF,
    length: int,
    vertical: bool,
    look: ShipLook,
    bare: Collection[int] = (),
) -> None:
    """`box` is the ship's cells. Those in `bare`, counted from the top left, get no fittings."""
    with _in_cell_units(painter, box, length, vertical) as pixel:
        hull, deck = _hull(length), _hull(length, _RIM)
        if look == "afloat":
            painter.strokePath(hull, _pen(theme.colour("card"), 2.6 * pixel))  # For any ground.
            painter.fillPath(hull, theme.colour("ship"))
            painter.strokePath(deck, _pen(theme.colour("cabin", 0.75), 0.024))
            for place in range(length):
                if (length - 1 - place if vertical else place) not in bare:
                    _paint_fitting(painter, place, length)
        elif look == "wreck":
            painter.fillPath(hull, theme.colour("wreck"))
            painter.fillPath(deck, theme.colour("wreck_deck"))
            _paint_crosses(painter, length, 0.115, max(0.055, 1.4 * pixel))
        elif look == "empty":
            dashes = _pen(theme.colour("disabled"), 1.3 * pixel)
            dashes.setDashPattern([2.5, 3])
            painter.strokePath(hull, dashes)
        else:
            painter.fillPath(hull, theme.colour("card", 0.85))
            painter.fillPath(hull, QBrush(theme.colour("hit"), Qt.BrushStyle.BDiagPattern))
            painter.strokePath(hull, _pen(theme.colour("hit"), 2 * pixel))


def paint_silhouette(painter: QPainter, box: QRectF, length: int, sunk: bool) -> None:
    """A ship that is too small for a deck."""
    with _in_cell_units(painter, box, length, vertical=False):
        painter.fillPath(_hull(length), theme.colour("wreck" if sunk else "ship"))
        if sunk:
            _paint_crosses(painter, length, 0.125, 0.08)


@contextmanager
def _in_cell_units(painter: QPainter, box: QRectF, length: int, vertical: bool) -> Iterator[float]:
    """Gives the size of one pixel in these units. The bow points right, or up."""
    pitch = max(box.width(), box.height(), 1) / length
    painter.save()
    painter.translate(box.center())
    painter.rotate(-90 if vertical else 0)
    painter.scale(pitch, pitch)
    painter.translate(-length / 2, 0)
    yield 1 / pitch
    painter.restore()


@cache
def _hull(length: int, inset: float = 0) -> QPainterPath:
    side, corner = 0.5 - SIDE_GAP - inset, 0.23 - inset
    stern, bow = END_GAP + inset, length - END_GAP + 0.02 - 1.6 * inset
    shoulder = length - (0.72 if length > 1 else 0.56)  # Where the hull begins to narrow.
    bend = shoulder + 0.55 * (bow - shoulder)
    path = QPainterPath(QPointF(stern + corner, -side))
    path.lineTo(shoulder, -side)
    path.quadTo(bend, -side, bow, 0)
    path.quadTo(bend, side, shoulder, side)
    path.lineTo(stern + corner, side)
    path.quadTo(stern, side, stern, side - corner)
    path.lineTo(stern, corner - side)
    path.quadTo(stern, -side, stern + corner, -side)
    path.closeSubpath()
    return path


def _paint_fitting(painter: QPainter, place: int, length: int) -> None:
    """What stands on one cell of the deck. Places are counted from the stern."""
    if length == 1:
        _paint_block(painter, "turret", 0.44, 0.25, 0.18, 0.05)
    elif place == length - 1:
        _paint_turret(painter, place + 0.33, 0.27, twin=length > 2)
    elif place == length - 2:  # The bridge.
        _paint_block(painter, "cabin", place + 0.53, 0.56, 0.27, 0.08)
        _paint_block(painter, "ship", place + 0.39, 0.12, 0.12, 0.06)
        _paint_block(painter, "turret", place + 0.69, 0.28, 0.28, 0.07)
    elif place == 0:
        _paint_turret(painter, 0.55, -0.26, twin=True)
    else:  # Two funnels.
        _paint_block(painter, "cabin", place + 0.53, 0.66, 0.25, 0.125)
        for along in 0.37, 0.69:
            _paint_block(painter, "turret", place + along, 0.15, 0.15, 0.075)


def _paint_turret(painter: QPainter, x: float, reach: float, twin: bool) -> None:
    _paint_block(painter, "turret", x, 0.24, 0.24, 0.12)
    painter.setPen(_pen(theme.colour("turret"), 0.038))
    for y in (-0.045, 0.045) if twin else (0,):
        painter.drawLine(QLineF(x, y, x + reach, y))


def _paint_block(
    painter: QPainter, token: str, x: float, length: float, width: float, corner: float
) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(token))
    painter.drawRoundedRect(QRectF(x - length / 2, -width / 2, length, width), corner, corner)


def _paint_crosses(painter: QPainter, length: int, reach: float, width: float) -> None:
    painter.setPen(_pen(theme.colour("wreck_cross"), width))
    for place in range(length):
        x = place + (0.44 if place == length - 1 else 0.5)  # The bow is narrow.
        painter.drawLine(QLineF(x - reach, -reach, x + reach, reach))
        painter.drawLine(QLineF(x - reach, reach, x + reach, -reach))


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
