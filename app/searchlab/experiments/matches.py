"""A whole match, in which two bots take turns to fire at each other's fleets."""

from random import Random
from typing import NamedTuple

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.game import Fleet, Game, Mode, Side
from searchlab.battleship.position import Position, Result
from searchlab.battleship.rules import Rules
from searchlab.core.work import Progress


class Attack(NamedTuple):
    """A bot, the fleet that it must sink, and the dice with which it breaks ties."""

    bot: Bot
    target: Fleet
    rng: Random


def starter_wins(rules: Rules, starter: Attack, other: Attack, progress: Progress) -> bool:
    """Play the match, turn by turn."""
    attacks = {Side.PLAYER: starter, Side.BOT: other}
    fleets = {side.other: attack.target for side, attack in attacks.items()}
    game = Game(Mode.PLAY, rules, fleets=fleets)
    while not game.winner:
        bot, _target, rng = attacks[game.turn]
        game = game.fire(*bot.aim(game.position(game.turn), game.shots_due, rng, progress))
    return game.winner == Side.PLAYER


def turns_in(position: Position) -> int:
    """How many turns these shots take in a match without salvos.

    There the two sides' shots do not depend on each other. So each side can play alone. The one
    with fewer turns wins, and if both have as many, the one that started.
    """
    if position.rules.extra_shot:
        return len(position.cells(Result.MISS)) + 1
    return len(position.shots)
