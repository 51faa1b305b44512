"""Bots shoot at the same fleets, game after game. Every two of them also play whole matches."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import combinations, permutations
from pathlib import Path
from random import Random
from typing import NamedTuple

from searchlab.battleship.bots import play_alone
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.game import Fleet, Game, Mode, Side
from searchlab.battleship.placement import BY_HAND, PLACEMENTS
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Layout, Rules
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.experiments.cores import on_all_cores
from searchlab.experiments.matches import Attack, starter_wins, turns_in

MAX_GAMES = 100_000
Pair = tuple[int, int]  # Two bots, each by its index in the tournament.


@dataclass(frozen=True)
class Tournament:
    """Which bots play, under which rules, and against which fleets."""

    rules: Rules
    bots: tuple[Bot, ...]
    games: int
    placement: str = "uniform"
    seed: int = 0
    fleets: tuple[Layout, ...] = ()  # One opponent's games in order, in place of the placement.
    has_memory: bool = False  # Whether a bot that learns sees each of those after its game.

    def run(self, progress: Progress) -> "Results":
        referee = Referee(self, progress)
        progress.begin(_("Playing…"), self.games)
        with closing(on_all_cores(referee.play_round, self.games, progress)) as rounds:
            return referee.results_of(rounds)

    def own_placement(self, bot: Bot) -> str | None:
        """How this bot hides its fleet in a match. None if it takes the tournament's fleets."""
        is_the_same = bot.placement == self.placement and not self.fleets
        return None if bot.placement == Bot.placement or is_the_same else bot.placement


class Results(NamedTuple):
    """All that a tournament found."""

    contest: Tournament
    shots: list[list[int]]  # For each bot, how many it needed in each game.
    wins: dict[Pair, list[bool]]  # For each match, whether the first of the two bots won it.
    worst_games: list[Game]  # For each bot, the game in which it needed the most shots.


class Round(NamedTuple):
    """The games that have one number."""

    fleet: Fleet
    positions: list[Position]  # All the shots that each bot fired at that fleet.
    turns: dict[Pair, int]  # Without salvos: how many one bot needed to sink the other's fleet.
    wins: dict[Pair, bool]  # With salvos: whether the first of the two bots won their match.


class Referee:
    """Plays the games. Each has its own seed, so it does not matter which core plays it.

    In match number n, one bot fires at fleet n and the other at fleet n + 1, so that they do not
    meet the same fleet. They take turns to start.
    """

    def __init__(self, contest: Tournament, progress: Progress) -> None:
        self._contest, self._rules = contest, contest.rules
        # Sorted by name, so that the order in which the bots were given changes no match.
        indices = sorted(range(len(contest.bots)), key=lambda index: contest.bots[index].name)
        self._pairs: list[Pair] = list(combinations(indices, 2))
        # For each game, the bots with all that they have learned before it.
        self._bots_by_game = [contest.bots] * contest.games
        if contest.has_memory:
            progress.begin(_("Learning…"), contest.games)
            for number, layout in enumerate(contest.fleets[: contest.games - 1]):
                bots = (bot.after_game(self._rules, layout) for bot in self._bots_by_game[number])
                self._bots_by_game[number + 1] = tuple(bots)
                progress.advance()

    def play_round(self, number: int, progress: Progress) -> Round:
        fleet = self._fleet(None, number, progress)
        positions = [
            self._play_alone(Attack(bot, fleet, self._rng(bot, number)), progress)
            for bot in self._bots_by_game[number]
        ]
        if self._rules.salvo:
            wins = {pair: self._play_match(pair, number, progress) for pair in self._pairs}
            return Round(fleet, positions, {}, wins)
        turns = {}
        for shooter, owner in permutations(range(len(positions)), 2):
            position = positions[shooter]
            if self._contest.own_placement(self._contest.bots[owner]):
                attack = self._attack(shooter, owner, number, progress)
                position = self._play_alone(attack, progress)
            turns[shooter, owner] = turns_in(position)
        return Round(fleet, positions, turns, {})

    def results_of(self, rounds: Iterable[Round]) -> Results:
        bots = self._contest.bots
        shots: list[list[int]] = [[] for _bot in bots]
        worst: dict[int, tuple[Fleet, Position]] = {}
        kept = []
        for played in rounds:
            for index, position in enumerate(played.positions):
                shots[index].append(len(position.shots))
                if index not in worst or len(position.shots) > len(worst[index][1].shots):
                    worst[index] = played.fleet, position
            kept.append(played._replace(positions=[]))  # They would fill the memory.
        wins = {}
        for one, other in self._pairs:
            wins[one, other] = [self._has_won((one, other), n, kept) for n in range(len(kept))]
            wins[other, one] = [not has_won for has_won in wins[one, other]]
        games = [_watched(bot, *worst[index]) for index, bot in enumerate(bots)]
        return Results(self._contest, shots, wins, games)

    def _has_won(self, pair: Pair, number: int, rounds: list[Round]) -> bool:
        if self._rules.salvo:
            return rounds[number].wins[pair]
        one, other = pair
        ours = rounds[number].turns[one, other]
        theirs = rounds[self._after(number)].turns[other, one]
        return ours <= theirs if number % 2 == 0 else ours < theirs

    def _play_match(self, pair: Pair, number: int, progress: Progress) -> bool:
        one, other = pair
        ours = self._attack(one, other, number, progress)
        theirs = self._attack(other, one, self._after(number), progress)
        if number % 2 == 0:
            return starter_wins(self._rules, ours, theirs, progress)
        return not starter_wins(self._rules, theirs, ours, progress)

    def _play_alone(self, attack: Attack, progress: Progress) -> Position:
        return play_alone(attack.bot, self._rules, attack.target.ships, attack.rng, progress)

    def _attack(self, shooter: int, owner: int, number: int, progress: Progress) -> Attack:
        """One side of a match. What was learned from the tournament's fleets fits only those."""
        bots = self._contest.bots
        placement = self._contest.own_placement(bots[owner])
        bot = bots[shooter] if placement else self._bots_by_game[number][shooter]
        return Attack(bot, self._fleet(placement, number, progress), self._rng(bot, number))

    def _fleet(self, own_placement: str | None, number: int, progress: Progress) -> Fleet:
        contest = self._contest
        if contest.fleets and not own_placement:
            return Fleet(contest.fleets[number], BY_HAND)
        placement, rng = own_placement or contest.placement, Random(f"{contest.seed} {number}")
        return Fleet(PLACEMENTS[placement](self._rules, rng, progress), placement)

    def _rng(self, bot: Bot, number: int) -> Random:
        """The folder of a student's file is left out, so that moving the file changes no game."""
        return Random(f"{self._contest.seed} {number} {Path(bot.name).name}")

    def _after(self, number: int) -> int:
        return (number + 1) % self._contest.games


def _watched(bot: Bot, fleet: Fleet, position: Position) -> Game:
    """The game as the Battleship tab would hold it, had the user watched it."""
    game = Game(Mode.WATCH, position.rules, bot, fleets={Side.PLAYER: fleet})
    while shots_left := position.shots[len(game.moves) :]:
        game = game.fire(*(shot.cell for shot in shots_left[: game.shots_due]))
    return game
