"""One description of an action drives its shortcut, its menu entry and the list of keys."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget


def add_action(
    owner: QWidget,
    text: str,
    keys: Sequence[str] | QKeySequence.StandardKey,
    run: Callable[[], object],
) -> QAction:
    """The keys work wherever the focus is, for as long as `owner` is visible."""
    action = QAction(text, owner)
    if isinstance(keys, QKeySequence.StandardKey):
        action.setShortcuts(keys)
    else:
        action.setShortcuts([QKeySequence(key) for key in keys])
    action.triggered.connect(lambda: run())
    owner.addAction(action)
    return action


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def tooltip(action: QAction) -> str:
    return f"{action.text()} ({keys_of(action)})" if keys_of(action) else action.text()
