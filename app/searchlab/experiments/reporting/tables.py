"""The tables, as the terminal, the window and the report all show them."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from searchlab.core.i18n import _, number_text
from searchlab.experiments.names import bot_names
from searchlab.experiments.results import Measurement, Trial
from searchlab.experiments.standings import Mean, Standing, standings, win_rate
from searchlab.experiments.tournament import Results
from searchlab.maze.model import cost_text

UNKNOWN = "–"


class TableCell(NamedTuple):
    """One cell of a table: its text, and the value by which it is sorted."""

    text: str
    value: float | None = None  # To sort by.
    is_best: bool = False


class Figures(NamedTuple):
    """Headings and rows, with no layout yet."""

    headings: list[str]
    rows: list[list[TableCell]]
    names: int  # So many columns hold words, and the rest figures.

    def grouped(self) -> "Figures":
        """With the first column said only where it changes."""
        above = [None, *(row[0] for row in self.rows)]
        rows = [
            [TableCell("") if first == before else TableCell(first.text, is_best=True), *rest]
            for before, (first, *rest) in zip(above, self.rows, strict=False)
        ]
        return self._replace(rows=rows)


def maze_table(trials: Sequence[Trial]) -> Figures:
    headings = [_("Maze"), _("Algorithm"), _("Visited"), _("Time, ms"), _("Spread")]
    headings += [_("Moves"), _("Cost"), _("Max queue"), _("Route")]
    return Figures(headings, [_row(t, result) for t in trials for result in t.results], names=2)


def _row(trial: Trial, result: Measurement) -> list[TableCell]:
    def figure(name: str) -> TableCell:
        value = getattr(result, name)
        lowest = trial.lowest(lambda each: getattr(each, name))
        return TableCell(UNKNOWN if value is None else cost_text(value), value, result in lowest)

    time = result.time
    spread = f"{time_text(time.low)}–{time_text(time.high)}" if time.runs > 1 else UNKNOWN
    return [
        TableCell(trial.name),
        TableCell(result.name),
        figure("visits"),
        TableCell(time_text(time.median), time.median, result in trial.fastest),
        TableCell(spread, time.high - time.low),
        figure("path_length"),
        figure("cost"),
        figure("max_frontier"),
        _verdict(trial, result),
    ]


def _verdict(trial: Trial, result: Measurement) -> TableCell:
    if result.cost is None:
        return TableCell(_("no route") if trial.lowest_cost is None else _("missed"))
    if trial.is_shortest(result):
        return TableCell(_("cheapest") if trial.is_weighted else _("shortest"), 1)
    if not trial.lowest_cost:  # A graph's edges may weigh nothing.
        return TableCell(_("costs more"))
    ratio = result.cost / trial.lowest_cost
    text = _("{ratio} × cheapest") if trial.is_weighted else _("{ratio} × shortest")
    return TableCell(text.format(ratio=ratio_text(ratio)), ratio)


def bot_table(results: Results) -> Figures:
    headings = [_("Bot"), _("Games"), _("Mean shots"), _("Median"), _("Worst")]
    table, names = standings(results), bot_names(results.contest.bots)
    if len(table) > 1:
        headings += [_("Against {bot}").format(bot=names[0]), _("Matches won")]

    def row(name: str, standing: Standing) -> list[TableCell]:
        def figure(field: str, spec: str, error: float | None = None) -> TableCell:
            value = getattr(standing, field)
            is_best = value == min(getattr(each, field) for each in table)
            return TableCell(measured_text(value, spec, error), value, is_best)

        cells = [
            TableCell(name),
            TableCell(number_text(standing.games), standing.games),
            figure("mean_shots", ".2f", standing.standard_error),
            figure("median_shots", "g"),
            figure("worst_shots", "d"),
        ]
        gap, rate = standing.difference, standing.win_rate
        if rate is None:
            return cells
        against = UNKNOWN if gap is None else measured_text(gap, "+.2f", standing.difference_error)
        won = _rate_text(Mean(rate, standing.win_rate_error))
        wins_most = rate == max(each.win_rate or 0 for each in table)
        return [*cells, TableCell(against, gap or 0), TableCell(won, rate, wins_most)]

    return Figures(headings, list(map(row, names, table)), names=1)


def narrow_bot_table(results: Results | None) -> Figures:
    """For the window, which shows the number of games elsewhere."""
    headings = [_("Bot"), _("Mean shots"), _("Median"), _("Worst")]
    if results is None or len(results.shots) > 1:
        headings += [_("Difference"), _("Matches won")]
    rows = bot_table(results).rows if results else []
    return Figures(headings, [[name, *figures] for name, _games, *figures in rows], names=1)


def match_table(results: Results) -> Figures:
    """How often the bot of each row beat the bot of each column."""
    names = bot_names(results.contest.bots)

    def cell(bot: int, opponent: int) -> TableCell:
        if bot == opponent:
            return TableCell(UNKNOWN)
        return TableCell(_rate_text(win_rate(results, bot, [opponent])))

    rows = [
        [TableCell(name), *(cell(bot, opponent) for opponent in range(len(names)))]
        for bot, name in enumerate(names)
    ]
    return Figures([_("Wins against"), *names], rows, names=1)


def _rate_text(rate: Mean) -> str:
    percent = number_text(100 * rate.value, ".1f") + "%"
    return percent if rate.error is None else f"{percent} ± {number_text(100 * rate.error, '.1f')}"


def time_text(ms: float) -> str:
    """Three figures, and never an exponent."""
    return number_text(ms, f",.{min(4, max(0, 2 - floor(log10(ms or 1))))}f")


def ratio_text(ratio: float) -> str:
    """What is above 1 is never rounded down to 1."""
    if ratio >= 1.1:
        return number_text(ratio, ",.1f")
    return number_text(ceil(round(ratio * 100, 9)) / 100, ".2f")


def measured_text(value: float, spec: str, error: float | None) -> str:
    return number_text(value, spec) + ("" if error is None else " ± " + number_text(error, ".2f"))
