"""The picture reduced to what matters: how much each spot looks like wall."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from searchlab.core.work import Progress
from searchlab.maze.model import Bytes, Mask, Point
from searchlab.maze.vision.colours import Palette, heart
from searchlab.maze.vision.contrast import (
    BOLD,
    WALL_LEVEL,
    corridor_and_wall,
    normalise,
)
from searchlab.maze.vision.large import EVERYWHERE, Box
from searchlab.maze.vision.light import flatten_light
from searchlab.maze.vision.paint import find_paint, wall_colour
from searchlab.maze.vision.pixels import (
    any_in_blocks,
    box_around,
    difference,
    shrunk,
    split_level,
)

_WORKING_PIXELS = 1_500_000  # Larger pictures are read shrunk to at most this,
_MIN_CORRIDOR = 10  # unless that would leave their corridors fewer pixels than this.
_MIN_CRISP_CORRIDOR = 32  # A picture of two colours is shrunk only to save time on wide corridors.


class Sketch(NamedTuple):
    """A picture as its contrast to the floor, with the measured sizes of corridors and walls."""

    original: Bytes  # The picture at its full size.
    picture: Bytes  # Shrunk by `factor`, like all the rest.
    factor: int  # The picture's pixels to one of ours, each way.
    clicks: list[Point]
    palette: Palette
    contrast: Bytes
    heart: Box
    corridor: float
    thickness: float
    is_crisp: bool  # The picture has two colours, so it needs no cleaning.
    paint: Mask | None = None  # The marks that have another colour than the walls.
    sharp: Bytes | None = None  # The contrast as it was before the thin marks were faded.
    solution: Mask | None = None  # Where a drawn solution was erased.
    items: Mask | None = None  # Things that lie against a wall, and so might be part of it.
    walled: Box | None = None  # All that is inside, if that is plain to see.
    is_dashed: bool = False
    is_floor_a_guess: bool = False

    @property
    def pitch(self) -> float:
        """From the middle of a corridor to the middle of the next."""
        return self.corridor + self.thickness

    def marks(self, level: float, box: Box = EVERYWHERE) -> Mask:
        """All above the level, and the bold strokes that were faded for being thin."""
        marks = self.contrast[box] > level
        if self.sharp is not None:
            marks |= self.sharp[box] > BOLD
        return marks

    def in_picture(self, point: Point) -> Point:
        """The point in the pixels of the picture at its full size."""
        x, y = (each * self.factor + self.factor // 2 for each in point)
        height, width = self.original.shape[:2]
        return min(x, width - 1), min(y, height - 1)

    def with_contrast(self, contrast: Bytes) -> "Sketch":
        """The corridors and walls are measured again."""
        corridor, thickness = corridor_and_wall(contrast[self.heart] > BOLD)
        return self._replace(contrast=contrast, corridor=corridor, thickness=thickness)


def rough_sketch(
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

    if is_crisp:
        return sketch
    clicked = [sketch.picture[y, x] for x, y in sketch.clicks]
    around = _widened(sketch.heart)
    wall = wall_colour(sketch.picture[around], sketch.contrast[around], clicked)
    if wall is None:
        return sketch
    sketch = sketch._replace(palette=Palette(palette.floor, wall))
    paint = find_paint(sketch.picture, sketch.contrast, palette.floor, wall, around)
    if not paint.any():
        return sketch
    corridor, thickness = corridor_and_wall(((sketch.contrast > BOLD) & ~paint)[sketch.heart])
    return sketch._replace(paint=paint, corridor=corridor, thickness=thickness)


def _widened(box: Box) -> Box:
    """The box half as wide again. A drawn solution may fill most of the heart itself."""
    rows, columns = box
    middle = (columns.start + columns.stop) / 2, (rows.start + rows.stop) / 2
    return box_around(middle, 0.75 * (rows.stop - rows.start))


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
    return Sketch(
        picture, small, factor, points, palette, contrast, box, corridor, thickness, is_crisp
    )


def _busy_heart(away: Bytes, clicks: Sequence[Point]) -> Box:
    """The heart between the clicks, unless a bay in the maze's outline lies there."""
    between, middle = heart(away.shape, clicks), heart(away.shape, [])
    level = split_level(away[middle])
    edges = [np.diff(away[box] > level, append=False).mean() for box in (between, middle)]
    return between if edges[0] >= edges[1] / 2 else middle
