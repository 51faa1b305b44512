"""Damaged files give an answer or one line, never a fault. FUZZ_ROUNDS=100000 searches longer."""

import faulthandler
import json
import os
import struct
from copy import deepcopy
from pathlib import Path
from random import Random

import numpy as np
import pytest

from searchlab.battleship.notation import parse_cell
from searchlab.battleship.rules import RUSSIAN
from searchlab.battleship.saved import load_positions
from searchlab.core.errors import InputError
from searchlab.core.work import Progress
from searchlab.maze import DijkstraStrategy, Maze, MazeSolver
from searchlab.maze.builders.base import Source
from searchlab.maze.builders.graphs.heuristic_table import read_table
from searchlab.maze.builders.image import maze_of_picture
from searchlab.maze.builders.movingai import read_scenarios
from searchlab.maze.builders.svg import png_of_svg
from searchlab.maze.diagram import Diagram, can_draw
from searchlab.maze.graph_text import GraphText
from searchlab.maze.overview import Layers
from searchlab.maze.settings import COST_MODELS, Settings
from tests.maze import forms, graph_forms
from tests.maze.drawing import perfect_maze
from tests.maze.test_decoding import FORMS as PICTURES
from tests.maze.test_decoding import IMAGE, encoded
from tests.support import maze_of, skip_unless_svg_can_be_drawn

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 200))
GRAPH_FORMS = graph_forms.FORMS | graph_forms.MATRICES
HERE = Path(__file__).parent
WALLS = perfect_maze(3, 2, 0)
MAZE = WALLS, (1, 1), (5, 3)
PIECES = [
    *"#SEPABx. \n\n\t,;012-+|_o[]{}\"':9é─│┐²٣ß⬛\r\f\0",
    *("", "", "\n\n", "-1", "null", "1.0 ", '"""', "]]", "// a", "9" * 30, "start=(1,1)"),
    *("->", " - ", "(", ")", "h ", "at ", "1e99", "inf", "--"),
]
VALUES = [
    None,
    True,
    0,
    1,
    -1,
    2,
    256,
    10**30,
    1.5,
    1e308,
    "",
    "#",
    "a\nb",
    "S",
    [],
    {},
    [[]],
    [0, 0],
]


def open_maze(data):
    solve(maze_of(data))


def solve(maze):
    if maze.grid:
        Layers.of(maze.grid, is_picture=False)
    if maze.start and maze.exit:
        MazeSolver(maze, DijkstraStrategy()).solve()


def open_graph(data):
    maze = maze_of(data)
    solve(maze)
    if maze.graph and can_draw(maze.graph):
        assert np.isfinite(Diagram.of(maze.graph).spots).all()


def type_graph(data):
    """The editor refuses nothing: it leaves a bad line out."""
    text = GraphText(data.decode(errors="replace"))
    assert not text.with_direction(True).typed.faults.keys() - text.typed.faults.keys()
    if not text.graph.edges:
        raise InputError("no edge is left")
    solve(text.typed.maze)


def open_table(data):
    read_table(Source(data))


def open_svg(data):
    assert png_of_svg(data, 50, Progress()).startswith(b"\x89PNG")


def open_scenarios(data):
    list(read_scenarios(Source(data), Maze.from_array([[1, 1, 0]])))


def name_a_cell(data):
    cell = parse_cell(data.decode(errors="replace"), RUSSIAN)
    if cell is None:
        raise InputError("no such cell")
    assert cell in RUSSIAN.cells()


def texts(*samples):
    return [(s if isinstance(s, str) else "\n".join(s)).encode() for s in samples]


