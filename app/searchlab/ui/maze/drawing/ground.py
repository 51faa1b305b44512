"""Paints the maze itself and its explored cells, reading only what is on screen."""

from functools import lru_cache
from itertools import groupby
from math import ceil, floor, log2
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPainterPath, QPen

from searchlab.maze.model import Bytes, Grid, Nodes
from searchlab.maze.overview import Layers, Levels
from searchlab.ui import theme
from searchlab.ui.images import image_of
from searchlab.ui.maze.drawing.shapes import visited_inks
from searchlab.ui.maze.drawing.smoothing import paint_smoothly
from searchlab.ui.maze.viewport import View
from searchlab.ui.theme import colour

DETAILED = 8  # From this many pixels a cell, cells get lines, hatching and shapes.
UNVISITED = 255  # The shade that has no colour.
# Over a picture, whose colours owe nothing to the theme:
_SEEN_WALL, _SEEN_OUTSIDE = QColor(200, 0, 110, 225), QColor(110, 116, 130, 170)


def paint_picture(painter: QPainter, view: View, picture: Levels) -> None:
    density = view.scale * painter.deviceTransform().m11()
    pixels, where = _crop(picture, view, floor(-log2(density) + 0.3))
    if density < 3:
        paint_smoothly(painter, view, where, pixels)
    else:
        painter.drawImage(where, image_of(pixels))


def paint_explored(
    painter: QPainter, view: View, levels: Levels, steps: range, is_sheer: bool, is_backward: bool
) -> None:
    """Shade each cell by how recently it was expanded, from the start of `steps` to their end."""
    expanded_at, where = _crop(levels, view, ceil(-log2(view.scale)))
    _paint_cells(painter, where, *shades_of(expanded_at, steps, is_sheer, is_backward))


def is_vector(painter: QPainter) -> bool:
    """A PDF, an SVG or a printer, where an enlarged image would be blurred."""
    return painter.paintEngine().type() != QPaintEngine.Type.Raster


def _paint_cells(painter: QPainter, where: QRectF, shades: Bytes, colours: list[int]) -> None:
    """`shades` has a number for each cell, and `colours` the colour of each number."""
    side = where.width() / max(shades.shape[1], 1)
    if not (is_vector(painter) and side >= DETAILED / 2):
        painter.drawImage(where, image_of(shades, colours))
        return
    for y, row in enumerate(shades.tolist()):
        x = 0
        for shade, run in groupby(row):
            length, ink = len(list(run)), QColor.fromRgba(colours[shade])
            if ink.alpha():
                # A hair's overlap keeps a reader of PDFs from showing seams between the rows.
                box = QRectF(x * side, y * side, length * side + 0.2, side + 0.2)
                painter.fillRect(box.translated(where.topLeft()), ink)
            x += length


