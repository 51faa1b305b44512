import json
from pathlib import Path
from random import Random

import pytest

from searchlab.battleship.bots import BOTS
from searchlab.battleship.candidates import open_cells
from searchlab.battleship.game import Fleet, Game, Mode, Side
from searchlab.battleship.placement import uniform
from searchlab.battleship.rules import NAMED_RULES, RUSSIAN, Rules, Ship
from searchlab.battleship.saved import dump_game, load_game, load_positions
from searchlab.battleship.student import OwnBot
from searchlab.core.errors import InputError
from searchlab.core.work import Progress
from tests.battleship.reference import shoot, written

SAMPLE = Path(__file__).with_name("saved-v1.json")


@pytest.mark.parametrize("rules", [*NAMED_RULES.values(), Rules(5, 8, (3, 1), True, True, True)])
@pytest.mark.parametrize("mode", Mode)
def test_a_game_comes_back_as_it_was_saved(rules, mode):
    rng = Random(0)
    fleets = {owner: Fleet(uniform(rules, rng, Progress()), "hand") for owner in mode.owners}
    game = Game(mode, rules, BOTS["hunt"], 7, fleets, earlier_wins={Side.BOT: 2})
    if mode == Mode.PAPER:
        game = game.with_position(Side.PLAYER, written(rules, "A1 hit, C3 miss"))
        shot_at = shoot(rules, fleets[Side.PLAYER].ships, rules.cells()[:9])
        game = game.with_position(Side.BOT, shot_at)
    else:
        for _salvo in range(6):
            game = game.fire(*rng.sample(open_cells(game.position(game.turn)), game.shots_due))
    assert load_game(dump_game(game)) == game


def test_a_fleet_that_is_half_placed_and_a_students_bot_are_saved():
    bot = OwnBot(Path("/Мои Bots/My: Bot.py"), "CleverBot")
    fleets = {Side.PLAYER: Fleet((Ship(0, 0, 4),), "hand")}
    game = Game(Mode.WATCH, RUSSIAN, bot, 7, fleets, earlier_wins={})
    assert load_game(dump_game(game)) == game


def test_a_salvo_must_be_whole():
    rules = NAMED_RULES["salvo"]
    fleets = {Side.PLAYER: Fleet(uniform(rules, Random(0), Progress()), "hand")}
    game = Game(Mode.WATCH, rules, fleets=fleets).fire(*rules.cells()[:4])
    with pytest.raises(InputError, match="too few shots"):
        load_game(dump_game(game))


@pytest.mark.parametrize(
    ("announce", "shot", "cause"),
    [
        ("nothing", {"result": "sunk"}, "only a hit or a miss"),
        ("sinking", {"result": "hit", "length": 2}, "only a sinking shot"),
        ("every-hit", {"result": "miss", "length": 2}, "no length"),
    ],
)
def test_an_answer_must_be_one_that_the_rules_give(announce, shot, cause):
    rules = {"rows": 5, "cols": 5, "fleet": [2], "announce": announce}
    position = {"rules": rules, "shots": [{"row": 0, "col": 0, **shot}]}
    with pytest.raises(InputError, match=cause):
        load_positions(json.dumps(position).encode())


def test_version_1_still_opens():
    game = load_game(SAMPLE.read_bytes())
    assert (game.mode, game.rules, len(game.moves)) == (Mode.PLAY, RUSSIAN, 24)
    assert game.earlier_wins == json.loads(SAMPLE.read_text())["earlier_wins"]
    assert load_positions(SAMPLE.read_bytes()) == game.position(Side.PLAYER)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encoding_and_letter_case_do_not_matter(encoding):
    text = SAMPLE.read_text().upper().replace("\n", "\r\n")
    assert load_game(text.encode(encoding)) == load_game(SAMPLE.read_bytes())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda game: game.update(version=3), "version 3"),
        (lambda game: game.update(format="other"), "not a saved game"),
        (lambda game: game.update(bot="cheat"), "'cheat' is not one of"),
        (lambda game: game.pop("shots"), "shots"),
        (lambda game: game["fleets"].pop("bot"), "fleets"),
        (lambda game: game["fleets"]["bot"]["ships"][0].update(row=40), "fleets"),
        (lambda game: game["shots"][0].update(by="bot"), "shot 1: it is fired out of turn"),
        (lambda game: game["shots"][0].update(result="sunk", length=4), "does not agree"),
    ],
)
def test_a_spoilt_game_is_refused(spoil, cause):
    game = json.loads(SAMPLE.read_text())
    spoil(game)
    with pytest.raises(InputError, match=cause):
        load_game(json.dumps(game).encode())
