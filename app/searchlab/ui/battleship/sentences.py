"""The names that the tab gives to things. They are plain text."""

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.game import Game, Mode, Side
from searchlab.battleship.notation import cell_name
from searchlab.battleship.position import Result, Shot
from searchlab.battleship.sessions.base import Session
from searchlab.battleship.student import OwnBot
from searchlab.core.i18n import N_, _, ngettext

RESULTS = {Result.MISS: N_("Miss"), Result.HIT: N_("Hit"), Result.SUNK: N_("Sunk")}
LEVELS = {"random": N_("Easy"), "hunt": N_("Normal"), "exact": N_("Hard"), "expert": N_("Expert")}


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def bot_title(bot: Bot) -> str:
    return bot.title if isinstance(bot, OwnBot) else _(bot.title)


def opponent_name(bot: Bot) -> str:
    return _(LEVELS[bot.name]) if bot.name in LEVELS else bot_title(bot)


def side_name(game: Game, side: Side) -> str:
    if side == Side.PLAYER:
        return _("You")
    if game.mode == Mode.PAPER:
        return _("Opponent")
    return opponent_name(game.bot) if game.mode == Mode.PLAY else bot_title(game.bot)


def shot_name(shot: Shot) -> str:
    return f"{cell_name(shot.cell)} {_(RESULTS[shot.result]).lower()}"


def listed(items: list[str]) -> str:
    """One, two and three."""
    if len(items) < 2:
        return "".join(items)
    return _("{others} and {last}").format(others=", ".join(items[:-1]), last=items[-1])


def board_title(mode: Mode, shooter: Side) -> str:
    if shooter == Side.PLAYER:
        return _("Enemy waters")
    return _("Hidden fleet") if mode == Mode.WATCH else _("Your fleet")


def board_subtitle(session: Session, shooter: Side) -> str:
    game = session.shown
    position = game.position(shooter)
    if session.placing == shooter.other:
        return _("drag or click a ship")
    if session.reviewed is not None:
        return _("before the shot")
    if position.all_sunk:
        shots = len(position.shots)
        return ngettext("cleared in {n} shot", "cleared in {n} shots", shots).format(n=shots)
    if game.mode == Mode.PAPER:
        if shooter == Side.PLAYER:
            return _("click: miss, again: hit, again: sunk")
        return _("click your opponent’s shot") if game.is_placed(Side.PLAYER) else _("optional")
    if shooter == Side.PLAYER:
        return _("where the ships were") if game.winner else _("click to fire")
    if not game.bot.has_map:
        return _("the exact odds")
    return _("the bot’s last map") if game.winner else _("where the bot will look")
