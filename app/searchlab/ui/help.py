"""The list of keys, and the About box."""

from PySide6.QtWidgets import QGridLayout, QWidget

from searchlab.core.i18n import _
from searchlab.core.resources import installed_version
from searchlab.ui.actions import available_actions, keys_of
from searchlab.ui.widgets.layout import Popover, column
from searchlab.ui.widgets.text import Label, Paragraph

_MOST_ROWS = 18  # A longer list is set in two columns, so that it fits a low screen.


def keys_popover(window: QWidget) -> Popover:
    """The keys that work right now."""
    popover = Popover(window)
    grid = QGridLayout(popover)
    grid.setContentsMargins(18, 14, 18, 14)
    grid.setHorizontalSpacing(24)
    grid.setVerticalSpacing(3)
    keys: dict[str, str] = {}
    for action in available_actions(window):
        text = _(action.row.text)
        if keys_of(action):
            # Four arrows that share a name share a line.
            keys[text] = f"{keys[text]} {keys_of(action)[-1]}" if text in keys else keys_of(action)
    rows = len(keys) if len(keys) <= _MOST_ROWS else -(-len(keys) // 2)
    for number, (text, key) in enumerate(keys.items()):
        half, line = divmod(number, rows)
        grid.addWidget(Label(f"<b>{key}</b>"), line, 2 * half)
        grid.addWidget(Label(text), line, 2 * half + 1)
    popover.setFixedSize(popover.sizeHint())  # Qt would allow it only two thirds of the screen.
    return popover


def about_popover(window: QWidget) -> Popover:
    popover = Popover(window)
    name = Label(f"<b>SearchLab</b> {installed_version()}", 16)
    what = _("Watch search algorithms solve mazes, and play Battleship against exact odds.")
    licence = Paragraph(_("Free software under the MIT licence. Built with Qt."), muted=True)
    popover.setLayout(column(name, Paragraph(what), licence, margins=(18, 14, 18, 16)))
    popover.setFixedWidth(380)
    return popover
