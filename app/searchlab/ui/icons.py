"""Our own SVG icons, drawn in whatever colour the theme asks for."""

from functools import cache

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgRenderer

from searchlab.core.resources import resource

ICON_SIZE = 16


def draw_icon(painter: QPainter, name: str, box: QRectF, colour: QColor) -> None:
    _renderer(name, colour.name()).render(painter, box)


@cache
def _renderer(name: str, colour: str) -> QSvgRenderer:
    svg = resource(f"resources/icons/{name}.svg").read_bytes()
    return QSvgRenderer(QByteArray(svg.replace(b"currentColor", colour.encode())))
