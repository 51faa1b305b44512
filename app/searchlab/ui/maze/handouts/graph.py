"""A worksheet's graph, in black and white, laid out as on the screen."""

import html
from itertools import pairwise
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from searchlab.core.i18n import _
from searchlab.maze.diagram import Diagram
from searchlab.maze.model import cost_text
from searchlab.maze.writers.worksheet import Worksheet
from searchlab.search.entry import Node
from searchlab.ui.maze.drawing.graph import paint_arc
from searchlab.ui.maze.drawing.graph_labels import Projection, place_labels
from searchlab.ui.maze.viewport import View
from searchlab.ui.printing.drawing import Drawing
from searchlab.ui.printing.text import BLACK, Text

_LARGEST_SCALE = 14
_WHITE = QColor("white")


def graph_scale(diagram: Diagram, room: QSizeF) -> float:
    columns, rows = diagram.size
    return min(room.width() / columns, room.height() / rows, _LARGEST_SCALE)


def graph_drawing(sheet: Worksheet, diagram: Diagram, room: QSizeF, is_key: bool) -> Drawing:
    scale, (columns, rows) = graph_scale(diagram, room), diagram.size
    left = (room.width() - columns * scale) / 2
    view = View(scale, left, 0, ceil(room.width()), ceil(rows * scale))
    projection = Projection(diagram, view)

    def paint(painter: QPainter) -> None:
        _paint_edges(painter, projection, sheet.route if is_key else [])
        _paint_vertices(painter, projection, sheet)
        _paint_labels(painter, projection, sheet, is_key)

    return Drawing(QSizeF(view.width, view.height), paint)


def _paint_edges(painter: QPainter, projection: Projection, route: list[Node]) -> None:
    diagram = projection.diagram
    on_route = {diagram.line_of(*move) for move in pairwise(route)}
    for line in diagram.lines.values():
        pen = QPen(BLACK, 3.5 if line in on_route else 0.9, c=Qt.PenCapStyle.FlatCap)
        paint_arc(painter, projection.path(line), pen, line.has_arrow)


def _paint_vertices(painter: QPainter, projection: Projection, sheet: Worksheet) -> None:
    diagram, radius = projection.diagram, projection.radius
    for node in range(diagram.graph.size):
        centre = projection.centre(node)
        painter.setPen(QPen(BLACK, 2.6 if _role(sheet, node) else 1.1))
        painter.setBrush(_WHITE)
        painter.drawEllipse(centre, radius, radius)
        if diagram.has_circles:
            name = diagram.graph.name(node)
            pixels = min(15, round(radius * (1.05 if len(name) < 3 else 0.8)))
            Text(f"<b>{html.escape(name)}</b>", pixels=pixels).paint_centred(painter, centre)


def _role(sheet: Worksheet, node: Node) -> str:
    point = sheet.maze.space.point_of(node)
    if point == sheet.maze.start_at:
        return _("start")
    return _("exit") if point in sheet.maze.exits else ""


def _paint_labels(
    painter: QPainter, projection: Projection, sheet: Worksheet, is_key: bool
) -> None:
    diagram, by_nodes = projection.diagram, {}
    for node in range(diagram.graph.size):
        words = [] if diagram.has_circles else [f"<b>{html.escape(diagram.graph.name(node))}</b>"]
        if role := _role(sheet, node):
            words.append(role)
        if is_key and node in sheet.taken_at:
            words.append(f"<b>[{sheet.taken_at[node]}]</b>")  # A bare number is an edge's cost.
        if words:
            by_nodes[node] = Text(" ".join(words), pixels=12)
    by_lines = {line: Text(cost_text(line.weight), pixels=12) for line in diagram.lines.values()}

    node_sizes = {node: _size_of(text) for node, text in by_nodes.items()}
    line_sizes = {line: _size_of(text) for line, text in by_lines.items()}
    labels = place_labels(projection, [], node_sizes, line_sizes, drops_crowded=False)
    for line, box in labels.of_lines.items():
        _paint_label(painter, by_lines[line], box.center())
    for node, box in labels.of_nodes.items():
        _paint_label(painter, by_nodes[node], box.center())


def _size_of(text: Text) -> QSizeF:
    return QSizeF(text.width + 4, text.height - 3)


def _paint_label(painter: QPainter, text: Text, centre: QPointF) -> None:
    box = QRectF(QPointF(), _size_of(text))
    box.moveCenter(centre)
    painter.fillRect(box, _WHITE)
    text.paint_centred(painter, centre)
