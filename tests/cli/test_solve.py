import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from searchlab.core.resources import resource
from tests.maze.drawing import draw

SIMPLE = resource("mazes/simple.txt")


def test_json_has_the_promised_fields(cli):
    status, output, _ = cli("solve", SIMPLE, "--json", "--start", "1,1", "--exit", "2,1")
    result = json.loads(output)
    assert result.pop("time_ms") > 0
    assert (status, result) == (
        0,
        {
            "found": True,
            "path": [[1, 1], [2, 1]],
            "path_length": 1,
            "cost": 1,
            "visited_count": 3,
            "warnings": [],
        },
    )


def test_no_route_is_status_1(cli):
    status, output, _ = cli("solve", resource("mazes/no-exit.txt"), "--json")
    result = json.loads(output)
    assert (status, result["path"], result["path_length"], result["cost"]) == (1, [], None, None)
    assert cli("solve", resource("mazes/no-exit.txt"))[1].count("\nNo route from 1,1") == 1


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "dijkstra", "astar"])
@pytest.mark.parametrize("maze", ["ten by ten", "one cell", "one pixel"])
def test_a_start_that_is_the_exit_is_a_route_of_no_moves(cli, tmp_path, maze, algorithm):
    file, end = (SIMPLE, 1) if maze == "ten by ten" else (tmp_path / "maze", 0)
    if maze == "one cell":
        file.write_text("S")
    elif maze == "one pixel":
        Image.new("1", (1, 1), 1).save(file, "PNG")
    ends = "--start", f"{end},{end}", "--exit", f"{end},{end}"
    status, output, _ = cli("solve", file, *ends, "--algorithm", algorithm, "--json")
    result = json.loads(output)
    assert (status, result["path"], result["path_length"]) == (0, [[end, end]], 0)


def test_plain_output(cli):
    output = cli("solve", SIMPLE, "--algorithm", "A*")[1]
    assert output.startswith("##########\n#S   #   #\n#*## # # #\n")
    assert output.count("*") == 13
    assert "\nRoute from 1,1 to 8,8: 14 moves, cost 14.\nVisited 15 cells in" in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "missing.txt: there is no such file"),
        ([SIMPLE.parent], "this is a folder"),
        ([SIMPLE, "--start", "0,0"], "simple.txt: the start 0,0 is in a wall"),
        ([SIMPLE, "--exit", "0,0"], "simple.txt: the exit 0,0 is in a wall"),
        ([SIMPLE, "--exit", "-1,3"], "the exit -1,3 is outside the maze"),
        ([SIMPLE, "--start", "one"], "--start must be two whole numbers"),
        ([SIMPLE, "--algorithm", "magic"], "bfs, dfs, dijkstra, astar"),
        ([SIMPLE, "--costs", "colour"], "--costs is for pictures"),
        ([SIMPLE, "--page", "2"], "no page 2"),
        ([SIMPLE, "--output", "route.doc"], "route.doc: the name must end in"),
        ([SIMPLE, "--output", "no/folder/route.png"], "cannot be saved"),
        ([SIMPLE, "--colour"], "--colour"),
        ([resource("mazes/blue-path.png")], "Give --start X,Y and --exit X,Y"),
        ([resource("mazes/blue-path.png"), "--start", "5000,1"], "outside the maze"),
    ],
)
def test_bad_input_is_one_line_and_status_2(cli, arguments, cause):
    status, output, messages = cli("solve", *arguments)
    assert (status, output, messages.count("\n")) == (2, "", 1)
    assert cause in messages


def test_a_picture_with_two_doors_needs_no_coordinates_whatever_its_name(cli, tmp_path):
    drawing = draw()
    (tmp_path / "maze.txt").write_bytes(drawing.encoded())
    assert drawing.allows(json.loads(cli("solve", tmp_path / "maze.txt", "--json")[1])["path"])
    given = "{},{}".format(*drawing.exit)
    back = json.loads(cli("solve", tmp_path / "maze.txt", "--json", "--start", given)[1])["path"]
    assert drawing.allows(back[::-1])


@pytest.mark.parametrize(
    ("floor", "ink"),
    [
        ("white", "black"),
        ("black", "white"),
        ("red", "white"),
        ("blue", "orange"),
        ("white", "red"),
    ],
)
def test_the_saved_route_is_full_size_and_stands_out(cli, tmp_path, floor, ink):
    floor, ink = (Image.new("RGB", (1, 1), name).getpixel((0, 0)) for name in (floor, ink))
    drawing = draw(floor=floor, ink=ink)
    file, saved = drawing.saved(tmp_path / "in.png"), tmp_path / "out.png"
    path = json.loads(cli("solve", file, "--json", "--output", saved)[1])["path"]
    pixels = np.asarray(Image.open(saved)).astype(int)
    x, y = path[len(path) // 2]
    assert min(np.linalg.norm(pixels[y, x] - colour) for colour in (floor, ink)) > 130
    assert (pixels == drawing.pixels)[(drawing.pixels == ink).all(axis=2)].all()


@pytest.mark.parametrize("suffix", ["png", "JPG", "bmp", "webp", "tiff", "gif"])
def test_a_one_bit_picture_is_saved_in_colour(cli, tmp_path, suffix):
    Image.fromarray(draw().pixels).convert("1").save(tmp_path / "in.png")
    assert cli("solve", tmp_path / "in.png", "--output", tmp_path / f"out.{suffix}")[0] == 0
    assert np.ptp(np.asarray(Image.open(tmp_path / f"out.{suffix}").convert("RGB")), 2).max() > 150


def test_the_input_is_never_overwritten(cli, tmp_path):
    file = draw().saved(tmp_path / "in.png")
    before = file.read_bytes()
    link = Path.hardlink_to if sys.platform == "win32" else Path.symlink_to  # That needs no rights.
    link(tmp_path / "link.png", file)
    for name in ("in.png", "link.png"):
        status, _, messages = cli("solve", file, "--output", tmp_path / name)
        assert (status, file.read_bytes()) == (2, before)
        assert "the maze's own file" in messages


def test_help_and_version(cli):
    assert "solve" in cli("--help")[1]
    assert "--start" in cli("solve", "--help")[1]
    assert cli("--version")[1][0].isdigit()


def imported_by(code):
    script = f"import sys; {code}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_solving_imports_no_qt_and_the_window_imports_nothing_heavy():
    solving = f"from searchlab.cli.main import execute; execute(['solve', {str(SIMPLE)!r}])"
    assert not {"numba", "PySide6"} & imported_by(solving)
    assert {"numba", "cv2", "PIL", "PySide6"} & imported_by("import searchlab.ui.app") == {
        "PySide6"
    }
