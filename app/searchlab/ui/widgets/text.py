"""Labels. Our own strings may use <b>; the user's text goes through `html.escape` first."""

import html
import re

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from searchlab.ui import theme


class Label(QWidget):
    """One line that shortens with "…" rather than widen the window."""

    def __init__(self, markup: str = "", pixels: int = 14, ink: str = "text") -> None:
        super().__init__()
        self._pixels, self._ink = pixels, ink
        self._runs: list[str] = []  # Alternately plain and bold.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.set_text(markup)

    def text(self) -> str:
        return "".join(self._runs)

    def set_text(self, markup: str) -> None:
        runs = [html.unescape(run) for run in re.split("</?b>", markup)]
        if runs != self._runs:
            self._runs = runs
            self.setAccessibleName(self.text())
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        width = sum(QFontMetrics(font).horizontalAdvance(run) for run, font in self._styled())
        return QSize(width + 2, self._pixels + 8)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._pixels + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRect(self.rect())
        with QPainter(self) as painter:
            painter.setPen(theme.colour(self._ink))
            for run, font in self._styled():
                painter.setFont(font)
                shown = painter.fontMetrics().elidedText(
                    run, Qt.TextElideMode.ElideRight, room.width()
                )
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, shown)
                if shown != run:
                    break
                room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(run))

    def _styled(self) -> list[tuple[str, QFont]]:
        return [(run, theme.font(self._pixels, i % 2 == 1)) for i, run in enumerate(self._runs)]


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
