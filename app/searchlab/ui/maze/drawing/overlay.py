"""The frontier and the route at one step, over a grid or a picture. Safe to draw on any thread."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from searchlab.maze.model import Maze, Nodes
from searchlab.maze.solver import SearchStats
from searchlab.ui.images import blank, image_of
from searchlab.ui.maze.drawing import figures, shapes
from searchlab.ui.maze.drawing.ground import DETAILED, fading_in, is_vector, ramp
from searchlab.ui.maze.drawing.moment import Moment, route_ink
from searchlab.ui.maze.viewport import View
from searchlab.ui.theme import colour

_SUBPIXEL_BITS = 3
_FEW_CELLS = 5000  # So few are quick to draw as shapes, even when they are small.
_FEW_FIGURES = 400  # So many are written within a frame.
_CURVE_STEP = 3  # Screen pixels between the points of a bent line.
_LARGEST_DIAMOND = 26


@dataclass(frozen=True)
class SearchMarks:
    """The layer that has them."""

    moment: Moment

    @property
    def view(self) -> View:
        return self.moment.view

    @property
    def is_slow(self) -> bool:
        moment, (rows, columns) = self.moment, self.moment.visible
        cells = (rows.stop - rows.start) * (columns.stop - columns.start)
        return moment.search.is_large or (moment.has_figures and cells > _FEW_FIGURES)

    def render(self) -> QImage:
        image = blank(self.view.width, self.view.height, self.moment.pixel_ratio)
        with QPainter(image) as painter:
            self.paint(painter)
        return image

    def paint(self, painter: QPainter) -> None:
        moment = self.moment
        search, maze = moment.search, moment.search.maze
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if moment.is_solved and search.best:
            _paint_best(painter, moment, _stretches(_line_of(search.best, maze), moment))
        frontiers = {}  # The waiting cells that are on screen, for each side of the search.
        for is_backward in () if moment.has_ended else search.sides:
            cells = maze.path_of(search.trace.waiting(moment.step, is_backward))
            frontiers[is_backward] = cells[_is_within(cells, *moment.visible, 0)]
        route = _line_of(search.stats, maze) if moment.is_solved else maze.line_of(moment.route)
        has_shapes = moment.cell_side >= DETAILED / (1 if maze.space.size > _FEW_CELLS else 2)
        if has_shapes:
            _paint_waiting(painter, moment, frontiers)
            _paint_route(painter, moment, _stretches(route, moment))
        else:
            painter.drawImage(0, 0, _as_pixels(moment, frontiers, _stretches(route, moment)))
        if moment.inspected:
            _paint_way(painter, moment, _stretches(maze.line_of(moment.inspected_way), moment))
        if moment.has_figures:
            figures.paint_figures(painter, moment)


def paint_current(painter: QPainter, moment: Moment) -> None:
    """It is quick to draw, so it need not lag behind with the layer."""
    ink = route_ink(moment.search)
    if moment.has_figures:
        figures.paint_current(painter, moment, ink)
    elif moment.current is not None:
        box = moment.box_at(moment.search.maze.spot_of(moment.current))
        side = min(max(box.width(), 14), max(22, box.width() / 2))
        shapes.current(painter, shapes.square(box.center(), side), ink)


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
    if moment.cell_side < DETAILED / 2:
        _paint_thin_line(painter, moment, stretches, colour("ends", 0.7))
        return
    painter.setPen(shapes.best_route_pen(min(moment.cell_side * 0.7, 22)))
    for stretch in stretches:
        painter.drawPolyline(polyline(stretch, moment.view))


def _paint_way(painter: QPainter, moment: Moment, stretches: list[Nodes]) -> None:
    """The route so far to the cell that is pointed at."""
    if moment.cell_side < DETAILED:
        _paint_thin_line(painter, moment, stretches, colour("text"))
    else:
        _paint_lines(painter, moment, stretches, shapes.line_pen(colour("text"), 1.5))


def _paint_thin_line(
    painter: QPainter, moment: Moment, stretches: list[Nodes], ink: QColor
) -> None:
    pixels = image_of(_line_pixels(moment, stretches), fading_in(ink))
    painter.drawImage(QRectF(0, 0, moment.view.width, moment.view.height), pixels)


def _paint_lines(painter: QPainter, moment: Moment, stretches: list[Nodes], pen: QPen) -> None:
    painter.setPen(pen)
    for stretch in stretches:
        if moment.has_figures and not moment.search.route_colour:
            figures.paint_between_figures(painter, moment, stretch, pen)
        else:
            painter.drawPolyline(polyline(stretch, moment.view))


def _paint_waiting(painter: QPainter, moment: Moment, frontiers: dict[bool, Nodes]) -> None:
    side = min(0.95 * moment.cell_side, max(_LARGEST_DIAMOND, moment.box_at((0, 0)).width() / 2))
    for is_backward, cells in frontiers.items():
        corners = (_on_screen(cells, moment.view) - side / 2).round().astype(int).tolist()
        if moment.has_figures:
            figures.paint_waiting(painter, moment, cells, is_backward)
        elif is_vector(painter):
            for x, y in corners:
                shapes.waiting(painter, QRectF(x, y, side, side), is_backward)
        else:  # Copying one small image is much quicker than drawing each shape.
            mark = blank(side, side, moment.pixel_ratio)
            with QPainter(mark) as stamper:
                stamper.setRenderHint(QPainter.RenderHint.Antialiasing)
                shapes.waiting(stamper, QRectF(0, 0, side, side), is_backward)
            for x, y in corners:
                painter.drawImage(x, y, mark)


def _paint_route(painter: QPainter, moment: Moment, stretches: list[Nodes]) -> None:
    side, ink = moment.box_at((0, 0)).width(), route_ink(moment.search)
    if moment.is_solved:
        width = min(max(side / (10 if moment.has_figures else 4), 3 if side >= DETAILED else 2), 10)
        if not moment.has_figures:
            _paint_lines(painter, moment, stretches, shapes.line_pen(colour("floor"), width + 2))
        _paint_lines(painter, moment, stretches, shapes.line_pen(ink, width))
        return
    pen = shapes.line_pen(ink, min(max(side / (18 if moment.has_figures else 8), 1.5), 5))
    length = sum(np.hypot(*np.diff(each, axis=0).T).sum() for each in stretches) * moment.view.scale
    if length < 500 * moment.cell_side:  # Thousands of dots would take longer than a frame.
        pen.setDashPattern([0.1, 2.0] if moment.has_figures else [0.5, 2.2])
    _paint_lines(painter, moment, stretches, pen)


def _is_within(points: Nodes, rows: slice, columns: slice, slack: int) -> NDArray[np.bool_]:
    x, y = points.T
    across = (x >= columns.start - slack) & (x < columns.stop + slack)
    return np.asarray(across & (y >= rows.start - slack) & (y < rows.stop + slack))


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
