"""Takes shadows, vignettes and colour casts out of a picture."""

import cv2
import numpy as np

from searchlab.maze.model import Bytes
from searchlab.maze.vision.colours import DEEPEST_SHADOW, Palette
from searchlab.maze.vision.pixels import (
    Floats,
    difference,
    enlarged,
    opened,
    pieces_touching,
    shrunk,
    square,
)

_SAMPLES = 300  # Light changes slowly: this many along the picture are enough.
_MAX_GAIN = 4  # Brightening a shadow any more would only show its noise.
_SLIGHT = 0.2  # Of the difference between wall and floor.


def flatten_light(picture: Bytes, palette: Palette) -> Bytes:
    """Each pixel's distance from the floor's colour at that place, as if evenly lit."""
    picture = np.ascontiguousarray(picture)  # OpenCV would copy it, and crash if that failed.
    factor = -(-max(picture.shape[:2]) // _SAMPLES)
    bare = _lit_floor(shrunk(_without_walls(picture, palette), factor), palette)
    away = difference(picture, enlarged(bare, factor, picture.shape, smooth=True))
    unit = 255 // _MAX_GAIN
    strength = shrunk(cv2.dilate(away, _window(picture)).astype(np.uint8), factor)
    gain = (unit * _gain(bare, strength, palette)).astype(np.uint8)
    gain = enlarged(gain, factor, picture.shape, smooth=True)
    return np.asarray(cv2.multiply(away, gain, scale=1 / unit), np.uint8)


def _window(picture: Bytes) -> Bytes:
    """Wider than a wall, and narrower than a shadow."""
    return square(max(picture.shape[:2]) // 40 + 2)


def _gain(bare: Bytes, strength: Bytes, palette: Palette) -> Floats:
    """Walls fade towards black in shade, and towards white in glare. Undo whichever happened."""
    has_walls = strength > np.abs(palette.floor - palette.wall).max() / _MAX_GAIN
    lightness, usual = bare.mean(axis=2, dtype=np.float32), float(palette.floor.mean())
    gains = [
        ((abs(usual - end) + 1) / (np.abs(lightness - end) + 1)).clip(1 / _MAX_GAIN, _MAX_GAIN)
        for end in (0, 255)
    ]
    if has_walls.any():
        gains.sort(key=lambda gain: np.log(strength[has_walls] * gain[has_walls]).std())
    return np.asarray(gains[0], np.float32)


def _without_walls(picture: Bytes, palette: Palette) -> Bytes:
    """Closing wipes out dark strokes, and opening light ones. Both keep the edge of a shadow."""
    window = _window(picture)
    rim = len(window) // 2  # Of floor, or a wall along the picture's edge would pass for shade.
    channels = []
    for channel, floor, wall in zip(cv2.split(picture), palette.floor, palette.wall, strict=True):
        how = cv2.MORPH_CLOSE if floor >= wall else cv2.MORPH_OPEN
        padded = np.pad(channel, rim, constant_values=int(floor))
        channels.append(cv2.morphologyEx(padded, how, window)[rim:-rim, rim:-rim])
    return np.asarray(cv2.merge(channels), np.uint8)


def _lit_floor(bare: Bytes, palette: Palette) -> Bytes:
    """Keep what light could have made of the floor: a shadow, or any change that is gradual."""
    floor = palette.floor
    step = np.abs(floor - palette.wall).max()
    shade = (bare.mean(axis=2) + 1) / (floor.mean() + 1)
    cast = np.abs(bare - shade[..., None] * floor).max(axis=2)
    is_shadow = (
        (np.abs(np.log(shade)) < np.log(DEEPEST_SHADOW))
        & (cast < step * _SLIGHT)
        & (difference(bare, palette.wall) > step / 3)
    )
    gradual = cv2.morphologyEx(bare, cv2.MORPH_GRADIENT, square(1)).max(axis=2) < step / 8
    # A thick wall may look like a deep shadow, or have a soft edge, but it is not as broad.
    broad = max(bare.shape) // 25
    is_deep = difference(bare, floor) > step / 3
    is_shadow &= ~is_deep | opened(is_deep, broad)
    gradual = opened(gradual, broad)
    is_floor = is_shadow | pieces_touching(gradual, is_shadow, diagonal=False)
    return np.where(is_floor[..., None], bare, floor).astype(np.uint8)
