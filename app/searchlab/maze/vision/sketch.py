"""The picture reduced to what matters: how much each spot looks like wall."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from searchlab.core.work import Progress
from searchlab.maze.model import Bytes, Mask, Point
from searchlab.maze.vision.box import walled_box
from searchlab.maze.vision.colours import Palette, guess_palette, has_two_colours, heart
from searchlab.maze.vision.contrast import (
    BOLD,
    WALL_LEVEL,
    corridor_and_wall,
    even_out,
    join_dashes,
    normalise,
    soften,
)
from searchlab.maze.vision.grout import without_grout
from searchlab.maze.vision.large import Box
from searchlab.maze.vision.light import flatten_light
from searchlab.maze.vision.likeness import SURE, floor_score
from searchlab.maze.vision.markers import marker_at
from searchlab.maze.vision.paint import find_paint, in_corridors, wall_colour
from searchlab.maze.vision.pixels import (
    any_in_blocks,
    difference,
    grown,
    long_pieces,
    pieces_touching,
    shrunk,
    split_level,
)

_WORKING_PIXELS = 1_500_000  # Larger pictures are read shrunk to at most this,
_MIN_CORRIDOR = 12  # unless that would leave their corridors fewer pixels than this.
_MIN_CRISP_CORRIDOR = 32  # A picture of two colours is shrunk only to save time on wide corridors.
_LIGHT_FLOOR = 0.3  # What a light floor adds to the score, for when nothing else tells.


class Sketch(NamedTuple):
    """A picture as its contrast to the floor, with the measured sizes of corridors and walls."""

    picture: Bytes  # Shrunk by `factor`, like all the rest.
    size: tuple[int, int]  # The width and height that the picture had.
    factor: int  # The picture's pixels to one of ours, each way.
    clicks: list[Point]
    palette: Palette
    contrast: Bytes
    heart: Box
    corridor: float
    thickness: float
    is_crisp: bool  # The picture has two colours, so it needs no cleaning.
    paint: Mask | None = None  # The marks that have another colour than the walls.
    strokes: Mask | None = None  # The bold marks, as they were before the thin ones were faded.
    items: Mask | None = None  # Things that lie against a wall, and so might be part of it.
    walled: Box | None = None  # All that is inside, if that is plain to see.
    is_floor_a_guess: bool = False

    def in_picture(self, point: Point) -> Point:
        """The point in the pixels of the picture at its full size."""
        x, y = (
            min(each * self.factor + self.factor // 2, side - 1)
            for each, side in zip(point, self.size, strict=True)
        )
        return x, y


def make_sketch(
    picture: Bytes, clicks: Sequence[Point], progress: Progress, palette: Palette | None = None
) -> Sketch:
    """Unless the palette is given, the floor is the colour that looks most like a maze's floor."""
    picture = without_grout(picture)
    is_crisp = has_two_colours(picture)
    sketch = _rough_sketch(
        picture, clicks, palette or guess_palette(picture, clicks), is_crisp, progress
    )
    if palette is None:
        score = _floor_score(sketch)
        if score < 0:
            swapped = Palette(sketch.palette.wall, sketch.palette.floor)
            sketch = _rough_sketch(picture, clicks, swapped, is_crisp, progress)
        sketch = sketch._replace(is_floor_a_guess=abs(score) < SURE)
    progress.check()
    return _cleaned(sketch)


def _rough_sketch(
    picture: Bytes, clicks: Sequence[Point], palette: Palette, is_crisp: bool, progress: Progress
) -> Sketch:
    """The sketch at the smallest size that shows its corridors well."""

    def sketch_at(factor: int) -> Sketch:
        progress.check()
        return _measured(picture, clicks, palette, factor, is_crisp)

    factor = ceil(sqrt(picture.shape[0] * picture.shape[1] / _WORKING_PIXELS))
    least = _MIN_CRISP_CORRIDOR if is_crisp else _MIN_CORRIDOR
    sketch = sketch_at(1 if is_crisp else factor)
    if is_crisp and factor > 1 and sketch.corridor >= 2 * least:
        sketch = sketch_at(factor)
    while sketch.factor > 1 and sketch.corridor < least:
        sketch = sketch_at(max(1, int(sketch.factor * sketch.corridor / least)))

    box = sketch.heart
    if is_crisp:
        return sketch
    wall = wall_colour(sketch.picture[box], sketch.contrast[box])
    if wall is None:
        return sketch
    paint = find_paint(sketch.picture, sketch.contrast, palette.floor, wall, box)
    return sketch._replace(
        palette=Palette(palette.floor, wall), paint=paint if paint.any() else None
    )


