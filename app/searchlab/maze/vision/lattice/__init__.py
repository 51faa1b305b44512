"""Finds the regular grid that a picture shows, if it shows one.

plane → edges → perspective → fitting (pitch) → colours (blocks or not) → cells → checks
"""

from searchlab.core.work import Progress
from searchlab.maze.model import Bytes, Grid
from searchlab.maze.model.lattice import Lattice
from searchlab.maze.vision.lattice.border import (
    block_lattice,
    has_clear_border,
    thin_lattice,
)
from searchlab.maze.vision.lattice.cells import read_cells
from searchlab.maze.vision.lattice.checks import (
    hangs_together,
    keeps_routes,
    keeps_to_lines,
    matches_walls,
    shows_its_walls,
    uses_its_lines,
)
from searchlab.maze.vision.lattice.edges import find_edges
from searchlab.maze.vision.lattice.fitting import Faces, find_faces, possible_fits
from searchlab.maze.vision.lattice.one_pixel import one_pixel_lattice
from searchlab.maze.vision.lattice.perspective import find_perspective
from searchlab.maze.vision.lattice.plane import Plane, make_plane
from searchlab.maze.vision.lattice.style import Style, find_style

__all__ = ["find_lattice"]


def find_lattice(pixels: Grid, picture: Bytes, progress: Progress) -> Lattice | None:
    """The grid that the picture shows. `pixels` is the picture's reading, a cell for each pixel.

    A wrong grid is much worse than none, so any doubt gives None.
    """
    progress.check()
    if lattice := one_pixel_lattice(pixels, picture):
        return lattice
    plane = make_plane(pixels)
    progress.check()
    if plane is None or (edges := find_edges(plane)) is None:
        return None
    perspective = find_perspective(edges)
    faces = find_faces(edges, perspective)
    if faces is None:
        return None
    for fit in possible_fits(faces, perspective, plane.corridor):
        progress.check()
        if keeps_to_lines(fit, faces):
            style = find_style(fit, faces, plane, picture)
            if lattice := _checked_lattice(style, plane, picture, progress):
                return lattice
    return None


def _checked_lattice(
    style: Style, plane: Plane, picture: Bytes, progress: Progress
) -> Lattice | None:
    """The grid that has these cells, if it is true to the picture."""
    if not (style.may_be_blocks or style.may_be_thin):
        return None
    cells = read_cells(plane, style)
    progress.check()
    if cells is None or not (style.is_ruled or style.has_rooms or uses_its_lines(cells)):
        return None
    if not (matches_walls(cells) and has_clear_border(cells, plane) and keeps_routes(cells)):
        return None
    progress.check()
    if not shows_its_walls(cells, plane, picture):
        return None
    if cells.is_all_ruled:
        return block_lattice(cells, plane, picture, has_rooms=False)
    if not hangs_together(cells):
        return None
    if cells.thin_wall_count == 0:
        return (
            block_lattice(cells, plane, picture, style.has_rooms) if style.may_be_blocks else None
        )
    # Thin walls among many blocks are ruled lines, or things that lie in the corridors.
    if style.may_be_thin and cells.thin_wall_count > 4 * cells.solid_count(plane):
        return thin_lattice(cells, plane)
    return None
