"""Small operations on pictures and masks that the stages share."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from searchlab.core.errors import memory_errors
from searchlab.maze.model import Bytes, Mask, Point, nearest
from searchlab.maze.vision.large import Box, as_rgb, in_tiles, is_grey

Colour = NDArray[Any]  # R, G, B
Floats = NDArray[np.float32]
Labels = NDArray[np.int32]

_MOST_DILATED = 100  # Pixels. Dilating takes longer with each of them, and measuring does not.
_EVERY_GREY = as_rgb(np.arange(256, dtype=np.uint8)[None])


def box_around(point: Sequence[float], reach: float) -> Box:
    x, y = point
    return (
        slice(max(0, int(y - reach)), int(y + reach) + 1),
        slice(max(0, int(x - reach)), int(x + reach) + 1),
    )


def bounding_box(mask: Mask) -> Box:
    left, top, width, height = cv2.boundingRect(np.ascontiguousarray(mask).view(np.uint8))
    return slice(top, top + height), slice(left, left + width)


def within(box: Box, point: Point) -> Point:
    """The point's coordinates inside the box."""
    return point[0] - box[1].start, point[1] - box[0].start


def out_of(box: Box, point: Point) -> Point:
    """The reverse of `within`."""
    return point[0] + box[1].start, point[1] + box[0].start


def difference(picture: Bytes, other: Colour | Bytes) -> Bytes:
    """Each pixel's distance from a colour or another picture, in the channel that differs most."""

    def measure(pixels: Bytes) -> Bytes:
        against: Any = other if other.ndim > 1 else (*map(float, other), 0.0)
        red, green, blue = cv2.split(cv2.absdiff(pixels, against))
        return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)

    if other.ndim > 1 or len(picture) == 1:  # A sample is one long row.
        return measure(picture)
    if is_grey(picture):
        return np.asarray(cv2.LUT(picture[..., 0], measure(_EVERY_GREY)), np.uint8)
    return in_tiles(measure, picture, np.uint8)


def split_level(values: Bytes) -> float:
    """The level that best parts low values from high ones (Otsu's method)."""
    return cv2.threshold(np.ascontiguousarray(values), 0, 1, cv2.THRESH_OTSU)[0]


def distance_to(mask: Mask) -> Floats:
    away = (~mask).view(np.uint8)
    return np.asarray(cv2.distanceTransform(away, cv2.DIST_L2, cv2.DIST_MASK_5), np.float32)


def grown(mask: Mask, pixels: int) -> Mask:
    if pixels > _MOST_DILATED and mask.any():
        return cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_C, 3) <= pixels
    if pixels > _MOST_DILATED:
        return mask.copy()
    return cv2.dilate(mask.view(np.uint8), square(pixels)).view(np.bool_)


def opened(mask: Mask, pixels: int) -> Mask:
    """The mask without its parts that are at most twice `pixels` wide."""
    return grown(~grown(~mask, pixels), pixels)


def rounded(mask: Mask, radius: float) -> Mask:
    """All that lies within `radius` of the mask."""
    span = np.arange(-int(radius), int(radius) + 1)

    def round_off(tile: Mask) -> Mask:
        quick = grown(tile, int(radius * 0.7))  # By a square that fits in the disc.
        if quick.all() or not quick.any():
            return quick
        if radius > 8:  # Dilating takes longer with every pixel of radius; measuring does not.
            return distance_to(tile) <= radius
        disc = np.hypot(span, span[:, None]) <= radius
        return cv2.dilate(tile.view(np.uint8), disc.view(np.uint8)).view(np.bool_)

    return in_tiles(round_off, mask, np.bool_, int(radius) + 2)


@memory_errors()
def pieces(mask: Mask, diagonal: bool = False) -> tuple[Labels, Labels]:
    """A label for each connected piece, 0 off the mask, and its (x, y, width, height, area)."""
    _count, labels, stats, _centres = cv2.connectedComponentsWithStats(
        np.ascontiguousarray(mask).view(np.uint8), connectivity=8 if diagonal else 4
    )
    stats[0] = 0
    return np.asarray(labels, np.int32), np.asarray(stats, np.int32)


def pieces_touching(mask: Mask, area: Mask, diagonal: bool = True) -> Mask:
    """The pieces of the mask that have a pixel in `area`."""
    labels, stats = pieces(mask, diagonal)
    is_touching = np.zeros(len(stats), np.bool_)
    is_touching[labels[area & mask]] = True
    return is_touching.take(labels)


