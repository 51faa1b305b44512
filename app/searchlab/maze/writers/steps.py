"""A search as a table with a row for each step, as homework has it."""

from collections.abc import Iterator

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.explain import RULES, figures, name_of
from searchlab.maze.graph import Graph
from searchlab.maze.playable import Search
from searchlab.maze.search.inspection import Entry
from searchlab.maze.search.trace import NO_NODE

MAX_STEPS = 100_000
_MAX_WORK = 50_000_000  # Steps times cells. Past it, listing every step's queue takes too long.
_MAX_LISTED = 200  # A spreadsheet's cell holds only so much.


def step_rows(search: Search, progress: Progress) -> Iterator[list[object]]:
    trace, maze, inspection = search.trace, search.maze, search.inspection
    steps, is_graph = min(trace.steps, MAX_STEPS), isinstance(maze, Graph)
    progress.begin(_("Listing the steps…"), steps)
    headings: list[object] = [_("Step"), *([_("Vertex")] if is_graph else "xy")]
    used = RULES[inspection.strategy.takes].figures if inspection else ()
    lists_queue = steps * maze.costs.size <= _MAX_WORK
    if inspection:
        headings += [*(used if inspection.strategy.heeds_costs else [_("Moves")]), _("Parent")]
        headings += [_("Added"), _("Added again"), *[_("Then waiting, in order")] * lists_queue]
    yield [*headings, _("How many wait")]

    def listed(entries: list[Entry]) -> str:
        names = [f"{name_of(each.node, maze)}: {figures(each)[used[-1]]}" for each in entries]
        # The brackets keep a spreadsheet from reading "4: 7" as a time of day.
        return f"[{'; '.join(names[:_MAX_LISTED] + ['…'] * (len(names) > _MAX_LISTED))}]"

    for step in range(1, steps + 1):
        progress.advance()
        row: list[object] = [step, *maze.point_of(int(trace.order[step - 1]))[: 2 - is_graph]]
        if inspection:
            taken, _is_exit, _looked_at, joined, bettered = inspection.change(step)
            values = (round(getattr(taken, name), 4) for name in used)
            row += [int(value) if value == int(value) else value for value in values]
            row.append("" if taken.parent == NO_NODE else name_of(taken.parent, maze))
            row += [listed(joined), listed([now for now, _was in bettered])]
            row += [listed(inspection.queue(step, _MAX_LISTED + 1))] if lists_queue else []
        yield [*row, search.waiting_at(step)]
    if steps < trace.steps:
        yield [
            _("Only the first {steps:,} of {all:,} steps are listed.").format(
                steps=steps, all=trace.steps
            )
        ]
