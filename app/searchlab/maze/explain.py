"""A step of a search in words. Sentences may use <b>, and names in them are escaped."""

import html
from typing import NamedTuple

import numpy as np

from searchlab.core.i18n import N_, _
from searchlab.maze.model import cost_text
from searchlab.maze.playable import Search
from searchlab.search.entry import Entry, Node
from searchlab.search.trace import NO_NODE, Ordering, Record, Step, record_of, round_of

_MOST_UNCHANGED = 2  # Neighbours that a step left as they were. Changes are all named.


class FrontierWords(NamedTuple):
    """How to speak of one kind of frontier."""

    name: str
    reason: str  # Why a step took its entry.


WORDS: dict[Ordering, FrontierWords] = {
    "oldest": FrontierWords(N_("Queue"), N_("Took <b>{node}</b>: it has waited longest.")),
    "newest": FrontierWords(N_("Stack"), N_("Took <b>{node}</b>: it is on top of the stack.")),
    "g": FrontierWords(N_("Heap"), N_("Took <b>{node}</b>: its g = {g} is the lowest.")),
    "h": FrontierWords(N_("Heap"), N_("Took <b>{node}</b>: its h = {h} is the lowest.")),
    "f": FrontierWords(N_("Heap"), N_("Took <b>{node}</b>: its f = {f} is the lowest.")),
}
_TIE_ORDERS = {
    "newest": N_("lowest {figure} first, then newest"),
    "oldest": N_("lowest {figure} first, then oldest"),
    "name": N_("lowest {figure} first, then by name"),
    "h": N_("lowest {figure} first, then lowest h"),
}
_TIE_REASONS = {
    "newest": N_("Of equals, it is the newest."),
    "oldest": N_("Of equals, it is the oldest."),
    "name": N_("Of equals, it is the first by name."),
    "h": N_("Of equals, it has the lowest h."),
}


def uses_stack(search: Search) -> bool:
    return search.trace.ordering == "newest"


def serving_order(search: Search, step: int) -> str:
    """Like "lowest f first, then newest"."""
    assert search.strategy
    ordering, limit = search.trace.ordering, round_of(search.trace, step).limit
    if limit is not None:
        return _limit_text(search, limit)
    if ordering == "oldest":
        return _("oldest first")
    if ordering == "newest":
        return _("newest first")
    return _(_TIE_ORDERS[search.strategy.rules.ties]).format(figure=ordering)


def figure_names(search: Search) -> tuple[str, ...]:
    """The figures that the algorithm uses. Where it counts moves, g is their number."""
    if not (search.strategy and search.strategy.is_informed):
        return ("g",)
    return ("g", "h") if search.trace.ordering == "h" else ("g", "h", "f")


def figure(search: Search, value: float) -> float:
    """A search counts in parts of the space's unit. This is the true cost."""
    assert search.strategy
    unit = 1 if search.strategy.counts_moves else search.maze.space.unit
    return value if unit == 1 else value / unit


def figures(search: Search, record: Record | Entry) -> dict[str, str]:
    return {name: cost_text(figure(search, getattr(record, name))) for name in "ghf"}


def sentences(search: Search, step: int, frontier: list[Record]) -> list[str]:
    """What a step did, and why. `frontier` is as that step left it."""
    trace = search.trace
    if trace.ordering is None or (step and not trace.steps):
        return [
            html.escape(search.stats.failure) or _("The start is the exit, so no step is needed.")
        ]
    if step == 0:
        waiting = _("Only the ends wait.") if trace.has_two_sides else _("Only the start waits.")
        return [waiting, _("Press <b>→</b> to take a step, or <b>Play</b>.")]
    done = trace.step(step)
    said = [_reason(search, done.expanded, frontier), *_changes(search, done)]
    ending = _ending(search, step, done.expanded)
    if not (ending and step == search.solved_at):
        said += _unchanged(search, step, done)
        if len(said) == 1:
            said.append(_("It has no neighbour to add."))
    return [*said, ending] if ending else said


