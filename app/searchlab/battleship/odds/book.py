"""The opening book. Early positions are the slow ones, so their odds are shipped in a file."""

from collections.abc import Sequence
from functools import cache

import msgspec

from searchlab.battleship.odds.counting import count_odds
from searchlab.battleship.odds.result import Odds
from searchlab.battleship.odds.symmetry import plain_rules, standard_form
from searchlab.battleship.position import Position, Result, Shot
from searchlab.battleship.rules import CLASSIC, RUSSIAN, Cell
from searchlab.core.resources import resource

BOOK_FILE = resource("resources/opening-book.json")
_RULES = {"russian": plain_rules(RUSSIAN), "classic": plain_rules(CLASSIC)}

Book = dict[Position, Odds]


@cache
def opening_book() -> Book:
    pages = msgspec.json.decode(
        BOOK_FILE.read_bytes(), type=list[tuple[str, tuple[Shot, ...], Odds]]
    )
    return {Position(_RULES[name], shots): odds for name, shots, odds in pages}


def count_book() -> Book:
    """The empty board, every first shot, and every second shot where both were the best."""
    book: Book = {}

    def add_answers(position: Position, cells: Sequence[Cell]) -> set[Position]:
        sinkings = [(Result.SUNK, n) for n in position.rules.fleet if n <= len(position.shots) + 1]
        following = {
            standard_form(position.after(Shot(cell, result, length)))[0]
            for cell in cells
            for result, length in [(Result.MISS, None), (Result.HIT, None), *sinkings]
        }
        book.update({each: count_odds(each) for each in following - book.keys()})
        return {each for each in following if book[each].layouts}

    for empty in map(Position, _RULES.values()):
        book[empty] = count_odds(empty)
        add_answers(empty, empty.rules.cells())
        for position in add_answers(empty, book[empty].best(empty)):
            add_answers(position, book[position].best(position))
    return {position: odds for position, odds in book.items() if odds.layouts}


def write_book() -> None:
    names = {rules: name for name, rules in _RULES.items()}
    pages = ((names[each.rules], each.shots, odds) for each, odds in count_book().items())
    lines = sorted(map(msgspec.json.encode, pages))
    BOOK_FILE.write_bytes(b"[\n" + b",\n".join(lines) + b"\n]\n")
