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
    convex,
    difference,
    distance_to,
    edge_length,
    extents,
    grown,
    opened,
    pieces,
    run_lengths,
    square,
)

_LIGHTS = (1, 0.65, 1.5)  # A wall in shade or in the sun is still a wall.
_SAMPLES = 2000
_GUESSES = 30
_MOST_STROKES = 3  # A hand lifts the pen now and then.
_MOST_TIPS = 4  # A solution has two ends, and perhaps the barbs of an arrow.
_FILLED = 0.2  # Paint that fills corridors meets the floor along less than this share of the walls.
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
    paint = (contrast > FAINT) & (difference(picture, wall) > OTHER_COLOUR * 1.5)
    for light in _LIGHTS:
        if paint.any():
            paint &= distance_from_blends(picture, light * floor, light * wall) > OTHER_COLOUR * 0.8

    is_wall = _is_part_of_walls(picture[heart], paint[heart], contrast[heart] > BOLD)
    return nothing if is_wall else paint


def _is_part_of_walls(picture: Bytes, paint: Mask, bold: Mask) -> bool:
    """A colour that borders most of the walls is their outline, their shadow or their texture."""
    ink, paint = bold & ~paint, bold & paint
    ink_edges = ink & grown(~ink, 1)
    length = np.count_nonzero(ink_edges)
    beside_floor = np.count_nonzero(paint & grown(opened(~bold, 1), 1) & ~grown(ink, 1))
    if beside_floor < _FILLED * length and _width(paint) > 2 * _width(ink):
        return False  # It fills the corridors from wall to wall.
    if beside_floor > length / 3:  # So much paint is a solution only if it has one colour.
        colours = picture[paint][None]
        if np.mean(difference(colours, np.median(colours[0], axis=0)) <= OTHER_COLOUR) < 0.6:
            return True
    beside_ink = np.count_nonzero(ink_edges & grown(paint, 2))
    return bool(beside_floor > 1.5 * length or beside_ink > length / 2)


def _width(strokes: Mask) -> float:
    return 2 * int(np.count_nonzero(strokes)) / max(edge_length(strokes), 1)


def distance_from_blends(picture: Bytes, floor: Colour, wall: Colour) -> Bytes:
    """How far each colour is from the ray that runs from the floor's through the wall's."""
    along = (wall - floor) / max(float(np.linalg.norm(wall - floor)), 1)
    across = np.eye(3) - np.outer(along, along)
    middle = np.full(3, 128)  # Bytes cannot be negative.
    offsets = cv2.transform(picture, np.column_stack((across, middle - across @ wall)))
    behind_floor = cv2.transform(picture, np.append(-along, along @ floor)[None])
    beside_ray = difference(np.asarray(offsets, np.uint8), middle)
    return np.asarray(cv2.max(beside_ray, behind_floor), np.uint8)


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
    is_long = (length > _LONG * corridor) & (count_in(convex(ink)) > area / 2)
    is_solution = is_long & (count_in(is_far) < area * np.where(joins_clicks, 0.5, 0.1))
    for label in np.flatnonzero(is_solution):
        left, top, width, height = stats[label, :4]
        piece = labels[top : top + height, left : left + width] == label
        fills_corridors = _width(piece) > max(2 * thickness, 0.7 * corridor)
        is_solution[label] = fills_corridors or _count_tips(piece, corridor) <= _MOST_TIPS

    if is_long.sum() > _MOST_STROKES or (is_long & ~is_solution).any():
        is_solution &= joins_clicks  # Some walls are coloured, so the other strokes may be too.

    width = area / np.maximum(length, 1)
    is_bar = (length > corridor / 3) & (width < np.minimum(1.5 * thickness + 2, length / 2.5))
    is_item = (area > 0) & (length <= _ITEM * corridor) & ~is_bar
    return is_solution.take(labels), is_item.take(labels)


def _count_tips(piece: Mask, corridor: float) -> int:
    """The ends of a piece's strokes: the places where its outline turns straight back."""
    outlines, _nesting = cv2.findContours(
        piece.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )
    points = np.asarray(outlines[0][:, 0], int)
    width = _width(piece)
    step = int(corridor / 2 + width) + 2
    before, after = np.roll(points, step, axis=0), np.roll(points, -step, axis=0)
    xs, ys = ((before + after) // 2).T
    is_tip = (np.hypot(*(before - after).T) < 1.3 * width + 1) & piece[ys, xs]
    return len(run_lengths(is_tip))
