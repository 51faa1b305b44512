"""A maze as text, and what each way of saving would lose."""

from dataclasses import replace
from functools import singledispatch
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.builders.graphs.own_text import FIRST_LINE
from searchlab.maze.builders.graphs.statements import number_text
from searchlab.maze.builders.marks import ring
from searchlab.maze.document import Document
from searchlab.maze.graph_text import GraphText, lines_of
from searchlab.maze.model import Graph, Grid, Maze, MazeSpace
from searchlab.maze.model.corridors import Corridors
from searchlab.maze.settings import Settings
from searchlab.maze.writers.reopening import read_back
from searchlab.search.rules import Rules

_SYMBOLS = np.array([*"# 23456789", *"9" * 246])


def cell_symbols(grid: Grid) -> NDArray[Any]:
    return np.asarray(_SYMBOLS[grid.costs])


def draw_text(maze: Maze, symbols: NDArray[Any]) -> list[str]:
    """One symbol for each cell of a grid, with the ends and any thin walls."""
    assert maze.grid
    symbols, walls = symbols.copy(), maze.grid.thin_walls
    for mark, points in (("E", maze.exits), ("S", filter(None, [maze.start_at]))):
        for x, y in points:
            symbols[y, x] = mark
    if walls is not None:
        parts = np.full(walls.shape, "+", "U3")
        parts[::2, 1::2] = np.where(walls[::2, 1::2], "---", "   ")
        parts[1::2, ::2] = np.where(walls[1::2, ::2], "|", " ")
        parts[1::2, 1::2] = np.strings.center(symbols, 3)
        return ["".join(row) for row in parts.tolist()]
    return list(symbols.view(f"U{maze.width}").ravel().tolist())


def text_of(maze: Maze) -> bytes:
    return "\n".join([*_lines_of(maze.space, maze), ""]).encode()


@singledispatch
def _lines_of(space: MazeSpace, maze: Maze) -> list[str]:
    raise NotImplementedError


@_lines_of.register
def _lines_of_grid(grid: Grid, maze: Maze) -> list[str]:
    symbols = cell_symbols(grid)
    if grid.thin_walls is None and np.mean(ring(grid.costs) > 0) > 0.2:
        symbols[symbols == " "] = "."  # With no wall round them, spaces would be lost.
    return draw_text(maze, symbols)


@_lines_of.register
def _lines_of_graph(graph: Graph, maze: Maze) -> list[str]:
    """The form of programming contests if that can say it all, and otherwise our own."""
    is_counted = list(graph.names) == list(range(1, graph.size + 1)) and graph.is_one_way is False
    has_usual_ends = (maze.start_at, maze.exits) == ((1, 0), ((graph.size, 0),))
    if not (is_counted and has_usual_ends) or graph.heuristics or graph.places:
        return [FIRST_LINE, *lines_of(graph, maze.start_at, maze.exits)]
    edges = (f"{a + 1} {b + 1} {number_text(weight)}" for a, b, weight, _one_way in graph.edges)
    return [f"{graph.size} {len(graph.edges)}", *edges]


def as_text(maze: Maze, document: Document, progress: Progress) -> tuple[bytes, list[str]]:
    """The file, and what reading it back would not restore."""
    losses = []
    if document.is_picture:
        maze = _without_picture(maze)
        losses.append(_("the picture"))
    typed = GraphText.of(document) if document.blueprint.text else None
    if typed and typed.typed.faults:
        losses.append(_("the comments, and the lines that are left out"))
    data = f"{FIRST_LINE}\n{typed.text}".encode() if typed and not losses else text_of(maze)
    losses += _differences(maze, read_back(data, progress).maze)
    if replace(document.settings, step="pixel") != Settings() or document.rules != Rules():
        losses.append(_("the rules"))
    return data, losses


def _without_picture(maze: Maze) -> Maze:
    """Cells along corridors become numbered vertices, which keep their places."""
    space = maze.space
    if isinstance(space, Corridors):
        graph = Graph(range(1, space.size + 1), space.edges, places=dict(enumerate(space.centres)))
        ends = (end and graph.point_of(space.node_at(end)) for end in (maze.start_at, maze.exit_at))
        start, exit = ends
        return Maze(graph, start, exit)
    if maze.grid and not maze.placement:
        return replace(maze, space=replace(maze.grid, costs=maze.grid.costs.clip(max=1)))
    return maze


def lost_in_picture(maze: Maze, document: Document) -> list[str]:
    if document.is_picture:
        return []
    if not maze.grid:
        return [_("the edges, except as a drawing")]
    if maze.grid.costs.max() > 1:
        return [_("the terrain’s costs")]
    return []


def _differences(maze: Maze, again: Maze | None) -> list[str]:
    assert again
    differences, grid = [], maze.grid
    if grid:
        if not (again.grid and np.array_equal(again.grid.costs > 0, grid.costs > 0)):
            return [_("which cells are walls")]
        if not np.array_equal(again.grid.costs, grid.costs):
            differences.append(_("costs over 9, or under an end"))
    if maze.start_at and maze.exit_at and _ends_of(again) != _ends_of(maze):
        differences.append(_("the start and the exit"))
    return differences


def _ends_of(maze: Maze) -> object:
    """By name, since a graph's vertices may come back in another order."""
    start = maze.start_at and maze.space.name(maze.space.node_at(maze.start_at))
    return start, set(map(maze.space.name, maze.exit_nodes))
