"""The `game` that a student's `choose` is given. It holds nothing that a player could not know."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from searchlab.battleship.position import Position, Shot
from searchlab.battleship.rules import Cell

Chances = NDArray[np.float64]


class Question(NamedTuple):
    """All that one call of `choose` depends on."""

    position: Position
    aimed: tuple[Cell, ...]  # The earlier shots of this salvo, which have no answers yet.
    seed: int


class _Answered(NamedTuple):
    row: int
    col: int
    result: str


class PastShot(_Answered):
    """It unpacks as `row, col, result`. `shot.result` and `shot["result"]` work too."""

    length: int | None  # Of the ship that was struck, if it was told.

    @classmethod
    def of(cls, shot: Shot) -> Self:
        past = cls(shot.cell.row, shot.cell.col, shot.result.value)
        past.length = shot.length
        return past

    @property
    def cell(self) -> Cell:
        return Cell(self.row, self.col)

    def __getitem__(self, key: Any) -> Any:
        return getattr(self, key) if isinstance(key, str) else super().__getitem__(key)


class PastShots(list[PastShot]):
    """`(row, col) in game.shots` says whether that cell was fired at."""

    def __contains__(self, wanted: object) -> bool:
        return any(wanted in (shot, shot.cell) for shot in self)


class GameView:
    """Each call gets a new one, so the student's code may change it freely."""

    def __init__(
        self, question: Question, open_cells: list[Cell], count_odds: Callable[[], Chances]
    ) -> None:
        rules = question.position.rules
        self.rows, self.cols, self.fleet = rules.rows, rules.cols, list(rules.fleet)
        self.may_touch = rules.may_touch
        self.shots = PastShots(map(PastShot.of, question.position.shots))
        self.aimed = list(question.aimed)
        self.open_cells = list(open_cells)
        self._count_odds = count_odds
        self._chances: Chances | None = None

    def odds(self) -> Chances:
        """The chance of a ship at each cell, from 0 to 1: `[row][col]`, or `[row, col]`."""
        if self._chances is None:
            self._chances = self._count_odds()
        return self._chances.copy()

    def __repr__(self) -> str:
        shown = (f"{name}={value}" for name, value in vars(self).items() if name[0] != "_")
        return f"game({', '.join(shown)})"