def _measured(
    picture: Bytes, clicks: Sequence[Point], palette: Palette, factor: int, is_crisp: bool
) -> Sketch:
    small = shrunk(picture, factor)
    points = [(x // factor, y // factor) for x, y in clicks]
    if not is_crisp:
        away = flatten_light(small, palette)
    elif factor == 1:
        away = difference(picture, palette.floor)
    else:  # However thin a wall is, it must not fade.
        away = any_in_blocks(difference(picture, palette.floor) > 0, factor) * np.uint8(WALL_LEVEL)
    box = _busy_heart(away, points)
    contrast = normalise(away, box)
    corridor, thickness = corridor_and_wall(contrast[box] > BOLD)
    size = picture.shape[1], picture.shape[0]
    return Sketch(
        small, size, factor, points, palette, contrast, box, corridor, thickness, is_crisp
    )


def _with_contrast(sketch: Sketch, contrast: Bytes) -> Sketch:
    corridor, thickness = corridor_and_wall(contrast[sketch.heart] > BOLD)
    return sketch._replace(contrast=contrast, corridor=corridor, thickness=thickness)


def _floor_score(sketch: Sketch) -> float:
    walls = sketch.contrast > BOLD
    floor = ~walls
    if sketch.paint is not None:
        walls &= ~sketch.paint
    score = floor_score(
        sketch.picture, floor, walls, sketch.clicks, sketch.heart, sketch.corridor, sketch.thickness
    )
    is_floor_lighter = sketch.palette.floor.mean() >= sketch.palette.wall.mean()
    return score + (_LIGHT_FLOOR if is_floor_lighter else -_LIGHT_FLOOR)


def _cleaned(sketch: Sketch) -> Sketch:
    """The sketch with its walls made whole, and without the marks that are no walls."""
    if sketch.paint is not None:
        sketch = _without_paint(sketch, sketch.paint)

    walled = walled_box(sketch.contrast > BOLD, sketch.corridor) if sketch.is_crisp else None
    whole = None if walled else join_dashes(sketch.contrast, sketch.heart, sketch.corridor)
    if whole is not None:
        sketch = _with_contrast(sketch, whole)

    for click in sketch.clicks:
        box, marker = marker_at(
            sketch.picture, sketch.contrast, click, sketch.palette.wall, sketch.corridor
        )
        sketch.contrast[box][marker] = 0
        if sketch.items is not None:
            sketch.items[box][marker] = False
    if sketch.is_crisp:
        return sketch._replace(walled=walled)

    strokes = sketch.contrast > BOLD
    softened = soften(sketch.contrast, sketch.heart, min(sketch.thickness, sketch.corridor / 2))
    sketch = _with_contrast(sketch, softened)
    return sketch._replace(contrast=even_out(sketch.contrast, sketch.corridor), strokes=strokes)


def _without_paint(sketch: Sketch, paint: Mask) -> Sketch:
    """The sketch without a drawn solution and the things that lie in its corridors."""
    ink = (sketch.contrast > BOLD) & ~paint
    solution, items = in_corridors(paint, ink, *corridor_and_wall(ink[sketch.heart]))
    erased = solution | items
    if not erased.any():
        return sketch
    # The blurred rim of a mark has lost its colour, and only the long walls beside it must stay.
    walls = long_pieces(ink, sketch.corridor)
    erased = grown(erased, 2) & ~walls
    against_wall = pieces_touching(items, grown(walls, 1))
    sketch = _with_contrast(sketch, sketch.contrast * ~erased)
    return sketch._replace(items=against_wall if against_wall.any() else None)


def _busy_heart(away: Bytes, clicks: Sequence[Point]) -> Box:
    """The heart between the clicks, unless a bay in the maze's outline lies there."""
    between, middle = heart(away.shape, clicks), heart(away.shape, [])
    level = split_level(away[middle])
    edges = [np.diff(away[box] > level, append=False).mean() for box in (between, middle)]
    return between if edges[0] >= edges[1] / 2 else middle
