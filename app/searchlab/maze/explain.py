"""A step of a search in words, and in the lines of code that it ran. Sentences may use <b>."""

import inspect
import textwrap
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from searchlab.core.i18n import N_, _, ngettext
from searchlab.maze.graph import Graph
from searchlab.maze.model import WALL, Cell, Maze, cost_text
from searchlab.maze.playable import Search
from searchlab.maze.search.inspection import Change, Entry, Inspection
from searchlab.maze.search.trace import NEVER, NO_NODE


class Rule(NamedTuple):
    """How an algorithm chooses."""

    frontier: str
    order: str
    reason: str
    figures: tuple[str, ...]  # The fields of an Entry that it uses.


RULES = {
    "oldest": Rule(
        N_("Queue"), N_("oldest first"), N_("Took <b>{cell}</b>: it has waited longest."), ("g",)
    ),
    "newest": Rule(
        N_("Stack"),
        N_("newest first"),
        N_("Took <b>{cell}</b>: it is on top of the stack."),
        ("g",),
    ),
    "g": Rule(
        N_("Heap"),
        N_("lowest g first, then newest"),
        N_("Took <b>{cell}</b>: its g = {g} is the lowest."),
        ("g",),
    ),
    "h": Rule(
        N_("Heap"),
        N_("lowest h first, then newest"),
        N_("Took <b>{cell}</b>: its h = {h} is the lowest."),
        ("g", "h"),
    ),
    "f": Rule(
        N_("Heap"),
        N_("lowest f first, then newest"),
        N_("Took <b>{cell}</b>: its f = {f} is the lowest."),
        ("g", "h", "f"),
    ),
}


def name_of(node: int, maze: Maze) -> str:
    return str(node) if isinstance(maze, Graph) else "({}, {})".format(*maze.point_of(node))


def figures(entry: Entry) -> dict[str, str]:
    return {name: cost_text(getattr(entry, name)) for name in "ghf"}


def sentence(inspection: Inspection, change: Change | None, queue: list[Entry]) -> str:
    """What a step did and why. `queue` is as that step left it."""
    maze, takes = inspection.maze, inspection.strategy.takes
    if change is None:
        return _("Only the start waits. Press <b>→</b> to take a step, or <b>Play</b>.")
    taken, step = change.taken, inspection.trace.closed[change.taken.node]
    parts = [_(RULES[takes].reason).format(cell=name_of(taken.node, maze), **figures(taken))]
    rival = next((entry for entry in queue if entry.since < step), None)
    if inspection.strategy.heeds_costs and rival and getattr(rival, takes) == getattr(taken, takes):
        parts.append(_("Of equals, it is the newest."))
    if change.is_exit:
        return " ".join([*parts, _("It is the exit, so the search ends.")])
    if 0 < len(change.joined) <= 2:
        cells = ", ".join(name_of(entry.node, maze) for entry in change.joined)
        parts.append(_("Added {cells}.").format(cells=cells))
    elif count := len(change.joined):
        added = ngettext("Added {count} neighbour.", "Added {count} neighbours.", count)
        parts.append(added.format(count=count))
    if change.bettered:
        parts.append(_bettered(inspection, change))
    elif not change.joined:
        parts.append(_("It has no neighbour to add."))
    if not queue:
        is_found = inspection.trace.closed[maze.exit_nodes].min() < NEVER
        parts.append(
            _("Nothing waits, so all is known.")
            if is_found
            else _("Nothing waits, so there is no route.")
        )
    return " ".join(parts)


def _bettered(inspection: Inspection, change: Change) -> str:
    maze, (now, was), more = inspection.maze, change.bettered[0], len(change.bettered) - 1
    if not inspection.strategy.heeds_costs:
        cells = ", ".join(name_of(entry.node, maze) for entry, _was in change.bettered)
        return _("Moved {cells} up the stack.").format(cells=cells)
    message = _("Found a cheaper way to <b>{cell}</b>: {now}, was {was}.")
    first = message.format(cell=name_of(now.node, maze), now=cost_text(now.g), was=cost_text(was.g))
    others = ngettext("And to {count} more.", "And to {count} more.", more).format(count=more)
    return f"{first} {others}" if more else first


def own_sentence(search: Search, step: int) -> str:
    """All that can be seen of a student's step."""
    trace, maze = search.trace, search.maze
    if not 0 < step <= trace.steps:
        return _("Each call of <b>get_neighbors</b> is a step. Your queue cannot be seen.")
    node = int(trace.order[step - 1])
    around = [maze.node_at((n.x, n.y)) for n in maze.get_neighbors(Cell(*maze.point_of(node)))]
    parts = [
        _("Your code asked for the neighbours of <b>{cell}</b>.").format(cell=name_of(node, maze))
    ]
    if trace.closed[node] < step:
        parts.append(_("It already did at step {step:,}.").format(step=trace.closed[node]))
    else:
        new = np.count_nonzero(trace.offered[around] == step)
        parts.append(_("New among them: {new} of {count}.").format(new=new, count=len(around)))
    return " ".join(parts)


def read_out(search: Search, node: int, step: int) -> str:
    """What is known of one cell."""
    maze, inspection = search.maze, search.inspection
    cell, cost = name_of(node, maze), maze.costs.item(node)
    if cost == WALL:
        return _("<b>{cell}</b> is a wall").format(cell=cell)
    if (closed := search.trace.closed[node]) <= step:
        parts = [_("<b>{cell}</b> was taken at step {step:,}").format(cell=cell, step=closed)]
    elif search.trace.since(node, step) != NEVER:
        parts = [_("<b>{cell}</b> is waiting").format(cell=cell)]
    else:
        parts = [_("<b>{cell}</b> has not been reached").format(cell=cell)]
    if inspection and (entry := inspection.entry(node, step)):
        forms = {"f": _("g {g} + h {h} = f {f}"), "h": _("g {g}, h {h}")}
        parts.append(
            forms.get(inspection.strategy.takes, _("distance {g}")).format(**figures(entry))
        )
        if entry.parent != NO_NODE:
            parts.append(_("from {cell}").format(cell=name_of(entry.parent, maze)))
    if not isinstance(maze, Graph):
        parts.append(_("costs {cost}").format(cost=cost))
    return "  ·  ".join(parts)


@cache
def loop_lines(algorithm: Any) -> list[str]:
    """The algorithm's loop, from its source."""
    lines = inspect.getsource(algorithm).splitlines()
    first = next(number for number, line in enumerate(lines) if line.lstrip().startswith("while"))
    return textwrap.dedent("\n".join(lines[first:-1])).splitlines()


def lines_run(lines: list[str], change: Change) -> list[bool]:
    """Every loop takes a cell, returns if it is the exit, and otherwise weighs each neighbour."""
    by_depth, ran = [True, True, change.is_exit], []
    for line in lines:
        if line.lstrip().startswith("for "):
            offers = change.joined or change.bettered
            by_depth = [True, not change.is_exit, bool(change.looked_at), bool(offers)]
        ran.append(by_depth[min((len(line) - len(line.lstrip())) // 4, len(by_depth) - 1)])
    return ran
