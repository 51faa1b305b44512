from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchlab.battleship.bots import BOTS
from searchlab.battleship.game import Side
from searchlab.battleship.odds import odds_for
from searchlab.battleship.position import Result, Shot, ships_afloat
from searchlab.battleship.rules import Cell, Rules, Ship
from searchlab.battleship.sessions.paper import PaperSession
from searchlab.battleship.sessions.placing import Placing
from searchlab.battleship.sessions.play import PlaySession
from searchlab.battleship.sessions.watch import WatchSession
from searchlab.battleship.student import OwnBot
from searchlab.core.playback import END
from searchlab.core.work import Cancelled, Progress
from tests.battleship.playing import SMALL, QueueRunner, bot_replies, fire, start, targets

SALVO = Rules(6, 6, (3, 2, 1), may_touch=True, salvo=True)


def play_turns(session, turns):
    """The game after each turn of a hit, a miss and the bot's reply."""
    games = [session.game]
    for _turn in range(turns):
        fire(session, targets(session, hit=True)[0])
        fire(session, targets(session, hit=False)[0])
        bot_replies(session, session.runner)
        games.append(session.game)
    return games


@pytest.mark.parametrize("extra_shot", [True, False])
def test_a_hit_earns_another_shot_only_if_the_rules_say_so(extra_shot):
    session, _runner, _errors = start(PlaySession, replace(SMALL, extra_shot=extra_shot))
    fire(session, targets(session, hit=True)[0])
    assert session.game.turn == (Side.PLAYER if extra_shot else Side.BOT)


def test_shots_chosen_during_the_bots_turn_wait_and_keep_their_order():
    session, runner, _errors = start(PlaySession)
    cells = targets(session, hit=False)[:3]
    fire(session, *cells)
    assert session.aimed == cells[1:]
    bot_replies(session, runner)
    assert session.game.position(Side.PLAYER).cells(*Result) == cells and not session.aimed


def test_a_salvo_has_a_shot_for_each_ship_afloat_and_is_answered_at_its_end():
    session, runner, _errors = start(PlaySession, SALVO)
    first, second, third, fourth = targets(session, hit=False)[:4]
    fire(session, first, second, second, third)  # The second cell is taken back.
    assert session.game.moves == ()
    fire(session, fourth)
    assert session.game.position(Side.PLAYER).cells(*Result) == [first, third, fourth]
    bot_replies(session, runner)
    while not session.game.winner:
        game = session.game
        afloat = ships_afloat(game.fleets[Side.PLAYER].ships, game.position(Side.BOT))
        fire(session, *targets(session, hit=False)[:afloat])
        assert len(session.game.last_salvo) == afloat
        bot_replies(session, runner)
    assert afloat < 3


def test_a_review_shows_what_was_known_when_the_salvo_was_aimed():
    session, _runner, _errors = start(PlaySession, SALVO)
    fire(session, *targets(session, hit=False)[:3])
    session.review(2)
    assert session.shown.moves == ()


def test_undo_takes_back_a_whole_turn_and_redo_replays_it():
    session, _runner, _errors = start(PlaySession)
    games = play_turns(session, 2)
    for step, expected in [("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2)]:
        getattr(session.history, step)()
        assert session.game == games[expected]


def test_undo_works_in_a_game_that_was_resumed():
    games = play_turns(start(PlaySession)[0], 2)
    session, _runner, _errors = start(PlaySession, seed=1)
    session.restore(games[2])
    for expected in games[1], games[0]:
        session.history.undo()
        assert session.game == expected
    assert session.history.undo_name is None


def test_undo_stops_a_bot_that_is_thinking_and_drops_the_waiting_shots():
    session, runner, _errors = start(PlaySession)
    fire(session, *targets(session, hit=False)[:2])
    session.let_bot_fire()
    session.history.undo()
    runner.finish()
    assert (session.game.moves, session.aimed) == ((), [])


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 35)), max_size=15))
def test_any_run_of_commands_undone_restores_the_game(actions):
    session, runner, _errors = start(PlaySession)
    session._edits.clear()
    first, placing = session.game, Placing(session, Side.PLAYER)
    for action, number in actions:
        cell = SMALL.cells()[number]
        match action:
            case 0:
                session.new_game()
            case 1:
                placing.shuffle("edges")
            case 2:
                placing.move(next(iter(placing.fleet.ships), None), Ship(*cell, 3))
            case 3:
                session.choose_bot([*BOTS.values()][number % 5])
            case 4:
                placing.clear()
            case 5:
                placing.finish()
            case _:
                session.aim(cell)
        bot_replies(session, runner)
    last = session.game
    while session.history.undo_name:
        session.history.undo()
    assert session.game == first
    while session.history.redo_name:
        session.history.redo()
    assert session.game == last


