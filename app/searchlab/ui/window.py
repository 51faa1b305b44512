"""The window: a header over the current tab. It knows tabs only as `Tab`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QGuiApplication,
    QResizeEvent,
)
from PySide6.QtWidgets import QStackedWidget, QWidget

from searchlab.core.i18n import _
from searchlab.ui import theme
from searchlab.ui.actions import add_action, allow
from searchlab.ui.files import Folders, ask_for_files
from searchlab.ui.header import Header
from searchlab.ui.jobs import SAVE, Jobs
from searchlab.ui.main_menu import MainMenu
from searchlab.ui.state.preferences import Preferences
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button, Choice
from searchlab.ui.widgets.layout import column, refuse_drops

_TITLE_BAR = QSize(0, 30)
_HEAD = 16_384  # Bytes of a file that decide its tab. A student's bot or a text board fits whole.


class Window(QWidget):
    """Shows the tabs, and passes on to them what is opened, dropped, pasted or undone."""

    changed = Signal()  # A tab's work has, or which tab is showing.

    def __init__(self, tabs: Sequence[Tab], preferences: Preferences) -> None:
        super().__init__()
        self.tabs, self._preferences = tabs, preferences
        self.keep_work: Callable[[], bool] = lambda: False  # True if it is safe for next time.
        Folders(self, preferences)
        self._pages = QStackedWidget()
        self._given_up: list[Tab] = []  # Whose unsaved work need not hold the window open.
        self._closes_after_saving = False
        self._state_before_presenting = self.windowState()
        self._resized = QTimer(self, singleShot=True, interval=500)
        self._resized.timeout.connect(self.remember_geometry)

        open_ = add_action(self, "open", self._ask_for_file)
        add_action(self, "paste", self._paste)
        self.undo = add_action(self, "undo", lambda: self.tab.history.undo())
        self.redo = add_action(self, "redo", lambda: self.tab.history.redo())
        add_action(self, "full_screen", self._toggle_full_screen)
        add_action(self, "quit", self.close)

        self.tab_buttons = []
        for number, tab in enumerate(tabs, 1):
            choose = add_action(self, f"tab_{number}", partial(self.show_tab, tab))
            self.tab_buttons.append(Choice(tab.title, tab.icon, choose.trigger, "tab"))
            self._pages.addWidget(tab)
            tab.changed.connect(self._on_changed)
            tab.wanted.connect(partial(self.show_tab, tab))
            tab.presenting.connect(self._on_presenting)
            tab.used_file.connect(preferences.add_recent)
            tab.jobs.changed.connect(self._on_jobs_changed)

        self.open_button = Button.of(open_, "open", _("Open…"))
        self.new_button: Button = Button(" ", "plus", lambda: self.tab.new(self.new_button))
        self.undo_button = Button.of(self.undo, "undo")
        self.redo_button = Button.of(self.redo, "redo")
        self.menu_button = Button(icon="menu", run=lambda: self.menu.open())
        self.menu_button.setAccessibleName(_("Menu"))
        self.menu = MainMenu(self, self.menu_button, preferences, self.open, self.set_theme)

        self.present_button = Button(_("Present"), "present", self._present)
        self.present_button.setToolTip(_("Present on the whole screen (F5)"))
        self.present_button.let_shrink()

        self._header = Header(
            [self.open_button, self.new_button],
            self.tab_buttons,
            [self.present_button, self.undo_button, self.redo_button, self.menu_button],
        )
        self.setLayout(column(self._header, self._pages, gap=0))
        refuse_drops(self)
        self.setAcceptDrops(True)
        self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize() - _TITLE_BAR))
        self.restoreGeometry(preferences.now.geometry)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self._apply_theme()
        self.show_tab(tabs[0])

    @property
    def tab(self) -> Tab:
        return self.tabs[self._pages.currentIndex()]

    def show_tab(self, tab: Tab) -> None:
        if tab is not self.tab:
            self.tab.end_presenting()
        self._pages.setCurrentWidget(tab)
        tab.setFocus()
        self._on_changed()

    def open(self, path: Path) -> None:
        """Open a file in the tab that it belongs to."""
        head = b""
        with suppress(OSError), path.open("rb") as file:  # The tab will say what is wrong.
            head = file.read(_HEAD)
        taker = self.tab if self.tab.keeps_files else self.tabs[0]
        self.show_tab(next((tab for tab in self.tabs if tab.claims(head)), taker))
        self.tab.open(path)

    def set_theme(self, dark: bool | None) -> None:
        self._preferences.change(dark=dark)
        self._apply_theme()

    def announce(
        self, text: str, action: str = "", run: Callable[[], object] | None = None
    ) -> None:
        """A message that is no tab's own. It waits a moment, as the window may not be up yet."""
        QTimer.singleShot(0, self, lambda: self.tab.banner.show_message(text, action, run))

    def stop(self) -> None:
        """End all work, for good."""
        self.tab.end_presenting()
        self.remember_geometry()
        for jobs in self.findChildren(Jobs):
            jobs.close()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resized.start()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        _accept_as_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if _accept_as_copy(event):
            self._receive(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.tab.end_presenting()
        unsaved = [tab for tab in self.tabs if tab.is_modified and tab not in self._given_up]
        if self._is_saving:
            event.ignore()
            self._closes_after_saving = True
        elif not self.keep_work() and unsaved:
            event.ignore()
            unsaved[0].ask_to_save(partial(self._close_despite, unsaved[0]))
        else:
            self.stop()

    @property
    def _is_saving(self) -> bool:
        return any(tab.jobs.has(SAVE) for tab in self.tabs)

    def _on_jobs_changed(self) -> None:
        if self._closes_after_saving and not self._is_saving:
            self._closes_after_saving = False
            if not (self.tab.banner.isVisible() or QGuiApplication.modalWindow()):  # No bad news.
                self.close()

    def _close_despite(self, tab: Tab) -> None:
        self._given_up.append(tab)
        self.close()

    def remember_geometry(self) -> None:
        if not self._header.isHidden():  # The next launch should not begin on the whole screen.
            self._preferences.change(geometry=bytes(self.saveGeometry().data()))

    def _present(self) -> None:
        if self.tab.present:
            self.tab.present.trigger()

    def _on_presenting(self, is_presenting: bool) -> None:
        self._header.setVisible(not is_presenting)
        if is_presenting:
            self._state_before_presenting = self.windowState()
            self.setWindowState(self.windowState() | Qt.WindowState.WindowFullScreen)
        else:
            self.setWindowState(self._state_before_presenting)

    def _apply_theme(self) -> None:
        dark = self._preferences.now.dark
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme.apply(system_is_dark if dark is None else dark)
        if theme.style_sheet() != self.styleSheet():  # Setting it styles every widget again.
            self.setStyleSheet(theme.style_sheet())

    def _on_changed(self) -> None:
        tab = self.tab
        for button, its_tab in zip(self.tab_buttons, self.tabs, strict=True):
            button.setChecked(its_tab is tab)
        self.present_button.setVisible(tab.present is not None)
        self.new_button.setText(tab.new_label)
        self.new_button.set_icon(tab.new_icon)
        name = tab.file_name + " *" * tab.is_modified
        self.setWindowTitle(f"{name} – SearchLab" if name else "SearchLab")
        undo, redo = tab.history.undo_name, tab.history.redo_name
        allow(self, undo=undo is not None, redo=redo is not None)
        self.undo.setText(_("Undo: {action}").format(action=undo) if undo else _("Undo"))
        self.redo.setText(_("Redo: {action}").format(action=redo) if redo else _("Redo"))
        self.changed.emit()

    def _ask_for_file(self) -> None:
        filters = ";;".join(filter(None, [self.tab.file_filter(), _("All files (*)")]))
        for path in ask_for_files(self, _("Open"), filters, several=self.tab.keeps_files):
            self.open(path)

    def _paste(self) -> None:
        self._receive(QGuiApplication.clipboard().mimeData())

    def _receive(self, data: QMimeData | None) -> None:
        """Take what was dropped or pasted."""
        fussiest_first = reversed(self.tabs)  # The first tab takes any text.
        if data and (paths := _files_in(data)):
            for path in paths if self.tab.keeps_files else paths[:1]:
                self.open(path)
        elif data and (tab := next((tab for tab in fussiest_first if tab.paste(data)), None)):
            self.show_tab(tab)
        else:
            self.tab.banner.show_message(_("The clipboard holds no picture, text or file."))

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


def _files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _accept_as_copy(event: QDropEvent) -> bool:
    """Shift proposes a move. If we accepted that, the system would delete the user's file."""
    data, copy = event.mimeData(), Qt.DropAction.CopyAction
    is_useful = _files_in(data) or data.hasImage() or data.hasText()
    event.setDropAction(copy)
    event.setAccepted(bool(is_useful and event.possibleActions() & copy))
    return event.isAccepted()
