"""The list under More: the further algorithms, and the student's own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QWidget

from searchlab.core.i18n import _
from searchlab.maze.session import MazeSession
from searchlab.maze.settings import is_own
from searchlab.maze.strategies import CLASSIC, STRATEGIES
from searchlab.ui import theme
from searchlab.ui.maze.own_files import OwnFiles
from searchlab.ui.widgets.buttons import Button, Choice
from searchlab.ui.widgets.layout import STRETCH, Divider, Popover, column, row, scrolling

_PADDING = 12
_ROOM_AROUND = 180  # For the header and the toolbar above the list, and the buttons below it.


class MoreList(Popover):
    """Choosing an entry closes it."""

    def __init__(
        self,
        parent: QWidget,
        session: MazeSession,
        choose: Callable[[str], object],
        own_files: OwnFiles,
    ) -> None:
        super().__init__(parent)
        self._session, self._choose, self._own_files = session, choose, own_files
        self.entries = {
            key: self._entry(_(strategy.label), _(strategy.summary), partial(choose, key))
            for key, strategy in STRATEGIES.items()
            if key not in CLASSIC
        }
        self.last_file: _Entry | None = None
        self.own = [
            Button(action.iconText(), "plus", partial(self._close_and, action.trigger))
            for action in (own_files.choose, own_files.template)
        ]
        self._list = QWidget()
        self._column = column(*self.entries.values(), gap=1)
        self._list.setLayout(self._column)
        self._area = scrolling(self._list)
        own_row = row(*self.own, STRETCH, gap=0)
        self.setLayout(column(self._area, Divider(), own_row, gap=5, margins=(6, 6, 6, 6)))

    def open_under(self, button: QWidget) -> None:
        self._list_own_entries()
        document = self._session.document
        for key, entry in self.entries.items():
            entry.setChecked(bool(document and key in document.algorithms))
        # With many searches of the student's, the list scrolls rather than leave the window.
        size, room = self._column.sizeHint(), button.window().height() - _ROOM_AROUND
        bar = self._area.verticalScrollBar().sizeHint().width() if size.height() > room else 0
        self._area.setFixedSize(size.width() + bar, min(size.height(), room))
        super().open_under(button)

    def _list_own_entries(self) -> None:
        old = [self.entries.pop(key) for key in list(self.entries) if is_own(key)]
        for entry in filter(None, (*old, self.last_file)):
            entry.hide()
            entry.deleteLater()
        self.last_file = None
        for key, own in self._session.own_by_key.items():
            summary = _("Your own, from {file}.").format(file=own.path.name)
            self.entries[key] = self._added(own.label, summary, partial(self._choose, key))
        if path := self._own_files.last_file:
            summary = _("Your last file. It runs only when you choose it.")
            self.last_file = self._added(path.name, summary, partial(self._own_files.open, path))

    def _added(self, label: str, summary: str, run: Callable[[], object]) -> "_Entry":
        entry = self._entry(label, summary, run)
        self._column.addWidget(entry)
        entry.show()  # Or the layout would not count it until later.
        return entry

    def _entry(self, label: str, summary: str, run: Callable[[], object]) -> "_Entry":
        return _Entry(label, summary, partial(self._close_and, run))

    def _close_and(self, run: Callable[[], object]) -> None:
        self.hide()
        run()


class _Entry(Choice):
    """A name, with one line about it underneath."""

    def __init__(self, label: str, summary: str, run: Callable[[], object]) -> None:
        super().__init__(label, "", run)
        self._summary = summary
        self.setAccessibleDescription(summary)

    def sizeHint(self) -> QSize:
        width = QFontMetrics(theme.font(12)).horizontalAdvance(self._summary) + 2 * _PADDING
        return QSize(max(width + 2, self.full_width), 50)

    def _paint_content(self, painter: QPainter) -> None:
        box = self.rect().adjusted(_PADDING, 6, -_PADDING, -7)
        painter.setPen(theme.colour("accent" if self.isChecked() else "text"))
        painter.setFont(theme.font())
        painter.drawText(box, Qt.AlignmentFlag.AlignTop, self.text())
        painter.setPen(theme.colour("muted"))
        painter.setFont(theme.font(12))
        painter.drawText(box, Qt.AlignmentFlag.AlignBottom, self._summary)
