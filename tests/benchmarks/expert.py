"""How quickly the Expert replies, and what its two additions for the classic rules gain."""

from random import Random
from statistics import median
from time import perf_counter
from unittest.mock import patch

from searchlab.battleship.bots import BOTS, endgame, mixture, shots_to_sink
from searchlab.battleship.bots.expert import ExpertBot
from searchlab.battleship.bots.priors import fixed_priors, people_weights
from searchlab.battleship.candidates import candidates_for, shots_in_turn
from searchlab.battleship.odds import sampling
from searchlab.battleship.placement import uniform
from searchlab.battleship.position import Position, fire_at
from searchlab.battleship.rules import CLASSIC, NAMED_RULES
from searchlab.core.work import Progress
from searchlab.experiments.standings import difference, mean_of
from tests.benchmarks.reporting import report

TIMED_GAMES, ENDGAMES, PRIOR_GAMES = 4, 40, 400


def reply_times(rules):
    """It learns from game to game, which gives it more priors to count."""
    bot, rng, times = ExpertBot(), Random(0), []
    for _game in range(TIMED_GAMES):
        layout, position = uniform(rules, rng, Progress()), Position(rules)
        while not position.all_sunk:
            began = perf_counter()
            cells = bot.aim(position, shots_in_turn(position, len(rules.fleet)), rng, Progress())
            times.append(1000 * (perf_counter() - began))
            position = fire_at(layout, position, cells)
        bot = bot.after_game(rules, layout)
    return times


def endgame_gain(seed):
    """The misses that looking ahead expects to save over the likeliest cell, summed over a game."""
    rng, gains, search = Random(seed), [], endgame.expected_misses

    def noting(position, layouts, chances, cells):
        misses = search(position, layouts, chances, cells)
        gains.append(misses[cells[0]] - min(misses.values()))
        return misses

    with patch.object(endgame, "expected_misses", noting):
        shots_to_sink(ExpertBot(), CLASSIC, uniform(CLASSIC, rng, Progress()), rng)
    return sum(gains)


def peoples_fleets(count):
    """Simulated: drawn from the prior's own weights."""
    empty = candidates_for(Position(CLASSIC))
    layouts, importance = sampling.draw(empty, 100_000, 0, people_weights(empty.places))
    chosen = Random(0).choices(layouts, importance.tolist(), k=count)
    return [tuple(empty.places.ships[place] for place in layout) for layout in chosen]


def prior_gain(fleets):
    """Against `exact`, with only the uniform prior beside it, and with no looking ahead."""

    def two_priors(places):
        return [prior for prior in fixed_priors(places) if prior.name in ("uniform", "people")]

    def shots(bot):
        return [shots_to_sink(bot, CLASSIC, fleet, Random(n)) for n, fleet in enumerate(fleets)]

    with patch.object(mixture, "fixed_priors", two_priors), patch.object(endgame, "MAX_LAYOUTS", 0):
        mixture.mixture_for.cache_clear()
        return difference(shots(BOTS["exact"]), shots(ExpertBot()))


def report_mean(what, mean):
    report(f"{what} (± {mean.error:.2f})", mean.value, "shots")


def time_replies():
    for rules in NAMED_RULES["sea-8"], CLASSIC:  # Load the counters.
        shots_to_sink(ExpertBot(), rules, uniform(rules, Random(1), Progress()), Random(1))
    for name, rules in NAMED_RULES.items():
        times = reply_times(rules)
        report(f"{name}: slowest of {len(times)} replies", max(times), "ms", 1000)
        report(f"{name}: median reply", median(times), "ms", 100)


def main():
    time_replies()
    report_mean("Looking ahead saves", mean_of([endgame_gain(n) for n in range(ENDGAMES)]))
    report_mean("People's prior saves, on people's fleets", prior_gain(peoples_fleets(PRIOR_GAMES)))
    fleets = [uniform(CLASSIC, Random(n), Progress()) for n in range(PRIOR_GAMES)]
    report_mean("People's prior saves, on uniform fleets", prior_gain(fleets))