def _reason(search: Search, taken: Record, frontier: list[Record]) -> str:
    assert search.strategy and search.trace.ordering
    ordering, ties = search.trace.ordering, search.strategy.rules.ties
    parts = [
        _(WORDS[ordering].reason).format(node=name_in(search, taken.node), **figures(search, taken))
    ]
    rival = next((each for each in frontier if each.added_at < taken.expanded_at), None)
    has_priority = ordering in ("g", "h", "f")
    if has_priority and rival and getattr(rival, ordering) == getattr(taken, ordering):
        parts.append(_(_TIE_REASONS["oldest" if ties == "h" and rival.h == taken.h else ties]))
    if taken.is_backward:
        parts.append(_("This is the search from the exit."))
    return " ".join(parts)


def _changes(search: Search, done: Step) -> list[str]:
    assert search.strategy
    said, letter = [], figure_names(search)[-1]
    if done.added:
        message = _("Pushed {nodes}.") if uses_stack(search) else _("Added {nodes}.")
        said.append(message.format(nodes=_listed(search, done.added)))
    if letter == "h":  # A better way changes only g.
        letter = "g"
    for now, before in done.improved:
        if before.expanded_at <= now.added_at:
            message = _("Reopened <b>{node}</b>: {figure} = {old} → <b>{new}</b>.")
        elif uses_stack(search):
            message = _("Moved <b>{node}</b> to the top: its parent was {was}, and is {parent}.")
        else:
            message = _("<b>{node}</b>: {figure} = {old} → <b>{new}</b>, by {parent}.")
        said.append(
            message.format(
                node=name_in(search, now.node),
                figure=letter,
                old=figures(search, before)[letter],
                new=figures(search, now)[letter],
                was="" if before.parent == NO_NODE else name_in(search, before.parent),
                parent=name_in(search, now.parent),
            )
        )
    return said


def _unchanged(search: Search, step: int, done: Step) -> list[str]:
    """Why some neighbours were not added: they are over the limit, or have a better way."""
    assert search.strategy
    taken, limit = done.expanded, round_of(search.trace, step).limit
    entry = Entry(taken.node, None, taken.g, taken.h, taken.is_backward)
    children = search.strategy.problem(search.maze).children(entry)
    nodes = np.array([child.node for child in children], np.int32)
    known = {each.node: each for each in search.trace.records(nodes, step)}
    if limit is not None:
        over = [child for child in children if child.node not in known and child.f > limit]
        return [_("Over the limit: {nodes}.").format(nodes=_listed(search, over))] if over else []
    if search.strategy.counts_moves:
        return []
    said, letter = [], "f" if search.trace.ordering == "f" else "g"
    message = _("{node} stays at {figure} = {old}: by {parent} it is {new}.")
    for child in children:
        old = known.get(child.node)
        if not old or old.is_backward != child.is_backward or child.g < old.g:
            continue
        if old.added_at < step < old.expanded_at:
            values = {"old": figures(search, old)[letter], "new": figures(search, child)[letter]}
            names = {"node": name_in(search, child.node), "parent": name_in(search, taken.node)}
            said.append(message.format(figure=letter, **names, **values))
    return said[:_MOST_UNCHANGED]


def _ending(search: Search, step: int, taken: Record) -> str:
    assert search.strategy
    trace, stats = search.trace, search.stats
    if step == search.solved_at:
        exit = int(stats.route[-1])
        if search.strategy.rules.past_goal:
            return _("It is the exit, but the search goes on.")
        if trace.has_two_sides:
            return _("The two searches have met, and no better route is left, so they end.")
        if taken.node == exit:
            return _("It is the exit, so the search ends.")
        return _("It leads to the exit <b>{node}</b>, so the search ends.").format(
            node=name_in(search, exit)
        )
    if step < trace.steps:
        following = round_of(trace, step + 1)
        if following.after_step != step or following.limit is None:
            return ""
        message = _("Nothing waits, so a new round begins, with the {limit}.")
        return message.format(limit=_limit_text(search, following.limit))
    if stats.failure:
        return _("The search was stopped here.")
    if stats.found:
        return _("Nothing waits, so all is known.")
    if trace.has_two_sides:
        return _("One side has nothing left, so there is no route.")
    return _("Nothing waits, so there is no route.")


