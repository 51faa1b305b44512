"""What the window needs from a tab."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QAction, QFocusEvent
from PySide6.QtWidgets import QWidget

from searchlab.core.errors import InputError
from searchlab.core.history import Undoable
from searchlab.core.i18n import _
from searchlab.core.work import Cancelled
from searchlab.ui.jobs import Jobs
from searchlab.ui.widgets.banner import Banner


class Memento(NamedTuple):
    """What a tab needs to come back as it is. Only the tab can read it."""

    state: Any  # Small, and fit for JSON.
    is_modified: bool = False
    source: Callable[[], bytes] = bytes  # Perhaps large, but edits do not change it.


class Tab(QWidget):
    """One page of the window. Its models outlast it: a tab in another language takes them over."""

    changed = Signal()  # The header should look again at Undo, Redo and the title.
    wanted = Signal()  # The tab has something to show, so it should come to the front.
    used_file = Signal(Path)  # It opened or saved a file that is worth opening again.
    presenting = Signal(bool)  # It wants the whole screen, with no header, or no longer does.

    key = ""  # Names its Memento.
    title: str
    icon: str
    new_label: str  # "New maze", "New game"
    new_icon = "plus"
    keeps_files = False  # While it shows, it gets whatever is opened or dropped, folders too.
    history: Undoable
    banner: Banner

    def __init__(self, old: "Tab | None" = None) -> None:
        super().__init__()
        self.jobs: Jobs = old.jobs if old else Jobs(self)
        self.jobs.setParent(self)
        self.takes_keys: QWidget | None = None  # With a focus proxy, Tab would skip the toolbar.
        self.present: QAction | None = None  # For the header, if the tab can be presented.

    @property
    def file_name(self) -> str:
        """For the window's title."""
        return ""

    @property
    def is_modified(self) -> bool:
        return False

    def prepare(self) -> None:
        """Build what would otherwise be built when the tab is first shown."""

    def ask_to_save(self, go_on: Callable[[], object]) -> None:
        """Call `go_on` once unsaved work is saved, or given up."""
        go_on()

    def memento(self) -> Memento | None:
        return None

    def restore(self, memento: Memento, failed: Callable[[Exception], None]) -> None:
        """What is slow goes to a worker, which may call `failed` later."""

    def describe(self, memento: Memento) -> str:
        """A few words on work that the user would miss. Empty if there is none."""
        return ""

    def say(self, markup: str) -> None:
        """A passing remark, for the status line."""

    def new(self, button: QWidget) -> None:
        """The header's New button was pressed."""
        raise NotImplementedError

    def claims(self, head: bytes) -> bool:
        """Is a file that begins like this surely ours? The first tab gets what nobody claims."""
        return False

    def file_filter(self) -> str:
        """For the Open dialog."""
        return ""

    def open(self, path: Path) -> None:
        raise NotImplementedError

    def paste(self, data: QMimeData) -> bool:
        """Take pasted or dropped data that is no file, or return False."""
        return False

    def end_presenting(self) -> None:
        """Another tab comes to the front, or the window closes."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.pass_keys_on()

    def pass_keys_on(self) -> None:
        if self.takes_keys:
            self.takes_keys.setFocus()

    def report(self, error: Exception) -> None:
        """Say why some work failed. Whatever was open stays as it was."""
        if isinstance(error, InputError):
            self.banner.show_message(str(error))
        elif isinstance(error, MemoryError):
            self.banner.show_message(_("There is not enough memory for that."))
        elif not isinstance(error, Cancelled):
            sys.excepthook(type(error), error, error.__traceback__)  # Our fault: see `faults`.
