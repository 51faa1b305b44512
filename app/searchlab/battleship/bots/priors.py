"""The kinds of opponent that the Expert expects.

A prior gives each place a weight, and a layout is as likely as the product of its places' weights.
"""

from typing import NamedTuple

import numpy as np

from searchlab.battleship.bots.memory import FADING, Memory
from searchlab.battleship.candidates import Flags, Floats, Integers, Places
from searchlab.battleship.rules import CLASSIC, Layout, Ship

STRIP, QUARTER = 0.4, 0.6  # How far a side and a corner reach, as shares of the board.


class Prior(NamedTuple):
    """One kind of opponent."""

    name: str  # In a saved memory.
    share: float  # How common this kind is, against the other kinds.
    weights: Floats  # For each place.


class _Traits:
    """What can be said of each place."""

    def __init__(self, places: Places) -> None:
        row, col, height, width = places.boxes.T
        # The cells between the ship and each side of the board.
        self.top, self.bottom = row, places.rules.rows - row - height
        self.left, self.right = col, places.rules.cols - col - width
        down, across = np.minimum(self.top, self.bottom), np.minimum(self.left, self.right)
        self.ring = np.minimum(down, across)  # 0 if it touches the border.
        self.in_corner = (down == 0) & (across == 0)
        self.along_border = (down == 0) & (height == 1) | (across == 0) & (width == 1)
        self.is_long = places.lengths > 1
        self.vertical = height > 1


def fixed_priors(places: Places) -> list[Prior]:
    """Those that need no memory. The first is the uniform one."""
    rules, at = places.rules, _Traits(places)
    pull = np.where(at.in_corner, 60.0, 30.0) ** ((places.lengths + 1) / 4)
    coast = np.where(at.is_long & at.along_border, pull, 1)
    priors = [
        Prior("uniform", 0.40, np.ones(len(places.ships))),
        Prior("coast", 0.15, coast),
        Prior("border", 0.10, np.where(at.along_border, 3.0, 1)),
        Prior("inland", 0.15, np.where(at.ring == 0, 0.05, 1)),
    ]
    for name, inside in _regions(places, at).items():
        priors.append(Prior(name, 0.025, np.where(at.is_long & ~inside, 0.01, 1)))
    if 1 in rules.fleet:
        on_border, inland = ~at.is_long & (at.ring == 0), ~at.is_long & (at.ring > 0)
        priors.append(Prior("coast, singles inland", 0.04, np.where(on_border, 0.05, coast)))
        priors.append(Prior("singles on the border", 0.04, np.where(inland, 0.05, 1)))
    if (rules.rows, rules.cols, rules.fleet, rules.may_touch) == (10, 10, CLASSIC.fleet, True):
        priors.append(Prior("people", 0.40, people_weights(places)))
    return priors


def _regions(places: Places, at: _Traits) -> dict[str, Flags]:
    """The places that lie within a strip along each side, and within each corner."""

    def within(share: float) -> dict[str, Flags]:
        rows_beyond = round(places.rules.rows * (1 - share))
        cols_beyond = round(places.rules.cols * (1 - share))
        return {
            "top": at.bottom >= rows_beyond,
            "bottom": at.top >= rows_beyond,
            "left": at.right >= cols_beyond,
            "right": at.left >= cols_beyond,
        }

    wide = within(QUARTER)
    corners = {f"{a} {b}": wide[a] & wide[b] for a in ("top", "bottom") for b in ("left", "right")}
    return within(STRIP) | corners


def people_weights(places: Places) -> Floats:
    """In C. Liam Brown's battleship-data, people like the corners far more than chance does."""
    rules = places.rules

    def cell_weight(row: int, col: int) -> float:
        near, far = sorted((min(row, rules.rows - 1 - row), min(col, rules.cols - 1 - col)))
        if near == 0:
            return {0: 2.2, 1: 1.35}.get(far, 1.15)
        return 1.1 if near == 1 else 1.0

    cells = np.array([cell_weight(*cell) for cell in rules.cells()])
    return np.asarray(np.where(places.body, cells[:, None], 1).prod(axis=0))


def learned_priors(places: Places, memory: Memory, usual: Floats) -> list[Prior]:
    """Each compares the places seen with `usual`, their chances in a uniform fleet."""
    at = _Traits(places)
    ages = np.arange(len(memory.fleets))[::-1]
    recency = FADING**ages

    def times_seen(fleets: list[Layout]) -> Floats:
        return np.asarray(recency @ [places_of(places, fleet) for fleet in fleets])

    seen, expected = times_seen(list(memory.fleets)), recency.sum() * usual
    mirrored = np.mean([times_seen(fleets) for fleets in _mirror_images(places, memory)], axis=0)
    setting = np.select([at.in_corner, at.along_border, at.ring == 0, at.ring == 1], range(4), 4)
    style = _liking(setting + 5 * at.is_long, seen, expected)
    direction = _liking(at.is_long * (1 + at.vertical), seen, expected)
    return [
        Prior("same places", 0.25, 0.5 + seen / usual),
        Prior("mirrored places", 0.05, 0.25 + mirrored / usual),
        Prior("style", 0.25, style * direction),
        Prior("same cells", 0.15, _cell_liking(places, at, seen, expected) * direction),
    ]


def places_of(places: Places, layout: Layout) -> Flags:
    """For each place: whether the layout has a ship on it."""
    ships = {ship._replace(vertical=ship.height > 1) for ship in layout}  # A single lies flat.
    return np.array([ship in ships for ship in places.ships])


def _liking(classes: Integers, seen: Floats, expected: Floats) -> Floats:
    """How much oftener than by chance each place's class was used. The 2s stand for doubt."""
    liking = (np.bincount(classes, seen) + 2) / (np.bincount(classes, expected) + 2)
    return np.asarray(liking[classes])


def _cell_liking(places: Places, at: _Traits, seen: Floats, expected: Floats) -> Floats:
    """How much a place's cells were liked, for long ships and for singles apart.

    A cell is judged with those around it, so that a few games can show a liked area.
    """
    cells = np.array(places.rules.cells())
    distances = ((cells[:, None] - cells) ** 2).sum(axis=2)
    nearness = 0.25**distances
    weights = np.ones(len(seen))
    for kind in (at.is_long, ~at.is_long):
        body = places.body[:, kind]
        liking = (nearness @ (body @ seen[kind]) + 0.5) / (nearness @ (body @ expected[kind]) + 0.5)
        # Ships keep each other out of a liked area, so the true liking is stronger than it looks.
        weights[kind] = np.exp(2 * np.log(liking) @ body / places.lengths[kind])
    return weights


def _mirror_images(places: Places, memory: Memory) -> list[list[Layout]]:
    """The remembered fleets, under each way to mirror or turn the board."""
    rows, cols = places.rules.rows, places.rules.cols

    def upside_down(ship: Ship) -> Ship:
        return ship._replace(row=rows - ship.row - ship.height)

    def back_to_front(ship: Ship) -> Ship:
        return ship._replace(col=cols - ship.col - ship.width)

    def transposed(ship: Ship) -> Ship:
        return Ship(ship.col, ship.row, ship.length, not ship.vertical)

    images = [list(memory.fleets)]
    mirrors = (
        [upside_down, back_to_front, transposed] if rows == cols else [upside_down, back_to_front]
    )
    for mirror in mirrors:
        images += [[tuple(map(mirror, fleet)) for fleet in fleets] for fleets in images]
    return images
