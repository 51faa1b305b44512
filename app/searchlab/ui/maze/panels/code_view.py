"""An algorithm's lines, with those that the last step ran marked."""

import keyword
import re

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from searchlab.core.i18n import _
from searchlab.ui.theme import colour

_LINE, _MOST_LINES, _INDENT = 17, 11, 11


def code_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setStyleHint(QFont.StyleHint.Monospace)
    font.setPixelSize(12)
    return font


class CodeView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.ran: list[bool] = []  # Empty before the first step.
        self._font = code_font()
        self.setAccessibleName(_("Code"))
        self.setFixedHeight(_LINE * _MOST_LINES)

    def show_lines(self, lines: list[str], ran: list[bool]) -> None:
        if (lines, ran) != (self.lines, self.ran):
            self.lines, self.ran = lines, ran
            self.setFixedHeight(_LINE * len(lines))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        letter = QFontMetricsF(self._font).horizontalAdvance("m")
        with QPainter(self) as painter:
            painter.setFont(self._font)
            for number, line in enumerate(self.lines):
                box, code = QRectF(0, number * _LINE, self.width(), _LINE), line.lstrip()
                if has_run := bool(self.ran) and self.ran[number]:
                    if not code.endswith(":"):  # A test only looks; the other lines act.
                        painter.fillRect(box, colour("tint"))
                    painter.fillRect(QRectF(0, box.top(), 3, _LINE), colour("accent"))
                box.setLeft(9 + (len(line) - len(code)) // 4 * _INDENT)
                for part in re.split(r"(#.*|\b(?:while|for|if|not|in|and|return)\b)", code):
                    is_quiet = part.startswith("#") or (self.ran and not has_run)
                    ink = "muted" if is_quiet else "accent" if keyword.iskeyword(part) else "text"
                    painter.setPen(colour(ink))
                    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, part)
                    box.setLeft(box.left() + letter * len(part))
