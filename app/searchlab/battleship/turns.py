"""A game's moves, grouped into turns as people tell them."""

from typing import NamedTuple

from searchlab.battleship.candidates import wrecks
from searchlab.battleship.game import Game, Side
from searchlab.battleship.position import Result, Shot


class NumberedShot(NamedTuple):
    """A shot, and its index among the moves of the game."""

    number: int
    shot: Shot


Turn = list[NumberedShot]


def turns_of(game: Game, shooter: Side) -> list[Turn]:
    """A turn is one salvo, or several if a hit earns another."""
    turns: list[Turn] = []
    has_hit = False  # In the latest salvo.
    for number, move in enumerate(game.moves):
        if move.shooter != shooter:
            continue
        if not move.earlier_in_salvo:
            if not (has_hit and game.rules.extra_shot):
                turns.append([])
            has_hit = False
        turns[-1].append(NumberedShot(number, move.shot))
        has_hit |= move.shot.result != Result.MISS
    return turns


def in_short(game: Game, shooter: Side, turn: Turn) -> Turn:
    """The turn without the hits on the ships that it sank."""
    sinkings = {shot.cell for _number, shot in turn if shot.result == Result.SUNK}
    sunk = [ship for ship in wrecks(game.position(shooter)) if sinkings.intersection(ship.cells())]
    hits = {cell for ship in sunk for cell in ship.cells()} - sinkings
    return [each for each in turn if each.shot.cell not in hits]
