"""A drawing, and the kinds of file that it can become. All of this is safe on any thread."""

import html
import re
from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import (
    QFontInfo,
    QGuiApplication,
    QImage,
    QPagedPaintDevice,
    QPageSize,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.core.work import Progress

PIXELS_AN_INCH = 96  # Drawings are measured in the pixels of an ordinary screen.
PIXELS_A_POINT = PIXELS_AN_INCH / 72


class Drawing(NamedTuple):
    """A picture or a page. It paints itself from (0, 0), on whatever the painter paints on."""

    size: QSizeF
    paint: Callable[[QPainter], object]

    def paint_into(self, painter: QPainter, box: QRectF) -> None:
        """As large as fits, at the top of the box and in its middle."""
        scale = min(box.width() / self.size.width(), box.height() / self.size.height())
        painter.save()
        painter.translate(box.center().x() - scale * self.size.width() / 2, box.top())
        painter.scale(scale, scale)
        self.paint(painter)
        painter.restore()


def image_of_drawing(drawing: Drawing, ratio: float) -> QImage:
    """`ratio` is the number of the image's pixels to one of the drawing's."""
    size = drawing.size * ratio
    image = QImage(ceil(size.width()), ceil(size.height()), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill("white")
    with QPainter(image) as painter:
        drawing.paint(painter)
    return image


def svg_of(drawing: Drawing) -> bytes:
    buffer = QBuffer()
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The default version cannot clip.
    svg.setOutputDevice(buffer)
    svg.setResolution(PIXELS_AN_INCH)
    svg.setSize(drawing.size.toSize())
    svg.setViewBox(QRectF(0, 0, drawing.size.width(), drawing.size.height()))
    svg.setTitle("SearchLab")
    svg.setDescription("")
    with QPainter(svg) as painter:
        drawing.paint(painter)
    # Qt writes a name such as "Sans Serif", which other programs do not know.
    family = html.escape(QFontInfo(QGuiApplication.font()).family())
    known = f'font-family="{family}, Arial, sans-serif"'.encode()
    return re.sub(rb'font-family="[^"]*"', known, bytes(buffer.data().data()))


def pdf_of(pages: Sequence[Drawing], progress: Progress) -> bytes:
    """The paper is as large as the first page."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("SearchLab")
    writer.setResolution(PIXELS_AN_INCH)
    points, exact = pages[0].size / PIXELS_A_POINT, QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", exact))
    writer.setPageMargins(QMarginsF())
    paint_pages(writer, pages, progress)
    return bytes(buffer.data().data())


def paint_pages(device: QPagedPaintDevice, pages: Sequence[Drawing], progress: Progress) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise InputError(_("The printer did not take the pages."))
    with painter:
        # Otherwise images become JPEG, and a small maze's walls come out in many colours.
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number, page in enumerate(pages):
            progress.check()
            if number:
                device.newPage()
            page.paint_into(painter, QRectF(0, 0, device.width(), device.height()))
