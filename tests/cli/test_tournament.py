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
    assert "Against hunt" in output and output.splitlines()[2].count("±") == 2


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
