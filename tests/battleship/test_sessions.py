from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchlab.battleship.bots import BOTS
from searchlab.battleship.candidates import open_cells
from searchlab.battleship.game import Side
from searchlab.battleship.modes import PaperSession, PlaySession, WatchSession
from searchlab.battleship.position import Result, Shot
from searchlab.battleship.rules import Cell, Rules, Ship
from searchlab.core.playback import END
from searchlab.core.work import Cancelled, Progress
from tests.support import InlineRunner

SMALL = Rules(6, 6, (3, 2, 1), extra_shot=True)


class QueueRunner(InlineRunner):
    """Holds work until it is told to run, as a thread would."""

    def __init__(self):
        self.waiting = {}

    def submit(self, kind, *job):
        self.waiting[kind] = job

    def drop(self, kind):
        self.waiting.pop(kind, None)

    def finish(self):
        while self.waiting:
            kind = next(iter(self.waiting))
            super().submit(kind, *self.waiting.pop(kind))


def start(kind, rules=SMALL, seed=0):
    runner, errors = QueueRunner(), []
    session = kind(runner, Random(seed))
    session.failed.subscribe(errors.append)
    session.new_game(rules)
    runner.finish()
    return session, runner, errors


def bot_replies(session, runner):
    runner.finish()
    while session.bot_is_ready:
        session.let_bot_fire()
        runner.finish()


def targets(session, hit):
    ships = {cell for ship in session.game.fleets[Side.BOT].ships for cell in ship.cells()}
    return [c for c in open_cells(session.game.position(Side.PLAYER)) if (c in ships) == hit]


@pytest.mark.parametrize("extra_shot", [True, False])
def test_a_hit_earns_another_shot_only_if_the_rules_say_so(extra_shot):
    session, _runner, _errors = start(PlaySession, replace(SMALL, extra_shot=extra_shot))
    assert session.fire(targets(session, hit=True)[0])
    assert session.fire(targets(session, hit=False)[0]) == extra_shot
    assert session.game.turn == Side.BOT


def test_undo_takes_back_a_whole_turn_and_redo_replays_it():
    session, runner, _errors = start(PlaySession)
    games = [session.game]
    for _turn in range(2):
        session.fire(targets(session, hit=True)[0])
        session.fire(targets(session, hit=False)[0])
        bot_replies(session, runner)
        games.append(session.game)
    for step, expected in [("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2)]:
        getattr(session.history, step)()
        assert session.game == games[expected]


def test_undo_stops_a_bot_that_is_thinking():
    session, runner, _errors = start(PlaySession)
    session.fire(targets(session, hit=False)[0])
    runner.finish()
    session.let_bot_fire()
    session.history.undo()
    runner.finish()
    assert session.game.moves == ()


def test_the_score_is_kept_and_a_new_game_can_be_undone():
    session, runner, _errors = start(PlaySession)
    while not session.game.winner:
        session.fire(targets(session, hit=True)[0])
    won = session.game
    assert not session.fire(targets(session, hit=False)[0])
    session.new_game()
    runner.finish()
    assert (session.game.moves, session.game.score) == ((), {Side.PLAYER: 1, Side.BOT: 0})
    session.history.undo()
    assert session.game == won


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 35)), max_size=15))
def test_any_run_of_commands_undone_restores_the_game(actions):
    session, runner, _errors = start(PlaySession)
    session._edits.clear()
    first = session.game
    for action, number in actions:
        ship = session.game.fleets[Side.PLAYER].ships[0]
        cell = SMALL.cells()[number]
        match action:
            case 0:
                session.new_game()
            case 1:
                session.shuffle(Side.BOT, "edges")
            case 2:
                session.move_ship(Side.PLAYER, ship, Ship(*cell, ship.length))
            case 3:
                session.choose_bot([*BOTS.values()][number % 5])
            case _:
                session.fire(cell)
        bot_replies(session, runner)
    last = session.game
    while session.history.undo_name:
        session.history.undo()
    assert session.game == first
    while session.history.redo_name:
        session.history.redo()
    assert session.game == last


def test_rules_that_no_layout_fits_leave_the_game_as_it_was():
    for kind in PlaySession, WatchSession, PaperSession:
        session, runner, errors = start(kind)
        session.new_game(Rules(6, 6, (1,) * 10))
        runner.finish()
        assert (session.game.rules, len(errors), session.busy) == (SMALL, 1, False)


def test_review_shows_the_game_before_the_shot_with_its_odds():
    session, runner, _errors = start(PlaySession)
    session.fire(targets(session, hit=False)[0])
    bot_replies(session, runner)
    session.review(1)
    assert session.shown == session.game.first(1)
    assert session.odds(session.shown.position(Side.BOT)).exact
    assert not session.fire(targets(session, hit=False)[0])


def test_cancelled_counting_waits_until_it_is_resumed():
    session, runner, _errors = start(PlaySession)
    session.fire(targets(session, hit=False)[0])
    runner.waiting.popitem()[1][2](Cancelled())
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


def test_nothing_is_counted_until_the_session_is_shown():
    runner = QueueRunner()
    session = PlaySession(runner, Random(0))
    session.failed.subscribe(pytest.fail)
    assert not runner.waiting
    session.resume()
    work, _done, _failed = runner.waiting["play prepare"]
    work(progress := Progress())
    assert "Preparing" in progress.label
