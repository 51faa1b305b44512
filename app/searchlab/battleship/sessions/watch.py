"""A bot that plays alone."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.game import Game, Mode, Side
from searchlab.battleship.sessions.base import Session
from searchlab.core.history import Layered
from searchlab.core.i18n import _
from searchlab.core.playback import Playback
from searchlab.core.work import Progress, Runner

SPEEDS = (1, 2, 5, 10)  # Turns a second.
_BOT_JOB = "watched bot"


class WatchSession(Session):
    """The bot plays its whole game in the background, and a Playback moves over its salvos."""

    mode = Mode.WATCH

    def __init__(self, runner: Runner, rng: Random) -> None:
        super().__init__(runner, rng)
        self.playback = Playback()
        self.playback.set_speed(SPEEDS[1])
        self.history = Layered(self.playback.history, self.history)
        self._step = 0
        self._continuing: Game | None = None
        self.playback.subscribe(self._on_playback)

    @property
    def played(self) -> Game:
        """Undo returns to this step. The seed replays the rest."""
        return self.game.first(self.game.salvo_bounds[self.playback.step])

    def forget_observers(self) -> None:
        super().forget_observers()
        self.playback.forget_observers()
        self.playback.subscribe(self._on_playback)

    def choose_bot(self, bot: Bot) -> None:
        """The new bot starts over on the same fleet, so that the two can be compared."""
        self.trust(bot)
        self.change(lambda: _("choose the bot"), replace(self.game, bot=bot, moves=()))

    @property
    def _salvos(self) -> int:
        return len(self.game.salvo_bounds) - 1

    def _undo_stops(self, game: Game) -> list[int]:
        return [len(game.moves)]  # The playback goes back through the shots.

    def _show(self, game: Game) -> None:
        self.playback.history.clear()
        self.game, self.reviewed = game, None
        self.playback.length, self.playback.growing = self._salvos, not game.winner
        self.playback.jump(self._salvos)
        super()._show(game)

    def _on_playback(self) -> None:
        if self._step != self.playback.step:
            self._step, self.reviewed = self.playback.step, None
        if self.playback.step:
            self.dock_owner = None
        self._refresh()

    def _refresh(self) -> None:
        super()._refresh()
        game = self.game
        must_wait = self.paused or self.needs_consent or not game.is_placed(Side.PLAYER)
        if must_wait or self.is_counting(Side.BOT, game.position(Side.BOT)):
            self._continuing = None
            self.runner.drop(_BOT_JOB)
        elif self.playback.length < self._salvos:  # A shot can be shown once its map is there.
            self.playback.set_length(self._salvos, growing=not game.winner)
        elif game is not self._continuing and not game.winner:
            self._continuing = game
            self.runner.submit(_BOT_JOB, self._aiming(game), self._on_fired, self._on_bot_failed)

    def _aiming(self, game: Game) -> Callable[[Progress], Game]:
        def work(progress: Progress) -> Game:
            progress.begin(_("The bot is aiming…"))
            return game.bot_fires(progress)

        return work

    def _on_fired(self, game: Game) -> None:
        self.game = game
        self._refresh()

    def _on_bot_failed(self, error: Exception) -> None:
        """Show the last shot that it did fire."""
        self.pause()
        self.playback.jump(self.playback.length)
        self._on_failed(error)
