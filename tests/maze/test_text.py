import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchlab.maze import MazeError, load_maze
from searchlab.maze.builders import builder_for

CLEAN = "#####\n#S 3#\n# # #\n#  E#\n#####\n"
COSTS = [[0] * 5, [0, 1, 1, 3, 0], [0, 1, 0, 1, 0], [0, 1, 1, 1, 0], [0] * 5]


@pytest.fixture
def load(tmp_path):
    def load(data):
        (tmp_path / "maze.txt").write_bytes(data if isinstance(data, bytes) else data.encode())
        return load_maze(tmp_path / "maze.txt")

    return load


FORMS = {
    "clean": CLEAN,
    "windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.encode("utf-16"),
    "cp1251 title": ("Мой лабиринт\n" + CLEAN).encode("cp1251"),
    "title with a hash": "# Maze 3\n\n" + CLEAN,
    "size lines": "5 5\n5\n" + CLEAN,
    "caption": CLEAN + "\nS is the start, # is a wall\n",
    "lower case": CLEAN.lower(),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n\n"),
    "indented": "".join(f"    {line}  \n" for line in CLEAN.splitlines()),
    "indented by a tab": "".join(f"\t{line}\n" for line in CLEAN.splitlines()),
    "spaced out": "\n".join(" ".join(line) for line in CLEAN.splitlines()),
    "from a web page": CLEAN.replace(" ", "\xa0"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_maze_as_people_save_it_reads_the_same(load, form):
    maze = load(FORMS[form])
    assert (maze.costs.tolist(), maze.start_at, maze.exit_at) == (COSTS, (1, 1), (3, 3))


def test_a_short_line_ends_in_floor(load):
    assert load("####\nS\n###E").costs.tolist() == [[0] * 4, [1] * 4, [0, 0, 0, 1]]


def test_open_rows_of_a_maze_without_a_border_are_kept(load):
    assert load("Tiny\n222\nS#E\n   \n").costs.tolist() == [
        [2, 2, 2],
        [1, 0, 1],
        [1, 1, 1],
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("Dear diary,\nnothing here.", "no maze was found"),
        (CLEAN.replace("3", "?"), r"line 2, column 4: '\?'"),
        ("##x##" + CLEAN[5:], "line 1, column 3: 'x'"),
        (CLEAN[:-6] + "#...#", r"line 5, column 2: '\.'"),
        ("\n".join(",".join(line) for line in CLEAN.splitlines()), "line 1, column 2: ','"),
        (CLEAN.replace("3", "S"), "line 2: a second S"),
        (bytes(range(256)) * 9, "neither a text maze nor a picture"),
    ],
)
def test_a_wrong_file_gets_a_message_with_its_name_and_the_cause(load, data, cause):
    with pytest.raises(MazeError, match=rf"maze\.txt: .*{cause}"):
        load(data)


@given(st.text("# SE3\n\r\tx,é", max_size=40).map(str.encode) | st.binary(max_size=40))
def test_any_bytes_give_a_maze_or_a_message(data):
    try:
        builder = builder_for(data)
    except MazeError as error:
        assert "\n" not in str(error)
    else:
        assert builder.width > 0 < builder.height
