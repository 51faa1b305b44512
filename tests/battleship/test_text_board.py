from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchlab.battleship.candidates import wrecks
from searchlab.battleship.odds import odds_for
from searchlab.battleship.position import Result
from searchlab.battleship.rules import CLASSIC, NAMED_RULES, RUSSIAN, Announce, Rules, Ship
from searchlab.battleship.text_board import has_lettered_rows, looks_like_board, read_board
from searchlab.cli.odds import _as_text
from searchlab.core.errors import InputError
from tests.battleship.reference import SMALL_RULES, all_layouts, fitting_layouts, shoot, written

ROWS = ["o.........", "..##......", *[".........."] * 5, ".....x....", "..........", ".........o"]
EXPECTED = written(RUSSIAN, "A1 miss, J10 miss, C2 hit, D2 sunk 2, F8 hit")
NUMBERS, LATIN, CYRILLIC = [str(n) for n in range(1, 11)], "ABCDEFGHIJ", "абвгдежзик"


def typed(between=" ", across=(), down=(), marks=".ox#", edge=""):
    rows = [list(row.translate(str.maketrans(".ox#", marks))) for row in ROWS]
    if down:
        rows = [[heading, *row] for heading, row in zip(down, rows, strict=True)]
    if across:
        rows.insert(0, [" ", *across] if down else across)
    return "\n".join(edge + between.join(row) + edge for row in rows)


def board(*rows):
    return "\n".join(row.ljust(10, ".") for row in [*rows, *[""] * (10 - len(rows))])


@pytest.mark.parametrize("between", ["", " ", ",", ", ", "\t", "|", " | "])
@pytest.mark.parametrize(
    ("across", "down"),
    [((), ()), (LATIN, NUMBERS), (NUMBERS, LATIN), (CYRILLIC, ()), (NUMBERS, CYRILLIC)],
)
def test_headings_and_separators(between, across, down):
    text = typed(between, across, down)
    assert looks_like_board(text) and read_board(text, RUSSIAN) == EXPECTED
    assert has_lettered_rows(text) == (down in (LATIN, CYRILLIC))


@pytest.mark.parametrize(
    "text",
    [
        *(typed(marks=marks) for marks in ("_*HS", "~•X#", "-mhs", ".ОХ#")),
        typed("", marks="-ox#"),
        "# Shots\n-------\n\n" + typed() + "\n\nMy turn, 3 moves so far.\n",
        "Игра с Машей\r\n" + typed(" ", CYRILLIC, NUMBERS).replace("\n", "\r\n"),
        typed("\t", LATIN, NUMBERS).replace(".", ""),
        typed("|", LATIN, NUMBERS, " ox#", "|").replace("\n", "\n+-+-+-+\n"),
        typed(" | ", LATIN, NUMBERS, edge="|").replace("\n", "\n|---|---|---|\n", 1),
        typed(" ", LATIN, [f"{n}." for n in NUMBERS]),
        typed(",").replace("\n", ",\n") + ",",
    ],
)
def test_boards_as_people_type_them(text):
    assert looks_like_board(text) and read_board(text, RUSSIAN) == EXPECTED


@given(st.sampled_from(SMALL_RULES), st.integers(0, 10**6))
def test_what_the_odds_command_prints_is_read_back(rules, seed):
    rng = Random(seed)
    layout = rng.choice(all_layouts(rules))
    position = shoot(rules, layout, rng.sample(rules.cells(), rng.randrange(26)))
    text = _as_text(position, odds_for(position))
    read = read_board(text, rules)
    assert looks_like_board(text) and set(read.struck) == set(position.struck)
    assert set(read.cells(Result.MISS)) == set(position.cells(Result.MISS))
    assert layout in fitting_layouts(read)
    if not rules.may_touch and rules.announce != Announce.EVERY_HIT:
        assert odds_for(read) == odds_for(position)


def test_the_rules_are_kept_if_the_size_fits():
    assert read_board(typed(), CLASSIC).rules == CLASSIC
    assert read_board("o.......\n" * 2 + "........\n" * 6, CLASSIC).rules == NAMED_RULES["sea-8"]
    assert read_board(typed(), Rules(5, 5, (2,))).rules == RUSSIAN


def test_hits_that_can_only_be_a_whole_ship_are_sunk():
    assert wrecks(read_board(board("xxxx", "", "oxxo"), RUSSIAN)) == [Ship(0, 0, 4), Ship(2, 1, 2)]


def test_sunk_ships_that_touch():
    assert wrecks(read_board(board("#####x"), CLASSIC)) == [Ship(0, 0, 5)]
    assert set(wrecks(read_board(board("####", "##"), CLASSIC))) == {Ship(0, 0, 4), Ship(1, 0, 2)}
    assert wrecks(read_board(board("x#"), CLASSIC)) == [Ship(0, 0, 2)]
    silent = replace(CLASSIC, announce=Announce.NOTHING)
    assert read_board(board("##"), silent) == written(silent, "A1 hit, B1 hit")


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        ("hello", RUSSIAN, "no Battleship board"),
        (board("", "..q"), RUSSIAN, "line 2: 'q' is not a mark"),
        (board("o..........."), RUSSIAN, "line 1: the number of cells is 12, but should be 10"),
        ("o......\n" * 6, RUSSIAN, "6×7, and no preset"),
        (board("x", ".x"), RUSSIAN, "B2 would touch another"),
        (board("######"), CLASSIC, r"lengths may be (2\+4 or 3\+3|3\+3 or 2\+4)"),
        (typed() + "\n" * 30_000, RUSSIAN, "too long"),
    ],
)
def test_a_faulty_board_gets_its_cause(text, rules, cause):
    with pytest.raises(InputError, match=cause):
        read_board(text, rules)


@pytest.mark.parametrize(
    "text",
    [
        board("S..#", "...#", "...#..E"),
        board("S..#", "...#", "...#..X"),
        board("S..X", "...X", "...X"),
        board("S**#", "..*#", "..**E"),
        board("...#", "...#"),
        "XXXXXXX\nX***X*X\nX*X***X\nX*X*X*X\nXXXXXXX",
        "0 1 0 0 0\n" * 5,
        "  A B C D E\n" + "\n".join(f"{name} - x - - -" for name in "ABCDE"),
        "",
    ],
)
def test_mazes_and_graphs_are_not_claimed(text):
    assert not looks_like_board(text)


def test_no_bundled_maze_is_claimed():
    files = [path for path in (Path(__file__).parents[2] / "mazes").rglob("*") if path.is_file()]
    assert files and not [p for p in files if looks_like_board(p.read_text(errors="replace"))]
