import io
import json
import subprocess
import sys

import pytest


def position(*shots, rules="russian"):
    keys = ("row", "col", "result", "length")
    return {"rules": rules, "shots": [dict(zip(keys, shot, strict=False)) for shot in shots]}


@pytest.fixture
def odds(cli, tmp_path):
    def run(content, *options):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (tmp_path / "game.json").write_bytes(data)
        return cli("odds", tmp_path / "game.json", *options)

    return run


def test_one_position_gives_one_object(odds):
    rules = {"rows": 5, "cols": 6, "fleet": [2], "may_touch": False}
    status, output, _ = odds(position((0, 0, "hit"), rules=rules), "--json")
    counts = [[2, 1, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0], *[[0] * 6] * 3]
    assert status == 0
    assert json.loads(output) == {
        "layouts": 2,
        "counts": counts,
        "best": [[0, 1], [1, 0]],
        "exact": True,
    }


def test_a_list_gives_a_list(odds):
    answers = json.loads(odds([position(), position(rules="Classic")], "--json")[1])
    assert [each["layouts"] for each in answers] == [1_855_545_978_831_780, 15_046_987_768]


def test_the_board_is_printed_as_percentages(cli, monkeypatch):
    data = json.dumps(position((4, 4, "hit"), (5, 4, "miss"))).encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    lines = cli("odds", "-")[1].splitlines()
    assert lines[5].split()[4:7] == ["45.9", "x", "46.4"]
    assert lines[-1] == "Best: F5 (46.4%)"


def test_an_estimate_says_so(odds):
    large = position(rules={"rows": 15, "cols": 15, "fleet": [5, 4, 3, 3, 2, 2, 1]})
    answer = json.loads(odds(large, "--json")[1])
    assert answer["exact"] is False and 0 < answer["error"] < 0.02
    assert "An estimate" in odds(large)[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"{", "not valid JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0", "not"),
        ({"rules": "russian"}, "shots"),
        (position(rules="french"), "'french' is not one of russian, classic"),
        (position(rules={"rows": 8, "cols": 8, "fleet": [2], "maytouch": True}), "maytouch"),
        (position(rules={"rows": 6, "cols": 6, "fleet": [1] * 10}), "no way was found"),
        (position((10, 0, "miss")), "off the board"),
        (position((-1, 0, "miss")), "off the board"),
        (position((0, 0, "splash")), "splash"),
        (position((0, 0, "hit", 2)), "only a sinking shot"),
        (position((0, 0, "sunk", 0)), "length"),
        (position((0, 0, "miss"), (0, 0, "miss")), "shot 2: that cell was shot before"),
        ([position(), position((0, 0, "hit"), (1, 1, "hit"))], "position 2: no layout fits shot 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line(odds, content, cause):
    status, output, message = odds(content, "--json")
    assert (status, output, message.count("\n")) == (2, "", 1)
    assert "game.json" in message and cause in message


def test_the_opening_book_needs_neither_numba_nor_qt():
    script = (
        "import sys; from searchlab.cli.main import execute;"
        "sys.exit(execute(['odds', '-']) or 'numba' in sys.modules or 'PySide6' in sys.modules)"
    )
    data = json.dumps(position((7, 3, "hit"))).encode()
    assert subprocess.run([sys.executable, "-c", script], input=data).returncode == 0
