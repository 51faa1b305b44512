"""What a worksheet and its key say. The window only lays it out on pages.

Texts may use <b>, and names in them are escaped.
"""

import html
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, Self

from searchlab.core.errors import InputError
from searchlab.core.i18n import _, ngettext, number_text
from searchlab.maze.explain import figure, figure_names, figures, uses_stack
from searchlab.maze.model import Graph, Maze, cost_text
from searchlab.maze.playable import Search
from searchlab.maze.strategy import SearchStrategy
from searchlab.maze.writers.instructions import NO_BREAK, instructions, name_of
from searchlab.search.entry import Node
from searchlab.search.recorded import RecordedTrace
from searchlab.search.trace import NO_NODE, Record, round_of

# More than this does not fit on a page, or takes too long by hand.
MAX_SIDE, MAX_VERTICES, MAX_EDGES, MAX_NAME, MAX_STEPS = 32, 40, 120, 24, 150
MOST_LISTED = 12  # Entries of the frontier, in one row.
GAP = "   "  # Between the items of a list. Commas would be lost among those of the cells' names.

ColumnKind = Literal["figure", "node", "added", "frontier"]


class Heading(NamedTuple):
    """One column of the table."""

    text: str
    kind: ColumnKind


@dataclass(frozen=True)
class Worksheet:
    """The task, and the answers that only the key shows."""

    maze: Maze
    algorithm: str
    rules: list[str]
    neighbours: list[str]  # A line for each vertex of a graph. Its drawing cannot show their order.
    task: str
    headings: list[Heading]

    rows: list[list[str]]  # One for each step. A worksheet shows the first as an example.
    taken_at: dict[Node, int]  # The last step that took each node.
    route: list[Node]
    route_text: str
    cost_text: str
    summary: str
    remarks: list[str]

    @classmethod
    def of(cls, search: Search, is_picture: bool = False) -> Self:
        """Raises an InputError that says why, if this search cannot be done by hand."""
        if objection := _objection(search, is_picture):
            raise InputError(objection)
        maze, strategy, stats = search.maze, search.strategy, search.stats
        assert strategy
        steps, route = range(1, search.trace.steps + 1), stats.route.tolist()
        return cls(
            maze=maze,
            algorithm=html.escape(strategy.name),
            rules=instructions(strategy, maze),
            neighbours=_neighbour_lines(search, strategy, maze.graph) if maze.graph else [],
            task=_task(search),
            headings=_headings(search, strategy),
            rows=[_row(search, step) for step in steps],
            taken_at=dict(zip(search.trace.order.tolist(), steps, strict=True)),
            route=route,
            route_text=GAP.join(name_of(maze, node) for node in route) or _("There is no route."),
            cost_text="–" if stats.cost is None else cost_text(stats.cost),
            summary=_summary(search),
            remarks=_remarks(search),
        )


def _objection(search: Search, is_picture: bool) -> str:
    maze, strategy, steps = search.maze, search.strategy, search.trace.steps
    if not strategy:
        return _(
            "Your own code follows its own rules, so a worksheet cannot state them. "
            "Choose a built-in algorithm."
        )
    if is_picture and not (maze.placement and maze.grid):
        return _(
            "A worksheet needs rows and columns. Choose Step by Cells, on a picture that shows "
            "a regular grid."
        )
    if too_large := _too_large(maze):
        return too_large
    if search.stats.failure:
        return search.stats.failure
    if maze.start_at in maze.exits:
        return _("The start is the exit, so no step is needed.")
    if not instructions(strategy, maze):
        return _("There is no worksheet for {algorithm}.").format(algorithm=strategy.name)
    if steps > MAX_STEPS:
        message = _(
            "This search is too long to do by hand: the number of its steps is {steps:,}, and a "
            "worksheet holds {most}. Move the exit nearer, or choose another algorithm."
        )
        return message.format(steps=steps, most=MAX_STEPS)
    return ""


def _too_large(maze: Maze) -> str:
    graph = maze.graph
    if not graph:
        if max(maze.width, maze.height) <= MAX_SIDE:
            return ""
        message = _(
            "This maze is too large to search by hand: it is {size}, and a worksheet holds "
            "{most} × {most} cells. New maze offers smaller ones."
        )
        return message.format(size=maze.space.size_text, most=MAX_SIDE)
    if graph.size > MAX_VERTICES or len(graph.edges) > MAX_EDGES:
        message = _(
            "This graph is too large to search by hand. A worksheet holds {vertices} vertices "
            "and {edges} edges."
        )
        return message.format(vertices=MAX_VERTICES, edges=MAX_EDGES)
    longest = max((graph.name(node) for node in range(graph.size)), key=len)
    if len(longest) > MAX_NAME:
        message = _("The name “{name}…” is too long for a worksheet. Rename that vertex.")
        return message.format(name=longest[:MAX_NAME])
    return ""


def _neighbour_lines(search: Search, strategy: SearchStrategy, graph: Graph) -> list[str]:
    maze, order = search.maze, strategy.rules.order
    heuristic = strategy.problem(maze).heuristic

    def listed(moves: list[tuple[Node, float]]) -> str:
        items = [f"{name_of(maze, node)}{NO_BREAK}({_given(cost)})" for node, cost in moves]
        return ", ".join(items) or "–"

    lines = []
    for node in sorted(range(graph.size), key=graph.name_rank):
        name = f"<b>{name_of(maze, node)}</b>"
        if strategy.is_informed:
            name += f", h = {_given(heuristic(node))}".replace(" ", NO_BREAK)
        forward = list(graph.neighbours(node, order))
        backward = list(graph.predecessors(node, order))
        line = f"{name}: {listed(forward)}"
        if search.trace.has_two_sides and backward != forward:
            line += f"{GAP}<b>*</b>:{NO_BREAK}{listed(backward)}"
        lines.append(line)
    return lines


