"""Marks that have another colour than the walls: a drawn solution, coins, characters, the page."""

import cv2
import numpy as np

from searchlab.maze.model import Bytes, Mask
from searchlab.maze.vision.contrast import BOLD, FAINT
from searchlab.maze.vision.large import Box, is_grey
from searchlab.maze.vision.pixels import (
    Colour,
    difference,
    distance_to,
    extents,
    grown,
    pieces,
    square,
)

OTHER_COLOUR = 48  # More than JPEG or a soft edge does to a wall's own colour.
_SAMPLES = 2000
_GUESSES = 30
_FILLED = (
    0.2  # Paint that fills whole corridors has less than this share of the edges of the floor.
)
# In corridors:
_LONG = 3  # A drawn solution is longer than this.
_ITEM = 1.3  # A thing that lies in a corridor is no longer than this.
_FARTHEST_FROM_WALL = 0.75  # No point of a corridor is farther from a wall, even at a junction.


def wall_colour(picture: Bytes, contrast: Bytes, clicked: list[Colour]) -> Colour | None:
    """The colour of most strokes, by length and not by area, so a broad solution does not win."""
    bold = contrast > BOLD
    is_strongest = contrast >= 0.9 * cv2.dilate(contrast, square(1))
    colours = picture[bold & is_strongest & grown(~bold, 3)]
    if not len(colours):
        return None
    sample = np.random.default_rng(0).choice(colours, _SAMPLES)[None]

    def votes(colour: Colour) -> float:
        is_clicked = any(
            np.abs(colour.astype(int) - each).max() <= OTHER_COLOUR for each in clicked
        )
        return np.count_nonzero(difference(sample, colour) <= OTHER_COLOUR) / (1 + is_clicked)

    best = max(sample[0, :_GUESSES], key=votes)
    return np.asarray(np.median(sample[difference(sample, best) <= OTHER_COLOUR], axis=0))


def find_paint(picture: Bytes, contrast: Bytes, floor: Colour, wall: Colour, heart: Box) -> Mask:
    """The marks that are no blend of floor and wall. None are, if the walls have many colours."""
    nothing = np.zeros(contrast.shape, np.bool_)
    if is_grey(picture):
        return nothing
    paint = (contrast > FAINT) & (_distance_from_blends(picture, floor, wall) > OTHER_COLOUR * 0.8)
    paint &= difference(picture, wall) > OTHER_COLOUR * 1.5

    return nothing if _is_part_of_walls(paint[heart], contrast[heart] > BOLD) else paint


def _is_part_of_walls(paint: Mask, bold: Mask) -> bool:
    """A colour that borders most of the walls is their outline, their shadow or their texture."""
    edges = bold & grown(~bold, 1)
    beside_floor = paint[edges].mean() if edges.any() else 0
    if beside_floor < _FILLED:
        return False
    ink = bold & ~paint
    ink_edges = ink & grown(~ink, 1)
    bordered = ink_edges & grown(paint & bold, 2)
    return bool(beside_floor > 0.6 or bordered.sum() > ink_edges.sum() / 2)


def _distance_from_blends(picture: Bytes, floor: Colour, wall: Colour) -> Bytes:
    """How far each colour is from the line that runs through the floor's and the wall's."""
    along = (wall - floor) / max(float(np.linalg.norm(wall - floor)), 1)
    across = np.eye(3) - np.outer(along, along)
    middle = np.full(3, 128)  # Bytes cannot be negative.
    offsets = cv2.transform(picture, np.column_stack((across, middle - across @ wall)))
    return difference(np.asarray(offsets, np.uint8), middle)


def in_corridors(paint: Mask, ink: Mask, corridor: float, thickness: float) -> tuple[Mask, Mask]:
    """The drawn solutions, and the small things that lie about.

    Both fit between the walls. A wall of another colour does not: it lies a whole corridor away
    from the next wall, or else it is a short bar as thin as the other walls.
    """
    labels, stats = pieces(paint, diagonal=True)
    length, area = extents(stats), stats[:, 4]
    to_wall = distance_to(np.pad(ink, 1, constant_values=True))[1:-1, 1:-1]
    is_far = to_wall > _FARTHEST_FROM_WALL * corridor + 1
    fits = np.bincount(labels[is_far & paint], minlength=len(stats)) < area / 10
    is_solution = fits & (length > _LONG * corridor)
    is_bar = (length > 0.8 * corridor) & (area < length * min(1.5 * thickness + 2, corridor / 3))
    is_item = (area > 0) & (length <= _ITEM * corridor) & ~is_bar
    return is_solution.take(labels), is_item.take(labels)
