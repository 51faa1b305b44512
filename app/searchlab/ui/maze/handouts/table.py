"""A worksheet's table. Each row is a drawing of its own, so a page can end after any of them."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from searchlab.maze.writers.worksheet import Worksheet
from searchlab.ui.printing.drawing import Drawing
from searchlab.ui.printing.text import CENTRE, LEFT, Text

_PIXELS, _PADDING = 12, 6
_LOWEST_ROW, _HIGHEST_BLANK_ROW = 24, 56
_NARROWEST = {"figure": 38, "node": 66}
_WIDEST = {"figure": 70, "node": 130}
_ADDED_SHARE = 0.34  # Of the width that is left for the two lists.
_LINE, _SHADE = QColor(110, 110, 110), QColor(235, 235, 235)


class StepTable:
    """The worksheet and its key have the same columns, so they can be laid side by side."""

    def __init__(self, sheet: Worksheet, width: float) -> None:
        self._sheet = sheet
        self._widths = _column_widths(sheet, width)
        self.heading = self._row([f"<b>{each.text}</b>" for each in sheet.headings], is_shaded=True)
        self.answers = [self._row(cells) for cells in sheet.rows]
        # All blank rows are equally high, or they would show which answers are long.
        highest = max(row.size.height() for row in self.answers)
        self.blank_height = min(highest, _HIGHEST_BLANK_ROW)

    def example(self) -> Drawing:
        return self._row(self._sheet.rows[0], self.blank_height)

    def blank(self, step: int) -> Drawing:
        return self._row([str(step), *[""] * (len(self._widths) - 1)], self.blank_height)

    def _row(
        self, cells: Sequence[str], least_height: float = _LOWEST_ROW, is_shaded: bool = False
    ) -> Drawing:
        texts = []
        for cell, width, heading in zip(cells, self._widths, self._sheet.headings, strict=True):
            alignment = CENTRE if heading.kind in _NARROWEST else LEFT
            texts.append(Text(cell, width - 2 * _PADDING, _PIXELS, alignment))
        height = max(least_height, max(text.height for text in texts) + _PADDING)

        def paint(painter: QPainter) -> None:
            left = 0.0
            for text, width in zip(texts, self._widths, strict=True):
                painter.setPen(QPen(_LINE, 0.7))
                painter.setBrush(_SHADE if is_shaded else Qt.BrushStyle.NoBrush)
                painter.drawRect(QRectF(left, 0, width, height))
                text.paint(painter, left + _PADDING, (height - text.height) / 2)
                left += width

        return Drawing(QSizeF(sum(self._widths), height), paint)


def _column_widths(sheet: Worksheet, total: float) -> list[float]:
    """A short column is as wide as its widest text. The last two, the lists, share the rest."""
    widths: list[float] = []
    for number, (title, kind) in enumerate(sheet.headings[:-2]):
        cells = {f"<b>{title}</b>", *(row[number] for row in sheet.rows)}
        needed = max(Text(cell, pixels=_PIXELS).width for cell in cells) + 2 * _PADDING + 1
        widths.append(min(max(needed, _NARROWEST[kind]), _WIDEST[kind]))
    rest = total - sum(widths)
    return [*widths, rest * _ADDED_SHARE, rest * (1 - _ADDED_SHARE)]
