"""Strokes that one click paints: to open the wall in the way, or to close a doubtful gap."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.model import WALL, Grid, Maze, Nodes, Point
from searchlab.maze.model.lattice import Lattice
from searchlab.maze.strokes import FLOOR, MAX_RADIUS, Stroke

_WORKING_CORRIDOR = 24  # Blocks of pixels. This tells a thin wall from a thick one.
_DIRECTIONS = 24


class Obstacle(NamedTuple):
    """Why a picture has no route."""

    nearest: Point  # Of all that the start can reach, the spot nearest to the exit.
    opening: Stroke | None  # It erases the thinnest wall in the way.


def obstacle_in(maze: Maze, reached: Nodes) -> Obstacle:
    start, exit = maze.end_spots
    assert start and exit and maze.pixels
    spots = maze.path_of(reached)
    x, y = spots[np.square(spots - exit).sum(axis=1).argmin()].tolist()
    if isinstance(maze.placement, Lattice):
        return Obstacle((x, y), _opening_in_grid(maze, maze.placement))
    return Obstacle((x, y), _opening_in_pixels(maze.pixels, start, exit))


def closing_stroke(maze: Maze, spot: Point) -> Stroke:
    """A wall through the spot, in the direction in which the floor is narrowest there."""
    pixels = maze.pixels
    assert pixels
    reach = np.arange(0, 1.5 * pixels.corridor + 2, 0.5)[:, None]

    def up_to_wall(angle: float) -> NDArray[np.float64]:
        ray = np.add(spot, 0.5) + reach * (np.cos(angle), np.sin(angle))
        ray = ray.clip(0, (pixels.width - 0.5, pixels.height - 0.5))
        is_wall = pixels.costs[ray[:, 1].astype(int), ray[:, 0].astype(int)] == WALL
        return np.asarray(ray[is_wall.argmax() if is_wall.any() else -1])

    angles = np.linspace(0, np.pi, _DIRECTIONS, endpoint=False)
    chords = [np.array([up_to_wall(angle), up_to_wall(angle + np.pi)]) for angle in angles]
    chord = min(chords, key=lambda ends: float(np.linalg.norm(ends[1] - ends[0])))
    takes_cells = isinstance(maze.placement, Lattice)
    radius = 0 if takes_cells else min(round(pixels.corridor / 12), MAX_RADIUS)
    if takes_cells:  # Its tips would take the cells or the lines beside the gap too.
        chord = (chord + chord.mean(axis=0)) / 2
    ends = tuple(filter(None, maze.end_spots))
    return Stroke(WALL, radius, _way_of(chord), ends, takes_cells)


def _opening_in_pixels(pixels: Grid, start: Point, exit: Point) -> Stroke | None:
    from searchlab.maze.vision.barrier import thinnest_wall
    from searchlab.maze.vision.pixels import any_in_blocks

    block = max(1, int(pixels.corridor / _WORKING_CORRIDOR))
    floor = ~any_in_blocks(pixels.costs == WALL, block)
    outside = None if pixels.outside is None else pixels.outside[::block, ::block]
    first, last = ((x // block, y // block) for x, y in (start, exit))
    floor[first[::-1]] = floor[last[::-1]] = True
    sides = thinnest_wall(floor, outside, (first, last), pixels.corridor / block)
    if sides is None:
        return None
    radius = min(int(pixels.corridor / 5), MAX_RADIUS)
    return Stroke(FLOOR, radius, _way_of((np.array(sides) + 0.5) * block))


def _opening_in_grid(maze: Maze, lattice: Lattice) -> Stroke | None:
    from searchlab.maze.vision.barrier import thinnest_wall

    grid, start, exit = lattice.grid, maze.start_at, maze.exit_at
    assert start and exit
    if grid.thin_walls is None:
        sides = thinnest_wall(grid.costs != WALL, None, (start, exit), corridor=1)
        places = np.array(sides) + 0.5 if sides else None
    else:
        floor = np.zeros_like(grid.thin_walls)
        floor[1::2, 1:-1] = ~grid.thin_walls[1::2, 1:-1]
        floor[1:-1, 1::2] = ~grid.thin_walls[1:-1, 1::2]
        first, last = ((2 * x + 1, 2 * y + 1) for x, y in (start, exit))
        sides = thinnest_wall(floor, None, (first, last), corridor=1)
        places = np.array(sides) // 2 + 0.5 if sides else None
    if places is None:
        return None
    return Stroke(FLOOR, 0, _way_of(lattice.in_pixels(places)), takes_cells=True)


def _way_of(points: NDArray[np.float64]) -> tuple[tuple[float, float], ...]:
    return tuple((x, y) for x, y in points.round(2).tolist())
