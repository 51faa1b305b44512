"""Sessions whose background work runs when a test says so."""

from random import Random

from searchlab.battleship.candidates import open_cells
from searchlab.battleship.game import Side
from searchlab.battleship.rules import Rules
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

    def run(self, kind):
        super().submit(kind, *self.waiting.pop(kind))

    def finish(self):
        while self.waiting:
            self.run(next(iter(self.waiting)))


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


def fire(session, *cells):
    """The player's shots, without the bot's reply."""
    for cell in cells:
        session.aim(cell)
    session.runner.finish()


def play_out(session, to_win):
    """To win, fire only at ships. To lose, fire at water for as long as there is any."""
    while not session.game.winner:
        fire(session, (targets(session, hit=to_win) or targets(session, hit=True))[0])
        bot_replies(session, session.runner)
