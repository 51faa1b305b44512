"""Scaling an image smoothly is a third of a frame's work, so the result is kept between frames."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from searchlab.maze.model import Bytes
from searchlab.ui.images import blank, image_of
from searchlab.ui.maze.viewport import View

_MOST_KEPT = 4  # A picture, its walls, its outside and its terrain.

# The pixels, and how they look on the screen. Only the UI thread paints widgets, and so uses this.
_kept: dict[object, tuple[Bytes, QImage]] = {}


def paint_smoothly(
    painter: QPainter, view: View, where: QRectF, pixels: Bytes, colours: list[int] | None = None
) -> None:
    """`pixels` and `colours` are as for `image_of`."""
    if not isinstance(painter.device(), QWidget):
        _draw(painter, where, image_of(pixels, colours))
        return
    density = painter.deviceTransform().m11()
    key = view, density, where.getRect(), tuple(colours or ())
    if not (key in _kept and np.array_equal(_kept[key][0], pixels)):
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        screen = blank(view.width, view.height, density)
        with QPainter(screen) as screen_painter:
            _draw(screen_painter, where, image_of(pixels, colours))
        _kept[key] = pixels.copy(), screen
    painter.drawImage(0, 0, _kept[key][1])


def _draw(painter: QPainter, where: QRectF, image: QImage) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(where, image)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
