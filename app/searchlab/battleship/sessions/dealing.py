"""Sets up a new game that is like the one before."""

from dataclasses import replace
from random import Random

from searchlab.battleship.game import NO_FLEET, Fleet, Game, Mode, Side
from searchlab.battleship.placement import BY_HAND, PLACEMENTS
from searchlab.battleship.rules import Rules
from searchlab.core.work import Progress


def deal(game: Game, rng: Random, progress: Progress, keep_fleet: bool = False) -> Game:
    """The bot hides a new fleet. The player's stays if that is asked, or it was placed by hand."""
    rules = game.rules
    old = game.fleets.get(Side.PLAYER, NO_FLEET)
    is_handmade = old.placement == BY_HAND and rules.allows(old.ships)
    if is_handmade or (keep_fleet and rules.allows_part(old.ships)):
        fleets = {Side.PLAYER: old}
    else:
        fleets = {Side.PLAYER: hide(rules, old.placement, rng, progress)}
        if game.mode == Mode.PAPER and not old.ships:  # It was hidden only to see that it fits.
            fleets = {Side.PLAYER: NO_FLEET}
    if game.mode == Mode.PLAY:
        fleets[Side.BOT] = hide(rules, game.bot.placement, rng, progress)
    return replace(game, seed=rng.getrandbits(32), fleets=fleets, moves=(), earlier_wins=None)


def hide(rules: Rules, placement: str, rng: Random, progress: Progress) -> Fleet:
    placement = "uniform" if placement == BY_HAND else placement
    return Fleet(PLACEMENTS[placement](rules, rng, progress), placement)
