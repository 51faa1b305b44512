"""Choosing the bot: a menu for the toolbar, and a switch for the side card."""

import html
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from searchlab.battleship.bots import BOTS
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.bots.expert import ExpertBot
from searchlab.battleship.game import Side
from searchlab.battleship.sessions.play import PlaySession
from searchlab.battleship.sessions.watch import WatchSession
from searchlab.core.i18n import N_, _, ngettext
from searchlab.ui.battleship import sentences
from searchlab.ui.battleship.levels import LevelPicker
from searchlab.ui.own_bot import ask_for_bot, save_bot_template
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button, open_menu
from searchlab.ui.widgets.layout import STRETCH, Divider, column, row
from searchlab.ui.widgets.text import Label

_CHARACTERS = {
    "random": (N_("Fires anywhere"), N_("It does not even follow up a hit")),
    "hunt": (N_("Follows up its hits"), N_("It searches at random, and finishes a ship")),
    "exact": (N_("Fires at the likeliest cell"), N_("Exact odds over every layout")),
    "expert": (N_("Learns your habits"), N_("It hides well and remembers fleets")),
}


class BotMenu(QMenu):
    """The levels in a game, or every bot for watching; and a student's own."""

    def __init__(self, tab: Tab, session: PlaySession | WatchSession) -> None:
        super().__init__(tab)
        self._tab, self._session = tab, session
        self.entries: dict[str, QAction] = {}

    def open_at(self, button: Button) -> None:
        self._fill()
        open_menu(self, button)

    def _fill(self) -> None:
        session, current = self._session, self._session.game.bot
        is_play = isinstance(session, PlaySession)
        bots = {name: BOTS[name] for name in (sentences.LEVELS if is_play else BOTS)}
        bots.setdefault(current.name, current)
        self.clear()
        self.entries = {}
        for name, bot in bots.items():
            text = sentences.opponent_name(bot) if is_play else _with_summary(bot)
            entry = self.addAction(text.replace("&", "&&"), partial(session.choose_bot, bot))
            entry.setCheckable(True)
            entry.setChecked(name == current.name)
            self.entries[name] = entry
        self.addSeparator()
        ask = partial(ask_for_bot, self._tab, session.choose_bot)
        self.entries["own"] = self.addAction(_("Your own bot…"), ask)
        save = partial(save_bot_template, self._tab)
        self.entries["template"] = self.addAction(_("Save a template for a bot…"), save)
        if isinstance(session, PlaySession):
            self._add_resets(session)

    def _add_resets(self, session: PlaySession) -> None:
        self.addSeparator()
        reset = self.entries["reset"] = self.addAction(_("Reset the score"), session.reset_score)
        reset.setEnabled(any(session.score) and session.game.earlier_wins is None)
        if isinstance(session.game.bot, ExpertBot):
            forget = self.addAction(_("Forget what it has learned"), session.forget)
            forget.setEnabled(bool(session.keeper.memory(session.game.rules).fleets))
            self.entries["forget"] = forget


class OpponentPanel(QWidget):
    """The score, the four levels, and a word on the chosen one."""

    def __init__(self, session: PlaySession, menu: BotMenu) -> None:
        super().__init__()
        self._session = session
        self.score = Label(pixels=13)
        self.more: Button = Button(icon="down", run=lambda: menu.open_at(self.more), look="link")
        self.more.setAccessibleName(_("Your own bot, and resetting the score"))
        self.more.setToolTip(self.more.accessibleName())
        titles = {name: _(title) for name, title in sentences.LEVELS.items()}
        self.levels = LevelPicker(titles, lambda name: session.choose_bot(BOTS[name]))
        self.character, self.small_print = Label(pixels=13), Label(pixels=12, ink="muted")
        title = Label(_("<b>Opponent</b>"), 16)
        title.setMinimumWidth(title.sizeHint().width())
        head = row(title, STRETCH, self.score, self.more, gap=0, margins=(8, 0, 0, 0))
        head.addStrut(34)
        words = column(self.character, self.small_print, 8, Divider(), gap=0, margins=(8, 4, 8, 2))
        self.setLayout(column(head, row(self.levels, margins=(4, 0, 4, 0)), words, gap=4))
        session.subscribe(self._on_changed)

    def _on_changed(self) -> None:
        session, bot = self._session, self._session.game.bot
        self.score.set_text(score_text(session))
        self.levels.show_value(bot.name)
        if bot.name in _CHARACTERS:
            character, small_print = map(_, _CHARACTERS[bot.name])
        else:
            character, small_print = html.escape(sentences.bot_title(bot)), ""
        if isinstance(bot, ExpertBot) and (fleets := len(bot.memory.fleets)):
            small_print = ngettext(
                "It remembers {n} fleet of yours", "It remembers {n} fleets of yours", fleets
            ).format(n=fleets)
        self.character.set_text(character)
        self.small_print.set_text(why_not_counted(session) or small_print)


def score_text(session: PlaySession) -> str:
    name = html.escape(sentences.opponent_name(session.game.bot))
    text = _("You <b>{you} : {bot}</b> {name}")
    return text.format(you=session.score.player, bot=session.score.bot, name=name)


def why_not_counted(session: PlaySession) -> str:
    """Empty if the game counts, or has counted, in the lasting score."""
    game, keeper = session.game, session.keeper
    if game.earlier_wins is not None:
        return _("A saved game has a score of its own")
    if keeper.was_helped(game) and game.winner != Side.BOT:
        return _("After Undo or a look, a win is not scored")
    if not (keeper.is_open(game) or game.winner):
        return _("This game is no longer scored")
    return ""


def _with_summary(bot: Bot) -> str:
    title = sentences.bot_title(bot)
    return f"{title}: {_(bot.summary)}" if bot.name in BOTS else title
