"""The bots on offer, and how well one does."""

from random import Random

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.bots.counting import BisectionBot, ExactBot
from searchlab.battleship.bots.guessing import DensityBot, HuntBot, RandomBot
from searchlab.battleship.position import Position, answer
from searchlab.battleship.rules import Layout, Rules

# The window, the command line and the tournaments offer whatever is registered here.
BOTS: dict[str, Bot] = {
    "random": RandomBot(),
    "hunt": HuntBot(),
    "density": DensityBot(),
    "bisection": BisectionBot(),
    "exact": ExactBot(),
}


def shots_to_sink(bot: Bot, rules: Rules, layout: Layout, rng: Random) -> int:
    position = Position(rules)
    while not position.all_sunk:
        position = position.after(answer(layout, position, bot.choose(position, rng)))
    return len(position.shots)
