from collections import Counter
from random import Random

import pytest

from searchlab.battleship import placement
from searchlab.battleship.odds import odds_for
from searchlab.battleship.placement import PLACEMENTS, complete, edges, hard, packed, uniform
from searchlab.battleship.position import Position
from searchlab.battleship.rules import CLASSIC, RUSSIAN, Rules, Ship
from searchlab.core.errors import InputError
from searchlab.core.work import Progress
from tests.battleship.reference import all_layouts


@pytest.mark.parametrize("name", PLACEMENTS)
@pytest.mark.parametrize(
    "rules", [RUSSIAN, CLASSIC, Rules(7, 7, RUSSIAN.fleet), Rules(5, 15, (9,))]
)
def test_every_placement_is_legal(name, rules, monkeypatch):
    monkeypatch.setattr(placement, "HARD_BATCH", 2)
    assert rules.allows(PLACEMENTS[name](rules, Random(0), Progress()))


@pytest.mark.parametrize("rounds", [60, 0], ids=["by rejection", "by counting"])
def test_every_layout_is_equally_likely(rounds, monkeypatch):
    monkeypatch.setattr(placement, "ROUNDS", rounds)
    monkeypatch.setattr(placement, "FLEETS_A_ROUND", 200)
    rules, rng, each = Rules(5, 5, (4, 4, 3)), Random(0), 12
    layouts = [frozenset(layout) for layout in all_layouts(rules)]
    drawn = Counter(frozenset(uniform(rules, rng, Progress())) for _ in range(each * len(layouts)))
    chi_squared = sum((drawn[layout] - each) ** 2 / each for layout in layouts)
    assert set(drawn) == set(layouts)
    assert chi_squared < len(layouts) + 3.5 * (2 * len(layouts)) ** 0.5


def test_russian_fleets_cover_the_border_as_often_as_the_count_says():
    """Placing ship after ship covers it far less often."""
    rng, odds, games = Random(0), odds_for(Position(RUSSIAN)), 400
    border = {cell for cell in RUSSIAN.cells() if {0, 9} & set(cell)}
    ships = [ship for _game in range(games) for ship in uniform(RUSSIAN, rng, Progress())]
    covered = sum(cell in border for ship in ships for cell in ship.cells())
    assert covered / games == pytest.approx(sum(map(odds.chance, border)), abs=0.4)


@pytest.mark.parametrize("rules", [Rules(13, 13, RUSSIAN.fleet * 3), Rules(15, 15, (2,) * 39)])
def test_a_large_crowded_fleet_is_placed(rules):
    assert rules.allows(uniform(rules, Random(0), Progress()))


def test_the_rest_of_a_fleet_is_placed_in_every_way_that_fits():
    rules, placed, rng = Rules(5, 5, (4, 3, 1)), (Ship(0, 0, 4), Ship(4, 4, 1, True)), Random(0)
    drawn = {complete(rules, placed, rng, Progress()) for _fleet in range(100)}
    expected = [each for each in all_layouts(rules) if each[::2] == (placed[0], Ship(4, 4, 1))]
    assert drawn == {(*placed, each[1]) for each in expected}


def test_ships_that_leave_no_room_for_the_rest_are_named_as_the_cause():
    with pytest.raises(InputError, match="no room for the other ships"):
        complete(Rules(5, 5, (5, 5, 5)), (Ship(1, 0, 5),), Random(0), Progress())


def test_packed_leaves_the_singles_more_room_than_chance_does():
    def room(place, seed):
        long_ships = place(RUSSIAN, Random(seed), Progress())[:6]
        return len(set(RUSSIAN.cells()).difference(*(ship.cells(1) for ship in long_ships)))

    assert min(room(packed, seed) for seed in range(10)) > max(room(uniform, s) for s in range(10))


def test_a_fleet_with_no_layout_is_refused():
    with pytest.raises(InputError, match="no way was found"):
        uniform(Rules(6, 6, (1,) * 10), Random(0), Progress())


def test_edges_puts_the_long_ships_on_the_border():
    fleets = [edges(RUSSIAN, Random(seed), Progress()) for seed in range(20)]
    long_ships = [ship for fleet in fleets for ship in fleet if ship.length > 1]
    assert all({0, 9} & set(cell) for ship in long_ships for cell in ship.cells())
    assert len(set(fleets)) == 20


def test_hard_keeps_the_fleet_that_took_longest(monkeypatch):
    took = {}
    monkeypatch.setattr(
        placement,
        "shots_to_sink",
        lambda bot, rules, layout, rng: took.setdefault(layout, rng.random()),
    )
    assert hard(RUSSIAN, Random(0), Progress()) == max(took, key=took.get)
    assert len(took) == placement.HARD_BATCH
