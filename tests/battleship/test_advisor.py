import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchlab.battleship.advisor import WhichLength, erase, record
from searchlab.battleship.position import Position, Result, Shot, answer
from searchlab.battleship.rules import CLASSIC, RUSSIAN, Cell, Rules
from searchlab.core.errors import InputError
from tests.battleship.reference import fitting_layouts, small_positions, written


def enter(rules, earlier, new):
    return record(written(rules, earlier), *written(rules, new).shots)


@given(small_positions(), st.integers(0, 99))
def test_an_answer_is_taken_just_if_a_layout_fits_it(position, number):
    cells = [cell for cell in position.rules.cells() if cell not in position.cells(*Result)]
    cell = cells[number % len(cells)]
    answers = {answer(layout, position, cell) for layout in fitting_layouts(position)}
    for result in Result:
        possible = sorted(shot.length for shot in answers if shot.result == result)
        try:
            taken = [record(position, Shot(cell, result)).shots[-1].length]
        except WhichLength as question:
            taken = question.lengths
            assert len(taken) > 1
        except InputError:
            taken = []
        assert taken == possible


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
