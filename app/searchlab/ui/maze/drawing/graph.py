"""Paints a graph, with the same marks as a grid. Safe to do on any thread."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen

from searchlab.core.i18n import _
from searchlab.maze.answer_lines import route_text
from searchlab.maze.diagram import MAX_DRAWN, MAX_LAID_OUT, EdgeLine
from searchlab.maze.labels import LabelKind
from searchlab.maze.model import Graph, Nodes
from searchlab.maze.playable import Search
from searchlab.search.entry import Node
from searchlab.search.trace import NO_NODE, Record
from searchlab.ui import theme
from searchlab.ui.maze.drawing import shapes
from searchlab.ui.maze.drawing.graph_captions import labels_of, paint_labels, records_of
from searchlab.ui.maze.drawing.graph_labels import Labels, Projection, towards
from searchlab.ui.maze.drawing.moment import Moment
from searchlab.ui.maze.viewport import View
from searchlab.ui.theme import colour

_QUICK = 150  # Vertices and edges. So few are drawn within a frame.
_MOST_ARROWS = 2000
_SMALLEST_SHAPE, _SMALLEST_NAME = 4, 7  # Pixels of radius.
_Centre = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True)
class GraphFrame:
    """All that the picture of a graph depends on."""

    projection: Projection
    ends: tuple[tuple[Node, bool], ...]  # Each with whether it is an exit.
    moment: Moment | None
    pixel_ratio: float
    is_dark: bool
    has_labels: bool = True

    @property
    def view(self) -> View:
        return self.projection.view

    @property
    def is_slow(self) -> bool:
        diagram = self.projection.diagram
        is_long = self.moment is not None and self.moment.search.is_large
        return diagram.graph.size + len(diagram.lines) > _QUICK or is_long

    @property
    def labels(self) -> Labels | None:
        return labels_of(self.projection, self.ends, *self._labelled)

    @property
    def _labelled(self) -> tuple[Search | None, LabelKind]:
        return (self.moment.search, self.moment.label) if self.moment else (None, "none")

    def render(self) -> QImage:
        ratio = self.pixel_ratio
        size = round(self.view.width * ratio), round(self.view.height * ratio)
        image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            self.paint(painter)
        return image

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        projection, moment = self.projection, self.moment
        search, step = (moment.search, moment.step) if moment else (None, 0)
        known = records_of(search, list(range(projection.diagram.graph.size)), step)
        _paint_edges(painter, projection, moment, known)
        if projection.radius < _SMALLEST_SHAPE:
            _paint_dots(painter, projection, moment, known)
        else:
            for node in projection.seen_nodes:
                _paint_vertex(painter, projection, node, known.get(node), moment)
        if self.has_labels and (labels := self.labels):
            paint_labels(painter, projection, labels, search, step, self._labelled[1])


def _paint_edges(
    painter: QPainter, projection: Projection, moment: Moment | None, known: dict[Node, Record]
) -> None:
    """Each edge is drawn once, in the pen of the most important thing that it is a part of."""
    diagram, thickness = projection.diagram, min(projection.view.scale / 6 + 0.5, 1)
    pens = [QPen(colour("wall", 0.55), 1.4 * thickness)]
    chosen = dict.fromkeys(projection.seen_lines, 0)

    def choose(moves: Iterable[tuple[Node, Node]], pen: QPen) -> None:
        pens.append(pen)
        for line in (diagram.line_of(*move) for move in moves):
            if line in chosen:
                chosen[line] = len(pens) - 1

    if moment:
        if moment.is_solved and (best := moment.search.best):
            lines = [diagram.line_of(*move) for move in pairwise(best.route.tolist())]
            _paint_lines(painter, projection, lines, shapes.best_route_pen(12), has_heads=False)
        for is_backward in moment.search.sides:
            side = [each for each in known.values() if each.is_backward == is_backward]
            tree = [
                _move(each.parent, each.node, is_backward)
                for each in side
                if each.parent != NO_NODE
            ]
            choose(tree, shapes.line_pen(shapes.visited_inks(is_backward)[1], 3.5 * thickness))
        pen = shapes.line_pen(colour("route"), 4)
        if not moment.is_solved:
            pen.setDashPattern([0.1, 1.9])
        choose(_moves(moment.route, known, moment.is_solved), pen)
        choose(_moves(moment.inspected_way, known), shapes.line_pen(colour("text"), 2.5))
    has_heads = len(chosen) <= _MOST_ARROWS
    for number, pen in enumerate(pens):
        lines = [line for line in chosen if chosen[line] == number]
        _paint_lines(painter, projection, lines, pen, has_heads)


def _move(parent: Node, child: Node, is_backward: bool) -> tuple[Node, Node]:
    return (child, parent) if is_backward else (parent, child)


def _moves(
    way: Nodes, known: dict[Node, Record], is_route: bool = False
) -> list[tuple[Node, Node]]:
    """A way that the search from the exit has found runs against its edges."""
    nodes = way.tolist()
    is_backward = bool(nodes) and not is_route and nodes[0] in known and known[nodes[0]].is_backward
    return [_move(parent, child, is_backward) for parent, child in pairwise(nodes)]


def _paint_lines(
    painter: QPainter, projection: Projection, lines: list[EdgeLine], pen: QPen, has_heads: bool
) -> None:
    if len(lines) > _MOST_ARROWS or projection.radius < _SMALLEST_SHAPE:
        ends = projection.centres[np.array([line[:2] for line in lines], int)].reshape(-1, 4)
        painter.setPen(pen)
        painter.drawLines([QLineF(*each) for each in ends.tolist()])
        return
    for line in lines:
        paint_arc(painter, projection.path(line), pen, line.has_arrow and has_heads)


def paint_arc(painter: QPainter, path: QPainterPath, pen: QPen, has_head: bool) -> None:
    tip = path.currentPosition()
    if has_head:
        length = 7 + 1.4 * pen.widthF()
        base = towards(tip, path.pointAtPercent(0.7), length)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(pen.color())
        shapes.arrow(painter, tip, tip - base, breadth=0.45)
        path = QPainterPath(path)  # The line ends at the head, or a wide one would blunt it.
        path.setElementPositionAt(path.elementCount() - 1, base.x(), base.y())
    painter.strokePath(path, pen)


def _paint_dots(
    painter: QPainter, projection: Projection, moment: Moment | None, known: dict[Node, Record]
) -> None:
    """On a large map only the frontier and the current vertex stand out from the edges."""
    step = moment.step if moment else 0
    for node in projection.seen_nodes:
        record = known.get(node)
        if record and record.expanded_at > step and not (moment and moment.has_ended):
            shapes.waiting(painter, shapes.square(projection.centre(node), 8), record.is_backward)
    if moment and moment.current is not None:
        shapes.current(painter, shapes.square(projection.centre(moment.current), 16))


def _paint_vertex(
    painter: QPainter,
    projection: Projection,
    node: Node,
    record: Record | None,
    moment: Moment | None,
) -> None:
    box, radius, has_circle = (
        projection.box(node),
        projection.radius,
        projection.diagram.has_circles,
    )
    is_done = bool(record and moment and record.expanded_at <= moment.step)
    is_waiting = bool(record and moment and not (is_done or moment.has_ended))
    is_backward = bool(record and record.is_backward)
    is_current = moment is not None and moment.current == node
    if is_waiting:
        shapes.waiting(painter, shapes.square(box.center(), 2.6 * radius), is_backward)
    elif has_circle:
        painter.setPen(QPen(colour("route"), 4) if is_current else QPen(colour("wall"), 1.5))
        painter.setBrush(shapes.visited_inks(is_backward)[0] if is_done else colour("floor"))
        painter.drawEllipse(box)
    elif is_current:
        shapes.current(painter, shapes.square(box.center(), 2.5 * radius))
    elif is_done:
        shapes.done(painter, box, is_backward)
    else:
        painter.setPen(QPen(colour("wall"), 1.5))
        painter.setBrush(colour("floor"))
        painter.drawEllipse(box.center(), 0.75 * radius, 0.75 * radius)
    if has_circle and radius >= _SMALLEST_NAME:
        name = projection.diagram.graph.name(node)
        painter.setPen(colour("queue_edge" if is_waiting else "text"))
        pixels = min(17, round(radius * (1.1 if len(name) < 3 else 0.8)))
        painter.setFont(theme.font(pixels, bold=True))
        painter.drawText(box, _Centre, name)
        if is_done:
            corner = box.center() + QPointF(radius, radius) * 0.75
            shapes.done(painter, shapes.square(corner, min(15, radius)), is_backward)


def paint_too_large(painter: QPainter, box: QRectF, graph: Graph, search: Search | None) -> None:
    message = _(
        "{vertices:,} vertices and {edges:,} edges. A graph is drawn if it has up to {few} "
        "vertices, or up to {many:,} with places."
    )
    sizes = {"vertices": graph.size, "edges": len(graph.edges)}
    lines = [message.format(few=MAX_LAID_OUT, many=MAX_DRAWN, **sizes)]
    if search and search.stats.found:
        lines.append(route_text(search, search.stats.route, at_most=60))
    painter.setPen(colour("text"))
    painter.setFont(theme.font(16))
    flags = _Centre | Qt.TextFlag.TextWordWrap
    painter.drawText(box.adjusted(60, 0, -60, 0), flags, "\n\n".join(lines))
