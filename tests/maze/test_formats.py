"""Random mazes, written in every form and saved in every way, read back the same."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from searchlab.maze import BFSStrategy, MazeSolver
from searchlab.maze.builders.lines import with_posts
from tests.maze import forms
from tests.maze.drawing import perfect_maze
from tests.support import blueprint_of, maze_of


@st.composite
def mazes(draw):
    """Blocks with a few loops, and two different rooms."""
    columns, rows = draw(st.integers(3, 9)), draw(st.integers(3, 7))
    rng = np.random.default_rng(seed := draw(st.integers(0, 9999)))
    walls = perfect_maze(columns, rows, seed)
    for _ in range(draw(st.integers(0, 2))):
        walls[1 + 2 * rng.integers(rows), 2 * rng.integers(1, columns)] = False
    first, second = rng.choice(columns * rows, 2, replace=False).tolist()
    start, exit = ((2 * (n % columns) + 1, 2 * (n // columns) + 1) for n in (first, second))
    return walls, start, exit


@st.composite
def savings(draw, titled=True):
    """A function that saves lines as some person or program would."""
    titles = [
        [],
        ["Maze 7", "======"],
        ["Лабиринт номер два", ""],
        ["# my maze"],
        ["12 34"],
        ["12", "34", ""],
    ]
    above = draw(st.sampled_from(titles if titled else [[], [""]]))
    indent, is_stripped = draw(st.sampled_from(["", "  "])), draw(st.booleans())
    ending = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    below = draw(st.sampled_from(["", ending, ending * 3]))
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1251"]))

    gap = draw(st.sampled_from([1, 1, 2] if titled else [1]))

    def save(lines):
        lines = [indent + (line.rstrip(" ") if is_stripped else line) for line in lines]
        is_spaced = gap > 1 and all(map(str.strip, lines))
        text = ending.join([*above, (ending * (1 + is_spaced)).join(lines)]) + below
        is_russian = all(ord(letter) < 0x500 for letter in text)
        return text.encode(encoding if is_russian or encoding != "cp1251" else "utf-8")

    return save


def read(data, walls=None):
    return maze_of(data, walls)


MATERIALS = [(wall, floor) for wall in "#Xx%*█10" for floor in " ." if (wall, floor) != ("%", ".")]
MATERIALS += [("1", "0"), ("0", "1"), ("#", "0")]


@settings(max_examples=300)
@given(
    mazes(),
    st.sampled_from(MATERIALS),
    st.sampled_from(["SE", "SF", "SG", "ST", "AB", "se", "ab"]),
    st.sampled_from(["", " ", ",", ", ", ";", "\t"]),
    savings(),
)
def test_character_grids(maze, materials, marks, separator, save):
    walls, start, exit = maze
    found = read(save(forms.grid(*maze, *materials, marks, separator)))
    assert np.array_equal(found.grid.costs == 0, walls)
    assert (found.start_at, found.exits) == (start, (exit,))


@given(mazes(), st.sampled_from(MATERIALS), st.sampled_from(["", " ", ","]), savings())
def test_two_doors_are_the_ends(maze, materials, separator, save):
    walls, (x, _), (_, y) = maze
    walls[0, x] = walls[y, -1] = False
    found = read(save(forms.grid(walls, (1, 1), (1, 1), *materials, materials[1] * 2, separator)))
    assert {found.start_at, found.exit_at} == {(x, 0), (walls.shape[1] - 1, y)}


@given(mazes(), st.sampled_from(["json strings", "json arrays", "python", "numbered sheet", "-1"]))
def test_tables(maze, form):
    walls, start, exit = maze
    rows = [line.split(",") for line in forms.grid(*maze, "1", "0", "SE", ",")]
    ends = {"start": {"x": start[0], "y": start[1]}, "Goal": {"row": exit[1], "col": exit[0]}}
    text = {
        "json strings": json.dumps({"name": "a", "rows": forms.grid(*maze, "#", " ", "SE", "")}),
        "json arrays": json.dumps({"grid": walls.astype(int).tolist(), **ends}),
        "python": "maze = [\n" + "".join(f"    {row},\n" for row in rows) + "]",
        "numbered sheet": "My maze,,,\n"
        + "\n".join(
            ",".join(map(str, [n if n >= 0 else "", *row]))
            for n, row in enumerate([range(walls.shape[1]), *rows], -1)
        ),
        "-1": "\n".join(forms.grid(*maze, "-1", "0", "12", "  ")),
    }[form]
    found = read(text.encode())
    assert np.array_equal(found.grid.costs == 0, walls)
    assert (found.start_at, found.exit_at) == (start, exit)


LINES = {
    "micromouse": forms.posts,
    "o posts": lambda *maze: forms.posts(*maze, post="o"),
    "narrow": lambda *maze: forms.posts(*maze, width=1),
    "no posts": lambda *maze: forms.posts(*maze, post=" ", width=1, fill="."),
    "box": forms.box,
}


@pytest.mark.parametrize("form", LINES)
@given(maze=mazes(), save=savings())
def test_walls_between_cells(form, maze, save):
    walls, start, exit = maze
    found = read(save(LINES[form](*maze)))
    assert np.array_equal(found.grid.thin_walls, with_posts(walls.copy()))
    assert (found.start_at, found.exit_at) == tuple((x // 2, y // 2) for x, y in (start, exit))
    blocks = read("\n".join(forms.grid(*maze, "#", " ", "SE", "")).encode())
    lengths = [MazeSolver(each, BFSStrategy()).solve().path_length for each in (found, blocks)]
    assert 2 * lengths[0] == lengths[1]


UNMARKED = {
    "underscores": forms.underscores,
    "compact box": lambda walls: forms.box(walls, None, None)[::2],
    "pyamaze": forms.pyamaze,
    "hex digits": forms.wall_bits,
    "hex digits in another order": lambda walls: forms.wall_bits(walls, (8, 4, 2, 1), "x", " "),
    "wall bits as numbers": lambda walls: forms.wall_bits(walls, (1, 4, 2, 8), "d", ","),
    "compass cells": lambda w: forms.json_cells(w, ["north", "east", "south", "west"], flat=False),
    "flat cells": lambda w: forms.json_cells(w, ["Top", "Right", "Bottom", "Left"], flat=True),
    "wall lists": lambda walls: forms.json_cells(walls, None, flat=False),
}


@pytest.mark.parametrize("form", UNMARKED)
@given(maze=mazes(), save=savings(titled=False))
def test_forms_with_no_marks(form, maze, save):
    assert np.array_equal(
        read(save(UNMARKED[form](maze[0]))).grid.thin_walls, with_posts(maze[0].copy())
    )


def test_a_door_in_a_thin_wall_adds_no_move():
    maze = read(b"+  +--+\n|     |\n+--+  +\n|      \n+--+--+")
    assert MazeSolver(maze, BFSStrategy()).solve().path.tolist() == [[0, 0], [1, 0], [1, 1]]


def test_pacman_goes_to_the_nearest_dot_and_the_guess_is_said():
    data = b"%%%%%%%%\n%.  GP.%\n%%%%%%%%"
    stats = MazeSolver(read(data), BFSStrategy()).solve()
    assert stats.path.tolist() == [[5, 1], [6, 1]]
    note = "Guessed: '%' is wall; 'G' as floor; 'P' is the start; '.' is the exit."
    assert blueprint_of(data).note == note


def test_words_beside_the_maze_have_no_coordinates():
    maze = read(b"       #####\nSTART-> #  #\n       #    <-- END\n       #####")
    assert (maze.width, maze.start_at, maze.exit_at) == (5, (0, 1), (4, 2))


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ("S 1 0 0\n0 1 0 0\n0 0 0 1\n1 0 1 E\n1 0 0 0", None),
        ("1 1 0 1 1\n0 1 1 1 0\n1 1 0 1 1\n0 1 1 0 1\n1 1 0 1 1", "0"),
        ("1 0 0 0 0\n1 1 0 1 0\n0 1 1 1 0\n0 0 0 1 0\n0 0 0 1 1", "0"),
        ("0 0 0 0 0 0\n0 1 0 0 1 0\n0 0 0 0 0 0\n0 0 1 1 0 0\n0 0 0 0 0 0", "1"),
    ],
)
def test_ones_and_zeros_without_a_frame(text, costs):
    symbols = np.array([line.split() for line in text.splitlines()])
    assert np.array_equal(read(text.encode()).grid.costs == 0, symbols == (costs or "1"))


@pytest.mark.parametrize(
    ("walls", "row"), [("#~", [1, 0, 0, 1]), ("#", [1, 1, 0, 1]), ("~,#", [1, 0, 0, 1])]
)
def test_naming_the_walls_settles_a_doubt(walls, row):
    assert read(b"####\nS~#E\n####", walls).grid.costs[1].tolist() == row


@pytest.mark.parametrize(
    ("ends", "expected"),
    [([[0, 3], [1, 0]], ((3, 0), (0, 1))), ([[0, 1], [1, 1]], (None, None))],
)
def test_bare_pairs_count_only_if_their_order_is_clear(ends, expected):
    data = {"maze": [[0, 0, 1, 0], [0, 0, 0, 0]], "start": ends[0], "end": ends[1]}
    maze = read(json.dumps(data).encode(), "1")
    assert (maze.start_at, maze.exit_at) == expected


@pytest.mark.parametrize(
    "text",
    [
        "maze = [[0,0,1,0],[1,0,0,0],[0,0,1,0]], start = [0,3], destination = [2,0]",
        '{"m": ["..#.", "#.#.", "...."], "startRow": 0, "startCol": 3, "end_row": 2, "end_col": 0}',
        '{"m": ["..#.", "#.#.", "...."], "start": [3, 0], "exits": [[0, 2], [0, 0]]}',
        "       S\n+-+-+-+ +\n| | | | |\n+ + + + +\n|       |\n+ + + + +\n| | | | |\n+ +-+-+-+\n E",
    ],
)
def test_ends_that_are_stated_beside_the_maze(text):
    maze = read(text.encode())
    assert (maze.start_at, maze.exit_at) == ((3, 0), (0, 2))


def test_a_moving_ai_map():
    maze = read(b"type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nTWO.\r\n")
    assert (maze.grid.costs.tolist(), maze.start) == ([[1, 1, 1, 0], [0, 0, 0, 1]], None)


@pytest.mark.parametrize("text", [b"b c d\nd 5 5\n3 2 6\n", b"b 8 e\nd 1 e\n3 2 e\n"])
def test_three_columns_of_hex_digits_are_no_graph(text):
    assert read(text).grid.thin_walls is not None
