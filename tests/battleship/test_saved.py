import json
from pathlib import Path
from random import Random

import pytest

from searchlab.battleship.bots import BOTS
from searchlab.battleship.game import Fleet, Game, Mode, Side
from searchlab.battleship.placement import uniform
from searchlab.battleship.rules import CLASSIC, RUSSIAN, Rules
from searchlab.battleship.saved import dump_game, load_game, load_positions
from searchlab.core.errors import InputError
from searchlab.core.work import Progress
from tests.battleship.reference import written

SAMPLE = Path(__file__).with_name("saved-v1.json")


@pytest.mark.parametrize("rules", [RUSSIAN, CLASSIC, Rules(5, 8, (3, 1), True, True)])
@pytest.mark.parametrize("mode", Mode)
def test_a_game_comes_back_as_it_was_saved(rules, mode):
    rng = Random(0)
    fleets = {owner: Fleet(uniform(rules, rng, Progress()), "hand") for owner in mode.owners}
    game = Game(mode, rules, BOTS["hunt"], 7, fleets, earlier_wins={Side.BOT: 2})
    if fleets:
        for cell in rng.sample(rules.cells(), 20):
            game = game.fire(cell)
    else:
        game = game.with_position(written(rules, "A1 hit, C3 miss"))
    assert load_game(dump_game(game)) == game


def test_version_1_still_opens():
    game = load_game(SAMPLE.read_bytes())
    assert (game.mode, game.rules, len(game.moves)) == (Mode.PLAY, RUSSIAN, 24)
    assert load_positions(SAMPLE.read_bytes()) == game.position(Side.PLAYER)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encoding_and_letter_case_do_not_matter(encoding):
    text = SAMPLE.read_text().upper().replace("\n", "\r\n")
    assert load_game(text.encode(encoding)) == load_game(SAMPLE.read_bytes())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda game: game.update(version=2), "version 2"),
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
