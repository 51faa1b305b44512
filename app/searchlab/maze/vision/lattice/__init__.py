"""Finds the regular grid that a picture shows, if it shows one.

plane → edges → perspective → fitting → style → cells (extent) → checks, plausible → border
"""

from searchlab.core.work import Progress
from searchlab.maze.model import Bytes, Grid
from searchlab.maze.model.lattice import Lattice
from searchlab.maze.vision.lattice.border import block_lattice, has_clear_border, thin_lattice
from searchlab.maze.vision.lattice.cells import Cells, read_cells
from searchlab.maze.vision.lattice.checks import (
    keeps_routes,
    keeps_to_lines,
    matches_walls,
    shows_its_walls,
)
from searchlab.maze.vision.lattice.edges import find_edges
from searchlab.maze.vision.lattice.fitting import find_faces, possible_fits
from searchlab.maze.vision.lattice.one_pixel import one_pixel_lattice
from searchlab.maze.vision.lattice.perspective import find_perspective
from searchlab.maze.vision.lattice.plane import Plane, make_plane
from searchlab.maze.vision.lattice.plausible import (
    hangs_together,
    looks_like_blocks,
    looks_like_thin_walls,
    suits_corridors,
    uses_its_lines,
)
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
        if not keeps_to_lines(fit, faces):
            continue
        style = find_style(fit, faces, plane, picture)
        cells = read_cells(plane, style)
        progress.check()
        if cells is None or not _is_plausible(cells, style, plane):
            continue
        if not _is_true_to_picture(cells, plane, picture):
            continue
        if cells.are_blocks:
            return block_lattice(cells, plane, picture, style.has_rooms)
        return thin_lattice(cells, plane)
    return None


def _is_plausible(cells: Cells, style: Style, plane: Plane) -> bool:
    """The cells make a grid that someone would draw."""
    if cells.is_all_ruled:
        return True
    if not (hangs_together(cells) and suits_corridors(cells, plane)):
        return False
    if style.is_ruled or style.has_rooms:
        return cells.are_blocks  # The pitch is already known from more than the walls' edges.
    if not uses_its_lines(cells):
        return False
    if cells.are_blocks:
        return style.may_be_blocks and looks_like_blocks(cells)
    return style.may_be_thin and looks_like_thin_walls(cells, plane)


def _is_true_to_picture(cells: Cells, plane: Plane, picture: Bytes) -> bool:
    """The grid has the picture's walls and the picture's routes."""
    return (
        matches_walls(cells)
        and has_clear_border(cells, plane)
        and keeps_routes(cells)
        and shows_its_walls(cells, plane, picture)
    )
