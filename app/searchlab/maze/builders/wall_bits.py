"""Mazes with one number for each cell, whose four bits say on which sides it has a wall."""

from itertools import permutations
from string import hexdigits

import numpy as np

from searchlab.maze.builders.flags import maze_from_sides
from searchlab.maze.builders.tokens import Tokens
from searchlab.maze.model import Bytes, Mask, Maze

_GLANCE = 16  # Cells each way from a corner. They are enough to find the order of the bits.
_NUMBERS = {digit: int(digit, 16) for digit in hexdigits} | {str(n): n for n in range(16)}


def maze_from_wall_bits(tokens: Tokens) -> Maze | None:
    """None unless the numbers fit together: neighbours must agree about the wall between them."""
    if len(tokens.counts) < 4 or not tokens.counts.keys() <= _NUMBERS.keys():
        return None
    if min(tokens.grid.shape) < 2 or max(tokens.counts.values()) > tokens.grid.size * 0.7:
        return None
    numbers = np.array([_NUMBERS[symbol] for symbol in tokens.symbols], np.uint8)[tokens.grid]
    faults, bits, flip = _best_reading(numbers)
    # A large maze may have two doors, or a slip, which is then named. A tiny one must be exact.
    if faults > min(numbers[:_GLANCE, :_GLANCE].size // 8, 4):
        return None
    return maze_from_sides(np.stack(_sides(numbers ^ np.uint8(flip), bits), axis=2))


def are_wall_bits(rows: list[list[str]]) -> bool:
    """Whether these rows of equal length fit together exactly, which chance all but never does."""
    if not all(symbol in _NUMBERS for row in rows for symbol in row):
        return False
    numbers = np.array([[_NUMBERS[symbol] for symbol in row] for row in rows], np.uint8)
    return numbers.size >= 6 and _best_reading(numbers)[0] == 0


def _best_reading(numbers: Bytes) -> tuple[int, tuple[int, ...], int]:
    """Programs differ in which bit is for which side, and in whether it means a wall or a way."""
    corner = numbers[:_GLANCE, :_GLANCE]
    readings = [(bits, flip) for bits in permutations((1, 2, 4, 8)) for flip in (0, 15)]
    faults = [(_count_faults(numbers, corner, bits, flip), bits, flip) for bits, flip in readings]
    return min(faults, key=lambda each: each[0])


def _sides(numbers: Bytes, bits: tuple[int, ...]) -> list[Mask]:
    """Which cells have a wall above, on the right, below and on the left."""
    return [numbers & bit > 0 for bit in bits]


def _count_faults(numbers: Bytes, corner: Bytes, bits: tuple[int, ...], flip: int) -> int:
    """The gaps in the border, and the walls in the corner that only one of two cells has."""
    up, right, down, left = _sides(corner ^ np.uint8(flip), bits)
    clashes = np.sum(right[:, :-1] != left[:, 1:]) + np.sum(down[:-1] != up[1:])
    border = (numbers[0], numbers[:, -1], numbers[-1], numbers[:, 0])
    gaps = sum(np.sum((side ^ flip) & bit == 0) for side, bit in zip(border, bits, strict=True))
    return int(2 * clashes + gaps)
