"""Asking where a file goes, and writing it off the UI thread."""

import html
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFileDialog, QWidget

from searchlab.core.errors import InputError, naming
from searchlab.core.files import write_bytes
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.ui.tab import Tab


class Target(NamedTuple):
    path: Path
    may_replace: bool  # Not if we added the suffix: the dialog then warned about another name.


def ask_for_target(
    parent: QWidget, title: str, suggestion: Path, kinds: Mapping[str, str]
) -> Target | None:
    """`kinds` gives the suffix for each of the dialog's filters."""
    name, kind = QFileDialog.getSaveFileName(parent, title, str(suggestion), ";;".join(kinds))
    if not name or Path(name).suffix:
        return Target(Path(name), True) if name else None
    return Target(Path(name + kinds.get(kind, next(iter(kinds.values())))), False)


def save_file(
    tab: Tab,
    target: Target,
    make: Callable[[Progress], bytes],
    then: Callable[[], object] = lambda: None,
    kind: str = "save",
) -> None:
    path = target.path

    def work(progress: Progress) -> None:
        progress.begin(_("Saving {name}…").format(name=path.name))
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

    tab.jobs.submit(kind, work, saved, tab.report)
