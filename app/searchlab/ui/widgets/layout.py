"""Cards, pop-overs, and layouts that read like the screen."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QSplitter, QWidget

from searchlab.ui.theme import GAP

STRETCH = None
Item = QWidget | QLayout | int | None  # An int is that many pixels of space.
Margins = tuple[int, int, int, int]  # Left, top, right, bottom.


def row(*items: Item, gap: int = GAP, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, gap, margins)


def column(*items: Item, gap: int = GAP, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap, margins)


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item, ...], gap: int, margins: Margins
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(gap)
    box.setContentsMargins(*margins)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def refuse_drops(parent: QWidget) -> None:
    """A text field would accept a dropped file as a move, and the system would then delete it."""
    for child in parent.findChildren(QWidget):
        child.setAcceptDrops(False)


class Card(QFrame):
    """A white box with round corners."""

    def __init__(self, layout: QLayout | None = None) -> None:
        super().__init__()
        if layout is not None:
            self.setLayout(layout)


class Divider(QFrame):
    """A thin line across a panel or a pop-over."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(1)


def scrolling(content: QWidget) -> QScrollArea:
    """It scrolls up and down where `content` is too tall."""
    area = QScrollArea(widgetResizable=True)
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def beside_panel(main: QWidget, panel: QWidget) -> QSplitter:
    """The gap between the two can be dragged."""
    splitter = QSplitter(childrenCollapsible=False, handleWidth=GAP)
    for stretch, each in ((1, main), (0, panel)):
        splitter.addWidget(each)
        splitter.setStretchFactor(splitter.indexOf(each), stretch)
    return splitter


class Panel(Card):
    """At the side of a canvas. In a low window it scrolls."""

    def fill(self, layout: QLayout) -> None:
        content = QWidget()
        layout.setContentsMargins(13, 6, 13, 4)
        content.setLayout(layout)
        self.setLayout(column(scrolling(content), margins=(0, 6, 0, 6)))
        self.setFixedWidth(352)


class Popover(QFrame):
    """Opens under a button, and closes on Esc or a click elsewhere."""

    closed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)

    def open_under(self, button: QWidget) -> None:
        refuse_drops(self)
        self.adjustSize()
        window = button.window()
        left = button.mapTo(window, QPoint(0, button.height() + 4))
        left.setX(max(0, min(left.x(), window.width() - self.width() - GAP)))
        self.move(window.mapToGlobal(left))
        self.show()

    def hideEvent(self, event: QHideEvent) -> None:
        self.closed.emit()
        if owner := self.parentWidget():
            owner.window().update()  # The button that opened it may still look hovered.
