"""The row above the boards: the mode, the controls of its page, and the rules."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from searchlab.battleship.game import Mode
from searchlab.core.i18n import _
from searchlab.ui.battleship.rules_menu import RulesMenu
from searchlab.ui.widgets.buttons import Segmented
from searchlab.ui.widgets.layout import STRETCH, row


class GameToolbar(QWidget):
    """Shows the mode and the rules of the game, and lets the user change them."""

    def __init__(self, choose_mode: Callable[[Mode], object], rules: RulesMenu) -> None:
        super().__init__()
        modes = {
            Mode.PLAY: _("Play the bot"),
            Mode.WATCH: _("Watch the bot"),
            Mode.PAPER: _("Paper game"),
        }
        self.modes, self.rules = Segmented(modes, choose_mode), rules
        self._controls: dict[Mode, QWidget] = {}
        self._row = row(self.modes, STRETCH, rules, gap=4)
        self.setLayout(self._row)

    def add_controls(self, mode: Mode, controls: QWidget) -> None:
        self._controls[mode] = controls
        self._row.insertWidget(self._row.indexOf(self.rules), controls)

    def show_mode(self, shown: Mode) -> None:
        self.modes.show_value(shown)
        for mode, controls in self._controls.items():
            controls.setVisible(mode == shown)
