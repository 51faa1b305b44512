"""The slow, plain way: list every layout, and replay the shots against each."""

from collections import Counter
from functools import cache
from random import Random

from hypothesis import strategies as st

from searchlab.battleship.notation import parse_cell
from searchlab.battleship.position import Position, Result, Shot, answer
from searchlab.battleship.rules import Announce, Rules, Ship

SMALL_RULES = [
    Rules(5, 5, (3, 2, 1)),
    Rules(5, 6, (2, 2, 2)),
    Rules(6, 5, (4, 3, 1, 1)),
    Rules(5, 5, (3, 2), may_touch=True),
    Rules(5, 5, (3, 3, 3), may_touch=True),
    Rules(5, 5, (3, 2, 1), may_touch=True),
    Rules(5, 5, (5, 4, 4, 2), may_touch=True),
    Rules(5, 5, (5, 5, 4, 4, 3), may_touch=True),
    Rules(5, 5, (3, 2, 1), announce=Announce.NOTHING),
    Rules(5, 5, (3, 3, 2), may_touch=True, announce=Announce.NOTHING),
    Rules(5, 6, (3, 2, 2), announce=Announce.EVERY_HIT),
    Rules(5, 5, (3, 3, 2), may_touch=True, announce=Announce.EVERY_HIT),
    Rules(5, 5, (3, 2), may_touch=True, salvo=True),
]


@cache
def all_layouts(rules):
    def places(length):
        ships = (Ship(*cell, length, v) for cell in rules.cells() for v in {False, length > 1})
        return [ship for ship in ships if all(map(rules.on_board, ship.cells()))]

    layouts = [((), frozenset())]
    for length in rules.fleet:
        ships = places(length)
        layouts = [
            ((*layout, ship), taken.union(ship.cells(rules.margin)))
            for layout, taken in layouts
            for ship in ships
            if taken.isdisjoint(ship.cells())
            and not (layout and layout[-1].length == length and ship < layout[-1])
        ]
    return [layout for layout, _taken in layouts]


def fitting_layouts(position):
    layouts = all_layouts(position.rules)
    for count, shot in enumerate(position.shots):
        before = position.first(count)
        layouts = [each for each in layouts if _agrees(answer(each, before, shot.cell), shot)]
    return layouts


def _agrees(true, given):
    """A length may have been left out."""
    return given in (true, true._replace(length=None))


def brute_force(position):
    """(layouts, counts), as in Odds."""
    layouts, rules = fitting_layouts(position), position.rules
    covered = Counter(cell for layout in layouts for ship in layout for cell in ship.cells())
    counts = [tuple(covered[row, col] for col in range(rules.cols)) for row in range(rules.rows)]
    return len(layouts), tuple(counts)


def shoot(rules, layout, cells):
    position = Position(rules)
    for cell in cells:
        position = position.after(answer(layout, position, cell))
    return position


@st.composite
def small_positions(draw):
    rules, rng = draw(st.sampled_from(SMALL_RULES)), Random(draw(st.integers(0, 10**6)))
    cells = rng.sample(rules.cells(), rng.randrange(18))
    return shoot(rules, rng.choice(all_layouts(rules)), cells)


def written(rules, text):
    """A position from text such as "A1 hit, A2 sunk 2, C5 miss"."""
    shots = [each.split() for each in text.split(",") if each]
    return Position(
        rules, tuple(Shot(parse_cell(c, rules), Result(r), *map(int, n)) for c, r, *n in shots)
    )
