"""The words and figures on a graph: names, weights, and g, h and f."""

import html
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from searchlab.core.i18n import _
from searchlab.maze.explain import figures
from searchlab.maze.labels import LabelKind, label_text
from searchlab.maze.model import Graph, cost_text
from searchlab.maze.playable import Search
from searchlab.search.entry import Node
from searchlab.search.problem import no_heuristic
from searchlab.search.trace import Record
from searchlab.ui.maze.drawing.graph_labels import Labels, Projection, place_labels
from searchlab.ui.theme import colour
from searchlab.ui.widgets.text import markup_width, paint_markup

_PIXELS, _LINE = 13, 17
_SMALLEST_SCALE = 5  # Pixels a cell. A usual edge is then 35 pixels long.
_ALL_LABELLED, _MOST_LABELLED = 40, 300  # Vertices on screen. In between, some may find no room.
_LONGEST_NAME = 24


def records_of(search: Search | None, nodes: list[Node], step: int) -> dict[Node, Record]:
    found = search.trace.records(np.array(nodes, np.int32), step) if search else []
    return {record.node: record for record in found}


@lru_cache(4)  # One for each pane. No step changes them, so the labels stay still.
def labels_of(
    projection: Projection,
    ends: tuple[tuple[Node, bool], ...],
    search: Search | None,
    kind: LabelKind,
) -> Labels | None:
    """None if the drawing is too small for labels. Each end comes with whether it is an exit."""
    nodes, lines = projection.seen_nodes, projection.seen_lines
    is_crowded = len(nodes) > _ALL_LABELLED or len(lines) > 3 * _ALL_LABELLED
    is_tiny = projection.view.scale < (_SMALLEST_SCALE if is_crowded else _SMALLEST_SCALE / 2)
    if is_tiny or len(nodes) > _MOST_LABELLED or len(lines) > 4 * _MOST_LABELLED:
        return None
    last_step = search.trace.steps if search else 0
    last = records_of(search, nodes, last_step)
    node_sizes = {}
    for node in nodes:
        if texts := _lines_by(node, projection, search, last.get(node), kind, last_step):
            width = max(markup_width(text, _PIXELS) for text in texts)
            node_sizes[node] = QSizeF(width + 6, _LINE * len(texts))
    graph = projection.diagram.graph
    is_unweighted = graph.has_equal_costs and graph.edges.weights[:1] == [1] and is_crowded
    line_sizes = {
        line: QSizeF(markup_width(cost_text(line.weight), _PIXELS) + 6, _LINE - 2)
        for line in ([] if is_unweighted else lines)
    }
    markers = [projection.marker_box(node, is_exit) for node, is_exit in ends]
    return place_labels(projection, markers, node_sizes, line_sizes, is_crowded)


def paint_labels(
    painter: QPainter,
    projection: Projection,
    labels: Labels,
    search: Search | None,
    step: int,
    kind: LabelKind,
) -> None:
    for line, box in labels.of_lines.items():
        _paint_lines(painter, box, [cost_text(line.weight)], "muted", 0.5)
    known = records_of(search, list(labels.of_nodes), step)
    is_a_step = search is not None and 0 < step <= search.trace.steps
    improved = search.trace.step(step).improved if search and is_a_step else []
    cheaper = {now.node for now, before in improved if now.g < before.g}
    for node, box in labels.of_nodes.items():
        x = projection.centre(node).x()
        alignment = 0 if box.left() > x else 1 if box.right() < x else 0.5
        texts, ink = (
            _lines_by(node, projection, search, known.get(node), kind, step),
            "text" if node in known else "muted",
        )
        _paint_lines(painter, box, texts, ink, alignment, is_marked=node in cheaper)


def _lines_by(
    node: Node,
    projection: Projection,
    search: Search | None,
    record: Record | None,
    kind: LabelKind,
    step: int,
) -> list[str]:
    graph, texts = projection.diagram.graph, []
    if not projection.diagram.has_circles:
        name = graph.name(node)
        name = html.escape(name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…")
        texts.append(f"<b>{name}</b>" if record else name)
    figure = _figure_text(node, graph, search, record, kind, step)
    return [*texts, figure] if figure else texts


def _figure_text(
    node: Node,
    graph: Graph,
    search: Search | None,
    record: Record | None,
    kind: LabelKind,
    step: int,
) -> str:
    if search and kind in ("order", "none"):
        text = label_text(search, record, kind, step) if record else ""
        return text and _("step <b>{step}</b>").format(step=text)
    strategy = search.strategy if search else None
    heuristic = strategy.problem(search.maze).heuristic if search and strategy else no_heuristic
    if search and strategy and record:
        forms = {"f": "{g} + {h} = <b>{f}</b>", "h": "h = <b>{h}</b>", "g": "g = <b>{g}</b>"}
        return forms["g" if heuristic is no_heuristic else kind].format(**figures(search, record))
    if heuristic is not no_heuristic:
        return f"h {cost_text(heuristic(node))}"
    return f"h {cost_text(graph.heuristics[node])}" if node in graph.heuristics else ""


def _paint_lines(
    painter: QPainter,
    box: QRectF,
    texts: list[str],
    ink: str,
    alignment: float,
    is_marked: bool = False,
) -> None:
    """`alignment` is 0 for the left of the box, and 1 for its right."""
    top = box.center().y() - _LINE * len(texts) / 2
    for row, text in enumerate(texts):
        width = markup_width(text, _PIXELS) + 6
        line = QRectF(
            box.left() + alignment * (box.width() - width), top + row * _LINE, width, _LINE
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("tint") if is_marked else colour("card", 0.9))
        painter.drawRoundedRect(line, 4, 4)
        paint_markup(painter, line.toRect().adjusted(3, 0, 3, 0), text, _PIXELS, ink)