def test_a_new_game_keeps_a_fleet_that_was_placed_by_hand_or_is_asked_for():
    session, runner, _errors = start(PlaySession)
    placing = Placing(session, Side.PLAYER)

    def is_kept(**wishes):
        ships = placing.fleet.ships
        session.new_game(**wishes)
        runner.finish()
        return placing.fleet.ships == ships

    assert not is_kept() and is_kept(keep_fleet=True)
    placing.clear()
    assert placing.move(None, Ship(0, 0, 3)) and not placing.move(None, Ship(1, 0, 2))
    assert not placing.move(None, Ship(4, 0, 3))  # The fleet has only one.
    placing.finish()
    runner.finish()
    assert SMALL.allows(placing.fleet.ships) and Ship(0, 0, 3) in placing.fleet.ships
    assert is_kept() and not is_kept(rules=replace(SMALL, fleet=(2, 2)))


def test_each_opponent_hides_its_fleet_in_its_own_way():
    session, runner, _errors = start(PlaySession)
    own = session.game.fleets[Side.PLAYER]
    session.choose_bot(BOTS["expert"])
    runner.finish()
    assert session.game.fleets[Side.BOT].placement == "packed"
    assert session.game.fleets[Side.PLAYER] == own


def test_the_map_over_the_players_fleet_is_the_bots_own_if_it_has_one():
    session, runner, _errors = start(PlaySession)
    position = session.game.position(Side.BOT)
    for name, bot in BOTS.items():
        session.choose_bot(bot)
        runner.finish()
        forecast = session.forecast(Side.BOT, position)
        assert forecast.odds == (bot.own_map(position) or odds_for(position))
        assert (forecast.favourites is None) == (name in ("random", "hunt")) != bot.has_map


def test_a_bot_that_a_file_names_is_not_run_unasked():
    for kind in PlaySession, WatchSession:
        session, runner, errors = start(kind)
        session.open(replace(session.played, bot=OwnBot(Path("missing.py"), "choose")))
        if kind is PlaySession:
            fire(session, targets(session, hit=False)[0])
            bot_replies(session, runner)
        runner.finish()
        assert session.needs_consent and not errors
        session.trust(session.game.bot)
        if kind is PlaySession:
            bot_replies(session, runner)
        runner.finish()
        assert ["missing.py" in str(error) for error in errors] == [True] and session.paused


def test_rules_that_no_layout_fits_leave_the_game_as_it_was():
    for kind in PlaySession, WatchSession, PaperSession:
        session, runner, errors = start(kind)
        session.new_game(Rules(6, 6, (1,) * 10))
        runner.finish()
        assert (session.game.rules, len(errors), session.is_busy) == (SMALL, 1, False)


def test_review_shows_the_game_before_the_shot_with_its_odds():
    session, runner, _errors = start(PlaySession)
    fire(session, targets(session, hit=False)[0])
    bot_replies(session, runner)
    session.review(1)
    assert session.shown == session.game.first(1)
    assert session.odds(session.shown.position(Side.BOT)).exact
    assert not session.is_turn_of(Side.PLAYER)


