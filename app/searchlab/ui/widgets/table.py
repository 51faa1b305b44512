"""A quiet table. Its rows are made only when they come into view."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from searchlab.ui import theme
from searchlab.ui.actions import BY_TAB

ROW_HEIGHT = 24
_Index = QModelIndex | QPersistentModelIndex
_Align, _Role = Qt.AlignmentFlag, Qt.ItemDataRole
_ROOT = QModelIndex()


class Column(NamedTuple):
    """The heading and the look of one column."""

    title: str
    is_figure: bool = False
    width: int = 0  # 0 shares what the others leave.

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        return _Align.AlignVCenter | (_Align.AlignRight if self.is_figure else _Align.AlignLeft)


class Bold(str):
    """A cell's text that stands out."""


class Table(QTableView):
    """Shows rows of text, and tells which row is pointed at or chosen."""

    pointed = Signal(int)  # The row under the pointer, or -1.
    chosen = Signal(int)  # By a click, or by Up and Down.

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows = _Rows()
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)

    def show_columns(self, columns: Sequence[Column]) -> None:
        if columns != self.rows.columns:
            self.rows.beginResetModel()
            self.rows.columns, self.rows.count = columns, 0
            self.rows.endResetModel()
            for index, column in enumerate(columns):
                mode = QHeaderView.ResizeMode["Fixed" if column.width else "Stretch"]
                self.horizontalHeader().setSectionResizeMode(index, mode)
                self.setColumnWidth(index, column.width)

    def show_rows(self, count: int, row_at: Callable[[int], Sequence[str]]) -> None:
        """The scroll position stays."""
        rows, old = self.rows, self.rows.count
        if count > old:
            rows.beginInsertRows(_ROOT, old, count - 1)
        elif count < old:
            rows.beginRemoveRows(_ROOT, count, old - 1)
        rows.count, rows.row_at = count, cache(row_at)
        if count != old:
            (rows.endInsertRows if count > old else rows.endRemoveRows)()
        self.viewport().update()

    def mark(self, marked: Sequence[int], reveal: bool = False) -> None:
        """Tint these rows, and maybe scroll to the first."""
        if marked != self.rows.marked:
            self.rows.marked = marked
            self.viewport().update()
        if marked and reveal:
            self.scrollTo(self.rows.index(marked[0], 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Column by column. Qt's own way, cell by cell through the style, takes half a frame."""
        rows, first = self.rows, max(self.rowAt(0), 0)
        shown = range(first, min(first + self.viewport().height() // ROW_HEIGHT + 2, rows.count))
        top, width = self.rowViewportPosition(first), self.viewport().width()
        fonts = {False: theme.font(13), True: theme.font(13, bold=True)}
        metrics = {is_bold: QFontMetrics(font) for is_bold, font in fonts.items()}
        with QPainter(self.viewport()) as painter:
            for row in set(rows.marked).intersection(shown):
                y = top + (row - first) * ROW_HEIGHT
                painter.fillRect(0, y, width, ROW_HEIGHT, theme.colour("tint"))
                painter.fillRect(0, y, 3, ROW_HEIGHT, theme.colour("accent"))  # A shape too.
            painter.setPen(theme.colour("text"))
            for index, column in enumerate(rows.columns):
                left, room = self.columnViewportPosition(index) + 8, self.columnWidth(index) - 16
                alignment = column.alignment
                for row in shown:
                    text = rows.row_at(row)[index]
                    painter.setFont(fonts[is_bold := isinstance(text, Bold)])
                    text = metrics[is_bold].elidedText(text, Qt.TextElideMode.ElideRight, room)
                    box = QRect(left, top + (row - first) * ROW_HEIGHT, room, ROW_HEIGHT)
                    painter.drawText(box, alignment, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self.rowAt(round(event.position().y()))) >= 0:
            self.chosen.emit(row)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(self.rowAt(round(event.position().y())))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.pointed.emit(-1)
        return super().viewportEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Reached by Tab, it chooses a row, which shows where the keys now go."""
        if event.reason() in BY_TAB and self.rows.count and not self.rows.marked:
            self.setCurrentIndex(self.rows.index(0, 0))
            self.chosen.emit(0)

    def moveCursor(self, action: QTableView.CursorAction, keys: Qt.KeyboardModifier) -> QModelIndex:
        index = super().moveCursor(action, keys)
        if index.isValid():
            self.chosen.emit(index.row())
        return index


class _Rows(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.columns: Sequence[Column] = ()
        self.marked: Sequence[int] = ()
        self.count = 0
        self.row_at: Callable[[int], Sequence[str]] = lambda _row: ()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return self.count

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.columns)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        return str(self.row_at(index.row())[index.column()]) if role == _Role.DisplayRole else None

    def headerData(self, section: int, way: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if way == Qt.Orientation.Horizontal and role == _Role.DisplayRole:
            return self.columns[section].title
        if way == Qt.Orientation.Horizontal and role == _Role.TextAlignmentRole:
            return self.columns[section].alignment
        return None
