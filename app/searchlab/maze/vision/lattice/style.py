"""Looks at the picture's own colours, to tell whether the walls are cells themselves.

The reading cannot tell: it makes every wall a little thicker, and it drops faint ruled lines.
"""

from typing import NamedTuple

import numpy as np

from searchlab.maze.model import Bytes
from searchlab.maze.vision.lattice.fitting import Faces, Fit
from searchlab.maze.vision.lattice.plane import Numbers, Plane, scaling, transformed, values_at

_MOST_PROFILES = 300
_HALF = 0.075  # A wall within this of half the pitch is about as wide as a corridor.
_NOTHING = 0.17  # A thickness below this, in cells, may be only the blurred edge of a block.
_MOST_RULED_PARTS = 6
_FAINTEST_RULE = 8  # In levels of colour, out of 255.


class Style(NamedTuple):
    """The lattice of the true cells, and what is known of the walls on it."""

    fit: Fit
    excess: Numbers  # By how much the reading has thickened the walls along x and y, in cells.
    may_be_blocks: bool
    may_be_thin: bool = False
    has_rooms: bool = False  # Blocks, with rooms at even places and walls between them.
    is_ruled: bool = False


def find_style(fit: Fit, faces: Faces, plane: Plane, picture: Bytes) -> Style:
    """Divide the pitch where one pitch holds several cells."""
    offsets = np.linspace(-0.25, 1, 161)
    profiles = [_profile(fit, faces, axis, offsets, plane, picture) for axis in range(2)]
    thickness = np.array([_thickness(profile, offsets) for profile in profiles])
    thickness = np.minimum(thickness, fit.thickness)

    excess = fit.thickness - thickness

    is_half, is_nothing = np.abs(thickness - 0.5) <= _HALF, np.abs(thickness) < _NOTHING
    halves = np.where(is_half, 2, 1)
    ruled = [_ruled_parts(*pair, offsets) for pair in zip(profiles, thickness, strict=True)]
    if max(ruled) > 1:
        parts = np.maximum(ruled, halves)
        return Style(
            _divided(fit, thickness, parts), excess * parts, may_be_blocks=True, is_ruled=True
        )
    # Small grids of blocks may repeat every two cells along one axis only, by chance.
    narrower, wider = np.sort(fit.pitches(np.zeros(2)) / halves)
    is_half_by_chance = is_half.any() and is_nothing.any() and wider < 1.3 * narrower
    if is_half.all() or is_half_by_chance:
        halved = _divided(fit, thickness, halves)
        return Style(halved, excess * halves, may_be_blocks=True, has_rooms=not is_half_by_chance)
    # Thin walls are drawn with one pen, whichever way they run.
    thinner, thicker = np.sort(fit.thickness * fit.pitches(np.zeros(2)))
    has_one_pen = bool(thicker < 1.6 * thinner + 1)
    return Style(fit, excess, may_be_blocks=bool(is_nothing.all()), may_be_thin=has_one_pen)


def _profile(
    fit: Fit, faces: Faces, axis: int, offsets: Numbers, plane: Plane, picture: Bytes
) -> Numbers:
    """How far the usual colour is from the floor's, on the way from a wall's line into a room."""
    chosen = np.flatnonzero(faces.axes == axis)[:_MOST_PROFILES]
    starts = transformed(np.linalg.inv(fit.matrix), faces.points[chosen])
    points = np.repeat(starts[:, None], len(offsets), axis=1)
    lines = fit.places(faces)[chosen].round()
    points[..., axis] = lines[:, None] + faces.signs[chosen, None] * offsets
    colours = values_at(picture, transformed(plane.to_picture @ fit.matrix, points)).mean(axis=0)
    in_room = np.abs(offsets - 0.5) <= max(0.5 - fit.thickness[axis] / 2, 0.02)
    return np.asarray(np.abs(colours - np.median(colours[in_room], axis=0)).max(axis=1))


def _thickness(profile: Numbers, offsets: Numbers) -> float:
    """A wall ends where its colour is half way to the floor's."""
    near_half = profile[offsets <= 0.5]
    last = np.flatnonzero(near_half >= near_half.max() / 2)[-1]
    return float(offsets[last] + offsets[last + 1])


def _ruled_parts(profile: Numbers, thickness: float, offsets: Numbers) -> int:
    """Into how many cells ruled lines divide the pitch. Both faces of a wall must be on them."""
    for parts in range(_MOST_RULED_PARTS, 1, -1):
        in_wall = max(round(thickness * parts), 0)
        if abs(thickness * parts - in_wall) > _NOTHING or parts - in_wall < 2:
            continue
        places = offsets * parts - in_wall / 2  # In cells, from the face of the wall.
        lines = [profile[np.abs(places - line) < 0.12].max() for line in range(1, parts - in_wall)]
        between = (np.abs(places % 1 - 0.5) < 0.25) & (places > 0) & (places < parts - in_wall)
        if min(lines) > max(_FAINTEST_RULE, 3 * profile[between].max()):
            return parts
    return 1


def _divided(fit: Fit, thickness: Numbers, parts: Numbers) -> Fit:
    """A finer lattice, on which the walls are whole cells."""
    in_wall = (thickness * parts).round()
    matrix = fit.matrix @ scaling(*(1 / parts), *(in_wall / parts / 2))
    return Fit(matrix, fit.thickness * parts - in_wall)
