from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchlab.battleship.advisor import WhichLength, click, erase, record, sink
from searchlab.battleship.candidates import wrecks
from searchlab.battleship.notation import parse_cell
from searchlab.battleship.position import Position, Result, Shot, answer
from searchlab.battleship.rules import CLASSIC, NAMED_RULES, RUSSIAN, Announce, Cell, Rules, Ship
from searchlab.core.errors import InputError
from tests.battleship.reference import (
    SMALL_RULES,
    all_layouts,
    fitting_layouts,
    shoot,
    small_positions,
    written,
)

NAMED_HITS, SILENT = NAMED_RULES["named-hits"], replace(CLASSIC, announce=Announce.NOTHING)


def enter(rules, earlier, new):
    return record(written(rules, earlier), *written(rules, new).shots)


def lengths_taken(position, shot):
    try:
        return [next(s.length for s in record(position, shot).shots if s.cell == shot.cell)]
    except WhichLength as question:
        assert len(question.lengths) > 1 and question.result == shot.result
        return question.lengths
    except InputError:
        return []


@given(small_positions(), st.integers(0, 99))
def test_an_answer_is_taken_just_if_a_layout_fits_it(position, number):
    cells = [cell for cell in position.rules.cells() if cell not in position.cells(*Result)]
    cell = cells[number % len(cells)]
    answers = {answer(layout, position, cell) for layout in fitting_layouts(position)}
    for result in Result:
        possible = sorted(shot.length for shot in answers if shot.result == result)
        taken = lengths_taken(position, Shot(cell, result))
        if taken != possible:  # Then the hit has joined a wreck that was marked too early.
            assert result == Result.HIT and not possible
            assert any(cell in wreck.cells(1) for wreck in wrecks(position))
            assert fitting_layouts(record(position, Shot(cell, result, taken[0])))


@given(st.sampled_from(SMALL_RULES), st.integers(0, 10**6))
def test_the_order_of_copying_changes_nothing(rules, seed):
    rng = Random(seed)
    layout = rng.choice(all_layouts(rules))
    game = shoot(rules, layout, rng.sample(rules.cells(), rng.randrange(22)))
    sunk = [ship for ship in layout if set(game.struck).issuperset(ship.cells())]
    loose = [shot for shot in game.shots if not any(shot.cell in ship.cells() for ship in sunk)]
    cells = [cell for ship in sunk for cell in ship.cells()] + [shot.cell for shot in loose]
    expected = set(fitting_layouts(shoot(rules, layout, cells)))

    position = Position(rules)
    for mark in rng.sample([*sunk, *loose], len(sunk) + len(loose)):
        position = sink(position, mark) if isinstance(mark, Ship) else record(position, mark)
    assert set(fitting_layouts(position)) == expected


def test_the_length_is_asked_only_when_it_is_open():
    assert enter(CLASSIC, "A1 hit", "B1 sunk").shots[-1].length == 2
    with pytest.raises(WhichLength) as question:
        enter(CLASSIC, "A1 hit, B1 hit", "C1 sunk")
    assert question.value.lengths == [2, 3]


@pytest.mark.parametrize(
    ("rules", "earlier", "new", "reason"),
    [
        (RUSSIAN, "E5 hit", "F6 hit", "F6 would touch another"),
        (RUSSIAN, "E5 sunk 1", "E6 sunk", "E6 would touch another"),
        (RUSSIAN, "A1 hit, B1 miss", "A2 miss", "has a ship at A2"),
        (RUSSIAN, "A1 hit, A2 hit, A3 hit", "A4 hit", "a hit there sinks it"),
        (CLASSIC, "", "A1 sunk", "would be finished by a hit at A1"),
        (CLASSIC, "A1 hit", "A2 sunk 4", "no ship of length 4"),
        (CLASSIC, "A2 miss, B1 miss", "A1 hit", "can lie at A1"),
        (SILENT, "A1 hit", "A2 sunk", "only a hit or a miss"),
        (NAMED_HITS, "A1 hit 2, B1 miss", "A2 hit 3", "A2 has no other cell left"),
        (NAMED_HITS, "A3 miss, C1 miss", "A1 hit 5", "length 5 can be hit at A1"),
        (RUSSIAN, "E5 miss, F6 hit", "E5 hit", "later answer, at F6"),
    ],
)
def test_a_refusal_gives_the_reason(rules, earlier, new, reason):
    with pytest.raises(InputError, match=reason):
        enter(rules, earlier, new)


def test_a_correction_keeps_the_order_and_deduces_lengths_again():
    corrected = enter(RUSSIAN, "A1 miss, A2 hit, A3 sunk 2", "A1 hit")
    assert corrected == written(RUSSIAN, "A1 hit, A2 hit, A3 sunk 3")


