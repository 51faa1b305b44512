"""Text that wraps, and that breaks at the same places on the screen, in a PDF and on paper."""

import html
import re

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

BLACK = QColor("black")
LEFT, CENTRE, RIGHT = (
    Qt.AlignmentFlag.AlignLeft,
    Qt.AlignmentFlag.AlignHCenter,
    Qt.AlignmentFlag.AlignRight,
)
_UNLIMITED = 100_000
_LINE_SPACING = 1.35


class Text:
    """It may use <b>, and the user's text in it is escaped. Paint it on the thread that made it."""

    def __init__(
        self,
        markup: str,
        width: float = _UNLIMITED,
        pixels: int = 13,
        alignment: Qt.AlignmentFlag = LEFT,
        most_lines: int = _UNLIMITED,
    ) -> None:
        plain, bold_ranges = _parse(markup)
        font = QFont(QGuiApplication.font().family())
        font.setPixelSize(pixels)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # So that it scales.
        option = QTextOption(alignment)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout = layout = QTextLayout(plain, font)
        layout.setTextOption(option)
        layout.setFormats(bold_ranges)

        self.width = self.height = 0.0  # Of the text itself, which may leave room to spare.
        line_height = _LINE_SPACING * pixels
        layout.beginLayout()
        while layout.lineCount() < most_lines and (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, self.height + (line_height - line.height()) / 2))
            self.width = max(self.width, line.naturalTextWidth())
            self.height += line_height
        layout.endLayout()

    def paint(self, painter: QPainter, left: float, top: float, ink: QColor = BLACK) -> None:
        painter.setPen(ink)
        self._layout.draw(painter, QPointF(left, top))

    def paint_centred(self, painter: QPainter, centre: QPointF, ink: QColor = BLACK) -> None:
        self.paint(painter, centre.x() - self.width / 2, centre.y() - self.height / 2, ink)


def _parse(markup: str) -> tuple[str, list[QTextLayout.FormatRange]]:
    plain, ranges = "", []
    for index, part in enumerate(re.split("</?b>", markup)):
        text = html.unescape(part)
        if index % 2 == 1:
            bold = QTextCharFormat()
            bold.setFontWeight(QFont.Weight.Bold)
            each = QTextLayout.FormatRange()
            each.start, each.length, each.format = _length(plain), _length(text), bold
            ranges.append(each)
        plain += text
    return plain, ranges


def _length(text: str) -> int:
    """As Qt counts it: an emoji is two characters long."""
    return len(text.encode("utf-16-le", "replace")) // 2
