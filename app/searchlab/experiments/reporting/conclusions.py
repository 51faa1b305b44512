"""What all the mazes say together. Every claim is computed from the figures."""

from collections.abc import Callable, Sequence

from searchlab.core.i18n import N_, _, ngettext
from searchlab.experiments.reporting.findings import algorithms, best_route, finding, listed
from searchlab.experiments.reporting.tables import UNKNOWN, Figures, TableCell, ratio_text
from searchlab.experiments.results import FEWEST_TO_JUDGE, Measurement, Trial

_WHEN = {
    "bfs": N_("Every move costs the same"),
    "dfs": N_("Any route will do"),
    "dijkstra": N_("Costs differ, and there is no heuristic"),
    "astar": N_("The distance to the exit can be estimated"),
    "greedy": N_("A quick answer matters more than a short route"),
    "bidirectional": N_("There is no heuristic, but moves can be followed backward"),
    "iddfs": N_("Every move costs the same, and the frontier must stay small"),
    "idastar": N_("There is a heuristic, and the frontier must stay small"),
    "jps": N_("The grid is open, and all its cells cost the same"),
}
_MOST_MAZES_NAMED = 2  # In one sentence. More than these are only counted.
Leaders = Callable[[Trial], list[Measurement]]


def conclusions(trials: Sequence[Trial]) -> list[str]:
    """A short paragraph each on the routes, the cells visited, the time, and what is missing."""
    if len(trials) < 2:
        return [finding(trial) for trial in trials]
    paragraphs = _on_routes(trials), _on_visits(trials), _on_time(trials), _on_gaps(trials)
    return [" ".join(sentences) for sentences in paragraphs if sentences]


def _on_routes(trials: Sequence[Trial]) -> list[str]:
    solvable = _solvable(trials)
    route = best_route(any(trial.is_weighted for trial in solvable))
    names = algorithms(solvable)
    always = [key for key in names if all(_has(trial.shortest, key) for trial in solvable)]
    sentences = []
    if len(always) == len(names) > 1:
        sentences.append(_("Every algorithm always found {route}.").format(route=route))
    elif always:
        text = ngettext(
            "{names} always found {route}.", "{names} always found {route}.", len(always)
        )
        sentences.append(text.format(names=listed([names[key] for key in always]), route=route))
    for key, name in names.items():
        ran = [trial for trial in solvable if _has(trial.results, key)]
        if missed := [trial for trial in ran if not _has(trial.shortest, key)]:
            # "It" needs an earlier sentence that names the route.
            text = (
                _("{name} missed it {where}.") if sentences else _("{name} missed {route} {where}.")
            )
            sentences.append(text.format(name=name, route=route, where=_where(missed, trials)))
        elif key not in always:  # It has no result on some mazes.
            text = _("{name} found {route} {where}.")
            sentences.append(text.format(name=name, route=route, where=_where(ran, trials)))
    sentences += _on_worst_route(solvable)
    if closed := [trial for trial in trials if trial.lowest_cost is None]:
        sentences.append(_("There is no route {where}.").format(where=_where(closed, trials)))
    return sentences


def _on_worst_route(trials: Sequence[Trial]) -> list[str]:
    detours = [
        (result.cost / trial.lowest_cost, trial, result)
        for trial in trials
        for result in trial.results
        if result.cost and trial.lowest_cost and not trial.is_shortest(result)
    ]
    if not detours:
        return []
    ratio, trial, result = max(detours, key=lambda detour: detour[0])
    if trial.is_weighted:
        text = _("On “{maze}”, {name} took a route that cost {ratio} times as much.")
    else:
        text = _("On “{maze}”, {name} took a route that was {ratio} times as long.")
    return [text.format(maze=trial.name, name=result.name, ratio=ratio_text(ratio))]


def _on_visits(trials: Sequence[Trial]) -> list[str]:
    decided = _decided_by_visits(trials)
    level = [trial for trial in _contested(trials) if _is_level(trial)]
    sentences = []
    for names, won in _by_leaders(decided, lambda trial: trial.thriftiest):
        text = ngettext(
            "{names} visited the fewest cells {where}.",
            "{names} visited the fewest cells {where}.",
            len(names),
        )
        sentences.append(text.format(names=listed(names), where=_where(won, trials)))
    if level:
        text = _("Every algorithm visited the same number of cells {where}.")
        sentences.append(text.format(where=_where(level, trials)))
    return sentences


