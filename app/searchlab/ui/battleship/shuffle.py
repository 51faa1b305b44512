"""The Shuffle button, with a menu of the other ways to place a fleet."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from searchlab.battleship.game import Mode, Side
from searchlab.battleship.sessions.placing import Placing
from searchlab.core.i18n import N_, _
from searchlab.ui.widgets.buttons import Button, open_menu
from searchlab.ui.widgets.layout import row

_WAYS = {
    "uniform": N_("Anywhere: every layout is equally likely"),
    "edges": N_("Edges: the long ships lie along the edges"),
    "hard": N_("Hard: of many fleets, the one that took a bot longest"),
    "packed": N_("Packed: as the Expert hides its own fleet"),
}


class ShuffleButtons(QWidget):
    """Shuffle places the fleet again in the way that it was last placed."""

    def __init__(self, placing: Placing) -> None:
        super().__init__()
        self.shuffle = Button(_("Shuffle"), "shuffle", placing.shuffle)
        self.shuffle.let_shrink()
        self.shuffle.setToolTip(_("Shuffle"))
        self.menu = QMenu(self)
        self.more: Button = Button(
            icon="down", run=lambda: open_menu(self.menu, self.more), look="link"
        )
        self.more.setAccessibleName(_("Other ways to place the fleet"))
        self.more.setToolTip(self.more.accessibleName())
        self.ways = {
            name: self.menu.addAction(_(text), partial(placing.shuffle, name))
            for name, text in _WAYS.items()
        }
        if placing.session.mode == Mode.PLAY and placing.owner == Side.PLAYER:
            self.menu.addSeparator()
            self.for_friend = self.menu.addAction(
                _("Let a friend place the enemy’s fleet"),
                partial(placing.session.open_dock, Side.BOT),
            )
        self.setLayout(row(self.shuffle, self.more, gap=0))
