"""Labels. Our own strings may use <b>; the user's text goes through `html.escape` first."""

import html
import re

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from searchlab.ui import theme


class Label(QWidget):
    """One line that shortens with "…" rather than widen the window. Its tooltip then says all."""

    def __init__(self, markup: str = "", pixels: int = 14, ink: str = "text") -> None:
        super().__init__()
        self._pixels, self._ink = pixels, ink
        self._markup = ""
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.set_text(markup)

    def text(self) -> str:
        return "".join(run for run, _font in _runs(self._markup, self._pixels))

    def set_text(self, markup: str) -> None:
        if markup != self._markup:
            self._markup = markup
            self.setAccessibleName(self.text())
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        runs = _runs(self._markup, self._pixels)
        width = sum(QFontMetrics(font).horizontalAdvance(run) for run, font in runs)
        return QSize(width + 2, self._pixels + 8)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._pixels + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        is_short = self.contentsRect().width() < self.sizeHint().width() - 2
        self.setToolTip(f"<p>{html.escape(self.text())}</p>" if is_short else "")
        with QPainter(self) as painter:
            paint_markup(painter, self.contentsRect(), self._markup, self._pixels, self._ink)


def paint_markup(
    painter: QPainter, box: QRect, markup: str, pixels: int = 14, ink: str = "text"
) -> None:
    room = QRect(box)
    painter.setPen(theme.colour(ink))
    for run, font in _runs(markup, pixels):
        painter.setFont(font)
        shown = painter.fontMetrics().elidedText(run, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, shown)
        if shown != run:
            break
        room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(run))


def _runs(markup: str, pixels: int) -> list[tuple[str, QFont]]:
    """Alternately plain and bold."""
    runs = enumerate(re.split("</?b>", markup))
    return [(html.unescape(run), theme.font(pixels, index % 2 == 1)) for index, run in runs]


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

    def say(self, markup: str) -> None:
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setText(markup)
