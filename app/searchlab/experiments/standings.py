"""A tournament's figures, each with its standard error."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, median, stdev
from typing import NamedTuple

from searchlab.experiments.tournament import Results


class Mean(NamedTuple):
    """An average over the games."""

    value: float
    error: float | None  # The standard error. One game has none.


class Standing(NamedTuple):
    """One bot's figures over all its games. These are the fields of `tournament --json`."""

    bot: str
    games: int
    mean_shots: float
    standard_error: float | None
    median_shots: float
    worst_shots: int
    difference: float | None  # This bot's mean less the first bot's.
    difference_error: float | None
    win_rate: float | None  # From 0 to 1, over its matches against all the other bots.
    win_rate_error: float | None
    shots: list[int]


def standings(results: Results) -> list[Standing]:
    table = []
    indices = range(len(results.shots))
    for index, shots in enumerate(results.shots):
        others = [other for other in indices if other != index]
        mean, error = mean_of(shots)
        gap = difference(shots, results.shots[0]) if index else None
        wins = win_rate(results, index, others) if others else None
        standing = Standing(
            bot=results.contest.bots[index].name,
            games=len(shots),
            mean_shots=mean,
            standard_error=error,
            median_shots=median(shots),
            worst_shots=max(shots),
            difference=gap.value if gap else None,
            difference_error=gap.error if gap else None,
            win_rate=wins.value if wins else None,
            win_rate_error=wins.error if wins else None,
            shots=shots,
        )
        table.append(standing)
    return table


def difference(these: list[int], those: list[int]) -> Mean:
    """The games are paired by fleet, so that a hard fleet adds nothing to the error."""
    return mean_of([this - that for this, that in zip(these, those, strict=True)])


def win_rate(results: Results, bot: int, opponents: Sequence[int]) -> Mean:
    """Matches with one number share their games, so together they are one sample."""
    matches = zip(*(results.wins[bot, opponent] for opponent in opponents), strict=True)
    return mean_of([fmean(wins) for wins in matches])


def mean_of(values: Sequence[float]) -> Mean:
    error = stdev(values) / sqrt(len(values)) if len(values) > 1 else None
    return Mean(fmean(values), error)
