"""Which files and pasted texts are Battleship's, and the games that they hold."""

import re
from dataclasses import replace
from pathlib import Path

from searchlab.battleship.advisor import checked_odds, with_lengths
from searchlab.battleship.game import NO_FLEET, Game, Mode, Side
from searchlab.battleship.rules import Rules
from searchlab.battleship.saved import load_game
from searchlab.battleship.student import OwnBot
from searchlab.battleship.text_board import looks_like_board, read_board
from searchlab.core.files import open_text
from searchlab.core.i18n import _
from searchlab.core.work import Progress

_JSON_HEAD = 1024  # A field further on may belong to anything.


def is_game(head: bytes) -> bool:
    """A saved game, a position or a text board."""
    text = head[:_JSON_HEAD].replace(b"\0", b"").lower()  # So UTF-16 reads as ASCII.
    if named := re.search(rb'"format"\s*:\s*"searchlab-(\w+)"', text):
        return named[1] == b"battleship"
    return bool(re.search(rb'"(rules|shots)"\s*:', text)) or looks_like_board(_text_of(head))


def read_game(data: bytes, rules: Rules, progress: Progress) -> Game:
    """A text board does not say its rules, so it is read under `rules` if its size allows."""
    text = _text_of(data)
    if text and not text.lstrip().startswith(("{", "[")):
        position = read_board(text, rules)
        game = Game(Mode.PAPER, position.rules, fleets={Side.PLAYER: NO_FLEET})
        game = game.with_position(Side.PLAYER, position)
    else:
        game = load_game(data)
    if game.mode != Mode.PAPER:
        return game
    progress.begin(_("Counting layouts…"))
    position = game.position(Side.PLAYER)
    checked_odds(position)  # With no fleet to replay against, only counting can tell.
    return game.with_position(Side.PLAYER, with_lengths(position, ask_about=[]))


def with_bot_beside(game: Game, folder: Path) -> Game:
    """A game that came from another computer may have its bot's file next to it."""
    bot = game.bot
    if isinstance(bot, OwnBot) and not bot.path.exists():
        name = re.split(r"[/\\]", str(bot.path))[-1]
        if (folder / name).exists():
            return replace(game, bot=OwnBot(folder / name, bot.member))
    return game


def _text_of(data: bytes) -> str:
    file = open_text(data)
    return file.read() if file else ""
