"""A message with at most one action: in a row of its own, or over the top of a page."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QFrame, QWidget

from searchlab.core.i18n import _
from searchlab.ui.theme import GAP
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import row
from searchlab.ui.widgets.text import Paragraph


class Banner(QFrame):
    """It stays until it is closed or replaced."""

    changed = Signal()  # It has another message now, or none.

    def __init__(self) -> None:
        super().__init__()
        self._run: Callable[[], object] = self.hide
        self.label = Paragraph()
        self.action = Button(run=lambda: self._run(), look="link")
        self.close_button = Button(icon="close", run=self.hide, look="link")
        self.close_button.setAccessibleName(_("Close the message"))
        self._row = row(self.label, self.action, self.close_button, gap=2, margins=(10, 0, 2, 0))
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        self.hide()

    @property
    def message(self) -> str:
        return "" if self.isHidden() else self.label.text()

    def show_message(
        self, text: str, action: str = "", run: Callable[[], object] | None = None
    ) -> None:
        self.label.setText(text)
        self.action.setText(action)
        self.action.setVisible(run is not None)
        self._run = run or self.hide
        self.show()

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.changed.emit()


class FloatingBanner(Banner):
    """It lies over the top of its parent, and follows that one's size."""

    def __init__(self, over: QWidget) -> None:
        super().__init__()
        self.setParent(over)
        self.hide()
        self._over = over
        self._row.setContentsMargins(16, 6, 6, 6)
        over.installEventFilter(self)

    def show_message(
        self, text: str, action: str = "", run: Callable[[], object] | None = None
    ) -> None:
        super().show_message(text, action, run)
        self.raise_()
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and not self.isHidden():
            self._place()
        return False

    def _place(self) -> None:
        text = self.label.fontMetrics().horizontalAdvance(self.label.text())
        buttons = 80 + (self.action.sizeHint().width() if self.action.text() else 0)
        width = min(text + buttons, self._over.width() - 4 * GAP, 900)
        height = max(self.heightForWidth(width), 44)
        self.setGeometry((self._over.width() - width) // 2, GAP, width, height)
