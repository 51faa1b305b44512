"""How well a fleet is hidden: a bot sinks it again and again, for a few seconds.

Games against random fleets are shipped for the presets, to compare with.
`python -m searchlab.battleship.fleet_test` plays those anew.
"""

from collections import Counter
from contextlib import suppress
from random import Random
from statistics import fmean
from time import monotonic
from typing import NamedTuple

import msgspec

from searchlab.battleship.bots import BOTS, play_alone
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.placement import complete
from searchlab.battleship.rules import NAMED_RULES, Layout, Rules
from searchlab.core.i18n import _
from searchlab.core.resources import resource
from searchlab.core.work import Progress

SHIPPED_FILE = resource("resources/random-fleets.json")
SHIPPED_GAMES = 200
MAX_GAMES = 100
SECONDS = 7.0
FIRST_GAME_SECONDS = 3.0  # If `exact` needs longer, the quicker `density` takes over.
ENOUGH_TO_COMPARE = 20  # Games against random fleets.


class FleetReport(NamedTuple):
    """What the games showed."""

    bot: Bot
    shots: list[int]  # For each game.
    missing_ships: int  # They were placed at random, anew for each game.
    random_shots: Counter[int]  # How many games against random fleets took each number of shots.

    @property
    def mean_shots(self) -> float:
        return fmean(self.shots)

    @property
    def harder_than(self) -> float:
        """The share of the games against random fleets that were shorter than our mean."""
        shorter = sum(games for n, games in self.random_shots.items() if n < self.mean_shots)
        return shorter / self.random_shots.total()


class _TimeIsUp(Exception):
    pass


class _Timed(Progress):
    """Stops a game at a deadline, and shows the time that has passed as the progress."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress, self._began, self._shown = progress, monotonic(), 0
        self.seconds_allowed = float("inf")
        progress.begin(_("Testing the fleet…"), 100)

    def check(self) -> None:
        seconds = monotonic() - self._began
        percent = min(100, int(100 * seconds / SECONDS))
        self._progress.advance(percent - self._shown)
        self._shown = percent
        if seconds > self.seconds_allowed:
            raise _TimeIsUp


def try_fleet(rules: Rules, placed: Layout, rng: Random, progress: Progress) -> FleetReport:
    bot, clock = BOTS["exact"], _Timed(progress)
    shipped = Counter(shipped_games().get(rules.name or "", []))
    first_fleet = complete(rules, placed, rng, progress)
    try:
        clock.seconds_allowed = FIRST_GAME_SECONDS
        shots = [_shots(bot, rules, first_fleet, rng, clock)]
    except _TimeIsUp:
        bot, shipped = BOTS["density"], Counter()
        shots = [_shots(bot, rules, first_fleet, rng, progress)]
    played: Counter[int] = Counter()
    clock.seconds_allowed = SECONDS
    with suppress(_TimeIsUp):
        while len(shots) < MAX_GAMES:
            shots.append(_shots(bot, rules, placed, rng, clock))
            if not shipped:
                played[_shots(bot, rules, (), rng, clock)] += 1
    random_shots = played if played.total() >= ENOUGH_TO_COMPARE else shipped
    return FleetReport(bot, shots, len(rules.missing_from(placed)), random_shots)


def _shots(bot: Bot, rules: Rules, placed: Layout, rng: Random, progress: Progress) -> int:
    layout = complete(rules, placed, rng, progress)
    return len(play_alone(bot, rules, layout, rng, progress).shots)


def shipped_games() -> dict[str, list[int]]:
    """For each preset, the shots that `exact` needed in each game."""
    return msgspec.json.decode(SHIPPED_FILE.read_bytes(), type=dict[str, list[int]])


def play_shipped_game(rules: Rules, number: int) -> int:
    return _shots(BOTS["exact"], rules, (), Random(number), Progress())


def write_shipped_games() -> None:
    games = {
        name: [play_shipped_game(rules, number) for number in range(SHIPPED_GAMES)]
        for name, rules in NAMED_RULES.items()
    }
    SHIPPED_FILE.write_bytes(msgspec.json.encode(games) + b"\n")


if __name__ == "__main__":
    write_shipped_games()
