"""A game against a bot."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from random import Random

from searchlab.battleship import coach
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.bots.memory import Memory
from searchlab.battleship.candidates import open_cells
from searchlab.battleship.game import Game, Mode, Side
from searchlab.battleship.odds import Odds
from searchlab.battleship.position import Position
from searchlab.battleship.record import Rivalry, Score, Scorekeeper
from searchlab.battleship.rules import Cell, Rules
from searchlab.battleship.sessions.base import Session
from searchlab.battleship.sessions.commands import ChangeCommand
from searchlab.battleship.sessions.worklist import Task
from searchlab.core.i18n import Words, _
from searchlab.core.work import Progress, Runner


class PlaySession(Session):
    """The view's clock calls `let_bot_fire`, so that the bot's shots can be followed."""

    mode = Mode.PLAY

    def __init__(self, runner: Runner, rng: Random, keeper: Scorekeeper | None = None) -> None:
        super().__init__(runner, rng)
        self.keeper = keeper or Scorekeeper()
        self.aimed: list[Cell] = []  # Chosen by the player, and not fired at yet.
        self._turns: dict[tuple[int, int], object] = defaultdict(object)

    @property
    def score(self) -> Score:
        return self.keeper.score(self.game)

    @property
    def to_save(self) -> Game:
        """The file will show the score as it is now."""
        earlier = self.score.plus(Score.of_win(self.game.winner).negated())
        return replace(self.game, earlier_wins=dict(zip(Side, earlier, strict=True)))

    def is_turn_of(self, side: Side) -> bool:
        is_on_hold = self.game.winner or self.placing or self.reviewed is not None
        return self.game.turn == side and not is_on_hold

    @property
    def bot_is_ready(self) -> bool:
        """The bot waits for its map, so that the player sees what it chooses from."""
        if not self.is_turn_of(Side.BOT) or self.is_busy or self.paused or self.needs_consent:
            return False
        return not self.is_counting(Side.BOT, self.game.position(Side.BOT))

    def verdict(self, shooter: Side) -> coach.Verdict | None:
        """None until the map of every shot has been counted."""
        whole = self.game.position(shooter)
        if any(self.is_counting(shooter, whole.first(n)) for n in range(len(whole.shots))):
            return None

        def odds_at(position: Position) -> Odds | None:
            forecast = self.forecast(shooter, position)
            return forecast.odds if forecast else None

        return coach.judge(self.game, shooter, odds_at)

    def show_hints(self, hints: bool) -> None:
        self.hints = hints
        self.notify()

    def aim(self, cell: Cell) -> None:
        """The shot is fired as soon as it may be. Choosing a waiting cell again takes it back."""
        if cell in self.aimed:
            self.aimed.remove(cell)
        else:
            self.aimed.append(cell)
        self.resume()

    def let_bot_fire(self) -> None:
        if self.bot_is_ready:
            self._play(Game.bot_fires)

    def choose_bot(self, bot: Bot) -> None:
        """A new opponent starts a new game, or a win over Easy could be scored against Expert."""
        self.trust(bot)
        if self.keeper.with_memory(bot, self.game.rules) != self._bot_for(self.game):
            self._deal(lambda: _("choose the opponent"), None, bot, keep_fleet=True)

    def open_dock(self, owner: Side | None) -> None:
        if owner == Side.BOT:
            self.keeper.note_help(self.game)
        super().open_dock(owner)

    def reset_score(self) -> None:
        def add(points: Score) -> None:
            self.keeper.add(rivalry, points)
            self.notify()

        rivalry, score = Rivalry.of(self.game), self.score
        self._edits.run(ChangeCommand(lambda: _("reset the score"), add, score, score.negated()))

    def forget(self) -> None:
        """A game that has begun goes on against the Expert as it was."""

        def remember(memory: Memory) -> None:
            self.keeper.remember(rules, memory)
            if not self.game.moves:
                self.game = replace(self.game, bot=self._bot_for(self.game))
            self.resume()

        rules = self.game.rules
        known = self.keeper.memory(rules)
        self._edits.run(ChangeCommand(lambda: _("forget your fleets"), remember, known, Memory()))

    def _play(self, fire: Callable[[Game, Progress], Game]) -> None:
        """The bot is shown the player's fleet only when the game is over."""

        def work(game: Game, progress: Progress) -> tuple[Game, Bot]:
            progress.begin(self._analyst.label(game.rules))
            after, next_bot = fire(game, progress), self._bot_for(game)
            if after.winner and self.keeper.is_open(game):
                next_bot = next_bot.after_game(game.rules, game.fleets[Side.PLAYER].ships)
            return after, next_bot

        def done(result: tuple[Game, Bot]) -> None:
            after, next_bot = result
            before = self.game
            self.keeper.note_shots(before, after, next_bot)
            name = self._name_of_turn(after.moves[len(before.moves)].shot.cell)
            self.change(name, after, self._gesture(before))

        self._worklist.add(Task(work, done))

    def _fire_if_due(self) -> None:
        if self.is_busy or not self.aimed:
            return
        still_open = open_cells(self.game.position(Side.PLAYER))
        self.aimed = [cell for cell in self.aimed if cell in still_open]
        due = self.game.shots_due
        if self.is_turn_of(Side.PLAYER) and len(self.aimed) >= due:
            cells = self.aimed[:due]
            self._play(lambda game, _progress: game.fire(*cells))

    def _deal(self, name: Words, rules: Rules | None, bot: Bot | None, keep_fleet: bool) -> None:
        self.aimed = []
        super()._deal(name, rules, bot, keep_fleet)

    def _bot_for(self, game: Game) -> Bot:
        return self.keeper.with_memory(game.bot, game.rules)

    def _gesture(self, game: Game) -> object:
        """One gesture for the player's run of shots and the bot's reply: Undo takes back both."""
        shooters = [*(move.shooter for move in game.moves), game.turn]
        number = [*pairwise(shooters)].count((Side.BOT, Side.PLAYER))
        return self._turns[game.seed, number]

    def _show(self, game: Game) -> None:
        if game.winner or not self._worklist.is_finishing:
            self.aimed = []
        super()._show(game)

    def _on_failed(self, error: Exception) -> None:
        if self.is_turn_of(Side.BOT):  # A student's bot would fail again and again.
            self.pause()
        super()._on_failed(error)

    def _refresh(self) -> None:
        if not self.paused:
            self._fire_if_due()
        super()._refresh()