def shades_of(
    expanded_at: Nodes, steps: range, is_sheer: bool, is_backward: bool
) -> tuple[Bytes, list[int]]:
    """A number for each cell, and the colour of each number."""
    halvings = max(len(steps).bit_length() - 7, 0)  # So that an age fits in a byte.
    ages = steps.stop - expanded_at
    ages >>= halvings
    index = ages.clip(-1, 254, out=ages).astype(np.uint8)  # What is yet to come wraps to 255.
    old, new = visited_inks(is_backward)
    if is_sheer:  # A picture's colours owe nothing to the theme.
        new = visited_inks(is_backward, dark=False)[1]
        old = QColor(new)
        old.setAlphaF(0.4)
        new.setAlphaF(0.8)
    shades, oldest = ramp(new.rgba(), old.rgba()), max(len(steps) >> halvings, 1)
    by_age = [shades[255 * age // oldest] if age <= oldest else 0 for age in range(256)]
    return index, by_age


def paint_grid(painter: QPainter, view: View, grid: Grid, layers: Layers) -> None:
    """Terrain, lines and walls, over the explored cells."""
    if layers.terrain:
        _paint_terrain(painter, view, grid, layers.terrain)
    bounds = view.rect_of(0, 0, grid.width, grid.height)
    if view.scale >= DETAILED:
        rows, columns = view.visible(grid.costs.shape)
        seen = bounds.intersected(QRectF(0, 0, view.width, view.height))
        xs = (round(view.left + x * view.scale) for x in range(columns.start, columns.stop))
        ys = (round(view.top + y * view.scale) for y in range(rows.start, rows.stop))
        painter.setPen(colour("wall", 0.11))
        painter.drawLines(
            [QLineF(x, seen.top(), x, seen.bottom() - 1) for x in xs]
            + [QLineF(seen.left(), y, seen.right() - 1, y) for y in ys]
        )
    if grid.thin_walls is not None and view.scale >= 2:
        _paint_thin_walls(painter, view, grid, bounds)
        return
    _paint_share(painter, view, layers.walls, colour("wall"))
    if not bounds.contains(QRectF(-8, -8, view.width + 16, view.height + 16)):
        _paint_edge(painter, bounds, min(view.scale / 2, 8))


def _paint_edge(painter: QPainter, bounds: QRectF, radius: float) -> None:
    corners = QPainterPath()
    corners.addRect(bounds.adjusted(-1, -1, 1, 1))
    corners.addRoundedRect(bounds, radius, radius)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(corners, colour("card"))
    outline = QPainterPath()  # For a maze with no wall round it.
    outline.addRoundedRect(bounds.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    painter.strokePath(outline, QPen(colour("wall", 0.5)))


def paint_reading(painter: QPainter, view: View, layers: Layers) -> None:
    """What was taken for wall and for outside."""
    _paint_share(painter, view, layers.walls, _SEEN_WALL)
    if layers.outside:
        _paint_share(painter, view, layers.outside, _SEEN_OUTSIDE)


def paint_all_but_floor(painter: QPainter, view: View, layers: Layers) -> None:
    """A stencil: it is solid where nothing may be tinted."""
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
    for levels in filter(None, (layers.walls, layers.outside)):
        _paint_share(painter, view, levels, QColor("black"))


def seen_wall(painter: QPainter, box: QRectF) -> None:
    painter.fillRect(box.adjusted(0, 5, 0, -5), _SEEN_WALL)


def seen_outside(painter: QPainter, box: QRectF) -> None:
    painter.fillRect(box.adjusted(1, 1, -1, -1), _SEEN_OUTSIDE)


def _paint_thin_walls(painter: QPainter, view: View, grid: Grid, bounds: QRectF) -> None:
    half = max(0.5, round(view.scale / 16))
    if is_vector(painter) and view.scale >= DETAILED and grid.thin_walls is not None:
        for row, column in np.argwhere(grid.thin_walls).tolist():
            wall = view.rect_of(column // 2, row // 2, column % 2, row % 2)
            painter.fillRect(wall.adjusted(-half, -half, half, half), colour("wall"))
        return
    box = (
        bounds.adjusted(-half, -half, half, half)
        .toRect()
        .intersected(QRect(0, 0, view.width, view.height))
    )
    xs = (np.arange(box.width()) + box.left() + 0.25 - view.left) / view.scale
    ys = (np.arange(box.height()) + box.top() + 0.25 - view.top) / view.scale
    pixels = grid.thin_wall_pixels(xs, ys, 2 * half / view.scale)
    painter.drawImage(box, image_of(pixels.view(np.uint8), [0, colour("wall").rgba()]))


def _paint_terrain(painter: QPainter, view: View, grid: Grid, terrain: Levels) -> None:
    if view.scale < DETAILED:
        _paint_share(painter, view, terrain, colour("terrain", 0.35))
        return
    costs, where = _crop([grid.costs], view, 0)
    # One hatched tile for each cell, over a tint that deepens with the cost.
    side = round(view.scale)
    across = np.add.outer(np.arange(side), np.arange(side)) % side
    hatch = np.where((across == side - 1) | (across == side // 2 - 1), 100, 0).astype(np.uint8)
    tint = (costs.clip(max=9) * np.uint8(9) + np.uint8(12))[:, None, :, None]
    tiles = (tint + hatch[:, None, :]) * (costs > 1)[:, None, :, None]
    pixels = tiles.reshape(len(costs) * side, costs.shape[1] * side)
    painter.drawImage(where, image_of(pixels, fading_in(colour("terrain"))))
    if view.scale >= view.labelled:
        for y, x in np.argwhere(costs > 1).tolist():
            cell = QRectF(x * view.scale, y * view.scale, side, side).translated(where.topLeft())
            _paint_cost(painter, cell, int(costs[y, x]))


def _paint_cost(painter: QPainter, cell: QRectF, cost: int) -> None:
    """A small tag in a corner, so that it is never taken for a distance."""
    text, height = f"+{cost}", min(max(cell.height() * 0.22, 11), 20)
    painter.setFont(theme.font(round(height * 0.85), bold=True))
    tag = QRectF(cell.left(), cell.top(), painter.fontMetrics().horizontalAdvance(text) + 4, height)
    painter.fillRect(tag, colour("terrain"))
    painter.setPen(colour("on_fill"))
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)


def _paint_share(painter: QPainter, view: View, levels: Levels, ink: QColor) -> None:
    shares, where = _crop(levels, view, ceil(-log2(view.scale)))
    if where.width() < 3 * shares.shape[1]:  # Uneven pixels would show as a false pattern.
        paint_smoothly(painter, view, where, shares, fading_in(ink))
    else:
        _paint_cells(painter, where, shares, fading_in(ink))


def _crop(levels: Levels, view: View, level: int) -> tuple[NDArray[Any], QRectF]:
    """The visible part of one level, and where on screen it goes."""
    level = min(max(level, 0), len(levels) - 1)
    block = 2**level
    rows, columns = view.visible(levels[level].shape, block)
    part = levels[level][rows, columns]
    return part, view.rect_of(
        columns.start * block, rows.start * block, part.shape[1] * block, part.shape[0] * block
    )


def fading_in(ink: QColor) -> list[int]:
    return ramp(ink.rgb() & 0xFFFFFF, ink.rgba())


@lru_cache(32)
def ramp(first: int, last: int) -> list[int]:
    """256 ARGB colours from `first` to `last`."""
    ends = np.array([first, last], np.uint32).view(np.uint8).reshape(2, 4)
    steps = np.linspace(ends[0], ends[1], 256).round().astype(np.uint8, order="C")
    return [int(argb) for argb in steps.view(np.uint32).ravel()]
