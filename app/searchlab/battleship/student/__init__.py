"""A student's own bot: a function `choose(game)`, or a class with that method."""

from searchlab.battleship.student.bot import OwnBot, load_bots
from searchlab.battleship.student.contents import looks_like_bot
from searchlab.battleship.student.runner import stop_bots

__all__ = ["OwnBot", "load_bots", "looks_like_bot", "stop_bots"]
