import pytest

from searchlab.battleship.notation import cell_name, parse_cell
from searchlab.battleship.rules import RUSSIAN, Cell, Rules, Ship
from searchlab.core.errors import InputError


@pytest.mark.parametrize("text", ["d2", "D2", " D-2 ", "d 2", "Г-2", "г2"])
def test_a_cell_is_read_in_either_alphabet(text):
    assert parse_cell(text, RUSSIAN) == Cell(1, 3)


@pytest.mark.parametrize("text", ["", "d", "2", "22", "d0", "d11", "k1", "Ё1", "Й1", "Л1", "dd2"])
def test_what_is_no_cell(text):
    assert parse_cell(text, RUSSIAN) is None


def test_cells_are_named_in_english():
    assert cell_name(Cell(9, 9)) == "J10"


def test_in_russian_quotes_keep_a_letter_from_reading_as_a_digit(russian):
    assert cell_name(Cell(4, 7)) == "«З»-5" and parse_cell("«З»-5", RUSSIAN) == Cell(4, 7)
    assert cell_name(Cell(4, 3)) == "Г-5"
    assert parse_cell("к10", RUSSIAN) == Cell(9, 9)


@pytest.mark.parametrize(
    ("rows", "cols", "fleet", "cause"),
    [
        (4, 10, (1,), "from 5 to 15"),
        (10, 16, (1,), "from 5 to 15"),
        (5, 5, (), "needs ships"),
        (5, 5, (6,), "from 1 to 5"),
        (5, 5, (2, 0), "from 1 to 5"),
        (5, 5, (1,) * 10, "more room"),
    ],
)
def test_impossible_rules_are_refused(rows, cols, fleet, cause):
    with pytest.raises(InputError, match=cause):
        Rules(rows, cols, fleet)


def test_touching_at_a_corner_is_touching():
    corner = (Ship(0, 0, 2), Ship(1, 2, 1))
    assert not Rules(5, 5, (2, 1)).allows(corner)
    assert Rules(5, 5, (2, 1), may_touch=True).allows(corner)
    assert not Rules(5, 5, (2, 1), may_touch=True).allows((Ship(0, 4, 2), Ship(3, 3, 1)))