def own_sentence(search: Search, step: int) -> str:
    """All that can be seen of a student's step."""
    trace, maze, attempt = search.trace, search.maze, search.attempt
    assert attempt
    if not trace.steps:
        return _("There are no steps to show.")
    if not 0 < step <= trace.steps:
        return f"{attempt.understanding.step_sentence} {_('Your queue cannot be seen.')}"
    taken = trace.step(step).expanded
    if step > attempt.seen_steps:
        message = _("Your code reached <b>{node}</b>. As in our searches, the exit is a visit too.")
        return message.format(node=name_in(search, taken.node))
    if attempt.understanding.steps_are_discoveries:
        found = _("Your code discovered <b>{node}</b>.").format(node=name_in(search, taken.node))
        return f"{found} {attempt.understanding.step_sentence}"
    asked = _("Your code asked for the neighbours of <b>{node}</b>.")
    if taken.expanded_at < step:
        remark = _("It already did at step {step:,}.").format(step=taken.expanded_at)
    else:
        around = [maze.node_of(cell) for cell in maze.get_neighbors(maze.cell_of(taken.node))]
        records = trace.records(np.array(around, np.int32), step)
        new = sum(record.added_at == step for record in records)
        remark = _("New among them: {new} of {count}.").format(new=new, count=len(around))
    return f"{asked.format(node=name_in(search, taken.node))} {remark}"


def read_out(search: Search, node: Node, step: int) -> str:
    """What is known of one node."""
    space, name = search.maze.space, name_in(search, node)
    if space.is_wall(space.point_of(node)):
        return _("<b>{node}</b> is a wall").format(node=name)
    record = record_of(search.trace, node, step)
    if record is None:
        parts = [_("<b>{node}</b> has not been reached").format(node=name)]
    elif record.expanded_at <= step:
        message = _("<b>{node}</b> was taken at step {step:,}")
        parts = [message.format(node=name, step=record.expanded_at)]
    else:
        parts = [_("<b>{node}</b> is waiting").format(node=name)]
    if record and search.strategy:
        forms = {"f": _("g {g} + h {h} = f {f}"), "h": _("g {g}, h {h}"), "g": _("distance {g}")}
        parts.append(forms[figure_names(search)[-1]].format(**figures(search, record)))
        if record.parent != NO_NODE:
            parts.append(_("from {node}").format(node=name_in(search, record.parent)))
    if grid := search.maze.grid:
        parts.append(_("costs {cost}").format(cost=grid.costs.item(node)))
    return "  ·  ".join(parts)


def _limit_text(search: Search, limit: float) -> str:
    assert search.strategy
    message = _("depth limit {limit}") if search.strategy.counts_moves else _("limit f ≤ {limit}")
    return message.format(limit=cost_text(figure(search, limit)))


def _listed(search: Search, entries: list[Record] | list[Entry]) -> str:
    """Each name, with the figure that decides its turn."""
    assert search.strategy
    if search.strategy.counts_moves:
        return ", ".join(name_in(search, each.node) for each in entries)
    letter, message = figure_names(search)[-1], _("{node} with {figure} = {value}")
    return ", ".join(
        message.format(
            node=name_in(search, each.node), figure=letter, value=figures(search, each)[letter]
        )
        for each in entries
    )


def name_in(search: Search, node: Node) -> str:
    """A name is the user's text, so it is escaped."""
    return html.escape(search.maze.space.name(node))
