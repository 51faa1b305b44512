"""The frontier and the route at one step, as an image. Safe to make on any thread."""

from dataclasses import dataclass
from math import ceil, hypot

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from searchlab.maze.explain import figure
from searchlab.maze.model import Maze, Nodes, Point, cost_text
from searchlab.maze.playable import Search
from searchlab.maze.solver import SearchStats
from searchlab.maze.strategy import NO_ROUTE
from searchlab.search.entry import Node
from searchlab.search.trace import NO_NODE
from searchlab.ui import theme
from searchlab.ui.images import image_of
from searchlab.ui.maze.drawing import shapes
from searchlab.ui.maze.drawing.ground import DETAILED, fading_in, ramp
from searchlab.ui.maze.viewport import View
from searchlab.ui.theme import colour

_SUBPIXEL_BITS = 3
_FEW_CELLS = 5000  # So few are quick to draw as shapes, even when they are small.
_CURVE_STEP = 3  # Screen pixels between the points of a bent line.
_LARGEST_MARKS = 48  # On a picture, marks grow with the cells up to this many pixels a cell.
_LABELLED = 36  # From this many pixels a cell, cells show their distance and their parent.


@dataclass(frozen=True)
class Moment:
    """All that an overlay depends on."""

    search: Search
    step: int
    view: View
    pixel_ratio: float
    is_dark: bool
    inspected: Point | None

    @property
    def is_slow(self) -> bool:
        return self.search.is_large

    def render(self) -> QImage:
        return render_overlay(self)

    @property
    def cell_side(self) -> float:
        """In screen pixels."""
        placement = self.search.maze.placement
        return self.view.scale * (placement.cell_width if placement else 1)

    @property
    def visible(self) -> tuple[slice, slice]:
        """The rows and the columns of spots that are on screen."""
        assert self.search.maze.pixels
        return self.view.visible(self.search.maze.pixels.costs.shape)

    @property
    def is_solved(self) -> bool:
        return self.step >= self.search.solved_at

    @property
    def current(self) -> Node | None:
        trace = self.search.trace
        return int(trace.order[self.step - 1]) if 0 < self.step < trace.steps else None

    @property
    def route(self) -> Nodes:
        """The route that was found, or else the way to the current node."""
        if self.is_solved:
            return self.search.stats.route
        return NO_ROUTE if self.current is None else self.search.trace.way_of(self.step)

    @property
    def inspected_way(self) -> Nodes:
        if self.inspected is None:
            return NO_ROUTE
        return self.search.trace.way_to(self.search.maze.node_under(self.inspected), self.step)


def route_ink(search: Search) -> QColor:
    return QColor(*search.route_colour) if search.route_colour else colour("route")


def render_overlay(moment: Moment) -> QImage:
    search, maze = moment.search, moment.search.maze
    frontiers = {}  # The waiting cells that are on screen, for each side of the search.
    for is_backward in search.sides:
        cells = maze.path_of(search.trace.waiting(moment.step, is_backward))
        frontiers[is_backward] = cells[_is_within(cells, *moment.visible, 0)]
    is_detailed = moment.cell_side >= (DETAILED if maze.space.size > _FEW_CELLS else DETAILED / 2)
    draw = _as_shapes if is_detailed else _as_pixels
    route = _line_of(search.stats, maze) if moment.is_solved else maze.line_of(moment.route)
    image = draw(moment, frontiers, _stretches(route, moment))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if moment.is_solved and search.best:
            _paint_best(painter, moment, _stretches(_line_of(search.best, maze), moment))
        if moment.inspected:
            _paint_way(painter, moment, _stretches(maze.line_of(moment.inspected_way), moment))
        if moment.cell_side >= _LABELLED:
            _paint_labels(painter, moment)
    return image


def polyline(route: Nodes, view: View) -> QPolygonF:
    turns = np.ones(len(route), np.bool_)
    turns[1:-1] = (abs(np.diff(route, 2, axis=0)) > 1e-6).any(axis=1)
    return QPolygonF([QPointF(x, y) for x, y in _on_screen(route[turns], view).tolist()])


def _line_of(stats: SearchStats, maze: Maze) -> Nodes:
    return maze.line_of(stats.route) if maze.placement else stats.path


