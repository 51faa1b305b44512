"""The window: a header over the current tab. It knows tabs only as `Tab`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QFileDialog, QMenu, QStackedWidget, QWidget

from searchlab.core.i18n import _
from searchlab.ui import theme
from searchlab.ui.actions import add_action
from searchlab.ui.header import Header
from searchlab.ui.help import about_popover, keys_popover
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button, Choice, ChoiceMenu, open_menu
from searchlab.ui.widgets.layout import Popover, column

_Key = QKeySequence.StandardKey
_TITLE_BAR = QSize(0, 30)


class Window(QWidget):
    def __init__(self, tabs: Sequence[Tab]) -> None:
        super().__init__()
        self.tabs = tabs
        self._pages = QStackedWidget()
        self._given_up: list[Tab] = []  # Whose unsaved work need not hold the window open.
        self._dark: bool | None = None  # None follows the system.

        open_ = add_action(self, _("Open a file"), _Key.Open, self._ask_for_file)
        add_action(self, _("Paste a picture or a text maze"), _Key.Paste, self._paste)
        self.undo = add_action(self, _("Undo"), _Key.Undo, lambda: self.tab.history.undo())
        self.redo = add_action(self, _("Redo"), _Key.Redo, lambda: self.tab.history.redo())
        self.redo.setShortcuts(list({*self.redo.shortcuts(), QKeySequence("Ctrl+Y")}))
        add_action(self, _("Fill the screen"), ["F11"], self._toggle_full_screen)
        self._keys = add_action(self, _("Keys"), ["F1"], lambda: self._pop(keys_popover))

        self.tab_buttons = []
        for number, tab in enumerate(tabs, 1):
            choose = add_action(self, tab.title, [f"Ctrl+{number}"], partial(self.show_tab, tab))
            self.tab_buttons.append(Choice(tab.title, tab.icon, choose.trigger, "tab"))
            self._pages.addWidget(tab)
            tab.changed.connect(self._on_changed)
            tab.wanted.connect(partial(self.show_tab, tab))

        self.open_button = Button.of(open_, "open", _("Open…"))
        self.new_button: Button = Button(" ", "plus", lambda: self.tab.new(self.new_button))
        self.undo_button = Button.of(self.undo, "undo")
        self.redo_button = Button.of(self.redo, "redo")
        self.menu_button = Button(icon="menu", run=self._open_menu)
        self.menu_button.setAccessibleName(_("Menu"))
        self.menu = QMenu(self)
        themes = {None: _("As the system"), False: _("Light"), True: _("Dark")}
        self.theme_menu = ChoiceMenu(themes, self.set_theme)
        self.theme_menu.setParent(self, Qt.WindowType.Popup)
        self.theme_menu.setTitle(_("Theme"))

        header = Header(
            [self.open_button, self.new_button],
            self.tab_buttons,
            [self.undo_button, self.redo_button, self.menu_button],
        )
        self.setLayout(column(header, self._pages, gap=0))
        self.setAcceptDrops(True)
        self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize() - _TITLE_BAR))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._on_system_theme)
        self.set_theme(None)
        self.show_tab(tabs[0])

    @property
    def tab(self) -> Tab:
        return self.tabs[self._pages.currentIndex()]

    def show_tab(self, tab: Tab) -> None:
        self._pages.setCurrentWidget(tab)
        tab.setFocus()
        self._on_changed()

    def open(self, path: Path) -> None:
        """Open a file in the tab that it belongs to."""
        head = b""
        with suppress(OSError), path.open("rb") as file:  # The tab will say what is wrong.
            head = file.read(1024)
        taker = self.tab if self.tab.keeps_files else self.tabs[0]
        self.show_tab(next((tab for tab in self.tabs if tab.claims(head)), taker))
        self.tab.open(path)

    def set_theme(self, dark: bool | None) -> None:
        self._dark = dark
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme.apply(system_is_dark if dark is None else dark)
        self.theme_menu.show_value(dark)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files_in(event.mimeData()) or event.mimeData().hasImage() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._receive(event.mimeData())
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        if unsaved := next(
            (t for t in self.tabs if t.is_modified and t not in self._given_up), None
        ):
            event.ignore()
            unsaved.ask_to_save(partial(self._close_despite, unsaved))
            return
        for tab in self.tabs:
            tab.jobs.close()

    def _close_despite(self, tab: Tab) -> None:
        self._given_up.append(tab)
        self.close()

    def _on_system_theme(self) -> None:
        self.set_theme(self._dark)

    def _on_changed(self) -> None:
        tab = self.tab
        for button, its_tab in zip(self.tab_buttons, self.tabs, strict=True):
            button.setChecked(its_tab is tab)
        self.new_button.setText(tab.new_label)
        self.new_button.set_icon(tab.new_icon)
        name = tab.file_name + " *" * tab.is_modified
        self.setWindowTitle(f"{name} – SearchLab" if name else "SearchLab")
        undo, redo = tab.history.undo_name, tab.history.redo_name
        self.undo.setEnabled(undo is not None)
        self.undo.setText(_("Undo: {action}").format(action=undo) if undo else _("Undo"))
        self.redo.setEnabled(redo is not None)
        self.redo.setText(_("Redo: {action}").format(action=redo) if redo else _("Redo"))

    def _ask_for_file(self) -> None:
        filters = ";;".join(filter(None, [self.tab.file_filter(), _("All files (*)")]))
        if self.tab.keeps_files:
            names = QFileDialog.getOpenFileNames(self, _("Open"), filter=filters)[0]
        else:
            names = [QFileDialog.getOpenFileName(self, _("Open"), filter=filters)[0]]
        for name in filter(None, names):
            self.open(Path(name))

    def _paste(self) -> None:
        self._receive(QGuiApplication.clipboard().mimeData())

    def _receive(self, data: QMimeData | None) -> None:
        """Take what was dropped or pasted."""
        if data and (paths := _files_in(data)):
            for path in paths if self.tab.keeps_files else paths[:1]:
                self.open(path)
        elif data and (tab := next((tab for tab in self.tabs if tab.paste(data)), None)):
            self.show_tab(tab)
        else:
            self.tab.banner.show_message(_("The clipboard holds no picture, text or file."))

    def _open_menu(self) -> None:
        self.menu.clear()
        self.menu.addActions(self.tab.menu_actions)
        self.menu.addSeparator()
        self.menu.addMenu(self.theme_menu)
        self.menu.addAction(self._keys)
        self.menu.addAction(_("About SearchLab"), lambda: self._pop(about_popover))
        open_menu(self.menu, self.menu_button)

    def _pop(self, make: Callable[[QWidget], Popover]) -> None:
        popover = make(self)
        popover.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        popover.open_under(self.menu_button)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


def _files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
