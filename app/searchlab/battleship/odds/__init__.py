"""The chance of a ship at each cell: the share of the layouts that fit the shots and cover it."""

from functools import lru_cache

from searchlab.battleship.odds.book import opening_book
from searchlab.battleship.odds.counting import count_odds
from searchlab.battleship.odds.result import Odds
from searchlab.battleship.odds.symmetry import standard_form
from searchlab.battleship.position import Position

__all__ = ["Odds", "may_be_true", "odds_for"]

_remembered_count = lru_cache(maxsize=4096)(count_odds)


def odds_for(position: Position) -> Odds:
    """From the opening book, from memory, or counted now. Mirror images share one count."""
    standard, image_of = standard_form(position)
    odds = opening_book().get(standard) or _remembered_count(standard)
    counts = tuple(
        tuple(odds.count(image_of[row, col]) for col in range(position.rules.cols))
        for row in range(position.rules.rows)
    )
    return odds._replace(counts=counts)


def may_be_true(position: Position) -> bool:
    """False only if it is proven that no layout fits."""
    return not odds_for(position).impossible
