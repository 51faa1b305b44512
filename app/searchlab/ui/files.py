"""Asking which file to open or where one goes, and writing it off the UI thread."""

import html
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from PySide6.QtCore import QDir, QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from searchlab.core.errors import InputError, naming
from searchlab.core.files import write_bytes
from searchlab.core.i18n import _
from searchlab.core.work import Cancelled, Progress
from searchlab.ui.jobs import SAVE
from searchlab.ui.state.preferences import Preferences
from searchlab.ui.tab import Tab

T = TypeVar("T")
Purpose = Literal["open_folder", "save_folder"]  # Files often go elsewhere than they came from.


class Folders(QObject):
    """Where a window's dialogs were last. They find it among the window's children."""

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self._preferences = preferences

    @staticmethod
    def of(widget: QWidget) -> "Folders":
        while parent := widget.parentWidget():
            widget = parent
        folders = widget.findChild(Folders)
        assert folders
        return folders

    def last(self, purpose: Purpose) -> Path | None:
        """None if there is none yet, or if it is gone."""
        name: str = getattr(self._preferences.now, purpose)
        return Path(name) if name and QDir(name).exists() else None

    def remember(self, purpose: Purpose, folder: Path) -> None:
        self._preferences.change(**{purpose: str(folder.absolute())})


class Target(NamedTuple):
    """Where the user wants a file to go."""

    path: Path
    may_replace: bool  # Not if we added the suffix: the dialog then warned about another name.


def ask_for_files(parent: QWidget, title: str, filters: str, several: bool = False) -> list[Path]:
    """The files to open. There are none if the user cancels."""
    folders = Folders.of(parent)
    start = str(folders.last("open_folder") or "")
    if several:
        names, _kind = QFileDialog.getOpenFileNames(parent, title, start, filters)
    else:
        name, _kind = QFileDialog.getOpenFileName(parent, title, start, filters)
        names = [name]
    paths = [Path(name) for name in names if name]
    if paths:
        folders.remember("open_folder", paths[0].parent)
    return paths


def ask_for_folder(
    parent: QWidget, title: str, purpose: Purpose, suggestion: Path | None = None
) -> Path | None:
    folders = Folders.of(parent)
    start = str(folders.last(purpose) or suggestion or "")
    name = QFileDialog.getExistingDirectory(parent, title, start)
    if not name:
        return None
    folders.remember(purpose, Path(name))
    return Path(name)


def ask_for_target(
    parent: QWidget, title: str, suggestion: Path, kinds: Mapping[str, str]
) -> Target | None:
    """`kinds` gives the suffix for each of the dialog's filters.

    A suggestion with a suffix is a file that was saved before, so it stays in its own folder.
    """
    folders = Folders.of(parent)
    if not suggestion.suffix and (folder := folders.last("save_folder")):
        suggestion = folder / suggestion.name
    name, kind = QFileDialog.getSaveFileName(parent, title, str(suggestion), ";;".join(kinds))
    if not name:
        return None
    folders.remember("save_folder", Path(name).parent)
    if Path(name).suffix:
        return Target(Path(name), True)
    return Target(Path(name + kinds.get(kind, next(iter(kinds.values())))), False)


def save_file(
    tab: Tab,
    target: Target,
    make: Callable[[Progress], bytes],
    then: Callable[[], object] = lambda: None,
) -> None:
    """`then` is called once the file is written."""
    path = target.path

    def write(progress: Progress) -> None:
        if path.exists() and not target.may_replace:
            message = _("{name} already exists. Type its whole name to replace it.")
            raise InputError(message.format(name=path.name))
        data = make(progress)
        progress.check()
        with naming(path.name):
            write_bytes(path, data)

    def saved(_nothing: None) -> None:
        tab.say(_("Saved as <b>{name}</b>.").format(name=html.escape(path.name)))
        then()

    submit_save(tab, path.name, write, saved)


def submit_save(
    tab: Tab, name: str, work: Callable[[Progress], T], done: Callable[[T], None]
) -> None:
    """A save waits for the saves before it. If it does not happen, the user is told."""

    def labelled(progress: Progress) -> T:
        progress.begin(_("Saving {name}…").format(name=name))
        return work(progress)

    def failed(error: Exception) -> None:
        if isinstance(error, Cancelled):
            error = InputError(_("{name} was not saved: you cancelled it.").format(name=name))
        tab.report(error)

    tab.jobs.submit(SAVE, labelled, done, failed)
