"""The maze of a picture's cells, with the clicks tied to them."""

from dataclasses import replace
from functools import partial

import numpy as np

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.builders.base import Ends
from searchlab.maze.model import WALL, Mask, Maze, MazeSpace, Nodes, Point
from searchlab.maze.model.graph import MAX_VERTICES
from searchlab.maze.model.lattice import Lattice
from searchlab.maze.model.maze import OnPicture
from searchlab.maze.model.placement import Placement
from searchlab.maze.vision import skeleton
from searchlab.maze.vision.waves import way_to
from searchlab.search.trace import NO_NODE

_NARROWEST = 2  # Pixels. In narrower corridors, the pixels are the cells.


def maze_of_cells(
    by_pixel: Maze, lattice: Lattice | None, clicks: Ends, progress: Progress
) -> Maze:
    """The grid if there is one and the ends are in it, and otherwise cells along the corridors."""
    pixels = by_pixel.grid
    assert pixels
    if lattice and (maze := _with_ends(by_pixel, lattice.grid, lattice, clicks)):
        return maze
    if pixels.corridor < _NARROWEST or pixels.floor_size / pixels.corridor**2 > MAX_VERTICES:
        return by_pixel
    progress.begin(_("Finding the cells…"), skeleton.STAGES)
    ends = [end for end in (by_pixel.start_at, by_pixel.exit_at) if end]
    lines = skeleton.find_skeleton(pixels, ends, progress)
    if not len(lines.centres):
        return by_pixel
    return _with_ends(by_pixel, skeleton.corridors_of(lines, pixels), lines, clicks) or by_pixel


def _with_ends(by_pixel: Maze, space: MazeSpace, placement: Placement, clicks: Ends) -> Maze | None:
    """None if an end cannot reach any cell."""
    pixels = by_pixel.grid
    assert pixels
    maze = replace(by_pixel, space=space, on_picture=OnPicture(placement, pixels))
    leads = []
    for click, end in zip(clicks, (by_pixel.start_at, by_pixel.exit_at), strict=True):
        lead = _lead(maze, click, end) if click and end else []
        if end and not lead:
            return None
        leads.append(lead)
    start, exit = (maze.point_under(lead[-1]) if lead else None for lead in leads)
    return replace(maze.with_ends(start, exit), on_picture=OnPicture(placement, pixels, (*leads,)))


def _lead(maze: Maze, click: Point, end: Point) -> list[Point]:
    """From the click, by way of the floor that it stands for, to the centre of a cell."""
    placement, pixels, grid = maze.placement, maze.pixels, maze.grid
    assert placement and pixels
    # A square shows which cell is meant, even one that the user has only now made floor.
    for way in ([click], [click, end]) if grid else ():
        node = placement.node_at(way[-1])
        if grid and node != NO_NODE and grid.moves.item(node):
            return [*way, maze.spot_of(node)]
    if way := way_to(pixels.costs != WALL, end, partial(_are_centres, maze)):
        return [click, *way]
    node = placement.node_at(end)  # It may be walled in on all four sides.
    is_room = grid and node != NO_NODE and grid.costs.item(node) != WALL
    return [click, end, maze.spot_of(node)] if is_room else []


def _are_centres(maze: Maze, xs: Nodes, ys: Nodes) -> Mask:
    assert maze.placement
    nodes = maze.placement.nodes_at(xs + 0.5, ys + 0.5)
    is_cell = nodes != NO_NODE
    if maze.grid:  # A cell that a drawing covers has no moves.
        is_cell &= maze.grid.moves.ravel()[nodes] != 0
    centres = maze.placement.centres_of(nodes.clip(0))
    return np.asarray(is_cell & (centres[:, 0] == xs) & (centres[:, 1] == ys))
