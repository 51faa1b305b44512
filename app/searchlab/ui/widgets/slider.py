"""Sliders, whose handle goes where it is clicked."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from searchlab.ui import theme
from searchlab.ui.widgets.layout import STRETCH, column, row
from searchlab.ui.widgets.text import Label

_HANDLE = 20  # Its width in style.qss.


class Slider(QSlider):
    """Calls `move(value, gesture)`. All the values of one drag share a gesture, for Undo."""

    def __init__(self, name: str, move: Callable[[int, object], object]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._gesture: object = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.valueChanged.connect(lambda value: move(value, self._gesture))

    def show_value(self, value: int, lowest: int, highest: int) -> None:
        self.blockSignals(True)
        self.setRange(lowest, highest)
        self.setValue(value)
        self.blockSignals(False)

    def event(self, event: QEvent) -> bool:
        # Reached by Tab, a slider wins the arrows back from the window's shortcuts.
        override = event.type() == QEvent.Type.ShortcutOverride
        arrows = (Qt.Key.Key_Left, Qt.Key.Key_Right)
        if override and isinstance(event, QKeyEvent) and event.key() in arrows:
            event.accept()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._gesture = object()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture is not None:
            along, span = round(event.position().x()) - _HANDLE // 2, self.width() - _HANDLE
            self.setValue(
                QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, span)
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._gesture = None


class LabelledSlider(QWidget):
    """A slider under its name and its value."""

    def __init__(self, name: str, move: Callable[[int, object], object]) -> None:
        super().__init__()
        self.slider, self._value = Slider(name, move), Label()
        self.setLayout(column(row(Label(name), STRETCH, self._value), self.slider, gap=4))

    def show_value(self, value: int, lowest: int, highest: int, text: str) -> None:
        self.slider.show_value(value, lowest, highest)
        self._value.set_text(f"<b>{text}</b>")


class Timeline(Slider):
    """A slider with named marks above it."""

    def __init__(self, name: str, move: Callable[[int, object], object]) -> None:
        super().__init__(name, move)
        self.marks: Mapping[str, int] = {}
        self.setFixedHeight(56)

    def show_marks(self, marks: Mapping[str, int]) -> None:
        if marks != self.marks:
            self.marks = marks
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(theme.colour("muted"))
            painter.setFont(theme.font(12))
            free_until = self.width()  # From the right, each name gives way to the one before.
            for name, value in sorted(self.marks.items(), key=lambda mark: -mark[1]):
                x = _HANDLE // 2 + (self.width() - _HANDLE) * value // max(self.maximum(), 1)
                painter.drawLine(x, 18, x, 25)
                width = painter.fontMetrics().horizontalAdvance(name)
                left = min(max(x - width // 2, 0), free_until - width)
                painter.drawText(left, 14, name)
                free_until = left - 6
        super().paintEvent(event)
