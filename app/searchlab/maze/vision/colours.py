"""A first guess at the colours of the floor and the walls. `likeness` may swap the two."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

import cv2
import numpy as np

from searchlab.maze.model import Bytes, Mask, Point
from searchlab.maze.vision.large import Box, is_grey, tiles
from searchlab.maze.vision.pixels import Colour, box_around, difference, edge_length, split_level

OTHER_COLOUR = 48  # More than JPEG or a soft edge does to a colour.
DEEPEST_SHADOW = 3  # Times darker than the light beside it.
_FLOOR_SHARE = 0.25  # A colour that covers less than this near the clicks is a mark or a wall.
_RARE = 0.01
_SAMPLES = 5000
_MAX_HEART = 600  # Pixels each way: more would only take longer to measure.


class Palette(NamedTuple):
    """The colour of the floor and the colour of the walls."""

    floor: Colour
    wall: Colour


class _Sample(NamedTuple):
    """One row of pixels from the maze."""

    colours: Bytes
    residue: Colour  # What is left of each once the median round it is taken away,
    detail: Bytes  # and how much that is. Light, however uneven, leaves none.


def has_two_colours(picture: Bytes) -> bool:
    pixels = picture[..., :1] if is_grey(picture) else picture
    colours: list[Colour] = []
    for box in tiles(picture.shape):
        tile = pixels[box]
        while not (is_known := _is_among(tile, colours)).all():
            if len(colours) == 2:
                return False
            colours.append(tile[np.unravel_index(is_known.argmin(), is_known.shape)])
    return True


def _is_among(pixels: Bytes, colours: list[Colour]) -> Mask:
    found = np.zeros(pixels.shape[:2], np.bool_)
    for colour in (tuple(colour.tolist()) for colour in colours):
        found |= cv2.inRange(pixels, colour, colour) > 0
    return found


def heart(shape: tuple[int, ...], clicks: Sequence[Point]) -> Box:
    """A square that is mostly maze: between the clicks, or else in the middle of the picture."""
    if len(clicks) < 2:
        return box_around((shape[1] / 2, shape[0] / 2), min(min(shape[:2]) / 3, _MAX_HEART))
    reach = max(dist(*clicks) / 3, min(shape[:2]) / 6, 4)
    return box_around(np.mean(clicks, axis=0), min(reach, _MAX_HEART))


def guess_palette(picture: Bytes, clicks: Sequence[Point]) -> Palette:
    sample = _sample(picture, clicks)
    return (
        _lines_on_paper(picture, clicks, sample)
        or _lines_between_two_floors(picture, clicks)
        or _by_share(picture, clicks, sample)
    )


def _lines_on_paper(picture: Bytes, clicks: Sequence[Point], sample: _Sample) -> Palette | None:
    """The usual case, told from local differences alone, so that no shadow can confuse it."""
    is_line = sample.detail > max(split_level(sample.detail), 8)
    if not 0.005 < is_line.mean() < _FLOOR_SHARE:
        return None
    paper = np.median(sample.colours[~is_line], axis=0)
    ink = np.median(sample.residue[is_line], axis=0)
    if np.mean(sample.residue[is_line] @ ink > 0) < 0.75:
        return None  # Both colours come in strips.

    def is_on_paper(click: Point) -> bool:
        colour, step = _colour_at(picture, click), np.abs(ink).max()
        light = (colour.mean() + 1) / (paper.mean() + 1)
        around = picture[box_around(click, max(picture.shape) / 40 + 2)]
        return bool(
            1 / DEEPEST_SHADOW < light < DEEPEST_SHADOW
            and np.abs(colour - light * paper).max() < step / 4
            and np.mean(difference(around, colour) < light * step / 2) > 0.6
        )

    if clicks and not any(map(is_on_paper, clicks)):
        return None
    return Palette(paper, (paper + ink).clip(0, 255))


def _lines_between_two_floors(picture: Bytes, clicks: Sequence[Point]) -> Palette | None:
    """Thin walls, with many of the corridors coloured in."""
    patch = picture[heart(picture.shape, [])]
    stride = max(patch.shape[:2]) // _MAX_HEART + 1
    patch = patch[::stride, ::stride].copy()
    colours = _main_colours(patch)
    if len(colours) < 3:
        return None

    def width(colour: Colour) -> float:
        area = difference(patch, colour) <= OTHER_COLOUR
        return float(area.sum() / max(edge_length(area), 1))

    wall, *floors = sorted(colours, key=width)
    clicked = [_colour_at(picture, click) for click in clicks]
    no_walls = np.array([*clicked, *np.linspace(floors[0], floors[1], 20)])  # With soft edges.
    is_no_wall = np.abs(no_walls - wall).max(axis=1).min() < OTHER_COLOUR
    if is_no_wall or width(wall) > 0.7 * width(floors[0]):
        return None

    def unlike_paper(colour: Colour) -> tuple[bool, bool]:
        is_clicked = any(np.abs(each - colour).max() <= OTHER_COLOUR for each in clicked)
        return bool(np.ptp(colour) > OTHER_COLOUR), not is_clicked

    return Palette(min(floors, key=unlike_paper), wall)


def _main_colours(patch: Bytes) -> list[Colour]:
    """The three commonest colours, or fewer if the others are rare."""
    left = np.random.default_rng(0).choice(patch.reshape(-1, 3), _SAMPLES)
    colours: list[Colour] = []
    while len(colours) < 3 and len(left):
        groups = (difference(left[None], each)[0] <= OTHER_COLOUR for each in left[:20])
        alike = max(groups, key=np.count_nonzero)
        if alike.sum() < _SAMPLES * _RARE:
            break
        colours.append(np.median(left[alike], axis=0))
        left = left[~alike]
    return colours if len(left) < _SAMPLES / 4 else []


def _by_share(picture: Bytes, clicks: Sequence[Point], sample: _Sample) -> Palette:
    """The floor is a clicked colour that is common nearby; failing that, the commonest colour."""
    colours = sample.colours
    tolerance = np.ptp(np.percentile(colours[0], (1, 99), axis=0), axis=0).max() / 4

    def share(colour: Colour) -> float:
        return float(np.mean(difference(colours, colour) <= tolerance))

    def palette(floor: Colour) -> Palette:
        away = difference(colours, floor)
        unlike = np.minimum(away, sample.detail)
        for click in clicks:
            if np.array_equal(floor, _colour_at(picture, click)):
                # Better-lit floor is unlike it too, but lies the other way from the nearest wall.
                towards_wall = _first_change(picture, click, floor, tolerance)
                away, unlike = (v * ((colours - floor) @ towards_wall >= 0) for v in (away, unlike))
        is_wall = unlike > max(split_level(unlike), tolerance)
        if is_wall.mean() < 0.002:  # The walls are the wide part.
            is_wall = away > split_level(away)
        wall = np.median(colours[is_wall], axis=0) if is_wall.any() else 255 - floor
        return Palette(floor, wall)

    clicked = sorted((_colour_at(picture, click) for click in clicks), key=share, reverse=True)
    if clicked and share(clicked[0]) >= _FLOOR_SHARE:
        return palette(clicked[0])
    commonest = max(colours[0, :40], key=share)
    return palette(np.median(colours[difference(colours, commonest) <= tolerance], axis=0))


def _sample(picture: Bytes, clicks: Sequence[Point]) -> _Sample:
    """Half from the heart, and half from the maze's side of each click, in the same light."""
    boxes = [heart(picture.shape, clicks)] * 2
    if len(clicks) == 2:
        reach = max(dist(*clicks) / 8, min(picture.shape[:2]) / 16, 4)
        a, b = np.array(clicks, float)
        inward = (b - a) * min(0.5, reach / max(dist(*clicks), 1))
        boxes += [box_around(a + inward, reach), box_around(b - inward, reach)]
    random = np.random.default_rng(0)
    rows = []
    for box in boxes:
        stride = max(picture[box].shape[:2]) // 200 | 1  # Odd, to see both sides of a pixel grid.
        patch = picture[box][::stride, ::stride].copy()
        residue = patch - cv2.medianBlur(patch, max(patch.shape[:2]) // 4 | 3).astype(np.int32)
        ys, xs = (random.integers(size, size=_SAMPLES) for size in patch.shape[:2])
        rows.append(np.hstack((patch[ys, xs], residue[ys, xs])))
    colours, residue = np.split(random.permutation(np.concatenate(rows))[None], 2, axis=2)
    return _Sample(colours.astype(np.uint8), residue, np.abs(residue).max(axis=2).astype(np.uint8))


def _colour_at(picture: Bytes, click: Point) -> Colour:
    """The clicked colour, averaged with the like pixels beside it to lose their noise."""
    patch = picture[box_around(click, 2)]
    like = difference(patch, picture[click[1], click[0]]) <= 32
    return np.asarray(np.median(patch[like], axis=0))


def _first_change(picture: Bytes, click: Point, floor: Colour, at_least: float) -> Colour:
    """Going out from the click, how the first broad change of colour differs from the floor."""
    for reach in (2**power for power in range(1, 10)):
        patch = picture[box_around(click, reach)]
        differs = difference(patch, floor) > at_least
        if differs.mean() > 0.1:
            return np.asarray(np.median(patch[differs], axis=0) - floor)
    return np.zeros(3)
