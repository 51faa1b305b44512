"""The row above the boards: the mode at the left, the rules and the bot at the right."""

import re
from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from searchlab.battleship.bots import BOTS
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.game import Game, Mode, Side
from searchlab.battleship.rules import MAX_SIDE, MIN_SIDE, NAMED_RULES, Rules
from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.ui.battleship import sentences
from searchlab.ui.widgets.buttons import Button, DropDown, Segmented
from searchlab.ui.widgets.layout import STRETCH, Popover, column, row
from searchlab.ui.widgets.slider import Slider
from searchlab.ui.widgets.text import Label, Note


class GameToolbar(QWidget):
    """Shows the mode, the rules and the bot of the game, and lets the user change them."""

    def __init__(
        self,
        choose_mode: Callable[[Mode], object],
        choose_rules: Callable[[Rules], object],
        choose_bot: Callable[[Bot], object],
    ) -> None:
        super().__init__()
        self._choose_rules = choose_rules
        self._game = Game(Mode.PLAY)
        modes = {
            Mode.PLAY: _("Play the bot"),
            Mode.WATCH: _("Watch the bot"),
            Mode.PAPER: _("Paper game"),
        }
        self.modes = Segmented(modes, choose_mode)
        self.score = Label()
        rules = {
            "russian": _("Russian rules"),
            "classic": _("Classic rules"),
            None: _("Custom rules…"),
        }
        self.rules = DropDown(rules, self._on_rules)
        bots = {name: f"{_(bot.title)}: {_(bot.summary)}" for name, bot in BOTS.items()}
        self.bot = DropDown(bots, lambda name: choose_bot(BOTS[name]))
        self.custom = CustomGamePopover(self, choose_rules)
        self.setLayout(row(self.modes, STRETCH, self.score, 10, self.rules, self.bot))

    def show_game(self, game: Game) -> None:
        self._game, rules, score = game, game.rules, game.score
        self.modes.show_value(game.mode)
        size = _("Custom rules, {cols}×{rows}").format(cols=rules.cols, rows=rules.rows)
        self.rules.show_value(rules.name, "" if rules.name else size)
        self.bot.show_value(game.bot.name, _("Bot: {name}").format(name=_(game.bot.title)))
        self.bot.setVisible(game.mode != Mode.PAPER)
        text = _("You <b>{you} : {bot}</b> Bot").format(you=score[Side.PLAYER], bot=score[Side.BOT])
        self.score.set_text(text if game.mode == Mode.PLAY and any(score.values()) else "")

    def _on_rules(self, name: str | None) -> None:
        self.show_game(self._game)  # The tick moves when the rules have changed, not before.
        if name is None:
            self.custom.show_rules(self._game.rules)
            self.custom.open_under(self.rules)
        elif name != self._game.rules.name:
            self._choose_rules(NAMED_RULES[name])


class CustomGamePopover(Popover):
    """Asks for the size of the board, the ships, and the other rules of a custom game."""

    def __init__(self, parent: QWidget, choose: Callable[[Rules], object]) -> None:
        super().__init__(parent)
        self._choose = choose
        self.cols = Slider(_("Columns"), lambda _value, _gesture: self._on_size())
        self.rows = Slider(_("Rows"), lambda _value, _gesture: self._on_size())
        self._size = Label()
        self.fleet = QLineEdit()
        self.fleet.setAccessibleName(_("Lengths of the ships"))
        self.fleet.returnPressed.connect(self._start)
        touch = {False: _("Ships keep apart"), True: _("They may touch")}
        self.may_touch: Segmented[bool] = Segmented(touch, lambda v: self.may_touch.show_value(v))
        turns = {True: _("A hit fires again"), False: _("Turns alternate")}
        self.extra_shot: Segmented[bool] = Segmented(turns, lambda v: self.extra_shot.show_value(v))
        self.problem = Note()
        self.start = Button(_("Start a game"), run=self._start, look="filled")
        size = column(self._size, self.cols, self.rows, gap=4)
        fleet = column(Label(self.fleet.accessibleName()), self.fleet, gap=4)
        parts = (size, fleet, self.may_touch, self.extra_shot, self.problem, self.start)
        layout = column(*parts, gap=12, margins=(16, 14, 16, 16))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # It grows with a problem.
        self.setLayout(layout)

    def show_rules(self, rules: Rules) -> None:
        self.cols.show_value(rules.cols, MIN_SIDE, MAX_SIDE)
        self.rows.show_value(rules.rows, MIN_SIDE, MAX_SIDE)
        self._on_size()
        self.fleet.setText(" ".join(map(str, rules.fleet)))
        self.fleet.setFocus()
        self.may_touch.show_value(rules.may_touch)
        self.extra_shot.show_value(rules.extra_shot)
        self.problem.hide()

    def _on_size(self) -> None:
        text = _("<b>{cols}</b> columns, <b>{rows}</b> rows")
        self._size.set_text(text.format(cols=self.cols.value(), rows=self.rows.value()))

    def _start(self) -> None:
        touch, extra = (
            each.buttons[True].isChecked() for each in (self.may_touch, self.extra_shot)
        )
        try:
            rules = Rules(self.rows.value(), self.cols.value(), self._lengths(), touch, extra)
        except InputError as error:
            self.problem.setText(sentences.capitalised(str(error)))
            self.problem.show()
        else:
            self.hide()
            self._choose(rules)

    def _lengths(self) -> tuple[int, ...]:
        words = re.findall(r"[^\s,;]+", self.fleet.text())
        if not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
            raise InputError(_("write one number for each ship, such as 4 3 3 2."))
        return tuple(map(int, words))
