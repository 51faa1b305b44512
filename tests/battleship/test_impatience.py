"""A request may wait in line, and then meet another game than the one that was on the screen."""

from random import Random

import pytest

from searchlab.battleship.bots import BOTS
from searchlab.battleship.game import Mode, Side
from searchlab.battleship.position import Result, Shot
from searchlab.battleship.rules import Cell, Rules, Ship
from searchlab.battleship.saved import dump_game, load_game
from searchlab.battleship.sessions.paper import PaperSession
from searchlab.battleship.sessions.placing import Placing
from searchlab.battleship.sessions.play import PlaySession
from searchlab.battleship.sessions.watch import WatchSession
from tests.battleship.playing import SMALL, start

TINY = Rules(5, 5, (2, 1), salvo=True)
CORNER = Cell(5, 5)  # It is on the small board, but not on the tiny one.


@pytest.mark.parametrize(
    "mark",
    [
        lambda session: session.click(CORNER, 1),
        lambda session: session.enter(Shot(CORNER, Result.HIT)),
        lambda session: session.toggle_opponents_shot(CORNER),
    ],
)
def test_a_mark_outside_the_next_board_is_refused(mark):
    session, runner, errors = start(PaperSession)
    Placing(session, Side.PLAYER).shuffle()
    runner.finish()
    session.new_game(TINY)
    mark(session)
    runner.finish()
    assert (session.game.rules, session.game.moves) == (TINY, ())
    assert [str(error) for error in errors] == ["F6 is not on this board."]


def actions_of(session, rng):
    cell = rng.choice(SMALL.cells())
    placing = Placing(session, rng.choice(session.mode.owners))
    actions = [
        lambda: session.new_game(rng.choice([SMALL, TINY]), keep_fleet=rng.random() < 0.5),
        lambda: placing.move(rng.choice([None, *placing.fleet.ships]), Ship(*cell, 2)),
        placing.shuffle,
        placing.clear,
        placing.finish,
        session.history.undo,
        session.history.redo,
    ]
    if session.mode == Mode.PAPER:
        marks = [
            lambda: session.click(cell, rng.randint(1, 3)),
            lambda: session.sink(Ship(*cell, 2)),
            lambda: session.erase(cell),
            lambda: session.toggle_opponents_shot(cell),
        ]
        return actions + 2 * marks
    actions.append(lambda: session.choose_bot(BOTS[rng.choice(["random", "hunt"])]))
    if session.mode == Mode.PLAY:
        return actions + 4 * [lambda: session.aim(cell), session.let_bot_fire]
    return [*actions, lambda: session.playback.seek(session.playback.step + 1)]


@pytest.mark.parametrize("kind", [PlaySession, WatchSession, PaperSession])
def test_whatever_is_asked_while_busy_the_game_stays_one_that_opens(kind):
    session, runner, _errors = start(kind)
    rng = Random(0)
    for _action in range(500):
        rng.choice(actions_of(session, rng))()
        while runner.waiting and rng.random() < 0.6:
            runner.run(rng.choice(list(runner.waiting)))
        game = session.to_save
        assert load_game(dump_game(game)).moves == game.moves
