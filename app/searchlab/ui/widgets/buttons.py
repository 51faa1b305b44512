"""Buttons, painted from the theme so that icon, text and shape always agree."""

from collections.abc import Callable, Mapping
from typing import Generic, Literal, Self, TypeVar

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QCursor,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractButton, QFrame, QMenu, QSizePolicy

from searchlab.ui import theme
from searchlab.ui.actions import tooltip
from searchlab.ui.icons import ICON_SIZE, draw_icon
from searchlab.ui.widgets.layout import row

T = TypeVar("T")
Look = Literal["plain", "filled", "segment", "tab", "menu", "link", "tight"]

_HEIGHTS = {
    "plain": 34,
    "filled": 36,
    "segment": 30,
    "tab": 52,
    "menu": 34,
    "link": 26,
    "tight": 30,
}
_PADDINGS = {
    "plain": 12,
    "filled": 20,
    "segment": 14,
    "tab": 18,
    "menu": 12,
    "link": 10,
    "tight": 9,
}
_ICON_GAP = 7
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Button(QAbstractButton):
    """A text, an icon or both, in one of a few looks."""

    def __init__(
        self,
        text: str = "",
        icon: str = "",
        run: Callable[[], object] | None = None,
        look: Look = "plain",
    ) -> None:
        super().__init__()
        self.icon_name, self._look = icon, look
        self._is_compact = False
        self.setText(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys to the canvas.
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        if run:
            self.clicked.connect(lambda: run())

    @classmethod
    def of(cls, action: QAction, icon: str, text: str = "") -> Self:
        """A button that triggers `action`, and follows its name and whether it is enabled."""
        button = cls(text, icon, action.trigger)

        def follow() -> None:
            button.setEnabled(action.isEnabled())
            button.setToolTip(tooltip(action))
            button.setAccessibleName(action.text())

        action.changed.connect(follow)
        follow()
        return button

    def set_icon(self, name: str) -> None:
        if name != self.icon_name:
            self.icon_name = name
            self.updateGeometry()
            self.update()

    def let_shrink(self) -> None:
        """Where there is no room for its text, the icon stands alone."""
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(_HEIGHTS[self._look])

    def set_compact(self, is_compact: bool) -> None:
        """A compact button asks only for the room of its icon."""
        if is_compact != self._is_compact:
            self._is_compact = is_compact
            self.updateGeometry()

    @property
    def full_width(self) -> int:
        if not self.text():
            return _HEIGHTS[self._look]
        return self._content_width() + 2 * _PADDINGS[self._look]

    def sizeHint(self) -> QSize:
        height = _HEIGHTS[self._look]
        return QSize(height if self._is_compact else self.full_width, height)

    def event(self, event: QEvent) -> bool:
        # Reached by Tab, a button wins Space and Enter back from the window's shortcuts.
        override = event.type() == QEvent.Type.ShortcutOverride
        if override and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Space, *_ENTER):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_shape(painter)
            self._paint_content(painter)

    def _paint_shape(self, painter: QPainter) -> None:
        box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        radius = box.height() / 2 if self._look == "filled" else 8
        painter.setPen(Qt.PenStyle.NoPen)
        if self._look == "filled":
            painter.setBrush(theme.colour("accent" if self.isEnabled() else "disabled"))
        elif self._look == "tab":
            if self.isChecked():
                painter.fillRect(0, self.height() - 3, self.width(), 3, theme.colour("accent"))
            box.adjust(4, 8, -4, -8)
        elif self.isChecked():
            painter.setPen(theme.colour("accent"))
            painter.setBrush(theme.colour("card" if self._look in ("segment", "tight") else "tint"))
        painter.drawRoundedRect(box, radius, radius)
        # After a pop-up, Qt goes on saying that the mouse is over the button that opened it.
        is_hovered = self.underMouse() and self.rect().contains(self.mapFromGlobal(QCursor.pos()))
        if self.isEnabled() and (is_hovered or self.isDown()):
            painter.setBrush(theme.colour("text", 0.14 if self.isDown() else 0.07))
            painter.drawRoundedRect(box, radius, radius)
        if self.hasFocus():
            painter.setPen(QPen(theme.colour("text"), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)

    def _paint_content(self, painter: QPainter) -> None:
        ink = theme.colour(self._ink())
        has_room = not self.icon_name or self._content_width() + 6 <= self.width()
        width = self._content_width() if has_room else ICON_SIZE
        box = QRectF((self.width() - width) // 2, 0, width, self.height())
        if self.icon_name:
            trailing = self.icon_name == "down"
            left = box.right() - ICON_SIZE if trailing else box.left()
            square = QRectF(left, (self.height() - ICON_SIZE) // 2, ICON_SIZE, ICON_SIZE)
            draw_icon(painter, self.icon_name, square, ink)
            box.adjust(0 if trailing else ICON_SIZE + _ICON_GAP, 0, 2, 0)
        painter.setPen(theme.colour("text") if self._look == "tab" and self.isChecked() else ink)
        painter.setFont(theme.font(bold=self._look in ("filled", "tab")))
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, self.text() if has_room else "")

    def _ink(self) -> str:
        if self._look == "filled":
            return "on_fill"
        if not self.isEnabled():
            return "disabled"
        if self.isChecked() or (self._look == "link" and self.text()):
            return "accent"
        return "muted" if self._look == "tab" else "text"

    def _content_width(self) -> int:
        if not self.text():
            return ICON_SIZE
        metrics = QFontMetrics(theme.font(bold=self._look in ("filled", "tab")))
        icon = ICON_SIZE + _ICON_GAP if self.icon_name else 0
        return metrics.horizontalAdvance(self.text()) + icon + 1


class Choice(Button):
    """A button whose tick is set by the model alone: a click only asks for the change."""

    def __init__(
        self, text: str, icon: str, run: Callable[[], object], look: Look = "plain"
    ) -> None:
        super().__init__(text, icon, run, look)
        self.setCheckable(True)

    def nextCheckState(self) -> None:
        pass


class Segmented(QFrame, Generic[T]):
    """A few choices side by side."""

    def __init__(
        self,
        labels: Mapping[T, str],
        choose: Callable[[T], object],
        margin: int = 3,
        look: Look = "segment",
    ) -> None:
        super().__init__()

        def button(value: T) -> Choice:
            return Choice(labels[value], "", lambda: choose(value), look)

        self.buttons = {value: button(value) for value in labels}
        self._row = row(*self.buttons.values(), gap=2, margins=(margin, margin, margin, margin))
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def add(self, button: Button) -> None:
        """A last segment that is not one of the values."""
        self._row.addWidget(button)

    def show_value(self, chosen: T | None) -> None:
        for value, button in self.buttons.items():
            button.setChecked(value == chosen)


class ChoiceMenu(QMenu, Generic[T]):
    """A menu in which one entry is ticked."""

    def __init__(self, labels: Mapping[T, str], choose: Callable[[T], object]) -> None:
        super().__init__()
        self._choose, self._group = choose, QActionGroup(self)
        self.entries: dict[T, QAction] = {}
        self.set_labels(labels)

    def set_labels(self, labels: Mapping[T, str]) -> None:
        if [*labels.items()] == [(value, each.text()) for value, each in self.entries.items()]:
            return
        for action in self.entries.values():
            self.removeAction(action)
            action.deleteLater()
        self.entries = {value: self._add_entry(value, text) for value, text in labels.items()}

    def show_value(self, chosen: T) -> None:
        self.entries[chosen].setChecked(True)

    def _add_entry(self, value: T, text: str) -> QAction:
        action = self._group.addAction(text)
        action.setCheckable(True)
        action.triggered.connect(lambda: self._choose(value))
        self.addAction(action)
        return action


class DropDown(Button, Generic[T]):
    """A choice that shows only its current value."""

    def __init__(self, labels: Mapping[T, str], choose: Callable[[T], object]) -> None:
        super().__init__(" ", "down", lambda: open_menu(self.menu, self), "menu")
        self.menu = ChoiceMenu(labels, choose)
        self.menu.setParent(self, Qt.WindowType.Popup)

    def show_value(self, chosen: T, text: str = "") -> None:
        self.menu.show_value(chosen)
        self.setText(text or self.menu.entries[chosen].text())


def open_menu(menu: QMenu, button: QAbstractButton) -> None:
    """Open at the button's right edge, on the side where the window has room."""
    size, window = menu.sizeHint(), button.window()
    below = button.mapTo(window, QPoint(0, 0)).y() < window.height() / 2
    top = button.height() + 4 if below else -size.height() - 4
    menu.popup(button.mapToGlobal(QPoint(button.width() - size.width(), top)))
