"""How fast the odds are, and how long a game can last."""

from random import Random
from statistics import median, quantiles
from time import perf_counter

from searchlab.battleship import odds
from searchlab.battleship.bots import BOTS
from searchlab.battleship.candidates import candidates_for
from searchlab.battleship.odds.counting import count_odds, prepare
from searchlab.battleship.placement import uniform
from searchlab.battleship.position import Position, Result, Shot, fire_at
from searchlab.battleship.rules import NAMED_RULES, RUSSIAN, Rules
from searchlab.core.work import Progress
from tests.benchmarks.reporting import peak_bytes, report

GAMES, ADVERSARY_GAMES = 100, 5
WORST_MS, MEDIAN_MS, MEMORY_MB = 250, 10, 500


def milliseconds(count, position):
    """With nothing remembered from earlier positions."""
    odds._remembered_count.cache_clear()
    candidates_for.cache_clear()
    began = perf_counter()
    count(position)
    return 1000 * (perf_counter() - began)


def time_games(rules):
    times, rng = [], Random(0)
    for _game in range(GAMES):
        layout, position = uniform(rules, rng, Progress()), Position(rules)
        while not position.all_sunk:
            times.append(milliseconds(odds.odds_for, position))
            position = fire_at(layout, position, BOTS["exact"].aim(position, 1, rng, Progress()))
    return times


def shots_against_adversary(bot, rules, rng):
    """The adversary says "miss" whenever a layout still fits. So it ends with a legal fleet,
    on which the bot would have fired these very shots.
    """
    position = Position(rules)
    while not position.all_sunk:
        (cell,) = bot.aim(position, 1, rng, Progress())
        options = (position.after(Shot(cell, result)) for result in Result)
        position = next(option for option in options if odds.odds_for(option).layouts)
    return len(position.shots)


def main():
    for name, rules in NAMED_RULES.items():
        prepare(rules)
        times = time_games(rules)
        report(f"{name}: slowest of {len(times)} positions", max(times), "ms", WORST_MS)
        report(f"{name}: 95th percentile", quantiles(times, n=20)[-1], "ms")
        report(f"{name}: median", median(times), "ms", MEDIAN_MS)
        empty = median(milliseconds(count_odds, Position(rules)) for _run in range(5))
        report(f"{name}: the empty board, without the book", empty, "ms", WORST_MS)
    report("peak memory", peak_bytes() / 2**20, "MB", MEMORY_MB)

    large = Position(Rules(15, 15, RUSSIAN.fleet))
    error = count_odds(large).error
    report("15x15, Russian fleet: an estimate", milliseconds(count_odds, large), "ms", 2000)
    report("15x15, Russian fleet: its error", 100 * error, "points")

    for name in "russian", "classic":
        rules = NAMED_RULES[name]
        for bot in ("exact", "bisection"):
            games = range(ADVERSARY_GAMES)
            most = max(shots_against_adversary(BOTS[bot], rules, Random(seed)) for seed in games)
            report(f"{name}: {bot} against the adversary, longest game", most, "shots")
