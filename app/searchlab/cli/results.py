"""What `searchlab solve` prints."""

from functools import singledispatch
from typing import Any

import numpy as np

from searchlab.core.i18n import _, ngettext
from searchlab.maze.builders.graphs.statements import quoted_name
from searchlab.maze.model import Graph, Maze, MazeSpace, cost_text
from searchlab.maze.model.corridors import Corridors
from searchlab.maze.solver import SearchStats

_FIELDS = ("found", "path", "path_length", "cost", "visited_count", "time_ms", "warnings")


def as_fields(stats: SearchStats) -> dict[str, Any]:
    fields = {name: getattr(stats, name) for name in _FIELDS}
    return fields | {"path": stats.path.tolist(), "time_ms": round(stats.time_ms, 4)}


def cell_fields(stats: SearchStats, maze: Maze) -> dict[str, Any]:
    """What a picture that is stepped by cell gives besides."""
    grid = maze.grid if maze.placement or (maze.grid and maze.grid.is_pixel_maze) else None
    return {
        "line": maze.line_between_clicks(stats.route).tolist(),
        "grid": [grid.width, grid.height] if grid else None,
    }


def distance_table(stats: SearchStats, maze: Maze) -> list[Any]:
    """By vertex, or by row and column. None where the search never came."""
    order, parent_steps = stats.trace.order, stats.trace.parent_steps[1:]
    costs = maze.space.move_costs(order[parent_steps - 1], order[1:])
    totals: list[float] = [0]  # For each step.
    for parent_step, cost in zip(parent_steps.tolist(), costs.tolist(), strict=True):
        totals.append(totals[parent_step - 1] + cost)
    distances: list[float | None] = [None] * maze.space.size
    for node, total in zip(order.tolist(), totals, strict=True):
        distances[node] = total  # A node that was reopened keeps its last distance.
    return maze.space.table_of(distances)


def table_text(table: list[Any]) -> str:
    rows = table if isinstance(table[0], list) else [table]
    return "\n".join(
        " ".join("-1" if cost is None else f"{round(cost, 4)}" for cost in row) for row in rows
    )


def expanded_line(nodes: list[Any]) -> str:
    """From rows of (x, y), or from the names of vertices."""
    names = (",".join(map(_word, np.atleast_1d(node))) for node in nodes)
    return _("Expanded: {nodes}").format(nodes=" ".join(names))


@singledispatch
def result_lines(space: MazeSpace, stats: SearchStats, maze: Maze) -> list[str]:
    """The first line gives the route."""
    assert maze.start_at
    start, visited = space.short_name(space.node_at(maze.start_at)), stats.visits
    effort = ngettext(
        "Visited {count:,} cell in {ms:.2f} ms.", "Visited {count:,} cells in {ms:.2f} ms.", visited
    ).format(count=visited, ms=stats.time_ms)
    if stats.path_length is None or stats.cost is None:
        exit = space.short_name(maze.exit_nodes[0])
        return [_("No route from {start} to {exit}.").format(start=start, exit=exit), effort]
    message = ngettext(
        "Route from {start} to {exit}: {moves:,} move, cost {cost}.",
        "Route from {start} to {exit}: {moves:,} moves, cost {cost}.",
        stats.path_length,
    )
    exit, cost = space.short_name(int(stats.route[-1])), cost_text(stats.cost)
    return [message.format(start=start, exit=exit, moves=stats.path_length, cost=cost), effort]


@result_lines.register
def _as_contests_expect(graph: Graph, stats: SearchStats, maze: Maze) -> list[str]:
    return [" ".join(map(_word, stats.path.tolist())) or "-1"]


result_lines.register(Corridors, result_lines.dispatch(MazeSpace))


def _word(name: object) -> str:
    """A name with a space is quoted, so that a line of names can be split again."""
    return quoted_name(str(name)) if " " in str(name) else str(name)
