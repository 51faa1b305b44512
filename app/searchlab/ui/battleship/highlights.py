"""What draws the eye to a part of a board: outlines, brackets, crosshairs and the coach's marks."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from searchlab.battleship.rules import Cell, Ship
from searchlab.ui import theme
from searchlab.ui.battleship import marks
from searchlab.ui.battleship.board_frame import BoardFrame
from searchlab.ui.battleship.hulls import paint_ship
from searchlab.ui.battleship.scene import Callout
from searchlab.ui.battleship.sea import is_cleared
from searchlab.ui.icons import draw_icon
from searchlab.ui.widgets.text import markup_width, paint_markup

TURN_BUTTON = 22  # Its diameter, in pixels.
_BUBBLE_HEIGHT, _BUBBLE_PADDING, _BUBBLE_TEXT, _BUBBLE_TAIL = 26, 10, 13, 6


def paint_highlights(painter: QPainter, frame: BoardFrame) -> None:
    scene = frame.scene
    # A cell of a wreck stands for the whole wreck.
    for part in {scene.wrecks.get(cell, Ship(*cell, 1)) for cell in scene.outlined}:
        marks.frame(painter, frame.ship_box(part))
    for cell in scene.best:
        marks.brackets(painter, frame.box(*cell))
    for cell in scene.aimed:
        _paint_aimed(painter, frame, cell)
    if frame.aim and frame.aim not in scene.aimed:
        _paint_aim(painter, frame, frame.aim)
    for number, cell in enumerate(scene.badges, start=1):
        badge = marks.square(frame.box(*cell).center(), max(frame.pitch * 0.6, 15))
        marks.dot(painter, badge.center(), badge.width() / 2 + 1.6, theme.colour("foam"))
        marks.paint_badge(painter, badge, number)
    if scene.callout:
        _paint_callout(painter, frame, scene.callout)


def paint_selection(painter: QPainter, ship_box: QRectF, button: QRectF) -> None:
    marks.frame(painter, ship_box)
    marks.dot(painter, button.center(), TURN_BUTTON / 2, theme.colour("card"))
    marks.ring(painter, button.center(), TURN_BUTTON / 2, marks.pen("accent", 1.4))
    draw_icon(painter, "turn", marks.inset(button, 4), theme.colour("accent"))


def paint_ghost(painter: QPainter, frame: BoardFrame, ship: Ship, legal: bool) -> None:
    """A held ship, where it would lie if it were let go."""
    box = frame.ship_box(ship)
    if legal:
        marks.fill(painter, marks.inset(box, 1), theme.colour("accent", 0.25), 5)
        marks.frame(painter, box)
    paint_ship(painter, box, ship.length, ship.vertical, "afloat" if legal else "refused")


def _paint_aim(painter: QPainter, frame: BoardFrame, cell: Cell) -> None:
    if not frame.scene.sea:
        marks.frame(painter, frame.box(*cell), "text")
    elif is_cleared(frame.scene, cell):  # The keys may stop here, so it is still marked.
        marks.frame(painter, frame.box(*cell), "muted")
    elif cell in frame.numbered:
        for line in marks.pen("sea_deep", 4.4), marks.pen("foam", 2):  # Edged, for pale discs.
            marks.crosshair(painter, frame.box(*cell), line, round_a_number=True)
    else:
        marks.crosshair(painter, frame.box(*cell), marks.pen("foam", 1.8), round_a_number=False)


def _paint_aimed(painter: QPainter, frame: BoardFrame, cell: Cell) -> None:
    box, numbered = frame.box(*cell), cell in frame.numbered
    if not numbered:
        marks.dot(painter, box.center(), frame.pitch * 0.3, theme.colour("on_badge"))
        marks.dot(painter, box.center(), frame.pitch * 0.06, theme.colour("badge"))
    for line in marks.pen("on_badge", 4.6), marks.pen("badge", 2.4):
        marks.crosshair(painter, box, line, numbered)


def _paint_callout(painter: QPainter, frame: BoardFrame, callout: Callout) -> None:
    radius = max(frame.pitch * 0.45, 12)
    for cell in callout.badge, callout.cell:
        marks.ring(painter, frame.box(*cell).center(), radius, marks.pen("badge", 2.4))

    # The bubble is above its cell, unless it would leave the board or hide the badge there.
    centre, board = frame.box(*callout.cell).center(), frame.board_box
    badge = frame.box(*callout.badge)
    above, below = (_bubble(frame, callout, way * radius) for way in (-1, 1))
    blocked = above.intersects(badge) and board.contains(below)
    bubble, way = (below, 1) if above.top() < board.top() or blocked else (above, -1)

    tip = centre + QPointF(0, way * (radius + 2))
    tail = QPainterPath(tip)
    for side in -1, 1:
        tail.lineTo(tip + QPointF(side, way) * _BUBBLE_TAIL)
    tail.closeSubpath()
    shape = QPainterPath()
    shape.addRoundedRect(bubble, 7, 7)
    painter.setPen(marks.pen("line", 1))
    painter.setBrush(theme.colour("card"))
    painter.drawPath(shape.united(tail))
    text = bubble.toRect().adjusted(_BUBBLE_PADDING, 0, 0, 0)
    paint_markup(painter, text, callout.markup, _BUBBLE_TEXT)


def _bubble(frame: BoardFrame, callout: Callout, offset: float) -> QRectF:
    """The bubble's box, if its tail ends `offset` pixels below the middle of its cell."""
    centre, board = frame.box(*callout.cell).center(), frame.board_box
    width = markup_width(callout.markup, _BUBBLE_TEXT) + 2 * _BUBBLE_PADDING
    left = max(board.left(), min(centre.x() - width / 2, board.right() - width))
    if offset > 0:
        top = centre.y() + offset + _BUBBLE_TAIL
    else:
        top = centre.y() + offset - _BUBBLE_TAIL - _BUBBLE_HEIGHT
    return QRectF(round(left), round(top), width, _BUBBLE_HEIGHT)
