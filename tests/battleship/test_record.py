from dataclasses import replace

import msgspec
import pytest

from searchlab.battleship.bots import BOTS
from searchlab.battleship.game import Side
from searchlab.battleship.record import Record, Score, Scorekeeper
from searchlab.battleship.rules import Rules
from searchlab.battleship.saved import dump_game, load_game
from searchlab.battleship.sessions.play import PlaySession
from tests.battleship.playing import SMALL, bot_replies, fire, play_out, start, targets


@pytest.fixture
def session():
    return start(PlaySession)[0]


def again(session, *rules):
    session.new_game(*rules)
    session.runner.finish()


def against(session, name):
    session.choose_bot(BOTS[name])
    session.runner.finish()


def test_there_is_a_score_for_each_opponent_and_each_set_of_rules(session):
    play_out(session, to_win=True)
    again(session)
    play_out(session, to_win=False)
    assert session.score == Score(1, 1)
    against(session, "hunt")
    assert session.score == Score(0, 0)
    against(session, "exact")
    again(session, replace(SMALL, may_touch=True))
    assert session.score == Score(0, 0)
    again(session, SMALL)
    assert session.score == Score(1, 1)


def test_undo_after_the_end_changes_nothing(session):
    play_out(session, to_win=False)
    while session.game.moves:
        session.history.undo()
    assert session.score == Score(0, 1)
    play_out(session, to_win=True)
    assert (session.game.winner, session.score) == (Side.PLAYER, Score(0, 1))


@pytest.mark.parametrize(("to_win", "score"), [(True, Score(0, 0)), (False, Score(0, 1))])
@pytest.mark.parametrize("trick", ["undo", "look"])
def test_after_a_trick_a_game_can_only_be_lost(session, trick, to_win, score):
    if trick == "undo":
        fire(session, targets(session, hit=False)[0])
        session.history.undo()
    else:
        session.open_dock(Side.BOT)
        session.open_dock(None)
    play_out(session, to_win)
    assert session.score == score


def test_undo_and_then_redo_is_no_trick(session):
    fire(session, targets(session, hit=True)[0])
    session.history.undo()
    session.history.redo()
    play_out(session, to_win=True)
    assert session.score == Score(1, 0)


def test_a_nearly_lost_game_that_is_left_is_lost_with_the_next_games_first_shot(session):
    while len(session.game.position(Side.BOT).struck) < 5:
        fire(session, targets(session, hit=False)[0])
        while session.bot_is_ready and len(session.game.position(Side.BOT).struck) < 5:
            session.let_bot_fire()
            session.runner.finish()
    again(session)
    assert session.score == Score(0, 0)  # New game can still be undone.
    fire(session, targets(session, hit=False)[0])
    assert session.score == Score(0, 1)
    bot_replies(session, session.runner)
    again(session)
    fire(session, targets(session, hit=False)[0])
    assert session.score == Score(0, 1)  # A game that has hardly begun may be left.


def test_a_saved_game_shows_its_own_score_and_leaves_the_lasting_one_alone(session):
    play_out(session, to_win=True)
    again(session)
    saved = load_game(dump_game(session.to_save))
    play_out(session, to_win=False)
    record = session.keeper.record
    session.open(saved)
    assert session.score == Score(1, 0)
    play_out(session, to_win=True)
    assert (session.score, session.keeper.record) == (Score(2, 0), record)
    again(session)
    assert session.score == Score(1, 1)


def test_the_score_is_reset_and_undo_brings_it_back(session):
    play_out(session, to_win=True)
    session.reset_score()
    assert session.score == Score(0, 0)
    session.history.undo()
    assert session.score == Score(1, 0)


def test_the_expert_sees_a_fleet_only_when_the_game_is_over_and_can_forget(session):
    against(session, "expert")
    ships = session.game.fleets[Side.PLAYER].ships
    fire(session, targets(session, hit=False)[0])
    bot_replies(session, session.runner)
    assert not session.keeper.memory(SMALL).fleets
    play_out(session, to_win=True)
    again(session)
    assert [set(fleet) for fleet in session.game.bot.memory.fleets] == [set(ships)]
    session.forget()
    assert not session.game.bot.memory.fleets and not session.keeper.memory(SMALL).fleets
    session.history.undo()
    assert session.game.bot.memory.fleets
    again(session, Rules(5, 5, (2,)))
    assert not session.game.bot.memory.fleets


def test_the_record_and_a_saved_expert_survive_as_json(session):
    against(session, "expert")
    play_out(session, to_win=False)
    again(session)
    fire(session, targets(session, hit=False)[0])
    record = session.keeper.record
    assert msgspec.json.decode(msgspec.json.encode(record), type=Record) == record
    assert load_game(dump_game(session.to_save)).bot == session.game.bot


def test_the_first_releases_score_becomes_the_lasting_one(session):
    keeper = Scorekeeper()
    game = keeper.adopt(replace(session.game, earlier_wins={Side.PLAYER: 2, Side.BOT: 3}))
    assert keeper.score(game) == Score(2, 3) and keeper.is_open(game)
