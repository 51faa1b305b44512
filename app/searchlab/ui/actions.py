"""One description of an action drives its shortcut, its menu entry and the list of keys."""

import sys
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcutEvent
from PySide6.QtWidgets import QWidget

from searchlab.core.i18n import _

Keys = str | QKeySequence.StandardKey
BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}

_LATIN, _RUSSIAN = "QWERTYUIOPASDFGHJKLZXCVBNM", "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ"
SAME_KEY = dict(zip(_LATIN + _RUSSIAN, _RUSSIAN + _LATIN, strict=True))  # In the other layout.


class _Action(QAction):
    def event(self, event: QEvent) -> bool:
        # With both layouts installed, Ctrl+Z and Ctrl+Я both match, and Qt would run neither.
        if isinstance(event, QShortcutEvent) and event.isAmbiguous():
            self.trigger()
            return True
        return super().event(event)


def add_action(
    owner: QWidget,
    text: str,
    keys: Sequence[Keys] | QKeySequence.StandardKey,
    run: Callable[[], object],
) -> QAction:
    """The keys work wherever the focus is, for as long as `owner` is visible."""
    action = _Action(text, owner)
    action.setShortcuts(_sequences([keys] if isinstance(keys, QKeySequence.StandardKey) else keys))
    action.triggered.connect(lambda: run())
    owner.addAction(action)
    return action


def add_arrows(
    owner: QWidget, text: str, modifier: str, move: Callable[[int, int], object]
) -> list[QAction]:
    """Calls `move(right, down)`."""
    return [
        add_action(owner, text, [modifier + key], partial(move, *way))
        for key, way in ARROWS.items()
    ]


def _sequences(keys: Sequence[Keys]) -> list[QKeySequence]:
    """Where Russian is the only layout, Qt takes Ctrl+Z for Ctrl+Я, so that is listed too."""
    names = []
    for key in keys:
        names += (
            [key] if isinstance(key, str) else [k.toString() for k in QKeySequence.keyBindings(key)]
        )
    names += [n[:-1] + SAME_KEY[n[-1]] for n in names if n[-2:-1] == "+" and n[-1] in SAME_KEY]
    return [QKeySequence(name) for name in dict.fromkeys(names)]


def keys_of(action: QAction) -> str:
    """As on the keys themselves. Qt would translate Home and Delete, which keyboards do not."""
    form = QKeySequence.SequenceFormat["NativeText" if sys.platform == "darwin" else "PortableText"]
    *held, key = action.shortcut().toString(form).split("+")
    signs = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
    return "+".join([*held, (signs | {"Return": "Enter", "Space": _("Space")}).get(key, key)])


def tooltip(action: QAction) -> str:
    return f"{action.text()} ({keys_of(action)})" if keys_of(action) else action.text()
