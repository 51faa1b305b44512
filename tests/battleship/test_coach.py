from random import Random

import pytest

from searchlab.battleship.bots import BOTS
from searchlab.battleship.coach import judge
from searchlab.battleship.game import Fleet, Game, Mode, Side
from searchlab.battleship.notation import cell_name, parse_cell
from searchlab.battleship.odds import odds_for
from searchlab.battleship.placement import uniform
from searchlab.battleship.rules import Rules, Ship
from searchlab.battleship.turns import in_short, turns_of
from searchlab.core.work import Progress
from tests.battleship.reference import SMALL_RULES

ONE_SHIP = Rules(5, 5, (3,), extra_shot=True)  # 30 layouts


def game_with(rules, ships, *salvos):
    game = Game(Mode.WATCH, rules, fleets={Side.PLAYER: Fleet(ships, "hand")})
    for salvo in salvos:
        game = game.fire(*(parse_cell(name, rules) for name in salvo.split()))
    return game


def test_accuracy_luck_and_cost_worked_out_by_hand():
    game = game_with(ONE_SHIP, (Ship(0, 0, 3),), "A1", "E5", "B1", "C1")
    verdict = judge(game, Side.BOT, odds_for)
    chances, best = [2 / 30, 0, 1 / 2, 1], [6 / 30, 1 / 2, 1 / 2, 1]
    assert verdict.accuracy == pytest.approx(sum(chances) / sum(best))
    assert verdict.luck == pytest.approx(3 - sum(chances))
    worst, second = verdict.costliest
    assert (worst.number, cell_name(worst.left_hit), worst.cost) == (1, "A1", 0.5)
    assert (second.number, cell_name(second.best), second.left_hit) == (0, "C3", None)


def test_a_salvo_is_judged_by_the_map_that_it_was_aimed_with():
    rules = Rules(5, 5, (3, 2), may_touch=True, salvo=True)
    game = game_with(rules, (Ship(0, 0, 3), Ship(4, 0, 2)), "A1 C3")
    corner, centre = judge(game, Side.BOT, odds_for).choices
    assert centre.cost == 0 and corner.cost > 0 and corner.best != centre.cell
    assert corner.position.shots == centre.position.shots == ()


@pytest.mark.parametrize("rules", SMALL_RULES)
def test_the_exact_bot_is_perfectly_accurate(rules):
    game = game_with(rules, uniform(rules, Random(1), Progress()))
    assert game.bot is BOTS["exact"]
    while not game.winner:
        game = game.bot_fires(Progress())
    verdict = judge(game, Side.BOT, odds_for)
    assert (verdict.accuracy, verdict.costliest) == (pytest.approx(1), [])
    assert verdict.hits == sum(rules.fleet)


def test_a_turn_ends_with_a_miss_and_is_told_without_the_hits_that_sank():
    game = game_with(ONE_SHIP, (Ship(0, 0, 3),), "A1", "E5", "D4", "B1", "C1")
    turns = turns_of(game, Side.BOT)
    assert [[number for number, _shot in turn] for turn in turns] == [[0, 1], [2], [3, 4]]
    assert [number for number, _shot in in_short(game, Side.BOT, turns[2])] == [4]
