"""Which charts each experiment gets."""

from collections.abc import Callable, Sequence
from statistics import fmean

from searchlab.core.i18n import _, number_text
from searchlab.experiments.names import bot_names
from searchlab.experiments.reporting.drawing import Chart
from searchlab.experiments.reporting.findings import algorithms
from searchlab.experiments.reporting.plots import Bar, Bars, Histograms, Lines
from searchlab.experiments.reporting.tables import time_text
from searchlab.experiments.results import Measurement, Trial
from searchlab.experiments.tournament import Results
from searchlab.maze.model import cost_text


def maze_charts(trials: Sequence[Trial], with_names: bool = True) -> list[Chart]:
    def groups(bar: Callable[[Trial, Measurement], Bar]) -> list[tuple[str, list[Bar]]]:
        return [(t.name if with_names else "", [bar(t, r) for r in t.results]) for t in trials]

    route = _("Route length"), _("moves")
    if all(trial.is_weighted for trial in trials):
        route = _("Route cost"), ""
    elif any(trial.is_weighted for trial in trials):
        route = _("Route length"), _("cost, on terrain")
    return [
        Bars("visited", _("Cells visited"), "", groups(_visited_bar)),
        Bars("time", _("Time"), _("ms, median and spread"), groups(_time_bar)),
        Bars("length", *route, groups(_route_bar)),
    ]


def _visited_bar(trial: Trial, result: Measurement) -> Bar:
    count = result.visits
    text = _("unknown") if count is None else number_text(count)
    return Bar(result.name, count, text, result in trial.thriftiest)


def _time_bar(trial: Trial, result: Measurement) -> Bar:
    median, low, high, runs = result.time
    spread = (low, high) if runs > 1 else None
    return Bar(result.name, median, time_text(median), result in trial.fastest, spread)


def _route_bar(trial: Trial, result: Measurement) -> Bar:
    text = _("no route") if result.cost is None else cost_text(result.cost)
    return Bar(result.name, result.cost, text, result in trial.shortest)


def growth_charts(trials: Sequence[Trial]) -> list[Chart]:
    def chart(
        file: str, title: str, unit: str, figure: Callable[[Measurement], float | None]
    ) -> Chart:
        lines = []
        for key, name in algorithms(trials).items():
            known = {
                t.cells: y for t in trials for r in t.results if r.key == key and (y := figure(r))
            }
            lines.append((name, list(known), list(known.values())))
        return Lines(file, title, unit, _("Cells in the maze"), lines)

    return [
        chart("growth-visited", _("Cells visited"), _("log axes"), lambda r: r.visits),
        chart("growth-time", _("Time"), _("ms, log axes"), lambda r: r.time.median),
    ]


def bot_charts(results: Results) -> list[Chart]:
    samples = list(zip(bot_names(results.contest.bots), results.shots, strict=True))
    best = min(map(fmean, results.shots))
    means = [(name, fmean(shots)) for name, shots in samples]
    bars = [Bar(name, mean, number_text(mean, ".1f"), mean == best) for name, mean in means]
    return [
        Bars("mean-shots", _("Shots to sink the fleet"), _("mean"), [("", bars)]),
        Histograms("shots", _("Distribution of shots"), _("and the mean"), _("Shots"), samples),
    ]
