"""Labels. Our own strings may use <b>; the user's text goes through `html.escape` first."""

import html
import re
from functools import lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from searchlab.ui import theme


class Label(QWidget):
    """One line that shortens with "…" rather than widen the window. Its tooltip then says all."""

    def __init__(self, markup: str = "", pixels: int = 14, ink: str = "text") -> None:
        super().__init__()
        self._pixels, self._ink = pixels, ink
        self._markup = self._explanation = ""
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.set_text(markup)

    def text(self) -> str:
        return "".join(text for text, _font, _width in _runs(self._markup, self._pixels))

    def set_text(self, markup: str) -> None:
        if markup != self._markup:
            old, self._markup = self.sizeHint(), markup
            self.setAccessibleName(self.text())
            if self.sizeHint() != old:
                self.updateGeometry()
            self.update()

    def explain(self, tooltip: str) -> None:
        self._explanation = tooltip
        self.setToolTip(tooltip)

    def sizeHint(self) -> QSize:
        return QSize(markup_width(self._markup, self._pixels) + 2, self._pixels + 8)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._pixels + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        is_short = self.contentsRect().width() < self.sizeHint().width() - 2
        whole = f"<p>{html.escape(self.text())}</p>" if is_short else ""
        self.setToolTip(self._explanation or whole)
        with QPainter(self) as painter:
            paint_markup(painter, self.contentsRect(), self._markup, self._pixels, self._ink)


def markup_width(markup: str, pixels: int) -> int:
    return sum(width for _text, _font, width in _runs(markup, pixels))


def paint_markup(
    painter: QPainter, box: QRect, markup: str, pixels: int = 14, ink: str = "text"
) -> None:
    room = QRect(box)
    painter.setPen(theme.colour(ink))
    for text, font, width in _runs(markup, pixels):
        painter.setFont(font)
        if is_cut := width > room.width():
            text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
        if is_cut:
            break
        room.setLeft(room.left() + width)


@lru_cache(1024)  # Some labels change with every frame, and are measured several times in each.
def _runs(markup: str, pixels: int) -> list[tuple[str, QFont, int]]:
    """Alternately plain and bold, each with its font and its width."""
    runs = []
    for index, part in enumerate(re.split("</?b>", markup)):
        text, font = html.unescape(part), theme.font(pixels, bold=index % 2 == 1)
        runs.append((text, font, QFontMetrics(font).horizontalAdvance(text)))
    return runs


class Paragraph(QLabel):
    """Plain text that wraps. Markup in it is shown, never obeyed."""

    def __init__(self, text: str = "", muted: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setProperty("muted", muted)
        self.setText(text)


class Note(Paragraph):
    """The tinted sentence at the top of a side panel."""

    def __init__(self, text: str = "", lines: int = 0) -> None:
        super().__init__(text)
        if lines:  # Room for the longest keeps what is below it still.
            self.setAlignment(Qt.AlignmentFlag.AlignTop)
            self.setMinimumHeight(lines * self.fontMetrics().lineSpacing() + 20)

    def say(self, markup: str, is_alert: bool = False) -> None:
        if bool(self.property("alert")) != is_alert:
            self.setProperty("alert", is_alert)
            self.style().polish(self)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setText(markup)
