"""What the window remembers from one launch to the next, apart from the work."""

import logging
import os
from pathlib import Path
from typing import Any

from msgspec import field
from msgspec.structs import replace
from PySide6.QtCore import QObject

from searchlab.battleship.record import Record
from searchlab.battleship.rules import Rules
from searchlab.core.errors import InputError
from searchlab.core.i18n import LANGUAGES, _
from searchlab.core.state import NewerVersion, State, set_aside
from searchlab.core.work import Progress
from searchlab.ui.jobs import SAVE, Jobs

MAX_RECENT = 8


class Remembered(State):
    """What the settings file holds."""

    FORMAT, VERSION = "searchlab-settings", 1

    dark: bool | None = None  # None follows the system,
    language: str | None = None  # and so does this.
    geometry: bytes = b""  # The window's size and place, as Qt writes them.
    recent: tuple[str, ...] = ()
    open_folder: str = ""  # Where the file dialogs were last.
    save_folder: str = ""
    own_file: str | None = None  # The student's last algorithm. It is only offered, never run.
    hints: bool = True  # This and the rest belong to Battleship.
    rows_lettered: bool = False
    custom_rules: Rules | None = None
    record: Record = field(default_factory=Record)

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            self.language = None


class Preferences(QObject):
    """Reads the settings file, and writes it again after each change."""

    def __init__(self, file: Path | None = None) -> None:
        """With no file, nothing outlasts this object."""
        super().__init__()
        self.jobs = Jobs(self)
        self.problem = ""  # Why the file could not be read.
        self.now = Remembered()
        self._file = file
        self._changes: dict[str, Any] = {}
        try:
            self.now = self._read()
        except NewerVersion as error:
            self.problem = str(error)
        except InputError:
            assert file
            message = _("The settings were damaged, and are set aside as {file}.")
            self.problem = message.format(file=set_aside(file))

    def change(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)
        self._changes = changes = self._changes | changes

        def write(_progress: Progress) -> None:
            if self._file:  # Read it again, to keep what another window has changed.
                replace(self._read(), **changes).write(self._file)

        self.jobs.submit(SAVE, write, lambda _nothing: self._changes.clear(), logging.warning)

    def add_recent(self, path: Path) -> None:
        names = dict.fromkeys([str(path.absolute()), *self.now.recent])
        self.change(recent=tuple(names)[:MAX_RECENT])

    def _read(self) -> Remembered:
        return (
            Remembered.read(self._file)
            if self._file and os.path.lexists(self._file)
            else Remembered()
        )
