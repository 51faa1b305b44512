"""How much each pixel looks like wall: 0 on the floor, WALL_LEVEL on a typical wall."""

import cv2
import numpy as np

from searchlab.maze.model import Bytes, Mask
from searchlab.maze.vision.large import Box
from searchlab.maze.vision.pixels import (
    distance_to,
    edge_length,
    extents,
    long_pieces,
    pieces,
    split_level,
    square,
)

WALL_LEVEL = 100
FAINT = 30  # Watermarks and ruled lines stay below this;
BOLD = 50  # above this, a mark is a wall beyond doubt.
STRONG = 75  # The middle of a wall is above this.
_MAX_BOOST = 2


def normalise(away: Bytes, heart: Box) -> Bytes:
    """Scale by the picture's own floor noise and wall strength."""
    sample = away[heart] if away[heart].any() else away
    is_wall = sample > split_level(sample)
    if is_wall.all() or not is_wall.any():
        return away
    noise = float(np.median(sample[~is_wall]))
    # A thin wall is mostly blurred edge: its strength is that of its middle.
    strength = float(np.median(cv2.dilate(sample, square(1))[is_wall]))
    levels = (np.arange(256) - noise) * WALL_LEVEL / max(strength - noise, 16)
    return np.asarray(cv2.LUT(away, levels.clip(0, 255).astype(np.uint8)), np.uint8)


def soften(contrast: Bytes, heart: Box, thickness: float) -> Bytes:
    """Fade what is much thinner than a wall: grain, speckle, the lines of squared paper."""
    if thickness < 2:
        return normalise(contrast, heart)
    blurred = np.asarray(cv2.GaussianBlur(contrast, (0, 0), thickness / 4), np.uint8)
    # The blur may fill the holes in a wall, but it must not spread the wall over the floor.
    solid = cv2.morphologyEx(contrast, cv2.MORPH_CLOSE, square(round(thickness / 4)))
    return np.asarray(cv2.min(normalise(blurred, heart), solid), np.uint8)


def join_dashes(contrast: Bytes, heart: Box, corridor: float) -> Bytes | None:
    """Dashed or dotted walls made whole. None if the walls are not in many small pieces."""
    reach = int(corridor / 6)

    def joined(levels: Bytes) -> Bytes:
        # Shrinking all the way back would open the gaps at corners again.
        return np.asarray(
            cv2.erode(cv2.dilate(levels, square(reach)), square(reach // 3)), np.uint8
        )

    _labels, before = pieces(contrast[heart] > BOLD, diagonal=True)
    if before[extents(before) > 2 * corridor, 4].sum() > before[:, 4].sum() / 2:
        return None  # The walls are long strokes, so the small pieces are specks.
    _labels, after = pieces(joined(contrast[heart]) > BOLD, diagonal=True)
    return joined(contrast) if len(before) > 4 * len(after) + 30 else None


def even_out(contrast: Bytes, corridor: float) -> Bytes:
    """Judge a wall against those near it: far, blurred or glaring ones all fade together."""
    reach = int(corridor) + 2
    strongest = cv2.dilate(contrast, square(reach)).clip(WALL_LEVEL // _MAX_BOOST, WALL_LEVEL)
    usual = cv2.blur(strongest, (reach, reach))
    return np.asarray(cv2.divide(contrast, usual, scale=WALL_LEVEL), np.uint8)


def corridor_and_wall(walls: Mask) -> tuple[float, float]:
    """The usual width of a corridor, and of a wall. Specks and the margin are left out."""
    labels, stats = pieces(walls, diagonal=True)
    length = extents(stats)
    walls = (length > length.max() / 8).take(labels)
    floor = (_between(walls, 0) | _between(walls, 1)) & ~walls
    if not floor.any():
        return float(min(walls.shape)), 1.0
    # Across a corridor, the distance to a wall runs evenly up to half its width.
    corridor = 4 * float(np.percentile(distance_to(walls)[floor], (25, 50, 75)).mean()) - 3
    return max(corridor, 1.0), float(2 * np.count_nonzero(walls) / edge_length(walls))


def plain_corridor(walls: Mask, floor: Mask, usual: float) -> float:
    """The width of a plain corridor. Open rooms make the usual width larger than this."""
    distance = distance_to(long_pieces(walls, usual / 2)).clip(max=usual)
    is_middle = distance >= cv2.dilate(distance, square(1)) - 0.4
    widths = 2 * distance[floor & is_middle & (distance > usual / 8 + 1)] - 1
    if not len(widths):
        return usual
    return float(np.clip(1.1 * np.percentile(widths, 25), 0.6 * usual, usual))


def _between(walls: Mask, axis: int) -> Mask:
    """Where there is a wall on both sides."""
    before = np.logical_or.accumulate(walls, axis)
    return before & np.flip(np.logical_or.accumulate(np.flip(walls, axis), axis), axis)
