"""What lasts from game to game: the scores, and what the Expert has learned."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.bots.expert import ExpertBot
from searchlab.battleship.bots.memory import Memory
from searchlab.battleship.game import Game, Side
from searchlab.battleship.rules import Rules

MAX_SEEDS = 1000  # Undo reaches no further back.


class Score(NamedTuple):
    """The games that each side has won."""

    player: int = 0
    bot: int = 0

    def plus(self, other: "Score") -> "Score":
        return Score(max(0, self.player + other.player), max(0, self.bot + other.bot))

    @classmethod
    def of_win(cls, winner: Side | None) -> "Score":
        return cls(int(winner == Side.PLAYER), int(winner == Side.BOT))

    def negated(self) -> "Score":
        return Score(-self.player, -self.bot)


class Rivalry(NamedTuple):
    """There is a score for each opponent under each set of rules."""

    bot: str
    rules: Rules

    @classmethod
    def of(cls, game: Game) -> "Rivalry":
        return cls(game.bot.name, game.rules)


@dataclass(frozen=True)
class Running:
    """The game that is being played for the score."""

    seed: int
    rivalry: Rivalry
    shots: int = 0  # The most that the player has fired. With fewer, some were taken back.
    is_nearly_lost: bool = False


@dataclass(frozen=True)
class Record:
    """It is kept in the settings. Games are known by their seeds."""

    scores: tuple[tuple[Rivalry, Score], ...] = ()
    memories: tuple[tuple[Rules, Memory], ...] = ()
    running: Running | None = None
    decided: tuple[int, ...] = ()  # These games have had their say in the score.
    helped: tuple[int, ...] = ()  # These can still be lost, but a win will not count.

    def __post_init__(self) -> None:
        if not all(memory.fits(rules) for rules, memory in self.memories):
            raise ValueError("A remembered fleet does not follow its rules.")


class Scorekeeper:
    """Counts each game once, when it is first decided. Undo and Redo never reach it."""

    def __init__(
        self, record: Record | None = None, keep: Callable[[Record], object] | None = None
    ) -> None:
        self.record = record or Record()
        self._keep = keep

    def score(self, game: Game) -> Score:
        """A game from a file has its own."""
        if game.earlier_wins is None:
            return self._lasting_score(Rivalry.of(game))
        earlier = Score(*(game.earlier_wins.get(side, 0) for side in Side))
        return earlier.plus(Score.of_win(game.winner))

    def is_open(self, game: Game) -> bool:
        """Can this game still change the lasting score?"""
        return game.earlier_wins is None and game.seed not in self.record.decided

    def was_helped(self, game: Game) -> bool:
        return game.seed in self.record.helped

    def memory(self, rules: Rules) -> Memory:
        return dict(self.record.memories).get(rules, Memory())

    def with_memory(self, bot: Bot, rules: Rules) -> Bot:
        """The bot as it is now, with all that it has learned under these rules."""
        return ExpertBot(self.memory(rules)) if isinstance(bot, ExpertBot) else bot

    def remember(self, rules: Rules, memory: Memory) -> None:
        memories = dict(self.record.memories) | {rules: memory}
        self._write(replace(self.record, memories=tuple(memories.items())))

    def add(self, rivalry: Rivalry, points: Score) -> None:
        scores = dict(self.record.scores) | {rivalry: self._lasting_score(rivalry).plus(points)}
        self._write(replace(self.record, scores=tuple(scores.items())))

    def note_help(self, game: Game) -> None:
        """The player has seen something of the bot's fleet that the shots do not show."""
        if game.earlier_wins is None and not self.was_helped(game):
            self._write(replace(self.record, helped=(*self.record.helped, game.seed)[-MAX_SEEDS:]))

    def note_shots(self, before: Game, after: Game, next_bot: Bot) -> None:
        """One side has fired. If that ends the game, `next_bot` has learned from it."""
        if not self.is_open(before):
            if before.earlier_wins is None:  # It was decided, and Undo has brought it back.
                self.note_help(before)
            return
        running = self._switch_to(before)
        if _shots(before) < running.shots:
            self.note_help(before)
        if after.winner:
            is_fair = after.winner == Side.BOT or not self.was_helped(after)
            self._decide(running, after.winner if is_fair else None)
            if isinstance(next_bot, ExpertBot):
                self.remember(after.rules, next_bot.memory)
        else:
            shots = max(running.shots, _shots(after))
            running = replace(running, shots=shots, is_nearly_lost=_is_nearly_lost(after))
            self._write(replace(self.record, running=running))

    def adopt(self, game: Game) -> Game:
        """The first release kept its only score in the game. That becomes a lasting one."""
        rivalry = Rivalry.of(game)
        if rivalry not in dict(self.record.scores):
            self.add(rivalry, self.score(game))
        if game.winner:
            self._decide(Running(game.seed, rivalry), winner=None)
        return replace(game, earlier_wins=None)

    def _switch_to(self, game: Game) -> Running:
        """A game that was nearly lost, and is left for another, is lost."""
        running = self.record.running
        if running and running.seed == game.seed:
            return running
        if running:
            self._decide(running, Side.BOT if running.is_nearly_lost else None)
        return Running(game.seed, Rivalry.of(game))

    def _decide(self, running: Running, winner: Side | None) -> None:
        decided = (*self.record.decided, running.seed)[-MAX_SEEDS:]
        self.record = replace(self.record, running=None, decided=decided)
        self.add(running.rivalry, Score.of_win(winner))

    def _lasting_score(self, rivalry: Rivalry) -> Score:
        return dict(self.record.scores).get(rivalry, Score())

    def _write(self, record: Record) -> None:
        self.record = record
        if self._keep:
            self._keep(record)


def _shots(game: Game) -> int:
    return len(game.position(Side.PLAYER).shots)


def _is_nearly_lost(game: Game) -> bool:
    """The bot leads, and has hit three quarters of the player's fleet."""
    ours, theirs = (len(game.position(side).struck) for side in (Side.PLAYER, Side.BOT))
    return theirs > ours and 4 * theirs >= 3 * sum(game.rules.fleet)
