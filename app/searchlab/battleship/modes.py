"""The three ways to play."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from random import Random

from searchlab.battleship import advisor
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.candidates import open_cells
from searchlab.battleship.game import Game, Mode, Side
from searchlab.battleship.notation import cell_name
from searchlab.battleship.position import Position, Shot
from searchlab.battleship.rules import Cell
from searchlab.battleship.session import Session
from searchlab.core.history import Layered
from searchlab.core.i18n import N_, Words, _
from searchlab.core.playback import Playback
from searchlab.core.work import Runner


class PlaySession(Session):
    """Against a bot. The view's clock calls `let_bot_fire`, so that its shots can be followed."""

    mode = Mode.PLAY

    def __init__(self, runner: Runner, rng: Random) -> None:
        super().__init__(runner, rng)
        self._turns: dict[tuple[int, int], object] = defaultdict(object)

    def is_turn_of(self, side: Side) -> bool:
        return self.game.turn == side and not self.game.winner and self.reviewed is None

    @property
    def bot_is_ready(self) -> bool:
        """The bot waits for its map, so that the player sees what it chooses from."""
        waiting = self.busy or self.paused or self.is_counting(self.game.position(Side.BOT))
        return self.is_turn_of(Side.BOT) and not waiting

    def fire(self, cell: Cell) -> bool:
        """False if the player may not fire there now."""
        allowed = self.is_turn_of(Side.PLAYER) and not self.busy
        if not (allowed and cell in open_cells(self.game.position(Side.PLAYER))):
            return False
        name = _at(N_("the turn from {cell}"), cell)
        self._change(name, self.game.fire(cell), self._turn())
        return True

    def let_bot_fire(self) -> None:
        game = self.game
        if self.bot_is_ready:
            self._work_out(lambda: _("the bot’s turn"), game.bot_fires, self._turn())

    def _turn(self) -> object:
        """One gesture for the player's run of shots and the bot's reply: Undo takes back both."""
        shooters = [*(move.shooter for move in self.game.moves), self.game.turn]
        number = [*pairwise(shooters)].count((Side.BOT, Side.PLAYER))
        return self._turns[self.game.seed, number]


class WatchSession(Session):
    """A bot plays its whole game in the background, and a Playback moves over the shots."""

    mode = Mode.WATCH

    def __init__(self, runner: Runner, rng: Random) -> None:
        super().__init__(runner, rng)
        self.playback = Playback()
        self.history = Layered(self.playback.history, self._edits)
        self._step = 0
        self._continuing: Game | None = None
        self.playback.subscribe(self._on_playback)

    @property
    def played(self) -> Game:
        return self.game.first(self.playback.step)

    def forget_observers(self) -> None:
        super().forget_observers()
        self.playback.forget_observers()
        self.playback.subscribe(self._on_playback)

    def choose_bot(self, bot: Bot) -> None:
        """The new bot starts over on the same fleet, so that the two can be compared."""
        if bot != self.game.bot:
            self._change(lambda: _("choose the bot"), replace(self.game, bot=bot, moves=()))

    def _change(self, name: Words, game: Game, gesture: object = None) -> None:
        self.game = self.played  # So that Undo returns to this step. The seed replays the rest.
        super()._change(name, game, gesture)

    def _show(self, game: Game) -> None:
        self.playback.history.clear()
        self.game, self.reviewed = game, None
        self.playback.length, self.playback.growing = len(game.moves), not game.winner
        self.playback.jump(len(game.moves))
        super()._show(game)

    def _on_playback(self) -> None:
        if self._step != self.playback.step:
            self._step, self.reviewed = self.playback.step, None
        self._refresh()

    def _refresh(self) -> None:
        super()._refresh()
        game, kind = self.game, f"{self.mode} bot"
        if self.paused or self.is_counting(game.position(Side.BOT)):
            self._continuing = None
            self._runner.drop(kind)
        elif self.playback.length < len(game.moves):  # A shot can be shown once its map is there.
            self.playback.set_length(len(game.moves), growing=not game.winner)
        elif game is not self._continuing and not game.winner:
            self._continuing = game
            self._runner.submit(kind, game.bot_fires, self._on_fired, self._on_failed)

    def _on_fired(self, game: Game) -> None:
        self.game = game
        self._refresh()


class PaperSession(Session):
    """An advisor: the player enters the opponent's answers."""

    mode = Mode.PAPER

    def enter(self, shot: Shot) -> None:
        """Add an answer or correct one. May report `advisor.WhichLength`, and change nothing."""
        name = _at(N_("the answer at {cell}"), shot.cell)
        self._revise(name, lambda position: advisor.record(position, shot))

    def erase(self, cell: Cell) -> None:
        name = _at(N_("erase {cell}"), cell)
        self._revise(name, lambda position: advisor.erase(position, cell))

    def _revise(self, name: Words, revise: Callable[[Position], Position]) -> None:
        game = self.game
        position = game.position(Side.PLAYER)
        self._work_out(name, lambda _progress: game.with_position(revise(position)))


def _at(action: str, cell: Cell) -> Words:
    """The name of an action on one cell."""
    return lambda: _(action).format(cell=cell_name(cell))
