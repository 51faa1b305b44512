"""The status line, and the legend beside it."""

import html
from collections.abc import Callable, Sequence
from time import monotonic

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.ui import theme
from searchlab.ui.jobs import Jobs
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import STRETCH, row
from searchlab.ui.widgets.text import Label

_PATIENCE = 0.3  # Seconds of work before a bar appears.


class StatusLine(QWidget):
    """Says what happened or what to do next. During long work: its stage, a bar and Cancel."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._markup = ""
        self.label = Label()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(140)
        self.cancel = Button(_("Cancel"), run=jobs.cancel, look="segment")
        self.setLayout(row(self.label, self.bar, self.cancel, STRETCH))
        self.setFixedHeight(34)
        self._poll = QTimer(self, interval=80)
        self._poll.timeout.connect(self._on_poll)
        jobs.changed.connect(self._refresh)
        self._refresh()

    def say(self, markup: str) -> None:
        self._markup = markup
        self._refresh()

    def _slow(self) -> list[Progress]:
        running = self._jobs.running
        return [
            j.progress for j in running if j.progress.label and monotonic() - j.began > _PATIENCE
        ]

    def _on_poll(self) -> None:
        """Only the clock moves the bar: that repaints at once, so no model may be half changed."""
        if slow := self._slow():
            fraction = slow[-1].fraction
            self.bar.setMaximum(0 if fraction is None else 100)
            self.bar.setValue(round(100 * (fraction or 0)))
        self._refresh()

    def _refresh(self) -> None:
        slow = self._slow()
        self.bar.setVisible(bool(slow))
        self.cancel.setVisible(bool(slow))
        self.label.set_text(html.escape(slow[-1].label) if slow else self._markup)
        if not self._jobs.running:
            self._poll.stop()
        elif not self._poll.isActive():
            self._poll.start()


Swatch = Callable[[QPainter, QRectF], object]  # Paints a mark into a 16-pixel square.


class Legend(QWidget):
    """Marks and their names. When the window is narrow, the last ones are left out."""

    def __init__(self, entries: Sequence[tuple[Swatch, str]] = ()) -> None:
        super().__init__()
        self.entries = list(entries)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def set_entries(self, entries: Sequence[tuple[Swatch, str]]) -> None:
        old, self.entries = self.entries, list(entries)
        if [name for _swatch, name in old] != [name for _swatch, name in entries]:
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(sum(self._width_of(name) for _swatch, name in self.entries), 24)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 24)

    def paintEvent(self, event: QPaintEvent) -> None:
        widths = [self._width_of(name) for _swatch, name in self.entries]
        while sum(widths) > self.width():
            widths.pop()
        # Given only what others leave over, it keeps to the far side of that.
        gives_way = self.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored
        left = self.width() - sum(widths) if gives_way else 0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (swatch, name), width in zip(self.entries, widths, strict=False):
                painter.save()
                swatch(painter, QRectF(left + 2, 4, 16, 16))
                painter.restore()
                painter.setPen(theme.colour("muted"))
                painter.setFont(theme.font(13))
                painter.drawText(left + 24, 0, width, 24, Qt.AlignmentFlag.AlignVCenter, name)
                left += width

    @staticmethod
    def _width_of(name: str) -> int:
        return QFontMetrics(theme.font(13)).horizontalAdvance(name) + 38