def _given(value: float) -> str:
    """Students calculate with it, so it keeps more digits than an answer does."""
    exact = number_text(value, ".12g")
    is_endless = float(f"{value:.8g}") != float(f"{value:.12g}")  # As a square root is.
    return number_text(round(value, 4), ".12g") if is_endless else exact


def _task(search: Search) -> str:
    task = _("Fill in the table, and then draw the route. You may not need every row.")
    if search.trace.frontier_sizes.max() > MOST_LISTED:
        task += " " + _("If many nodes wait, list only the first {most}.").format(most=MOST_LISTED)
    return task


def _has_rounds(search: Search) -> bool:
    return search.trace.rounds[0].limit is not None


def _headings(search: Search, strategy: SearchStrategy) -> list[Heading]:
    headings = [Heading(_("Step"), "figure")]
    if _has_rounds(search):
        headings.append(Heading(_("Limit"), "figure"))
    headings.append(Heading(_("Taken"), "node"))
    names = [_("Depth")] if strategy.counts_moves else figure_names(search)
    headings += [Heading(name, "figure") for name in names]
    if uses_stack(search):
        frontier = _("Stack afterwards, top first")
    elif strategy.counts_moves:
        frontier = _("Queue afterwards, oldest first")
    else:
        frontier = _("Queue afterwards, best first, with {by}").format(by=search.trace.ordering)
    return [*headings, Heading(_("Added"), "added"), Heading(frontier, "frontier")]


def _row(search: Search, step: int) -> list[str]:
    taken = search.trace.step(step).expanded
    row = [str(step)]
    if (limit := round_of(search.trace, step).limit) is not None:
        row.append(cost_text(figure(search, limit)))
    row.append(f"<b>{_name(search, taken)}</b>")
    row += [figures(search, taken)[name] for name in figure_names(search)]
    return [*row, _added_text(search, step), _frontier_text(search, step)]


def _name(search: Search, record: Record) -> str:
    name = name_of(search.maze, record.node)
    return f"{name}*" if record.is_backward else name


def _added_text(search: Search, step: int) -> str:
    trace, strategy = search.trace, search.strategy
    assert strategy and isinstance(trace, RecordedTrace)  # Only a large maze has another kind.
    if step == search.solved_at and not (strategy.rules.past_goal or trace.has_two_sides):
        if strategy.rules.goal_test == "generation":
            return _("the exit is a neighbour: stop")
        return _("the exit: stop")
    _taken, added, improved = trace.step(step)
    texts = {record.node: _name(search, record) for record in added}
    for now, before in improved:
        if before.expanded_at <= step:
            message = _("{node} reopened")
        elif uses_stack(search):
            message = _("{node} moved up")
        else:
            message = _("{node} cheaper")
        texts[now.node] = message.format(node=_name(search, now))
    in_order = dict.fromkeys(trace.columns.node[trace.columns.added_at == step].tolist())
    return ", ".join(texts[node] for node in in_order if node in texts) or "–"


def _frontier_text(search: Search, step: int) -> str:
    waiting, by = search.trace.frontier(step, MOST_LISTED + 1), search.trace.ordering
    if _has_rounds(search):  # The start of the next round is not yet on this round's stack.
        waiting = [record for record in waiting if record.parent != NO_NODE]
    items = []
    for record in waiting[:MOST_LISTED]:
        item = _name(search, record)
        if by in ("g", "h", "f"):
            item += f"{NO_BREAK}<b>{figures(search, record)[by]}</b>"
        items.append(item)
    if len(waiting) > MOST_LISTED:
        items.append("…")
    return GAP.join(items) or "–"


def _summary(search: Search) -> str:
    steps, moves = search.trace.steps, search.stats.path_length
    summary = ngettext("{count} step", "{count} steps", steps).format(count=steps)
    if moves is None:
        return summary
    return summary + "  ·  " + ngettext("{count} move", "{count} moves", moves).format(count=moves)


def _remarks(search: Search) -> list[str]:
    order = search.trace.order.tolist()
    if len(set(order)) == len(order):
        remarks = [_("A number on the drawing is the step that took the node.")]
    else:
        remarks = [_("A number on the drawing is the last step that took the node.")]
    if search.stats.found and search.maze.grid:
        remarks.append(_("The chain of circles is the route."))
    elif search.stats.found:
        remarks.append(_("The thick line is the route."))
    steps = range(1, search.trace.steps + 1)
    if close := next((step for step in steps if _is_close_call(search, step)), None):
        message = _(
            "<b>At step {step}, the search tells apart two numbers that are equal when rounded. "
            "From there on, another answer may be right too.</b>"
        )
        remarks.append(message.format(step=close))
    return remarks


def _is_close_call(search: Search, step: int) -> bool:
    """Students round √2, and for them 0.1 + 0.2 is 0.3. The computer does neither."""
    trace, by = search.trace, search.trace.ordering
    taken, _added, improved = trace.step(step)
    compared = [(now.g, before.g) for now, before in improved]
    if by in ("g", "h", "f"):
        compared += [(getattr(taken, by), getattr(each, by)) for each in trace.frontier(step - 1)]
    for ended, following in pairwise(trace.rounds):
        if ended.after_step == step - 1 and ended.limit and following.limit:
            compared.append((ended.limit, following.limit))
    return any(a != b and abs(figure(search, a - b)) < 0.005 for a, b in compared)
