"""Which colour is floor and which is wall, judged from the clicks."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

import cv2
import numpy as np

from searchlab.maze.model import Bytes, Point
from searchlab.maze.vision.pixels import Box, Colour, box_around, difference, piece_at, split_level

_FLOOR_SHARE = 0.25  # A colour that covers less than this near the clicks is a mark or a wall.
_SAMPLES = 5000
_MAX_HEART = 600  # Pixels each way: more would only take longer to measure.


class Palette(NamedTuple):
    floor: Colour
    wall: Colour
    is_doubtful: bool = False  # The two might be the other way round.


def has_two_colours(picture: Bytes) -> bool:
    def has_two(pixels: Bytes) -> bool:
        from_first = difference(pixels, pixels[0, 0])
        y, x = np.unravel_index(from_first.argmax(), from_first.shape)
        return not np.minimum(from_first, difference(pixels, pixels[y, x])).any()

    return has_two(picture[::7, ::7].copy()) and has_two(picture)  # A glance rules most out.


def heart(shape: tuple[int, ...], clicks: Sequence[Point]) -> Box:
    """A square that is mostly maze: between the clicks, or else in the middle of the picture."""
    if len(clicks) < 2:
        return box_around((shape[1] / 2, shape[0] / 2), min(min(shape[:2]) / 3, _MAX_HEART))
    reach = max(dist(*clicks) / 3, min(shape[:2]) / 6, 4)
    return box_around(np.mean(clicks, axis=0), min(reach, _MAX_HEART))


def palettes(picture: Bytes, clicks: Sequence[Point]) -> list[Palette]:
    """The floor is a clicked colour that is common nearby; failing that, the commonest colour.

    Where the clicks do not settle it, each likely floor is worth a try, the likeliest first.
    """
    near, detail = _surroundings(picture, clicks)
    tolerance = np.ptp(np.percentile(near[0], (1, 99), axis=0), axis=0).max() / 4

    def share(colour: Colour) -> float:
        return float(np.mean(difference(near, colour) <= tolerance))

    def palette(floor: Colour, is_doubtful: bool) -> Palette:
        away = difference(near, floor)
        unlike = np.minimum(away, detail)  # A shadow is unlike the floor too, but is no detail.
        is_wall = unlike > max(split_level(unlike), tolerance)
        if is_wall.mean() < 0.002:  # The walls are the wide part.
            is_wall = away > split_level(away)
        wall = np.median(near[is_wall], axis=0) if is_wall.any() else 255 - floor
        return Palette(floor, wall, is_doubtful)

    clicked = sorted((_colour_at(picture, click) for click in clicks), key=share, reverse=True)
    if clicked and share(clicked[0]) >= _FLOOR_SHARE:
        best, other = palette(clicked[0], False), clicked[-1]
        one_on_wall = np.abs(other - best.wall).max() < np.abs(other - best.floor).max() / 2
        if one_on_wall and share(other) >= _FLOOR_SHARE:
            return [best, palette(other, True)]
        return [best]
    commonest = max(near[0, :40], key=share)
    best = palette(np.median(near[difference(near, commonest) <= tolerance], axis=0), False)
    if len(clicks) == 2 and _is_one_stroke(picture, clicks, best.floor):
        return [Palette(clicked[0], best.floor, True), best]
    if share(best.wall) >= _FLOOR_SHARE:
        return [best._replace(is_doubtful=True), Palette(best.wall, best.floor, True)]
    return [best]


def _surroundings(picture: Bytes, clicks: Sequence[Point]) -> tuple[Bytes, Bytes]:
    """A row of pixels, and how far each is from the median round it.

    Half come from the heart. The rest come from the maze's side of each click, where the light
    is the same as at the click.
    """
    boxes = [heart(picture.shape, clicks)] * 2
    if len(clicks) == 2:
        reach = max(dist(*clicks) / 8, min(picture.shape[:2]) / 16, 4)
        a, b = np.array(clicks, float)
        inward = (b - a) * min(0.5, reach / max(dist(*clicks), 1))
        boxes += [box_around(a + inward, reach), box_around(b - inward, reach)]
    random = np.random.default_rng(0)
    samples = []
    for box in boxes:
        stride = max(picture[box].shape[:2]) // 200 | 1  # Odd, to see both sides of a pixel grid.
        patch = picture[box][::stride, ::stride].copy()
        usual = np.asarray(cv2.medianBlur(patch, max(patch.shape[:2]) // 4 | 3), np.uint8)
        ys, xs = (random.integers(size, size=_SAMPLES) for size in patch.shape[:2])
        samples.append(np.column_stack((patch[ys, xs], difference(patch, usual)[ys, xs])))
    mixed = random.permutation(np.concatenate(samples))[None]
    return mixed[..., :3].copy(), mixed[..., 3].copy()


def _colour_at(picture: Bytes, click: Point) -> Colour:
    """The clicked colour, averaged with the like pixels beside it to lose their noise."""
    patch = picture[box_around(click, 2)]
    like = difference(patch, picture[click[1], click[0]]) <= 32
    return np.asarray(np.median(patch[like], axis=0))


def _is_one_stroke(picture: Bytes, clicks: Sequence[Point], background: Colour) -> bool:
    """Two clicks that a line of their own colour joins were meant, however thin the line."""
    colour = _colour_at(picture, clicks[0])
    like = difference(picture, colour) < np.abs(colour - background).max() / 3
    return bool(piece_at(like, clicks[0])[clicks[1][::-1]])