def test_cancelled_counting_waits_until_it_is_resumed():
    session, runner, _errors = start(PlaySession)
    session.aim(targets(session, hit=False)[0])
    runner.run("play")
    runner.waiting.pop("play odds")[2](Cancelled())
    assert session.paused and not runner.waiting
    session.resume()
    bot_replies(session, runner)
    assert session.game.position(Side.BOT).shots


def test_a_watched_bot_plays_to_the_end_behind_the_playback():
    session, runner, _errors = start(WatchSession)
    whole = session.game
    assert whole.winner == Side.BOT and session.shown.moves == ()
    session.playback.step_by(3)
    assert session.shown == whole.first(3)
    session.choose_bot(BOTS["random"])
    runner.finish()
    assert session.game.fleets == whole.fleets and session.playback.step == 0
    session.history.undo()
    runner.finish()
    assert (session.game, session.playback.step) == (whole, 3)
    session.playback.seek(END)
    session.history.undo()
    assert session.playback.step == 3


def test_playing_waits_for_a_bot_that_is_still_counting():
    session, runner, _errors = start(WatchSession)
    session.open(session.game.first(2))
    session.playback.toggle()
    session.playback.tick(60)
    assert (session.playback.step, session.playback.playing) == (2, True)
    runner.finish()
    assert session.playback.step == 2
    session.playback.tick(60)
    assert session.played.winner and not session.playback.playing


def test_a_refused_answer_changes_nothing():
    session, runner, errors = start(PaperSession)
    session.enter(Shot(Cell(2, 2), Result.HIT))
    runner.finish()
    before, undo = session.game, session.history.undo_name
    session.enter(Shot(Cell(3, 3), Result.HIT))
    runner.finish()
    assert (session.game, session.history.undo_name) == (before, undo)
    assert "would touch" in str(errors[0])


def test_answers_given_while_busy_are_all_taken_and_refusals_are_told_at_the_end():
    session, runner, errors = start(PaperSession)
    hit, touching, miss, undone = Cell(2, 2), Cell(3, 3), Cell(0, 0), Cell(5, 5)
    session.enter(Shot(hit, Result.HIT))
    session.enter(Shot(touching, Result.HIT))
    session.click(miss, 1)
    session.click(undone, 1)
    session.history.undo()
    assert session.waiting_cells == [hit, touching, miss]
    runner.run("paper")
    runner.run("paper")
    assert not errors
    runner.finish()
    assert set(session.game.position(Side.PLAYER).cells(*Result)) == {hit, miss}
    assert len(errors) == 1


def test_on_paper_the_player_is_told_what_to_answer():
    session, runner, _errors = start(PaperSession)
    session.click(Cell(0, 0), 1)
    placing = Placing(session, Side.PLAYER)
    placing.shuffle()
    runner.finish()
    first, second = next(ship for ship in placing.fleet.ships if ship.length == 2).cells()
    for cell in first, second:
        session.toggle_opponents_shot(cell)
    runner.finish()
    assert [move.shot.result for move in session.game.moves] == ["miss", "hit", "sunk"]
    session.toggle_opponents_shot(first)
    runner.finish()
    assert session.game.position(Side.BOT).shots == (Shot(second, Result.HIT),)


def test_nothing_is_counted_until_the_session_is_shown():
    runner = QueueRunner()
    session = PlaySession(runner, Random(0))
    session.failed.subscribe(pytest.fail)
    assert not runner.waiting
    session.resume()
    work, _done, _failed = runner.waiting["play prepare"]
    work(progress := Progress())
    assert "Preparing" in progress.label


def test_earlier_maps_are_counted_without_a_progress_bar():
    game = play_turns(start(PlaySession)[0], 2)[-1]
    session, runner, _errors = start(PlaySession, seed=1)
    session.restore(game)
    labels = []
    while job := runner.waiting.pop("play odds", None):
        work, done, _failed = job
        done(work(progress := Progress()))
        labels.append(bool(progress.label))
    assert labels[0] and not labels[-1] and labels == sorted(labels, reverse=True)
