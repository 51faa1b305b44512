"""Charts side by side. They are drawn on a worker, again for each size and theme."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.experiments.reporting.drawing import Chart, Inks, Look
from searchlab.ui import theme
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.layout import Card, row

_CHANGES = (QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange, QEvent.Type.Show)


class ChartRow(QWidget):
    """Shows each chart as a picture, in a card of its own."""

    def __init__(self, tab: Tab, titles: Sequence[str]) -> None:
        super().__init__()
        self._tab = tab
        self._charts: list[Chart] = []
        self.views = [_ChartView(title) for title in titles]
        self.setLayout(row(*(Card(row(view, margins=(11, 8, 10, 6))) for view in self.views)))
        self._soon = QTimer(self, singleShot=True, interval=60)  # Resizing comes in bursts.
        self._soon.timeout.connect(self._draw)

    def show_charts(self, charts: list[Chart]) -> None:
        if charts == self._charts:
            return
        self._charts = charts
        for view in self.views:
            view.is_empty = not charts
            view.update()
        self._draw()

    def event(self, event: QEvent) -> bool:
        if (isinstance(event, QResizeEvent) or event.type() in _CHANGES) and self._charts:
            self._soon.start()
        return super().event(event)

    def _draw(self) -> None:
        charts, sizes = self._charts, [view.size() for view in self.views]
        inks = Inks(*(theme.colour(token).name() for token in Inks._fields))
        look = Look(inks, self.fontInfo().family(), self.devicePixelRatio())

        def work(progress: Progress) -> list[QImage]:
            images = []
            for chart, size in zip(charts, sizes, strict=False):
                progress.check()
                images.append(QImage.fromData(chart.png(size.width(), size.height(), look)))
                images[-1].setDevicePixelRatio(look.density)
            return images

        def done(images: list[QImage]) -> None:
            for index, view in enumerate(self.views):
                view.image = images[index] if images else None
                view.setAccessibleName(charts[index].description if images else view.title)
                view.update()

        self._soon.stop()
        self._tab.jobs.submit(f"charts {id(self)}", work, done, self._tab.report)


class _ChartView(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title
        self.image: QImage | None = None
        self.is_empty = True  # False as soon as a picture is on its way.
        self.setAccessibleName(title)
        self.setMinimumSize(150, 120)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image:
                painter.drawImage(QPoint(0, 0), self.image)
            else:
                painter.setPen(theme.colour("muted"))
                painter.setFont(theme.font(bold=True))
                box = QRect(3, 0, self.width(), 24)
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, self.title)
                painter.setFont(theme.font())
                text = _("No figures") if self.is_empty else ""
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)
