"""The frontier and the route at one step, as an image. Safe to make on any thread."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from searchlab.maze.search.trace import Nodes, points_of
from searchlab.maze.session import Search
from searchlab.ui.maze import shapes
from searchlab.ui.maze.ground import DETAILED, fading_in, image_of, ramp
from searchlab.ui.maze.viewport import View
from searchlab.ui.theme import colour

_SUBPIXEL_BITS = 3


@dataclass(frozen=True)
class Moment:
    """All that an overlay depends on."""

    search: Search
    step: int
    view: View
    pixel_ratio: float
    is_dark: bool

    @property
    def is_solved(self) -> bool:
        return self.step >= self.search.solved_at

    @property
    def current(self) -> int | None:
        is_over = self.step == self.search.trace.steps
        return None if is_over else self.search.trace.current(self.step)


def route_ink(search: Search) -> QColor:
    return QColor(*search.route_colour) if search.route_colour else colour("route")


def render_overlay(moment: Moment) -> QImage:
    search, view = moment.search, moment.view
    width = search.maze.width
    rows, columns = view.visible(search.maze.costs.shape)
    among = range(rows.start * width, rows.stop * width)
    frontier = points_of(search.trace.frontier(moment.step, among).nodes, width)
    frontier = frontier[_is_within(frontier, rows, columns, 0)]

    stride = max(1, int(1 / view.scale))  # About one point for each pixel on screen.
    route = np.empty((0, 2), np.int32)
    if moment.is_solved:
        route = search.stats.path[::-stride][::-1]
    elif moment.current is not None:
        route = points_of(search.trace.route(moment.current, moment.step)[::-stride][::-1], width)
    # Only the stretches on screen are drawn.
    is_seen = np.pad(_is_within(route, rows, columns, stride), 1)
    stretches = [route[a:b] for a, b in np.flatnonzero(np.diff(is_seen)).reshape(-1, 2)]

    draw = _as_shapes if view.scale >= DETAILED else _as_pixels
    return draw(moment, frontier, stretches)


def _is_within(points: Nodes, rows: slice, columns: slice, slack: int) -> NDArray[np.bool_]:
    x, y = points.T
    across = (x >= columns.start - slack) & (x < columns.stop + slack)
    return np.asarray(across & (y >= rows.start - slack) & (y < rows.stop + slack))


def _as_shapes(moment: Moment, frontier: Nodes, stretches: list[Nodes]) -> QImage:
    view, ink = moment.view, route_ink(moment.search)
    side = view.scale * (0.6 if moment.is_solved else 0.95)
    diamond = _blank(side, side, moment.pixel_ratio)
    with QPainter(diamond) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shapes.waiting(painter, QRectF(0, 0, side, side))

    if moment.is_solved:
        width = min(max(view.scale / 4, 3), 10)
        pens = [shapes.line_pen(colour("floor"), width + 2), shapes.line_pen(ink, width)]
    else:
        pens = [shapes.line_pen(ink, min(max(view.scale / 8, 1.5), 5))]
        if sum(map(len, stretches)) < 500:  # Thousands of dots would take longer than a frame.
            pens[0].setDashPattern([0.5, 2.2])

    image = _blank(view.width, view.height, moment.pixel_ratio)
    with QPainter(image) as painter:
        for x, y in (_on_screen(frontier, view) - side / 2).round().astype(int).tolist():
            painter.drawImage(x, y, diamond)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        lines = [
            QPolygonF([QPointF(x, y) for x, y in _on_screen(_corners(stretch), view).tolist()])
            for stretch in stretches
        ]
        for pen in pens:
            painter.setPen(pen)
            for line in lines:
                painter.drawPolyline(line)
    return image


def _as_pixels(moment: Moment, frontier: Nodes, stretches: list[Nodes]) -> QImage:
    """Cells this small get marks a few pixels wide, so that neither line is ever lost."""
    import cv2

    view, ratio = moment.view, moment.pixel_ratio
    height, width = round(view.height * ratio), round(view.width * ratio)

    def thickened(marks: NDArray[np.uint8], pixels: float) -> NDArray[np.uint8]:
        side = round(pixels * ratio)
        return np.asarray(
            cv2.dilate(marks, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))
        )

    dots, line = np.zeros((2, height, width), np.uint8)
    x, y = (_on_screen(frontier, view) * ratio).astype(np.int32).T
    dots[y.clip(0, height - 1), x.clip(0, width - 1)] = 1
    fixed = 2**_SUBPIXEL_BITS
    paths = [((_on_screen(s, view) * ratio - 0.5) * fixed).astype(np.int32) for s in stretches]
    cv2.polylines(line, paths, False, (255,), 1, cv2.LINE_AA, _SUBPIXEL_BITS)
    edge = line = np.asarray(cv2.add(line, line))  # Smoothing left a thin line half transparent.
    if np.count_nonzero(line) < line.size / 16:  # Any more of a thick line would hide the maze.
        line = thickened(line, 2 if moment.is_solved or view.scale > 2 else 1)
        edge = thickened(line, 3) if moment.is_solved else line
    dots = thickened(dots, max(2 if moment.is_solved else 3, view.scale * 0.8))
    # Indices: 1 is the frontier, up to 127 the route's edge fades in, and then the route.
    ink = route_ink(moment.search)
    rim = QColor("black" if ink.lightnessF() > 0.48 else "white") if edge is not line else ink
    colours = [0, colour("queue").rgba(), *fading_in(rim)[4::2], *ramp(rim.rgb(), ink.rgb())[::2]]
    return image_of(np.maximum(edge // 2 + line // 2, dots), colours)


def _corners(route: Nodes) -> Nodes:
    turns = np.ones(len(route), np.bool_)
    turns[1:-1] = np.diff(route, 2, axis=0).any(axis=1)
    return route[turns]


def _on_screen(cells: Nodes, view: View) -> NDArray[np.float64]:
    return np.asarray((cells + 0.5) * view.scale + (view.left, view.top))


def _blank(width: float, height: float, ratio: float) -> QImage:
    size = round(width * ratio), round(height * ratio)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image
