"""Marks that have another colour than the walls: a drawn solution, coins, characters, the page."""

import cv2
import numpy as np
from numpy.typing import NDArray

from searchlab.maze.model import Bytes, Mask, Point
from searchlab.maze.vision.colours import OTHER_COLOUR
from searchlab.maze.vision.contrast import BOLD, FAINT
from searchlab.maze.vision.large import Box, is_grey
from searchlab.maze.vision.pixels import (
    Colour,
    box_around,
    difference,
    distance_to,
    extents,
    grown,
    pieces,
    run_lengths,
    square,
)

_SAMPLES = 2000
_GUESSES = 30
_MOST_TIPS = 4  # A solution has two ends, and perhaps the barbs of an arrow.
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
    """How far each colour is from the ray that runs from the floor's through the wall's."""
    along = (wall - floor) / max(float(np.linalg.norm(wall - floor)), 1)
    across = np.eye(3) - np.outer(along, along)
    middle = np.full(3, 128)  # Bytes cannot be negative.
    offsets = cv2.transform(picture, np.column_stack((across, middle - across @ wall)))
    behind_floor = cv2.transform(picture, np.append(-along, along @ floor)[None])
    return np.maximum(
        difference(np.asarray(offsets, np.uint8), middle), behind_floor, dtype=np.uint8
    )


def in_corridors(
    paint: Mask, ink: Mask, clicks: list[Point], corridor: float, thickness: float
) -> tuple[Mask, Mask]:
    """The drawn solutions, and the small things that lie about.

    Both fit between the walls. A wall of another colour does not: it lies a whole corridor away
    from the next wall, or it has branches, or it is a short bar as thin as the other walls.
    """
    labels, stats = pieces(paint, diagonal=True)
    length, area = extents(stats), stats[:, 4]

    def count_in(region: Mask) -> NDArray[np.intp]:
        return np.bincount(labels[region & paint], minlength=len(stats))

    is_far = distance_to(ink) > _FARTHEST_FROM_WALL * corridor + 1
    # A solution that leads from click to click may also cross open floor.
    joins_clicks = np.full(len(stats), len(clicks) == 2)
    for click in clicks:
        joins_clicks &= np.isin(np.arange(len(stats)), labels[box_around(click, corridor / 3)])
    is_solution = (count_in(is_far) < area / 10) | joins_clicks & (count_in(is_far) < area / 2)
    is_solution &= length > _LONG * corridor
    for label in np.flatnonzero(is_solution):
        left, top, width, height = stats[label, :4]
        piece = labels[top : top + height, left : left + width] == label
        is_solution[label] = _count_tips(piece, corridor, thickness) <= _MOST_TIPS

    is_bar = (length > 0.8 * corridor) & (area < length * min(1.5 * thickness + 2, corridor / 3))
    is_item = (area > 0) & (length <= _ITEM * corridor) & ~is_bar
    return is_solution.take(labels), is_item.take(labels)


def _count_tips(piece: Mask, corridor: float, thickness: float) -> int:
    """The ends of strokes as thin as a wall: places where the piece's outline turns straight back."""
    outlines, _nesting = cv2.findContours(
        piece.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )
    points = np.asarray(outlines[0][:, 0], int)
    step = int(corridor / 2 + thickness) + 2
    before, after = np.roll(points, step, axis=0), np.roll(points, -step, axis=0)
    xs, ys = ((before + after) // 2).T
    is_tip = (np.hypot(*(before - after).T) < 1.3 * thickness + 1) & piece[ys, xs]
    return len(run_lengths(is_tip))
