"""One game, frozen. A move yields a new game, so undoing and saving are trivial."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random
from typing import NamedTuple

from searchlab.battleship.bots import BOTS
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.candidates import shots_in_turn
from searchlab.battleship.placement import BY_HAND
from searchlab.battleship.position import Position, Result, Shot, fire_at, ships_afloat
from searchlab.battleship.rules import RUSSIAN, Cell, Layout, Rules
from searchlab.core.work import Progress


class Side(StrEnum):
    """One of the two who play."""

    PLAYER = "player"
    BOT = "bot"

    @property
    def other(self) -> "Side":
        return Side.BOT if self == Side.PLAYER else Side.PLAYER


class Mode(StrEnum):
    """The three ways to play: against a bot, watching a bot, or beside a game on paper."""

    PLAY = "play"
    WATCH = "watch"
    PAPER = "paper"

    @property
    def shooters(self) -> tuple[Side, ...]:
        """On paper, the opponent takes the side of the bot."""
        return (Side.BOT,) if self == Mode.WATCH else tuple(Side)

    @property
    def owners(self) -> tuple[Side, ...]:
        """Whose fleets the game holds. On paper, only the opponent knows theirs."""
        return tuple(Side) if self == Mode.PLAY else (Side.PLAYER,)


class Fleet(NamedTuple):
    """One side's ships, and how they were placed."""

    ships: Layout  # Some may be missing, until they are first fired at.
    placement: str


NO_FLEET = Fleet((), BY_HAND)


class Move(NamedTuple):
    """A shot, and who fired it."""

    shooter: Side
    shot: Shot
    earlier_in_salvo: int = 0  # The shots just before it, whose answers were not known yet.


@dataclass(frozen=True)
class Game:
    """The rules, the fleets and all the moves so far."""

    mode: Mode
    rules: Rules = RUSSIAN
    bot: Bot = BOTS["exact"]
    seed: int = 0  # Decides how the bot breaks ties, so that Undo cannot change its luck.
    fleets: Mapping[Side, Fleet] = field(default_factory=dict)  # By owner.
    moves: tuple[Move, ...] = ()
    # A game that was opened from a file has a score of its own, and leaves the lasting one alone.
    earlier_wins: Mapping[Side, int] | None = None

    def position(self, shooter: Side) -> Position:
        shots = (move.shot for move in self.moves if move.shooter == shooter)
        return Position(self.rules, tuple(shots))

    def first(self, count: int) -> "Game":
        """The game as it stood after `count` moves."""
        return replace(self, moves=self.moves[:count])

    @property
    def winner(self) -> Side | None:
        return next((side for side in Side if self.position(side).all_sunk), None)

    def is_placed(self, owner: Side) -> bool:
        return owner in self.fleets and len(self.fleets[owner].ships) == len(self.rules.fleet)

    @property
    def salvo_bounds(self) -> list[int]:
        """How many moves came before each salvo, and last how many there are now."""
        starts = (index for index, move in enumerate(self.moves) if not move.earlier_in_salvo)
        return [*starts, len(self.moves)]

    @property
    def last_salvo(self) -> tuple[Move, ...]:
        """The latest shots that were fired together. Without salvos, that is one shot."""
        if not self.moves:
            return ()
        return self.moves[-1 - self.moves[-1].earlier_in_salvo :]

    @property
    def turn(self) -> Side:
        if self.mode != Mode.PLAY or not self.moves:
            return self.mode.shooters[0]
        shooter = self.moves[-1].shooter
        has_hit = any(move.shot.result != Result.MISS for move in self.last_salvo)
        return shooter if self.rules.extra_shot and has_hit else shooter.other

    @property
    def shots_due(self) -> int:
        return self.shots_due_from(self.turn)

    def shots_due_from(self, shooter: Side) -> int:
        """How many cells that side must choose at once. A bot that plays alone loses no ship."""
        afloat = len(self.rules.fleet)
        if self.is_placed(shooter):
            afloat = ships_afloat(self.fleets[shooter].ships, self.position(shooter.other))
        return shots_in_turn(self.position(shooter), afloat)

    def fire(self, *cells: Cell) -> "Game":
        """The game after a shot, or a salvo, by the side whose turn it is."""
        shooter = self.turn
        position = fire_at(self.fleets[shooter.other].ships, self.position(shooter), cells)
        shots = position.shots[-len(cells) :]
        moves = (Move(shooter, shot, earlier) for earlier, shot in enumerate(shots))
        return replace(self, moves=(*self.moves, *moves))

    def bot_fires(self, progress: Progress) -> "Game":
        rng = Random(f"{self.seed} {len(self.moves)}")
        return self.fire(*self.bot.aim(self.position(Side.BOT), self.shots_due, rng, progress))

    def with_fleet(self, owner: Side, fleet: Fleet) -> "Game":
        """Any shots at the old fleet go with it."""
        moves = tuple(move for move in self.moves if move.shooter == owner)
        return replace(self, fleets={**self.fleets, owner: fleet}, moves=moves)

    def with_position(self, shooter: Side, position: Position) -> "Game":
        """For a game on paper, where any shot may be corrected. The others keep their order."""
        shots = iter(position.shots)
        moves = []
        for move in self.moves:
            if move.shooter != shooter:
                moves.append(move)
            elif shot := next(shots, None):
                moves.append(Move(shooter, shot))
        moves += [Move(shooter, shot) for shot in shots]
        return replace(self, moves=tuple(moves))
