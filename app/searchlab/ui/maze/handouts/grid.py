"""A worksheet's grid, in black and white, with its rows and columns numbered."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from searchlab.maze.model import Grid
from searchlab.maze.writers.worksheet import Worksheet
from searchlab.search.entry import Node
from searchlab.ui.printing.drawing import Drawing
from searchlab.ui.printing.text import BLACK, Text

_RULER = 22  # The room for the numbers. The letters x and y take as much on the other sides.
_LARGEST_CELL = 40
_WALL, _LINE, _WHITE = QColor(95, 95, 95), QColor(150, 150, 150), QColor("white")
_TERRAIN = QColor(228, 228, 228)


def cell_side(grid: Grid, room: QSizeF) -> float:
    across = (room.width() - 2 * _RULER) / grid.width
    down = (room.height() - 2 * _RULER) / grid.height
    return min(across, down, _LARGEST_CELL)


def grid_drawing(sheet: Worksheet, grid: Grid, room: QSizeF, is_key: bool) -> Drawing:
    side = cell_side(grid, room)
    size = QSizeF(grid.width * side + 2 * _RULER, grid.height * side + 2 * _RULER)
    return Drawing(size, _GridPainter(sheet, grid, side, is_key).paint)


class _GridPainter:
    """The key adds the route and the order of the steps."""

    def __init__(self, sheet: Worksheet, grid: Grid, side: float, is_key: bool) -> None:
        self._sheet, self._grid, self._side, self._is_key = sheet, grid, side, is_key
        self._bounds = QRectF(_RULER, _RULER, grid.width * side, grid.height * side)
        self._floor = [node for node in range(grid.size) if not grid.is_wall(grid.point_of(node))]

    def paint(self, painter: QPainter) -> None:
        self._paint_cells(painter)
        self._paint_thin_walls(painter)
        self._paint_rulers(painter)
        if self._is_key:
            self._paint_answer(painter)
        self._paint_costs(painter)
        self._paint_ends(painter)

    def _box(self, node: Node) -> QRectF:
        (x, y), side = self._grid.point_of(node), self._side
        return QRectF(_RULER + x * side, _RULER + y * side, side, side)

    def _text(self, markup: str, share: float) -> Text:
        """Its height is this share of a cell's."""
        return Text(markup, pixels=max(round(self._side * share), 6))

    def _paint_cells(self, painter: QPainter) -> None:
        grid, bounds = self._grid, self._bounds
        for node in range(grid.size):
            if grid.is_wall(grid.point_of(node)):
                painter.fillRect(self._box(node), _WALL)
            elif grid.costs.item(node) > 1:
                painter.fillRect(self._box(node), _TERRAIN)
        painter.setPen(QPen(_LINE, 0.7))
        for column in range(1, grid.width):
            x = bounds.left() + column * self._side
            painter.drawLine(QLineF(x, bounds.top(), x, bounds.bottom()))
        for row in range(1, grid.height):
            y = bounds.top() + row * self._side
            painter.drawLine(QLineF(bounds.left(), y, bounds.right(), y))
        painter.setPen(QPen(BLACK, 1.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(bounds)

    def _paint_thin_walls(self, painter: QPainter) -> None:
        """They are read from the moves, so the sheet shows just what the search met."""
        grid, floor = self._grid, set(self._floor)
        painter.setPen(QPen(BLACK, max(self._side / 10, 2.6)))
        for node in self._floor:
            box, right, below = self._box(node), node + 1, node + grid.width
            is_last_in_row = right % grid.width == 0
            if right in floor and not is_last_in_row and not grid.is_move(node, right):
                painter.drawLine(box.topRight(), box.bottomRight())
            if below in floor and not grid.is_move(node, below):
                painter.drawLine(box.bottomLeft(), box.bottomRight())

    def _paint_rulers(self, painter: QPainter) -> None:
        bounds, side = self._bounds, self._side
        pixels, middle = min(round(side * 0.55), 12), _RULER / 2
        for column in range(self._grid.width):
            centre = QPointF(bounds.left() + (column + 0.5) * side, middle)
            Text(str(column), pixels=pixels).paint_centred(painter, centre)
        for row in range(self._grid.height):
            centre = QPointF(middle, bounds.top() + (row + 0.5) * side)
            Text(str(row), pixels=pixels).paint_centred(painter, centre)
        Text("<b>x</b>").paint_centred(painter, QPointF(bounds.right() + middle, middle))
        Text("<b>y</b>").paint_centred(painter, QPointF(middle, bounds.bottom() + middle))

    def _paint_answer(self, painter: QPainter) -> None:
        route, taken_at = self._sheet.route, self._sheet.taken_at
        painter.setPen(QPen(BLACK, self._side / 20))
        painter.drawPolyline(QPolygonF([self._box(node).center() for node in route]))
        painter.setPen(QPen(BLACK, self._side / 36))
        painter.setBrush(_WHITE)
        for node in route:
            radius = self._side * (0.31 if node in taken_at else 0.1)
            painter.drawEllipse(self._box(node).center(), radius, radius)
        for node, step in taken_at.items():
            markup = f"<b>{step}</b>" if node in route else str(step)
            text = self._text(markup, 0.33 if step < 100 else 0.28)
            text.paint_centred(painter, self._box(node).center())

    def _paint_costs(self, painter: QPainter) -> None:
        share = 0.3 if self._is_key else 0.38  # The key needs the middle of the cell.
        for node in self._floor:
            if (cost := self._grid.costs.item(node)) > 1:
                box, text = self._box(node), self._text(str(cost), share)
                left = box.right() - text.width - self._side / 16
                text.paint(painter, left, box.bottom() - text.height)

    def _paint_ends(self, painter: QPainter) -> None:
        maze = self._sheet.maze
        assert maze.start_at
        letters = {self._grid.node_at(maze.start_at): "S"} | dict.fromkeys(maze.exit_nodes, "E")
        for node, letter in letters.items():
            box, markup = self._box(node), f"<b>{letter}</b>"
            if self._is_key:  # The middle is the step's.
                self._text(markup, 0.27).paint(painter, box.left() + self._side / 12, box.top())
            else:
                self._text(markup, 0.48).paint_centred(painter, box.center())