def _stretches(line: Nodes, moment: Moment) -> list[Nodes]:
    """The parts that are on screen, with no more points than can be told apart there."""
    maze, scale = moment.search.maze, moment.view.scale
    if maze.grid:
        stride = max(1, int(1 / moment.cell_side))
    else:  # The points of a bent line are much closer together than its cells.
        gap = np.linalg.norm(np.diff(line[:100], axis=0), axis=1).sum() / max(len(line[:99]), 1)
        stride = max(1, int(_CURVE_STEP / max(gap * scale, 0.1)))
    if stride > 1:
        line = np.concatenate((line[:1], line[::-stride][::-1]))
    slack = stride * ceil(2 * moment.cell_side / scale)
    is_seen = np.pad(_is_within(line, *moment.visible, slack), 1)
    return [line[a:b] for a, b in np.flatnonzero(np.diff(is_seen)).reshape(-1, 2)]


def _paint_best(painter: QPainter, moment: Moment, stretches: list[Nodes]) -> None:
    """The best route goes under all that is drawn already."""
    view = moment.view
    painter.save()
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
    if moment.cell_side < DETAILED / 2:
        pixels = image_of(_line_pixels(moment, stretches), fading_in(colour("ends", 0.7)))
        painter.drawImage(QRectF(0, 0, view.width, view.height), pixels)
    else:
        painter.setPen(shapes.best_route_pen(min(moment.cell_side * 0.7, 22)))
        for stretch in stretches:
            painter.drawPolyline(polyline(stretch, view))
    painter.restore()


def _paint_way(painter: QPainter, moment: Moment, stretches: list[Nodes]) -> None:
    """The route so far to the cell that is pointed at."""
    view, ink = moment.view, colour("text")
    if moment.cell_side < DETAILED:
        pixels = image_of(_line_pixels(moment, stretches), fading_in(ink))
        painter.drawImage(QRectF(0, 0, view.width, view.height), pixels)
        return
    painter.setPen(shapes.line_pen(ink, 1.5))
    for stretch in stretches:
        painter.drawPolyline(polyline(stretch, view))


def _paint_labels(painter: QPainter, moment: Moment) -> None:
    """Each reached cell's distance, and an arrow to its parent."""
    search, view, side = moment.search, moment.view, moment.cell_side
    maze = search.maze
    if not search.strategy:
        return
    wall = 0.0  # So much of a cell may be under a wall.
    if maze.placement:
        wall = side / 7
    elif maze.grid and maze.grid.thin_walls is not None:
        wall = side / 16
    dark = False if maze.placement else None  # Tiles on a picture are light in both themes.
    painter.setFont(theme.font(12))
    painter.setBrush(colour("text", 0.75, dark))
    for entry in search.trace.records(_nodes_on_screen(moment), moment.step):
        g = figure(search, entry.g)
        box, text = shapes.square(view.centre_of(*maze.spot_of(entry.node)), side), cost_text(g)
        if painter.fontMetrics().horizontalAdvance(text) > side - 4:
            text = f"{g:.0f}"
        if painter.fontMetrics().horizontalAdvance(text) <= side - 2:
            painter.setPen(colour("text", dark=dark))
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
            painter.drawText(box.adjusted(0, 0, -2 - wall, 1 - wall), corner, text)
        if entry.parent != NO_NODE and maze.grid:
            way = view.centre_of(*maze.spot_of(entry.parent)) - box.center()
            way *= side / max(abs(way.x()), abs(way.y()))  # The parent may be a jump away.
            painter.setPen(Qt.PenStyle.NoPen)
            shapes.arrow(painter, box.center() + way * 0.55, way * 6 / hypot(way.x(), way.y()))


def _nodes_on_screen(moment: Moment) -> Nodes:
    maze, (rows, columns) = moment.search.maze, moment.visible
    if not maze.placement:
        ys, xs = np.ogrid[rows, columns]
        return np.asarray(ys * maze.width + xs, np.int32).ravel()
    stride = maze.placement.cell_width / 4
    xs, ys = (np.arange(span.start, span.stop, stride) for span in (columns, rows))
    nodes = np.unique(maze.placement.nodes_at(xs[None], ys[:, None]))
    return np.asarray(nodes[nodes != NO_NODE])


def _is_within(points: Nodes, rows: slice, columns: slice, slack: int) -> NDArray[np.bool_]:
    x, y = points.T
    across = (x >= columns.start - slack) & (x < columns.stop + slack)
    return np.asarray(across & (y >= rows.start - slack) & (y < rows.stop + slack))


