"""What `searchlab solve` prints."""

from typing import Any

from searchlab.core.i18n import _, ngettext
from searchlab.maze.graph import Graph
from searchlab.maze.model import Maze, cost_text
from searchlab.maze.search.solver import SearchStats
from searchlab.maze.search.trace import NEVER, running_totals

_FIELDS = ("found", "path", "path_length", "cost", "visited_count", "time_ms", "warnings")


def as_fields(stats: SearchStats) -> dict[str, Any]:
    fields = {name: getattr(stats, name) for name in _FIELDS}
    return fields | {"path": stats.path.tolist(), "time_ms": round(stats.time_ms, 4)}


def distance_table(stats: SearchStats, maze: Maze) -> list[Any]:
    """By vertex, or by row and column. None where the search never came."""
    trace = stats.trace
    assert trace
    since = trace.offered[trace.order[1:]]
    costs = maze.weights(trace.parents(since), trace.order[1:], exact=True)
    totals = running_totals(since.tolist(), costs.tolist())
    flat = [None if step == NEVER else totals[step] for step in trace.closed.tolist()]
    if isinstance(maze, Graph):
        return flat[1:]
    return [flat[first : first + maze.width] for first in range(0, len(flat), maze.width)]


def table_text(table: list[Any]) -> str:
    rows = table if isinstance(table[0], list) else [table]
    return "\n".join(
        " ".join("-1" if cost is None else f"{round(cost, 4)}" for cost in row) for row in rows
    )


def result_line(stats: SearchStats, maze: Maze) -> str:
    if isinstance(maze, Graph):
        return " ".join(map(str, stats.path.tolist())) or "-1"
    start = "{},{}".format(*maze.start_at or ())
    if stats.path_length is None or stats.cost is None:
        return _("No route from {start} to {0},{1}.").format(*maze.exits[0], start=start)
    return ngettext(
        "Route from {start} to {0},{1}: {moves:,} move, cost {cost}.",
        "Route from {start} to {0},{1}: {moves:,} moves, cost {cost}.",
        stats.path_length,
    ).format(*stats.path[-1], start=start, moves=stats.path_length, cost=cost_text(stats.cost))


def effort_line(stats: SearchStats) -> str:
    return ngettext(
        "Visited {count:,} cell in {ms:.2f} ms.",
        "Visited {count:,} cells in {ms:.2f} ms.",
        stats.visited_count or 0,
    ).format(count=stats.visited_count, ms=stats.time_ms)
