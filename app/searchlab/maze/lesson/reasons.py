"""Why some node is not the one that a search takes next. Sentences may use <b>."""

from searchlab.core.i18n import N_, _
from searchlab.maze.explain import figures, name_in
from searchlab.maze.playable import Search
from searchlab.search.entry import Node
from searchlab.search.trace import Record, record_of, round_of

_TIES = {
    "newest": N_("{guess} ties with <b>{next}</b> at {tie}, and these rules take the newest."),
    "oldest": N_("{guess} ties with <b>{next}</b> at {tie}, and these rules take the oldest."),
    "name": N_("{guess} ties with <b>{next}</b> at {tie}, and these rules take the first by name."),
    "h": N_("{guess} ties with <b>{next}</b> at {tie}, and these rules take the lowest h."),
}


def why_not(search: Search, step: int, node: Node) -> str:
    """`step` steps have been taken, and the next one takes another node than this."""
    trace, space = search.trace, search.maze.space
    taken = trace.step(step + 1).expanded
    names = {"guess": name_in(search, node), "next": name_in(search, taken.node)}
    if space.is_wall(space.point_of(node)):
        return _("{guess} is a wall.").format(**names)
    if round_of(trace, step + 1).after_step == step and not trace.has_two_sides:
        if step == 0:
            return _("A search begins by taking its start, <b>{next}</b>.").format(**names)
        return _("Nothing waits, so a new round begins at <b>{next}</b>.").format(**names)
    guess = _waiting(search, step, node)
    if guess is None:
        record = record_of(trace, node, step)
        if record and record.expanded_at <= step:
            message = _("{guess} was already taken, at step {step:,}.")
            return message.format(step=record.expanded_at, **names)
        return _("{guess} is not waiting: no step has added it.").format(**names)
    if trace.ordering in ("oldest", "newest"):
        return _by_turn(search, guess, taken).format(
            **names, step=guess.added_at, next_step=taken.added_at
        )
    return _by_priority(search, guess, taken, names)


def _waiting(search: Search, step: int, node: Node) -> Record | None:
    """Searches from both ends may each have an entry for it. The earlier one counts."""
    if search.trace.has_two_sides:
        return next((each for each in search.trace.frontier(step) if each.node == node), None)
    record = record_of(search.trace, node, step)
    return record if record and record.expanded_at > step else None


def _by_turn(search: Search, guess: Record, taken: Record) -> str:
    is_queue = search.trace.ordering == "oldest"
    if guess.added_at == taken.added_at:
        if is_queue:
            return _(
                "Step {step:,} added both, and by the order of neighbours <b>{next}</b> came first."
            )
        return _("Step {step:,} pushed both, and <b>{next}</b> came last, so it is on top.")
    if is_queue:
        return _("{guess} was added at step {step:,}. <b>{next}</b> has waited longer.")
    return _("{guess} was pushed at step {step:,}. <b>{next}</b> came later, so it is on top.")


def _by_priority(search: Search, guess: Record, taken: Record, names: dict[str, str]) -> str:
    assert search.strategy and search.trace.ordering
    letter, ties = search.trace.ordering, search.strategy.rules.ties
    theirs, lowest = figures(search, guess)[letter], figures(search, taken)[letter]
    if getattr(guess, letter) == getattr(taken, letter):
        rule = "oldest" if ties == "h" and guess.h == taken.h else ties
        return _(_TIES[rule]).format(tie=f"{letter} = {lowest}", **names)
    if theirs == lowest:  # They differ only beyond the digits that are shown.
        message = _("Both have about {figure} = {lowest}, but <b>{next}</b> has a little less.")
    else:
        message = _("{guess} has {figure} = <b>{theirs}</b>, and {next} has only <b>{lowest}</b>.")
    return message.format(figure=letter, theirs=theirs, lowest=lowest, **names)
