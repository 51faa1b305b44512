"""A picture whose walls have been found, and the mazes that painting on it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from searchlab.core.errors import memory_errors
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.builders.base import Ends
from searchlab.maze.model import Bytes, Grid, Maze, Point, nearest
from searchlab.maze.model.lattice import Lattice
from searchlab.maze.picture.patches import painted_cells, patches_between
from searchlab.maze.strokes import MAX_RADIUS, Paint, Stroke, mended, painted

Strokes = tuple[Stroke, ...]


class PaintedPicture(NamedTuple):
    """A picture's maze, and the picture with the same painting on it."""

    maze: Maze
    picture: Bytes


@dataclass(frozen=True, eq=False)
class ReadPicture:
    """Finding walls is slow, and so is finding a grid. Both are kept, or the brush would lag."""

    picture: Bytes
    clicks: Ends
    unpainted: Maze  # It has a cell for each pixel.
    _lattices: dict[Strokes, Lattice | None] = field(default_factory=dict)

    @memory_errors()
    def painted(self, strokes: Strokes, by_cell: bool, progress: Progress) -> PaintedPicture:
        maze = self.unpainted
        assert maze.grid
        by_cell = by_cell and not maze.grid.is_pixel_maze
        if by_cell:  # The costs that keep a route of pixels to the middle are not needed.
            maze = replace(maze, space=replace(maze.grid, costs=maze.grid.costs.clip(max=1)))
        on_pixels = tuple(stroke for stroke in strokes if not stroke.takes_cells)
        on_cells = tuple(stroke for stroke in strokes if stroke.takes_cells)
        maze, lattice = painted(maze, on_pixels), None
        assert maze.grid
        if by_cell or on_cells:
            lattice = self._lattice(maze.grid, on_pixels, progress)
        more: Sequence[Paint] = on_cells
        if lattice and on_cells:
            before, lattice = lattice, painted_cells(lattice, on_cells)
            more = patches_between(before, lattice.grid, maze.grid)
        maze = painted(maze, more)
        assert maze.grid
        picture = mended(self.picture, maze.grid, [*on_pixels, *more])
        if strokes:
            maze = _after_painting(maze, maze.grid)
        if by_cell:
            from searchlab.maze.picture.cells import maze_of_cells  # It loads OpenCV.

            maze = maze_of_cells(maze, lattice, self.clicks, progress)
        return PaintedPicture(maze, picture)

    def _lattice(self, pixels: Grid, strokes: Strokes, progress: Progress) -> Lattice | None:
        from searchlab.maze.vision.lattice import find_lattice

        if strokes in (known := dict(self._lattices)):
            return known[strokes]
        progress.begin(_("Finding the cells…"))
        lattice = find_lattice(pixels, self.picture, progress)
        self._lattices.clear()
        self._lattices[strokes] = lattice
        return lattice


def _after_painting(maze: Maze, pixels: Grid) -> Maze:
    """An end on a painted wall moves to the floor, and a gap that is closed needs no warning."""

    def on_floor(end: Point | None) -> Point | None:
        return end and (nearest(pixels.costs, end, MAX_RADIUS + 2) or end)

    closed = [
        notice
        for notice in maze.notices
        if notice.remedy == "close_gap" and notice.spot and pixels.is_wall(notice.spot)
    ]
    notices = tuple(notice for notice in maze.notices if notice not in closed)
    maze = replace(maze, notices=notices, warnings=tuple(notice.text for notice in notices))
    return maze.with_ends(on_floor(maze.start_at), on_floor(maze.exit_at))