def long_pieces(mask: Mask, length: float) -> Mask:
    """The pieces of the mask that are longer than `length`."""
    labels, stats = pieces(mask, diagonal=True)
    return (extents(stats) > length).take(labels)


def long_floor(floor: Mask, length: float) -> Mask:
    """The floor without its pockets, which are shorter than `length`. The longest piece stays."""
    labels, stats = pieces(floor)
    lengths = extents(stats)
    return (lengths >= max(min(length, lengths.max()), 1)).take(labels)


def run_lengths(line: Mask) -> NDArray[np.intp]:
    """The length of each run of True."""
    return np.diff(np.flatnonzero(np.diff(np.pad(line, 1))))[::2]


def boxes_of(mask: Mask) -> list[Box]:
    """A box round each piece. For a few small ones, this is much quicker than `pieces`."""
    outlines, _nesting = cv2.findContours(
        mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    boxes = map(cv2.boundingRect, reversed(outlines))
    return [(slice(y, y + height), slice(x, x + width)) for x, y, width, height in boxes]


def piece_at(mask: Mask, point: Point, diagonal: bool = False) -> Mask:
    """The part of the mask that is joined to `point`."""
    filled = mask.astype(np.uint8)
    if mask[point[1], point[0]]:
        cv2.floodFill(filled, None, point, (2,), flags=8 if diagonal else 4)
    return np.asarray(filled == 2)


def leads_away(mask: Mask, point: Point, length: float) -> bool:
    """The piece of the mask at the point is at least `length` long."""
    box = box_around(point, length)
    piece = piece_at(mask[box], within(box, point))
    return bool(max(cv2.boundingRect(piece.view(np.uint8))[2:]) >= length)


def nearest_reached(point: Point, target: Mask, blocked: Mask, reach: float) -> Point | None:
    """The nearest pixel of the target that can be reached without crossing what is blocked."""
    if target[point[::-1]]:
        return point
    reached = piece_at(~(blocked | target), point)
    return nearest(target & grown(reached, 1), point, reach)


def convex(mask: Mask) -> Mask:
    """The mask with a rubber band round it."""
    filled = np.zeros(mask.shape, np.uint8)
    rows = np.flatnonzero(mask.any(axis=1))
    if len(rows):
        lefts, rights = (
            mask.argmax(axis=1),
            mask.shape[1] - 1 - cv2.flip(mask.view(np.uint8), 1).argmax(axis=1),
        )
        ends = np.concatenate([np.column_stack((xs[rows], rows)) for xs in (lefts, rights)])
        cv2.fillConvexPoly(filled, cv2.convexHull(ends.astype(np.int32)), (1,))
    return filled.view(np.bool_)


def edge_length(mask: Mask) -> int:
    return int(np.count_nonzero(np.diff(mask, axis=0)) + np.count_nonzero(np.diff(mask, axis=1)))


def extents(stats: Labels) -> Labels:
    """The longer side of each piece that `pieces` found."""
    return np.asarray(stats[:, 2:4].max(axis=1))


@memory_errors()
def shrunk(picture: Bytes, factor: int) -> Bytes:
    """Each pixel is the mean of a whole block, so thin walls fade evenly and never vanish."""
    if factor == 1:
        return picture
    if is_grey(picture):
        return as_rgb(shrunk(picture[..., 0], factor))
    height, width = picture.shape[:2]
    whole = cv2.copyMakeBorder(
        picture, 0, -height % factor, 0, -width % factor, cv2.BORDER_REPLICATE
    )
    size = whole.shape[1] // factor, whole.shape[0] // factor
    return np.asarray(cv2.resize(whole, size, interpolation=cv2.INTER_AREA), np.uint8)


def any_in_blocks(mask: Mask, side: int) -> Mask:
    """One pixel for each block, set if any of the block's is."""
    spread = cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8), anchor=(0, 0))
    return np.ascontiguousarray(spread[::side, ::side]).view(np.bool_)


def enlarged(small: Bytes, factor: int, shape: tuple[int, ...], smooth: bool = False) -> Bytes:
    if factor == 1:
        return small
    how = cv2.INTER_LINEAR if smooth else cv2.INTER_NEAREST_EXACT
    large = cv2.resize(small, None, fx=factor, fy=factor, interpolation=how)
    return np.ascontiguousarray(large[: shape[0], : shape[1]], np.uint8)


def square(reach: int) -> Bytes:
    return np.ones((2 * reach + 1, 2 * reach + 1), np.uint8)
