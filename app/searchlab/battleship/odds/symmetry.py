"""A position, its mirror images and its turns all have the same odds, so one stands for all."""

from functools import cache
from itertools import product

from searchlab.battleship.position import Position, Result, Shot
from searchlab.battleship.rules import Cell

Symmetry = dict[tuple[int, int], Cell]  # Where each cell goes.


@cache
def _symmetries(rows: int, cols: int) -> list[Symmetry]:
    """Four for any board, and eight for a square one."""
    mirrors: list[Symmetry] = [
        {(row, col): Cell(down[row], across[col]) for row in down for col in across}
        for down, across in product(*([range(n), range(n)[::-1]] for n in (rows, cols)))
    ]
    if rows != cols:
        return mirrors
    return mirrors + [{(col, row): to for (row, col), to in each.items()} for each in mirrors]


def standard_form(position: Position) -> tuple[Position, Symmetry]:
    """The position that stands for this one, and the symmetry that leads to it."""

    def image(symmetry: Symmetry) -> tuple[Shot, ...]:
        shots = [Shot(symmetry[cell], result, length) for cell, result, length in position.shots]
        # The order of misses tells nothing. That of hits can tell which ship sank.
        misses = sorted(shot for shot in shots if shot.result == Result.MISS)
        return (*misses, *(shot for shot in shots if shot.result != Result.MISS))

    symmetry = min(_symmetries(position.rules.rows, position.rules.cols), key=image)
    return Position(position.rules, image(symmetry)), symmetry
