"""A position, its mirror images and its turns all have the same odds, so one stands for all."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from searchlab.battleship.candidates import Candidates, Integers
from searchlab.battleship.position import Position, Result, Shot
from searchlab.battleship.rules import Announce, Cell, Rules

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
    rules = plain_rules(position.rules)
    if not position.struck:  # Misses are told alike under all rules.
        rules = replace(rules, announce=Announce.SINKING)
    return Position(rules, image(symmetry)), symmetry


def plain_rules(rules: Rules) -> Rules:
    """Without what decides only whose turn it is, since that changes no odds."""
    return replace(rules, extra_shot=False, salvo=False)


def own_symmetries(candidates: Candidates) -> list[Integers]:
    """The symmetries that change nothing here. Each gives the index of every free place's image."""
    places, rules = candidates.places, candidates.places.rules
    ships = [places.ships[place].cells() for place in np.flatnonzero(candidates.free)]
    index_of = {frozenset(cells): index for index, cells in enumerate(ships)}
    hits = {rules.cells()[number] for number in candidates.hits}
    found = []
    for symmetry in _symmetries(rules.rows, rules.cols):
        if {symmetry[cell] for cell in hits} == hits:
            images = [index_of.get(frozenset(symmetry[c] for c in cells)) for cells in ships]
            if None not in images:
                found.append(np.array(images))
    return found