GRID = forms.grid(*MAZE, "#", " ", "SE", "")
SHOTS = [{"row": 0, "col": 0, "result": "hit"}, {"row": 1, "col": 0, "result": "sunk", "length": 2}]
# For each parser, how it is called and some whole files to damage.
PARSERS = {
    "grids": (
        open_maze,
        texts(
            GRID,
            ["7 5", "1 1", "5 3", *forms.grid(*MAZE, "1", "0", "00", " ")],
            forms.grid(*MAZE, "1", "0", "SE", ","),
            [",0,1,2,3", "0,S,0,1,0", "1,0,0,1,0", "2,1,0,0,0", "3,1,0,0,E"],
            ["maze = [", *(f"  '{row}'," for row in GRID), "]"],
            [f"|{row}|" for row in GRID],
            "S.\n.E",
        ),
    ),
    "tables": (
        open_maze,
        texts(
            "1 3 inf\n2.0 1 12\n1 -1 1",
            ["Maze,,,,", ",,,,", *forms.grid(*MAZE, "1", "", "SE", ","), ",,,,"],
            "SFFF\nFHFH\nFFFG",
            ["  0123456", *(f"{number} {row}   S = start" for number, row in enumerate(GRID))],
        ),
    ),
    "wall bits": (
        open_maze,
        texts(
            [*forms.wall_bits(perfect_maze(5, 5, 0)), "", "0,0", "4,4"],
            forms.wall_bits(WALLS, digits="d", separator=" "),
        ),
    ),
    "source code": (
        open_maze,
        texts(
            "import os\nm = [[0, 1, 0],  # one\n [0, 0, 0]]\nstart, end = (0, 0), (2, 0)",
            "int m[2][3] = {\n0, 1, 0,\n0, 0, 0\n};",
            ['m = """', *GRID, '""".split()'],
            [f"m.append(list('{row}'))" for row in GRID],
            'See:\n```json\n{"maze": ["S#E", "..."]}\n```',
            "x = np.array([[1., inf],\n [2., 1.]])",
        ),
    ),
    "SVG": (open_svg, texts(forms.svg(WALLS))),
    "lines": (
        open_maze,
        texts(
            forms.posts(*MAZE),
            forms.posts(*MAZE, post=" ", width=1),
            forms.box(*MAZE),
            forms.underscores(WALLS),
        ),
    ),
    "JSON": (
        open_maze,
        texts(
            json.dumps({"rows": GRID, "start": {"x": 1, "y": 1}, "exits": [{"x": 5, "y": 3}]}),
            json.dumps({"maze": [[0, 1], [0, 0]], "start": [0, 0], "endRow": 1, "endCol": 1}),
            json.dumps(forms.posts(*MAZE)),
            forms.json_cells(WALLS[:3, :5], None, flat=True),
            forms.json_cells(WALLS[:3, :3], "NESW", flat=False),
        ),
    ),
    "saved mazes": (open_maze, [p.read_bytes() for p in sorted(HERE.glob("maze/saved/*"))]),
    "pyamaze": (open_maze, texts(forms.pyamaze(WALLS))),
    "maps": (open_maze, texts("type octile\nheight 2\nwidth 3\nmap\n..@\nT.G")),
    "scenarios": (open_scenarios, texts("version 1\n0\ta b.map\t3\t1\t0\t0\t1\t0\t1.0")),
    "edge lists": (open_maze, texts("3 2\n1 2 5 # a road\n2 3 1,5", "2 1\n1 2 1")),
    "graphs": (
        open_graph,
        texts(
            *(
                write(graph_forms.sample(1, names[-1]))
                for write, names, _kind in GRAPH_FORMS.values()
            ),
            "start S\ngoal G H\nS A 2\nA -> G 4.5\nA - H\nh A 3\nat A 120 40",
            "# lat, lon\nA, 60, 10\nB, 61, 10\nA, B, 120",
            "g = Graph(dict(A=dict(B=2), B={}))\nh = {'A': 1}\npos = {'A': (1, 2)}\nstart = 'A'",
        ),
    ),
    "typed graphs": (type_graph, texts('start S\ngoal G\nS -> "A b" 2\nA - G\nh A 3\nat S 1 4')),
    "tables of heuristics": (open_table, texts("Town,km\nAsh Vale,4\nG,0", "h = {'A': 1.5}")),
    "picture files": (open_maze, list(PICTURES.values())),
    "Battleship": (
        load_positions,
        texts(
            json.dumps([{"rules": "russian", "shots": SHOTS}]),
            json.dumps({"rules": {"rows": 5, "cols": 6, "fleet": [2, 1]}, "shots": SHOTS}),
            (HERE / "battleship/saved-v1.json").read_text(),
        ),
    ),
    "cell names": (name_a_cell, texts("D2", "к-10")),
}


