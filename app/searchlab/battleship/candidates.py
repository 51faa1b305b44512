"""Shots become a filter: of all the places for one ship, which would have given these answers?

Every counter and every bot starts from here.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from searchlab.battleship.position import Position, Result
from searchlab.battleship.rules import Announce, Cell, Rules, Ship

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


class Places:
    """Every place for a ship on the empty board, numbered, longest ships first."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.ships = [
            Ship(row, col, length, vertical)
            for length in dict.fromkeys(rules.fleet)
            for row, col in rules.cells()
            for vertical in ((False, True) if length > 1 else (False,))
            if (row if vertical else col) + length <= (rules.rows if vertical else rules.cols)
        ]
        self.lengths = np.array([ship.length for ship in self.ships])
        boxes = [(ship.row, ship.col, ship.height, ship.width) for ship in self.ships]
        self.boxes = np.array(boxes)
        cells = np.array([(*cell, 1, 1) for cell in rules.cells()])
        self.body = _meet(cells, self.boxes, 0)  # [cell, place]: the ship lies on the cell.
        self.zone = _meet(cells, self.boxes, rules.margin)  # No other ship may lie there.
        self.clash = _meet(self.boxes, self.boxes, rules.margin)  # [place, place]

    def number_of(self, ship: Ship) -> int:
        return self.ships.index(ship._replace(vertical=ship.height > 1))  # A single lies flat.

    def numbers(self, cells: list[Cell]) -> Integers:
        """Cells are numbered in reading order."""
        return np.array([row * self.rules.cols + col for row, col in cells], np.int64)


def _meet(these: Integers, those: Integers, margin: int) -> Flags:
    """For each pair of boxes (row, col, height, width): is the gap less than the margin?"""
    a, b = these.T[:, :, None], those.T[:, None, :]
    rows, cols = (
        (a[i] < b[i] + b[i + 2] + margin) & (b[i] < a[i] + a[i + 2] + margin) for i in (0, 1)
    )
    return np.asarray(rows & cols)


places_for = lru_cache(maxsize=4)(Places)


@dataclass(frozen=True)
class Candidates:
    """What is left to decide: put `fleet` on `free` places, clash nowhere, and cover `hits`."""

    places: Places
    free: Flags
    fleet: tuple[int, ...]
    hits: Integers
    settled: tuple[Ship, ...] = ()  # The ships whose places are already known.

    def certain_cells(self) -> set[Cell]:
        """Those of the settled ships, and those shared by all the places that explain a hit."""
        certain = {cell for ship in self.settled for cell in ship.cells()}
        for explains in self.places.body[self.hits] & self.free:
            shared = np.flatnonzero(self.places.body[:, explains].all(axis=1))
            certain.update(self.places.rules.cells()[number] for number in shared)
        return certain

    def even_chances(self) -> Floats:
        """For each free place: its chance if each ship were spread evenly over its places."""
        lengths = self.places.lengths[self.free]
        return np.asarray(np.bincount(self.fleet)[lengths] / np.bincount(lengths)[lengths])

    def settle(self, place: int) -> "Candidates":
        """What is left once a ship is known to lie there."""
        places, ship = self.places, self.places.ships[place]
        fleet = list(self.fleet)
        fleet.remove(ship.length)
        free = self.free & ~places.clash[place]
        if ship.length not in fleet:
            free &= places.lengths != ship.length
        hits = self.hits[~places.body[self.hits, place]]
        return replace(
            self, free=free, fleet=tuple(fleet), hits=hits, settled=(*self.settled, ship)
        )


@lru_cache(maxsize=256)
def candidates_for(position: Position) -> Candidates:
    places = places_for(position.rules)
    hits = places.numbers(position.struck)
    found = Candidates(places, _fitting(places, position), position.rules.fleet, hits)
    while True:  # A hit that only one place explains settles that ship.
        explains = places.body[found.hits] & found.free
        only = explains[explains.sum(axis=1) == 1]
        if not len(only):
            return found
        found = found.settle(int(only[0].argmax()))


def _fitting(places: Places, position: Position) -> Flags:
    """Replay the shots against each place: "hit" until its last cell, and then "sunk"."""
    struck = places.numbers(position.struck)
    fits = np.ones(len(places.ships), np.bool_)
    fits &= ~places.body[places.numbers(position.cells(Result.MISS))].any(axis=0)
    fits &= ~(places.zone[struck] & ~places.body[struck]).any(axis=0)
    if position.rules.announce == Announce.NOTHING:
        return fits
    unhurt = places.lengths.copy()
    strikes = (shot for shot in position.shots if shot.result != Result.MISS)
    for shot, here in zip(strikes, places.body[struck], strict=True):
        unhurt -= here
        same_answer = (unhurt == 0) == (shot.result == Result.SUNK)
        if shot.length:
            same_answer &= places.lengths == shot.length
        fits &= ~here | same_answer
    return fits


def wrecks(position: Position) -> list[Ship]:
    """The sunk ships whose cells are known. Where ships may touch, that can stay open."""
    struck = set(position.struck)
    return [ship for ship in candidates_for(position).settled if struck.issuperset(ship.cells())]


def open_cells(position: Position) -> list[Cell]:
    """Where one may fire: not twice at a cell, and not at the water marked round a wreck."""
    closed = {shot.cell for shot in position.shots}
    for ship in wrecks(position):
        closed.update(ship.cells(position.rules.margin))
    return [cell for cell in position.rules.cells() if cell not in closed]


def shots_in_turn(position: Position, own_ships_afloat: int) -> int:
    """How many shots are fired before the next answer comes."""
    if not position.rules.salvo:
        return 1
    return min(own_ships_afloat, len(open_cells(position)))
