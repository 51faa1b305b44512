"""The bots on offer, and how one plays alone."""

from random import Random

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.bots.counting import BisectionBot, ExactBot
from searchlab.battleship.bots.expert import ExpertBot
from searchlab.battleship.bots.guessing import DensityBot, HuntBot, RandomBot
from searchlab.battleship.candidates import shots_in_turn
from searchlab.battleship.position import Position, fire_at
from searchlab.battleship.rules import Layout, Rules
from searchlab.core.work import Progress

# The window, the command line and the tournaments offer whatever is registered here.
_ALL = (
    RandomBot(),
    HuntBot(),
    DensityBot(),
    BisectionBot(),
    ExactBot(),
    ExpertBot(),
)
BOTS: dict[str, Bot] = {bot.name: bot for bot in _ALL}


def play_alone(bot: Bot, rules: Rules, layout: Layout, rng: Random, progress: Progress) -> Position:
    """All the shots that the bot needs to sink the fleet. Its own fleet stays whole."""
    position = Position(rules)
    while not position.all_sunk:
        shots = shots_in_turn(position, len(rules.fleet))
        position = fire_at(layout, position, bot.aim(position, shots, rng, progress))
    return position


def shots_to_sink(bot: Bot, rules: Rules, layout: Layout, rng: Random) -> int:
    return len(play_alone(bot, rules, layout, rng, Progress()).shots)