def damaged(data, rng):
    """JSON mostly gets a wrong value, as a wrong byte would seldom pass its syntax."""
    if data[:1] in b"[{" and b"'" not in data and rng.random() < 0.8:
        return json.dumps(with_wrong_value(json.loads(data), rng)).encode()
    data = bytearray(data)
    for _ in range(rng.choice([0, 1, 1, 2, 3, 12])):
        at, source = rng.randint(0, len(data)), rng.randint(0, len(data))
        piece = rng.choice(PIECES).encode()
        new = rng.choice([piece, piece, piece * 7, data[source : source + 20], rng.randbytes(1)])
        data[at : at + rng.choice([0, 1, 1, len(new), 30])] = new
    return bytes(data)


def with_wrong_value(value, rng):
    if not (value and isinstance(value, list | dict)) or rng.random() < 0.15:
        return deepcopy(rng.choice(VALUES))
    key = rng.choice([*value] if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.15:
        del value[key]
    else:
        value[key] = with_wrong_value(value[key], rng)
    return with_wrong_value(value, rng) if rng.random() < 0.15 else value


def outcome(parse, given):
    faulthandler.dump_traceback_later(300, exit=True, file=2)  # A hang is a finding too.
    try:
        parse(given)
    except InputError as error:
        assert len(str(error).splitlines()) == 1, given
        return "refused"
    except Exception as error:
        error.add_note(f"The input: {given!r}")
        raise
    finally:
        faulthandler.cancel_dump_traceback_later()
    return "read"


@pytest.mark.parametrize("name", PARSERS)
def test_a_damaged_file_is_read_or_refused(name):
    if name == "SVG":
        skip_unless_svg_can_be_drawn()
    parse, samples = PARSERS[name]
    rng, rounds = Random(name), ROUNDS // 5 if name == "picture files" else ROUNDS
    outcomes = {outcome(parse, damaged(rng.choice(samples), rng)) for _ in range(rounds)}
    assert outcomes == {"read", "refused"}


def tiff_with_odd_second_page():
    data = encoded(IMAGE, "TIFF", save_all=True, append_images=[IMAGE])
    before, tag, after = data.rpartition(struct.pack("<HHI", 259, 3, 1))
    return before + tag + b"\x01\x0f" + after[2:]


FINDINGS = {
    "true as a coordinate": b'{"maze":[[0,1],[0,0]],"start":[0,0],"endRow":true,"endCol":1}',
    "a line break in a version": b'{"format":"searchlab-maze","version":"a\\nb"}',
    "unknown compression on a later page": tiff_with_odd_second_page(),
}


@pytest.mark.parametrize("name", FINDINGS)
def test_what_fuzzing_found_is_no_fault(name):
    assert outcome(open_maze, FINDINGS[name]) in ("read", "refused")


def read_odd_picture(seed):
    rng = np.random.default_rng(seed)
    sides = [1, 1, 2, 3, 4, 7, 12, 40]
    height, width = rng.permutation([rng.choice(sides), rng.choice([*sides, 1800])])
    inks = rng.choice([0, 1, 128, 254, 255], (rng.choice([1, 2, 2, 3, 50]), 3)).astype(np.uint8)
    grain = rng.choice([1, 2, 5])
    choices = (rng.random((height, width)) ** rng.choice([1, 8]) * len(inks)).astype(int)
    pixels = inks[choices.repeat(grain, 0).repeat(grain, 1)[:height, :width]]
    ends = [(int(rng.integers(width)), int(rng.integers(height))) for _ in range(2)]
    start, exit = (end if rng.random() < 0.8 else None for end in ends)
    costs = rng.choice(list(COST_MODELS), p=[0.9, 0.05, 0.05])
    settings = Settings(costs, int(rng.choice([-10, 0, 0, 10])), bool(rng.random() < 0.8))
    solve(maze_of_picture(pixels, (start, exit), settings, Progress()))


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_tiny_or_senseless_picture_is_read():
    assert {outcome(read_odd_picture, seed) for seed in range(ROUNDS // 5)} == {"read"}
