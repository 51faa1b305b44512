"""What the figures of one maze, of Growth or of a tournament say, in plain sentences."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from searchlab.core.i18n import _, ngettext
from searchlab.experiments.names import bot_names
from searchlab.experiments.reporting.tables import ratio_text
from searchlab.experiments.results import FEWEST_TO_JUDGE, Measurement, Trial
from searchlab.experiments.standings import Mean, difference, standings, win_rate
from searchlab.experiments.tournament import Results

# Some sentences go through ngettext although English has one form. In Russian, the verb agrees
# with the number of names.


def finding(trial: Trial) -> str:
    """On one maze: the route, the cells visited, and the time."""
    sentences = [_on_route(trial)]
    if len(trial.results) > 1:
        sentences += [_on_visits(trial), _on_time(trial)]
    return " ".join(filter(None, sentences))


def _on_route(trial: Trial) -> str:
    if trial.lowest_cost is None:
        return _("There is no route.")
    route, count = best_route(trial.is_weighted), len(trial.shortest)
    if len(trial.results) == 1 and not count:
        return _("{name} missed {route}.").format(name=trial.results[0].name, route=route)
    if not count:
        return _("No algorithm found {route}.").format(route=route)
    if count == len(trial.results) > 1:
        return _("Every algorithm found {route}.").format(route=route)
    text = ngettext("{names} found {route}.", "{names} found {route}.", count)
    return text.format(names=_names(trial.shortest), route=route)


def _on_visits(trial: Trial) -> str:
    counts = [result.visits for result in trial.results if result.visits is not None]
    if len(counts) < 2:
        return ""
    if len(trial.thriftiest) == len(trial.results):
        text = ngettext("Each visited {:,} cell.", "Each visited {:,} cells.", counts[0])
        return text.format(counts[0])
    text = ngettext(
        "{names} visited the fewest cells ({count:,}).",
        "{names} visited the fewest cells ({count:,}).",
        len(trial.thriftiest),
    )
    return text.format(names=_names(trial.thriftiest), count=min(counts))


def _on_time(trial: Trial) -> str:
    first, *close = trial.fastest
    if first.time.runs < FEWEST_TO_JUDGE:
        return _("There were too few runs to say which is fastest.")
    if len(trial.fastest) == len(trial.results):
        return _("The times were too close to name a winner.")
    if close:
        return _("{names} tied for fastest.").format(names=_names(trial.fastest))
    others = [result for result in trial.results if result is not first]
    second = min(others, key=lambda result: result.time.median)
    ratio = ratio_text(second.time.median / first.time.median)
    text = _("{name} was the fastest, and {second} took {ratio} times as long.")
    return text.format(name=first.name, second=second.name, ratio=ratio)


def best_route(is_weighted: bool) -> str:
    return _("the cheapest route") if is_weighted else _("the shortest route")


def algorithms(trials: Sequence[Trial]) -> dict[str, str]:
    """The name for each key. A* may have other options on another maze."""
    names: dict[str, dict[str, None]] = {}
    for result in (result for trial in trials for result in trial.results):
        names.setdefault(result.key, {})[result.name] = None
    return {key: " / ".join(each) for key, each in names.items()}


def _names(results: Iterable[Measurement]) -> str:
    return listed([result.name for result in results])


def listed(names: Sequence[str]) -> str:
    """Like "BFS, DFS and A*"."""
    if len(names) < 2:
        return "".join(names)
    return _("{others} and {last}").format(others=", ".join(names[:-1]), last=names[-1])


def growth_finding(trials: Sequence[Trial]) -> str:
    """From the middle size up: on the smallest mazes, most of the time goes on the call."""
    small, large = trials[(len(trials) - 1) // 2], trials[-1]
    before = {result.key: result.time.median for result in small.results}
    factors = [
        _factor(result.name, round(result.time.median / before[result.key]))
        for result in large.results
        if result.key in before
    ]
    if small is large or not factors:
        return _("Too few sizes have results to show how the time grows.")
    times = round(large.cells / small.cells)
    text = ngettext(
        "The maze grew {times:,} time, from {small:,} to {large:,} cells. The time grew {factors}.",
        "The maze grew {times:,} times, from {small:,} to {large:,} cells. "
        "The time grew {factors}.",
        times,
    )
    return text.format(times=times, small=small.cells, large=large.cells, factors=listed(factors))


def _factor(name: str, times: int) -> str:
    if times < 2:
        return _("little or not at all for {name}").format(name=name)
    text = ngettext("{times:,} time for {name}", "{times:,} times for {name}", times)
    return text.format(times=times, name=name)


def bot_finding(results: Results) -> str:
    """Which bot needed the fewest shots, and which won the most matches."""
    return " ".join(filter(None, [_on_shots(results), _on_matches(results)]))


def _on_shots(results: Results) -> str:
    names, shots = bot_names(results.contest.bots), results.shots
    best, *rivals = sorted(range(len(names)), key=lambda index: sum(shots[index]))
    figures = {"best": names[best], "shots": fmean(shots[best])}
    if not rivals:
        return _("The {best} bot needed {shots:.1f} shots on average.").format(**figures)
    second = rivals[0]
    gap = difference(shots[second], shots[best])
    if _is_more_than_luck(gap, results):
        text = _(
            "The {best} bot needed the fewest shots, {shots:.1f} on average. "
            "The {second} bot needed {gap:.1f} more, which is too many to be luck."
        )
    else:
        text = _(
            "The {best} bot needed {shots:.1f} shots on average, and {second} {other:.1f}. "
            "These games are too few to tell them apart."
        )
    return text.format(**figures, second=names[second], gap=gap.value, other=fmean(shots[second]))


def _on_matches(results: Results) -> str:
    """Only if the bot that won the most has clearly beaten the next one."""
    names, table = bot_names(results.contest.bots), standings(results)
    best, *rivals = sorted(range(len(names)), key=lambda index: -(table[index].win_rate or 0))
    if not rivals:
        return ""
    rate = win_rate(results, best, rivals[:1])
    if not _is_more_than_luck(Mean(rate.value - 0.5, rate.error), results):
        return ""
    text = _("In whole matches, {best} beat {second} {share:.0%} of the time.")
    return text.format(best=names[best], second=names[rivals[0]], share=rate.value)


def _is_more_than_luck(lead: Mean, results: Results) -> bool:
    return lead.error is not None and results.contest.games >= 10 and lead.value > 2 * lead.error
