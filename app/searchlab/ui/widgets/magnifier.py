"""Shows a widget larger, with its text and its lines still sharp. Present uses it."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsProxyWidget, QGraphicsScene, QGraphicsView, QWidget

# The widget is laid out in a room of about this size. On 1080 lines, 13 pixels then become 28.
_WIDTH, _HEIGHT = 880, 500


class Magnifier(QGraphicsView):
    """The same widget goes in and comes out again, so there is no second window to keep in step."""

    magnified = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self._scene, self._proxy = QGraphicsScene(self), QGraphicsProxyWidget()
        self._scene.addItem(self._proxy)
        self.setScene(self._scene)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)

    def take(self, content: QWidget) -> None:
        content.setParent(None)
        self._proxy.setWidget(content)
        self._pass_on_style()
        content.show()
        self._fit()

    def release(self) -> None:
        """Give the widget a parent again straight away."""
        if content := self._proxy.widget():
            content.setStyleSheet("")
        self._proxy.setWidget(None)  # type: ignore[arg-type]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._pass_on_style()

    def _pass_on_style(self) -> None:
        """In here the widget has no parent, so it does not inherit the window's style sheet."""
        if content := self._proxy.widget():
            content.setStyleSheet(self.window().styleSheet())

    def _fit(self) -> None:
        if not self._proxy.widget():
            return
        zoom = max(min(self.width() / _WIDTH, self.height() / _HEIGHT), 1)
        width, height = self.width() / zoom, self.height() / zoom
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.setSceneRect(0, 0, width, height)
        self._proxy.setGeometry(0, 0, round(width), round(height))
        self.magnified.emit(zoom)
