"""A message with at most one action. It lies in a row of the layout, so it covers nothing."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from searchlab.core.i18n import _
from searchlab.ui import theme
from searchlab.ui.icons import ICON_SIZE, draw_icon
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import row
from searchlab.ui.widgets.text import Paragraph

Run = Callable[[], object]


class Banner(QFrame):
    """It stays until it is closed or replaced. A warning is yellow, and good news has a tick."""

    changed = Signal()  # It has another message now, or none.

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._run: Run = self.hide
        self.tick, self.label = _Tick(), Paragraph()
        self.action = Button(run=lambda: self._run(), look="link")
        self.close_button = Button(icon="close", run=self.hide, look="link")
        self.close_button.setAccessibleName(_("Close the message"))
        parts = self.tick, self.label, self.action, self.close_button
        layout = row(*parts, gap=2, margins=(10, 0, 2, 0))
        layout.setStretchFactor(self.label, 1)
        self.setLayout(layout)
        self.hide()

    @property
    def message(self) -> str:
        return "" if self.isHidden() else self.label.text()

    def show_message(self, text: str, action: str = "", run: Run | None = None) -> None:
        """A warning, or the reason why something failed."""
        self._show(text, action, run, is_good=False)

    def show_good_news(self, text: str, action: str = "", run: Run | None = None) -> None:
        self._show(text, action, run, is_good=True)

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.changed.emit()

    def _show(self, text: str, action: str, run: Run | None, is_good: bool) -> None:
        self.tick.setVisible(is_good)
        self.setProperty("good", is_good)
        self.style().polish(self)  # Qt does not look at the style sheet again by itself.
        self.label.setText(text)
        self.action.setText(action)
        self.action.setVisible(run is not None)
        self._run = run or self.hide
        self.show()


class _Tick(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(ICON_SIZE + 6, ICON_SIZE)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_icon(painter, "check", QRectF(0, 0, ICON_SIZE, ICON_SIZE), theme.colour("ends"))
