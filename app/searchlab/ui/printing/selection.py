"""Ctrl+C copies what is selected. Only if nothing is does it copy the picture."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QGuiApplication, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit

from searchlab.core.i18n import _
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.table import Table


class SelectionFirst(QObject):
    """Watches the action's keys. Its entry in the menu always copies the picture.

    A field that can be typed in keeps Ctrl+C for itself, so it never gets here.
    """

    def __init__(self, tab: Tab, copy_picture: QAction) -> None:
        super().__init__(copy_picture)
        self._tab = tab
        copy_picture.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Shortcut:
            return False
        if text := _selected_text():
            QGuiApplication.clipboard().setText(text)
            return True
        if rows := _selected_rows(self._tab):
            QGuiApplication.clipboard().setText(rows)
            self._tab.say(_("The selected rows are copied."))
            return True
        return False


def _selected_text() -> str:
    focused = QApplication.focusWidget()
    if isinstance(focused, QPlainTextEdit):
        return QTextDocumentFragment(focused.textCursor()).toPlainText()
    return focused.selectedText() if isinstance(focused, QLabel) else ""


def _selected_rows(tab: Tab) -> str:
    """Under their headings, with tabs between the cells, as a spreadsheet takes them."""
    for table in tab.findChildren(Table):
        rows = table.rows
        marked = [number for number in rows.marked if number < rows.count]
        # A click on some tables leaves the keys to the canvas, so the pointer counts too.
        if marked and table.isVisible() and (table.hasFocus() or table.underMouse()):
            lines = [[column.title for column in rows.columns], *map(rows.row_at, marked)]
            return "".join("\t".join(line) + "\n" for line in lines)
    return ""