def test_an_answer_can_be_erased():
    rules = Rules(5, 5, (2,))
    assert erase(written(rules, "A1 miss"), Cell(0, 0)) == Position(rules)
    assert erase(written(rules, "A1 miss"), Cell(3, 3)) == written(rules, "A1 miss")


@pytest.mark.parametrize(
    ("rules", "cell", "left"),
    [
        (RUSSIAN, "A1", "A2 hit, A3 sunk 2"),
        (RUSSIAN, "A2", "A1 hit, A3 hit"),
        (RUSSIAN, "A3", "A1 hit, A2 hit"),
        (CLASSIC, "A2", "A1 hit, A3 hit"),
        (Rules(8, 8, (4, 3), may_touch=True), "A1", "A2 hit, A3 hit"),
    ],
)
def test_any_cell_of_a_wreck_can_be_erased(rules, cell, left):
    position = written(rules, "A1 hit, A2 hit, A3 sunk 3")
    assert erase(position, parse_cell(cell, rules)) == written(rules, left)


def test_a_sinking_may_be_entered_before_its_hits_or_in_the_middle():
    assert wrecks(enter(RUSSIAN, "A1 hit, A2 sunk 2", "A3 hit")) == [Ship(0, 0, 3, True)]
    assert wrecks(enter(RUSSIAN, "A1 hit, A2 hit, A3 hit", "A2 sunk")) == [Ship(0, 0, 3, True)]
    with pytest.raises(WhichLength):
        enter(CLASSIC, "A1 hit, A2 hit, A3 hit", "A2 sunk")


@pytest.mark.parametrize(
    ("rules", "before", "cell", "times", "after"),
    [
        (RUSSIAN, "", "A1", 1, "A1 miss"),
        (RUSSIAN, "A1 miss", "A1", 1, "A1 hit"),
        (RUSSIAN, "", "A1", 2, "A1 hit"),
        (RUSSIAN, "", "A1", 7, "A1 sunk 1"),
        (RUSSIAN, "A1 hit, A2 hit, A3 hit", "A2", 1, "A1 hit, A3 hit, A2 sunk 3"),
        (RUSSIAN, "A1 hit, A2 sunk 2", "A1", 1, "A1 hit, A2 sunk 2"),
        (RUSSIAN, "A1 hit, B1 miss", "A2", 1, "A1 hit, B1 miss, A2 hit"),
        (RUSSIAN, "A2 miss, B1 miss", "A1", 2, "A2 miss, B1 miss, A1 sunk 1"),
        (CLASSIC, "A1 hit, B1 hit", "C1", 3, "A1 hit, B1 hit, C1 sunk 3"),
        (CLASSIC, "A1 hit, B1 sunk 2, C1 hit, D1 hit", "E1", 3, "..., E1 sunk 3"),
        (SILENT, "", "A1", 3, "A1 hit"),
        (SILENT, "A1 hit", "A1", 1, "A1 hit"),
        (NAMED_HITS, "A1 hit 3, B1 hit 2", "C1", 3, "..., C1 sunk 2"),
    ],
)
def test_clicks_go_on_to_the_next_step_that_can_be_true(rules, before, cell, times, after):
    clicked = click(written(rules, before), parse_cell(cell, rules), times)
    assert clicked == written(rules, after.replace("...", before))


def test_a_click_asks_or_refuses_as_an_answer_does():
    with pytest.raises(WhichLength) as question:
        click(Position(NAMED_HITS), Cell(0, 0), 2)
    assert (question.value.result, question.value.lengths) == (Result.HIT, [2, 3, 4, 5])
    with pytest.raises(InputError, match="B2 would touch"):
        click(written(RUSSIAN, "A1 hit, B2 miss"), Cell(1, 1), 1)


def test_a_drag_replaces_the_marks_and_the_wreck_under_it():
    position = sink(written(CLASSIC, "A1 miss, B1 hit, C1 hit, D1 sunk 3"), Ship(0, 0, 2))
    assert wrecks(position) == [Ship(0, 0, 2)]
    assert sorted(position.struck) == list(Ship(0, 0, 4).cells())
    assert sink(Position(SILENT), Ship(0, 0, 2)) == written(SILENT, "A1 hit, B1 hit")


@pytest.mark.parametrize(
    ("ship", "reason"),
    [(Ship(5, 0, 5), "no ship of length 5"), (Ship(1, 0, 2), "A2 to B2"), (Ship(5, 9, 2), "board")],
)
def test_a_drag_that_cannot_be_a_ship_is_refused(ship, reason):
    with pytest.raises(InputError, match=reason):
        sink(written(RUSSIAN, "A1 sunk 1"), ship)
