"""The ground of the enemy's board: open and cleared water, and a disc for each chance."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QLinearGradient, QPainter, QPainterPath

from searchlab.battleship.rules import Cell
from searchlab.ui import theme
from searchlab.ui.battleship import marks
from searchlab.ui.battleship.board_frame import BoardFrame
from searchlab.ui.battleship.heat import heat
from searchlab.ui.battleship.scene import BoardScene

_CORNER = 9
_FULL_DISC = 0.45  # The radius of a disc that holds a number, in cells.
_FULL_CHANCE = 0.55  # A disc's area follows the chance, until it is full at this one.


def paint_sea(painter: QPainter, frame: BoardFrame) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # These lie on whole pixels.
    _paint_water(painter, frame)
    _paint_grid(painter, frame)
    painter.restore()
    _round_the_corners(painter, frame.board_box)
    if frame.scene.chances or (frame.earlier.chances and frame.faded < 1):
        _paint_discs(painter, frame)
    elif not frame.scene.finished:
        _paint_waves(painter, frame)


def is_cleared(scene: BoardScene, cell: Cell) -> bool:
    return not scene.finished and cell not in scene.possible


def _paint_water(painter: QPainter, frame: BoardFrame) -> None:
    board, rules = frame.board_box, frame.scene.position.rules
    water = QLinearGradient(board.topLeft(), board.bottomRight())
    water.setColorAt(0, theme.colour("sea"))
    water.setColorAt(1, theme.colour("sea_deep"))
    painter.fillRect(board, QBrush(water))
    if frame.aim:
        light = theme.colour("foam", 0.05 if theme.is_dark() else 0.12)
        painter.fillRect(frame.box(frame.aim.row, 0, 1, rules.cols), light)
        painter.fillRect(frame.box(0, frame.aim.col, rules.rows, 1), light)
    for cell in rules.cells():
        if cleared := frame.between(is_cleared(frame.earlier, cell), is_cleared(frame.scene, cell)):
            box = frame.box(*cell)
            if not theme.is_dark():  # The pale grid alone would be lost on pale water.
                painter.fillRect(box, theme.colour("foam", cleared))
                box.adjust(1 if cell.col else 0, 1 if cell.row else 0, 0, 0)
            painter.fillRect(box, theme.colour("sea_cleared", cleared))


def _paint_grid(painter: QPainter, frame: BoardFrame) -> None:
    board, rules = frame.board_box, frame.scene.position.rules
    line = theme.colour("foam", 0.09 if theme.is_dark() else 0.2)
    for row in range(1, rules.rows):
        painter.fillRect(QRectF(board.left(), frame.box(row, 0).top(), board.width(), 1), line)
    for col in range(1, rules.cols):
        painter.fillRect(QRectF(frame.box(0, col).left(), board.top(), 1, board.height()), line)


def _round_the_corners(painter: QPainter, board: QRectF) -> None:
    """They are painted over with the card's colour, because a clip would leave them jagged."""
    corners = QPainterPath()
    corners.addRect(board)
    corners.addRoundedRect(board, _CORNER, _CORNER)
    painter.fillPath(corners, theme.colour("card"))


def _paint_waves(painter: QPainter, frame: BoardFrame) -> None:
    step = frame.pitch * 0.105
    wave = QPainterPath(QPointF(-2 * step, 0))
    for half in range(-2, 2):
        height = step * (0.7 if half % 2 else -0.7)
        wave.quadTo((half + 0.5) * step, height, (half + 1) * step, 0)
    line = marks.pen("foam", 1.2, 0.18 if theme.is_dark() else 0.3)
    for cell in frame.scene.possible - {frame.aim}:
        if (4 * cell.row + 3 * cell.col) % 11 == 6:  # This scatters a few, far apart.
            painter.strokePath(wave.translated(frame.box(*cell).center()), line)


def _paint_discs(painter: QPainter, frame: BoardFrame) -> None:
    now, before = frame.scene.chances, frame.earlier.chances
    numbered, rim = frame.numbered, marks.pen("foam", 1, 0.22)
    for cell in frame.scene.possible:
        old = _radius(before.get(cell), cell in frame.earlier.numbered or cell == frame.pointer)
        radius = frame.pitch * frame.between(old, _radius(now.get(cell), cell in numbered))
        if radius:
            painter.setPen(Qt.PenStyle.NoPen if cell in numbered else rim)
            painter.setBrush(heat(frame.between(before.get(cell, 0), now.get(cell, 0))))
            painter.drawEllipse(frame.box(*cell).center(), radius, radius)


def _radius(chance: float | None, numbered: bool) -> float:
    if chance is None:
        return 0
    if numbered:
        return _FULL_DISC
    return max(0.07, _FULL_DISC * math.sqrt(min(chance / _FULL_CHANCE, 1)))
