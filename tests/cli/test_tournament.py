import json

import pytest


def test_a_seed_gives_every_bot_the_same_games_alone_or_together(cli):
    options = ("tournament", "--rules", "classic", "--games", 6, "--seed", 3, "--json")
    alone = json.loads(cli(*options, "--bot", "hunt")[1])
    first, second = json.loads(cli(*options, "--bot", "random", "--bot", "Hunt")[1])
    assert (alone["games"], alone["mean_shots"]) == (6, second["mean_shots"])
    assert second["difference"] == pytest.approx(second["mean_shots"] - first["mean_shots"])


def test_the_table_compares_with_the_first_bot(cli):
    status, output, _ = cli("tournament", "--bot", "hunt", "--bot", "random", "--games", 4)
    assert status == 0
    assert "Against hunt" in output and output.splitlines()[2].count("±") == 3


@pytest.mark.parametrize(
    ("option", "value"),
    [("--bot", "cheat"), ("--rules", "french"), ("--placement", "hand"), ("--games", "0")],
)
def test_a_bad_option_gets_one_line(cli, option, value):
    status, output, message = cli("tournament", option, value)
    assert (status, output, message.count("\n")) == (2, "", 1)


def test_the_report_lists_every_game(cli, tmp_path):
    output = cli("tournament", "--bot", "hunt", "--games", 3, "--report", tmp_path, "--json")[1]
    heading, *games = (tmp_path / "results.csv").read_text("utf-8-sig").split()
    mean = sum(int(game.split(",")[1]) for game in games) / 3
    assert (heading, json.loads(output)["mean_shots"]) == ("game,hunt", pytest.approx(mean))
    assert f"{mean:.2f}" in (tmp_path / "report.html").read_text(encoding="utf-8")


RULES = {"rows": 5, "cols": 6, "fleet": [2, 1]}
LONG = {"row": 0, "col": 0, "length": 2, "vertical": False}
SHORT = {"row": 3, "col": 3, "length": 1, "vertical": False}


@pytest.fixture
def against(cli, tmp_path):
    def play(fleets, *options, rules=RULES):
        (tmp_path / "rules.json").write_text(json.dumps(rules))
        (tmp_path / "fleets.json").write_text(json.dumps(fleets))
        files = ("--rules", tmp_path / "rules.json", "--fleets", tmp_path / "fleets.json")
        return cli("tournament", *files, "--json", *options)

    return play


def test_all_the_fleets_of_a_file_are_played_unless_games_is_fewer(against):
    fleets, hunt = [[LONG, SHORT]] * 4, ("--bot", "hunt")
    shots = json.loads(against(fleets, *hunt)[1])["shots"]
    assert len(shots) == 4
    assert json.loads(against(fleets, *hunt, "--games", 2)[1])["shots"] == shots[:2]
    _status, output, note = against(fleets, *hunt, "--games", 9, "--no-memory")
    assert json.loads(output)["shots"] == shots and "too few fleets" in note


@pytest.mark.parametrize(
    ("fleet", "cause"),
    [
        ([LONG], "lengths [2], but the rules need [2, 1]"),
        ([LONG, SHORT | {"row": 5}], "ship 2 does not fit"),
        ([LONG | {"col": -1}, SHORT], "ship 1 does not fit"),
        ([LONG, SHORT | {"row": 0, "col": 1}], "ships 1 and 2 overlap"),
        ([LONG, SHORT | {"row": 1, "col": 2}], "ships 1 and 2 touch"),
        ([LONG, {"row": 3, "col": 3}], "missing required field `length`"),
        (LONG, "not a list of ships"),
    ],
)
def test_an_illegal_fleet_is_named_with_the_cause(against, fleet, cause):
    status, output, message = against([[LONG, SHORT], fleet])
    assert (status, output) == (2, "")
    assert "fleets.json: fleet 2: " in message and cause in message


@pytest.mark.parametrize(
    ("fleets", "rules", "cause"),
    [
        ([], RULES, "fleets.json: this is not a list of fleets"),
        ({}, {"rules": RULES, "shots": []}, "fleets.json: this is not a list of fleets"),
        ([], RULES | {"salvos": True}, "rules.json: this is not a rules object"),
        ([], RULES | {"rows": 40}, "rules.json: a board has from 5 to 15"),
    ],
)
def test_a_bad_file_is_named(against, fleets, rules, cause):
    status, _output, message = against(fleets, rules=rules)
    assert status == 2 and cause in message


def test_your_own_bot_plays_in_the_workers_and_its_mistake_names_the_line(against, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("def choose(game): return game.open_cells[0]\ndef stuck(game): return 4, 4")
    mine, _hunt = json.loads(against([[LONG, SHORT]] * 2, "--bot", file, "--bot", "hunt")[1])
    assert (mine["bot"], mine["shots"]) == (f"{file}:choose", [18, 18])
    status, _output, message = against([[LONG, SHORT]], "--bot", f"{file}:stuck")
    assert status == 2 and "mine.py, line 2: it fired at (4, 4), which was shot" in message