def _on_time(trials: Sequence[Trial]) -> list[str]:
    contested = _contested(trials)
    if any(trial.results[0].time.runs < FEWEST_TO_JUDGE for trial in contested):
        return [_("There were too few runs to say which is fastest.")]
    close = [trial for trial in contested if not _clear_winner(trial)]
    decided = [trial for trial in contested if trial not in close]
    sentences = [
        _("{name} was the fastest {where}.").format(name=name, where=_where(won, trials))
        for (name,), won in _by_leaders(decided, _clear_winner)
    ]
    if close:
        text = _("The best times were too close to name a winner {where}.")
        sentences.append(text.format(where=_where(close, trials)))
    return sentences


def _on_gaps(trials: Sequence[Trial]) -> list[str]:
    """An algorithm that failed on a maze could not win there, so the reader must know."""
    sentences = []
    for key, name in algorithms(trials).items():
        if absent := [trial for trial in trials if not _has(trial.results, key)]:
            text = _("{name} has no result {where}.")
            sentences.append(text.format(name=name, where=_where(absent, trials)))
    return sentences


def _where(some: Sequence[Trial], trials: Sequence[Trial]) -> str:
    """Like "on all 6 mazes", "on 4 of the 6 mazes" or "on “Terrain”"."""
    total = len(trials)
    if len(some) == total == 2:
        return _("on both mazes")
    if len(some) == total:
        return ngettext("on all {:,} maze", "on all {:,} mazes", total).format(total)
    if len(some) <= _MOST_MAZES_NAMED:
        names = listed([_("“{name}”").format(name=trial.name) for trial in some])
        return ngettext("on {mazes}", "on {mazes}", len(some)).format(mazes=names)
    text = ngettext(
        "on {some:,} of the {total:,} maze", "on {some:,} of the {total:,} mazes", total
    )
    return text.format(some=len(some), total=total)


def _by_leaders(
    trials: Sequence[Trial], leaders: Leaders
) -> list[tuple[tuple[str, ...], list[Trial]]]:
    """The names of those who led, each with their mazes. Who led most often comes first."""
    groups: dict[tuple[str, ...], list[Trial]] = {}
    for trial in trials:
        names = tuple(result.name for result in leaders(trial))
        groups.setdefault(names, []).append(trial)
    return sorted(groups.items(), key=lambda group: len(group[1]), reverse=True)


def advice(trials: Sequence[Trial]) -> Figures:
    """Which to choose when, beside how often each led here. A tie counts for all who share it."""
    contests: list[tuple[Sequence[Trial], Leaders]] = [
        (_solvable(trials), lambda trial: trial.shortest),
        (_decided_by_visits(trials), lambda trial: trial.thriftiest),
        (_contested(trials), _clear_winner),
    ]

    def score(key: str, among: Sequence[Trial], leaders: Leaders) -> TableCell:
        wins = sum(_has(leaders(trial), key) for trial in among)
        text = _("{wins} of {mazes}").format(wins=wins, mazes=len(among))
        return TableCell(text if among else UNKNOWN, wins)

    names = algorithms(trials)
    has_advice = any(key in _WHEN for key in names)  # We have none on a student's algorithm.
    rows = []
    for key, name in names.items():
        row = [TableCell(name, is_best=True)]
        if has_advice:
            row.append(TableCell(_(_WHEN[key]) if key in _WHEN else UNKNOWN))
        rows.append(row + [score(key, *contest) for contest in contests])
    words = [_("Choose"), _("When")] if has_advice else [_("Algorithm")]
    scores = [_("Shortest route"), _("Fewest cells"), _("Fastest")]
    return Figures(words + scores, rows, names=len(words))


def _solvable(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.lowest_cost is not None]


def _contested(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if len(trial.results) > 1]


def _decided_by_visits(trials: Sequence[Trial]) -> list[Trial]:
    """Those on which at least two counts of visits are known, and not all algorithms tied."""
    return [
        trial
        for trial in trials
        if sum(each.visits is not None for each in trial.results) > 1 and not _is_level(trial)
    ]


def _is_level(trial: Trial) -> bool:
    return len(trial.thriftiest) == len(trial.results)


def _clear_winner(trial: Trial) -> list[Measurement]:
    return trial.fastest if len(trial.fastest) == 1 else []


def _has(results: Sequence[Measurement], key: str) -> bool:
    return any(result.key == key for result in results)
