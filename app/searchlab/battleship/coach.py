"""Judges a side's shots by the chances that it had when it aimed them."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from searchlab.battleship.candidates import open_cells, wrecks
from searchlab.battleship.game import Game, Side
from searchlab.battleship.odds import Odds
from searchlab.battleship.position import Position, Result
from searchlab.battleship.rules import Cell

COSTLIEST = 3
LEAST_COST = 0.02  # A shot that gave up less chance than this is not worth a word.


class Choice(NamedTuple):
    """One shot, beside the best one that could have been fired in its place."""

    number: int  # Its index among the moves of the game.
    cell: Cell
    best: Cell
    has_hit: bool
    position: Position  # What was known then.
    odds: Odds

    @property
    def cost(self) -> float:
        return self.odds.chance(self.best) - self.odds.chance(self.cell)

    @property
    def left_hit(self) -> Cell | None:
        """The hit in line with the best cell, if this shot went away from it."""
        sunk = {cell for ship in wrecks(self.position) for cell in ship.cells()}
        wounds = [cell for cell in self.position.cells(Result.HIT) if cell not in sunk]
        if any(wound.distance(self.cell) == 1 for wound in wounds):
            return None
        in_line = [hit for hit in wounds if hit.row == self.best.row or hit.col == self.best.col]
        return min(in_line, key=self.best.distance, default=None)


class Verdict(NamedTuple):
    """How well one side played."""

    choices: list[Choice]

    @property
    def hits(self) -> int:
        return sum(choice.has_hit for choice in self.choices)

    @property
    def expected_hits(self) -> float:
        return sum(choice.odds.chance(choice.cell) for choice in self.choices)

    @property
    def luck(self) -> float:
        return self.hits - self.expected_hits

    @property
    def accuracy(self) -> float | None:
        """The sum of the shots' chances, over the sum of the best. None without a shot."""
        best = sum(choice.odds.chance(choice.best) for choice in self.choices)
        return self.expected_hits / best if best else None

    @property
    def costliest(self) -> list[Choice]:
        """Overlooking the same cell again is the same mistake, so it is named only once."""
        worst_for_cell: dict[Cell, Choice] = {}
        for choice in sorted(self.choices, key=lambda choice: -choice.cost):
            if choice.cost >= LEAST_COST:
                worst_for_cell.setdefault(choice.best, choice)
        return list(worst_for_cell.values())[:COSTLIEST]


def judge(game: Game, shooter: Side, odds_at: Callable[[Position], Odds | None]) -> Verdict:
    """Shots whose position has no odds are left out."""
    choices = []
    for start, end in pairwise(game.salvo_bounds):
        if game.moves[start].shooter == shooter:
            position = game.first(start).position(shooter)
            if odds := odds_at(position):
                choices += judge_salvo(game, range(start, end), position, odds)
    return Verdict(choices)


def judge_salvo(game: Game, numbers: range, position: Position, odds: Odds) -> list[Choice]:
    """Each shot that was not among the best is set against one of the best that was left out."""
    fired = [game.moves[number].shot.cell for number in numbers]
    ranked = sorted(
        dict.fromkeys([*fired, *open_cells(position)]), key=odds.count, reverse=True
    )  # Of equally good cells, those that were fired at come first.
    best = ranked[: len(fired)]
    left_out = (cell for cell in best if cell not in fired)
    choices = []
    for number, cell in zip(numbers, fired, strict=True):
        has_hit = game.moves[number].shot.result != Result.MISS
        better = cell if cell in best else next(left_out)
        choices.append(Choice(number, cell, better, has_hit, position, odds))
    return choices


def best_salvo(position: Position, odds: Odds, shots: int) -> list[Cell]:
    """The likeliest cells. For a single shot, all those that are equally best."""
    if shots == 1:
        return odds.best(position)
    return sorted(open_cells(position), key=odds.count, reverse=True)[:shots]
