"""A slider whose handle goes where it is clicked."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QSlider, QStyle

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