def _as_shapes(moment: Moment, frontiers: dict[bool, Nodes], stretches: list[Nodes]) -> QImage:
    view, ink = moment.view, route_ink(moment.search)
    cell = min(moment.cell_side, _LARGEST_MARKS) if moment.search.maze.placement else view.scale
    side = cell * (0.5 if cell >= _LABELLED else 0.6 if moment.is_solved else 0.95)

    def stamp(is_backward: bool) -> QImage:
        mark = blank(side, side, moment.pixel_ratio)
        with QPainter(mark) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            shapes.waiting(painter, QRectF(0, 0, side, side), is_backward)
        return mark

    if moment.is_solved:
        width = min(max(cell / 4, 3 if cell >= DETAILED else 2), 10)
        pens = [shapes.line_pen(colour("floor"), width + 2), shapes.line_pen(ink, width)]
    else:
        pens = [shapes.line_pen(ink, min(max(cell / 8, 1.5), 5))]
        length = sum(np.hypot(*np.diff(each, axis=0).T).sum() for each in stretches) * view.scale
        if length < 500 * moment.cell_side:  # Thousands of dots would take longer than a frame.
            pens[0].setDashPattern([0.5, 2.2])

    image = blank(view.width, view.height, moment.pixel_ratio)
    with QPainter(image) as painter:
        for is_backward, cells in frontiers.items():
            mark = stamp(is_backward)
            for x, y in (_on_screen(cells, view) - side / 2).round().astype(int).tolist():
                painter.drawImage(x, y, mark)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        lines = [polyline(stretch, view) for stretch in stretches]
        for pen in pens:
            painter.setPen(pen)
            for line in lines:
                painter.drawPolyline(line)
    return image


def _as_pixels(moment: Moment, frontiers: dict[bool, Nodes], stretches: list[Nodes]) -> QImage:
    """Cells this small get marks a few pixels wide, so that neither line is ever lost."""
    import cv2

    view, ratio = moment.view, moment.pixel_ratio
    height, width = round(view.height * ratio), round(view.width * ratio)

    def thickened(marks: NDArray[np.uint8], pixels: float) -> NDArray[np.uint8]:
        side = round(pixels * ratio)
        return np.asarray(
            cv2.dilate(marks, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))
        )

    dots = np.zeros((height, width), np.uint8)
    for is_backward, cells in frontiers.items():
        x, y = (_on_screen(cells, view) * ratio).astype(np.int32).T
        dots[y.clip(0, height - 1), x.clip(0, width - 1)] = 2 if is_backward else 1
    edge = line = _line_pixels(moment, stretches)
    if np.count_nonzero(line) < line.size / 16:  # Any more of a thick line would hide the maze.
        line = thickened(line, 2 if moment.is_solved or moment.cell_side > 2 else 1)
        edge = thickened(line, 3) if moment.is_solved else line
    dots = thickened(dots, max(2 if moment.is_solved else 3, moment.cell_side * 0.8))
    # Indices: 1 and 2 are the frontiers, up to 127 the route's edge fades in, and then the route.
    ink = route_ink(moment.search)
    rim = QColor("black" if ink.lightnessF() > 0.48 else "white") if edge is not line else ink
    waiting = colour("queue").rgba(), colour("queue_back").rgba()
    colours = [0, *waiting, *fading_in(rim)[6::2], *ramp(rim.rgb(), ink.rgb())[::2]]
    image = image_of(np.maximum(edge // 2 + line // 2, dots), colours)
    image.setDevicePixelRatio(ratio)
    return image


def _line_pixels(moment: Moment, stretches: list[Nodes]) -> NDArray[np.uint8]:
    import cv2

    view, ratio, fixed = moment.view, moment.pixel_ratio, 2**_SUBPIXEL_BITS
    line = np.zeros((round(view.height * ratio), round(view.width * ratio)), np.uint8)
    paths = [((_on_screen(s, view) * ratio - 0.5) * fixed).astype(np.int32) for s in stretches]
    cv2.polylines(line, paths, False, (255,), 1, cv2.LINE_AA, _SUBPIXEL_BITS)
    return np.asarray(cv2.add(line, line))  # Smoothing leaves a thin line half transparent.


def _on_screen(cells: Nodes, view: View) -> NDArray[np.float64]:
    return np.asarray((cells + 0.5) * view.scale + (view.left, view.top))


def blank(width: float, height: float, ratio: float) -> QImage:
    size = round(width * ratio), round(height * ratio)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image
