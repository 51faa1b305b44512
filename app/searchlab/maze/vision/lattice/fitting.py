"""Finds the pitch of the rows and columns, and fits their lines to the edges of the walls.

Along each axis, the edges where floor begins come at one regular pitch. So do the edges where it
ends. The distance between the two sets is the walls' thickness, which is about 0 for blocks.
"""

from collections.abc import Iterator
from itertools import product
from math import log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.model import Mask
from searchlab.maze.vision.lattice.edges import Edges
from searchlab.maze.vision.lattice.plane import Matrix, Numbers, scaling, transformed

_LEAST_PITCH = 1.9  # Pixels.
_MOST_STRETCH = 10  # Undoing a slant makes no real maze more than this many times as large.
_WINDOW = 10  # Corridors from the middle. So near, a small error in the perspective does no harm.
_LEAST_AGREEMENT = 0.55  # 1 means that every edge keeps to the pitch exactly.
_MOST_PITCHES = 3
_PLENTY_OF_LINES = 7  # With so many, the best pitch is no matter of chance.
_REACH = 0.25  # Cells. An edge farther than this from its line does not pull at it.


class Faces(NamedTuple):
    """The edges that face the floor and run along a row or a column."""

    points: Numbers
    axes: NDArray[np.intp]  # 0 for an edge that faces left or right, and 1 for up or down.
    signs: Numbers  # 1 where the floor begins, and -1 where it ends.


class Fit(NamedTuple):
    """Lines at whole numbers, with walls of some thickness centred on them."""

    matrix: Matrix  # From cells to the plane.
    thickness: Numbers  # Along x and along y, in cells.

    def places(self, faces: Faces) -> Numbers:
        """Each edge's line, as measured. It is a whole number if the fit is perfect."""
        cells = transformed(np.linalg.inv(self.matrix), faces.points)
        across = np.where(faces.axes == 0, cells[:, 0], cells[:, 1])
        return np.asarray(across - faces.signs * self.thickness[faces.axes] / 2)

    def misses(self, faces: Faces) -> Numbers:
        places = self.places(faces)
        return places - places.round()

    def pitches(self, cell: Numbers) -> Numbers:
        """The width and the height of the cell at this place, in pixels."""
        corners = transformed(self.matrix, cell + np.array([[0, 0], [1, 0], [0, 1]]))
        return np.asarray(np.hypot(*(corners[1:] - corners[0]).T))


def find_faces(edges: Edges, perspective: Matrix) -> Faces | None:
    """Sort the edges by the way they face. None if too many face neither way."""
    points, normals = edges.points[edges.faces_floor], edges.normals[edges.faces_floor]
    flatten = np.linalg.inv(perspective)
    tangents = np.column_stack((normals[:, 1], -normals[:, 0]))
    along = transformed(flatten, points + tangents) - transformed(flatten, points)
    facing = np.column_stack((-along[:, 1], along[:, 0]))
    axes = np.abs(facing).argmax(axis=1)
    signs = np.sign(facing[np.arange(len(axes)), axes])
    # A short edge has only a rough direction.
    most_slope = np.minimum(0.1 + 2 / edges.lengths[edges.faces_floor], 0.4)
    is_square = np.abs(facing).min(axis=1) < most_slope * np.abs(facing).max(axis=1)
    if is_square.mean() < 0.7:
        return None
    return Faces(points[is_square], axes[is_square], signs[is_square])


def possible_fits(faces: Faces, perspective: Matrix, corridor: float) -> Iterator[Fit]:
    """The lattices that the edges might lie on, the likeliest first."""
    flat = transformed(np.linalg.inv(perspective), faces.points)
    distances = np.abs(flat).max(axis=1)
    if not distances.max() <= _MOST_STRETCH * np.ptp(faces.points):
        return  # This perspective puts some of the edges near its horizon.
    # A huge maze is sampled thinly, so the window must also hold enough of the sample.
    window = max(_WINDOW * corridor, np.sort(distances)[:300][-1])
    chosen = [(distances <= window) & (faces.axes == axis) for axis in range(2)]
    sets = [(flat[mask, axis], faces.signs[mask] > 0) for axis, mask in enumerate(chosen)]
    if any(begins.all() or not begins.any() for _places, begins in sets):
        return
    widths, heights = (_likely_pitches(*one_set) for one_set in sets)
    span = min(np.ptp(places) for places, _begins in sets)
    for width, height in _pairs(widths, heights, span):
        x_shift, x_thickness = _phase(*sets[0], width)
        y_shift, y_thickness = _phase(*sets[1], height)
        matrix = perspective @ scaling(width, height, x_shift, y_shift)
        fit = Fit(matrix, np.array([x_thickness, y_thickness]))
        # Each fit is good a little beyond the edges that it was made from.
        reach = window
        while reach < distances.max():
            fit = _improved(_improved(fit, faces, distances <= reach), faces, distances <= reach)
            reach *= 1.6
        for _round in range(3):
            fit = _improved(fit, faces, distances <= reach)
        yield fit


def _likely_pitches(places: Numbers, begins: Mask) -> list[float]:
    """The pitches at which the edges agree best, from a Fourier transform of their places."""
    bins_per_pixel = 4
    bins = ((places - places.min()) * bins_per_pixel).round().astype(int)
    size = 1 << int(32 * (bins.max() + 1)).bit_length()
    agreement = np.zeros(size // 2 + 1)
    for side in (begins, ~begins):
        agreement += np.abs(np.fft.rfft(np.bincount(bins[side]), size)) / len(places)
    inner = agreement[1:-1]
    peaks = 1 + np.flatnonzero((inner > agreement[:-2]) & (inner >= agreement[2:]))
    pitches = size / bins_per_pixel / peaks
    is_possible = (pitches >= _LEAST_PITCH) & (pitches <= np.ptp(places) + 1)
    is_possible &= agreement[peaks] >= _LEAST_AGREEMENT
    peaks, pitches = peaks[is_possible], pitches[is_possible]
    # Half of a true pitch fits too, so a longer pitch wins unless it is clearly worse.
    scores = agreement[peaks] + 0.05 * np.log(pitches)
    return [float(pitch) for pitch in pitches[np.argsort(-scores)[:_MOST_PITCHES]]]


def _pairs(widths: list[float], heights: list[float], span: float) -> list[tuple[float, float]]:
    """Widths with heights, the likeliest first. Square cells are the most usual."""

    def rank(pair: tuple[float, float]) -> float:
        width, height = pair
        return widths.index(width) + heights.index(height) + 2 * abs(log2(width / height))

    pairs = sorted(product(widths, heights), key=rank)
    has_many_lines = bool(pairs) and span > _PLENTY_OF_LINES * max(pairs[0])
    return pairs[:1] if has_many_lines else pairs[:4]


def _phase(places: Numbers, begins: Mask, pitch: float) -> tuple[float, float]:
    """The place of one line in pixels, and the walls' thickness in cells."""
    turns = np.exp(2j * np.pi * places / pitch)
    begin = float(np.angle(turns[begins].sum())) / (2 * np.pi)
    end = float(np.angle(turns[~begins].sum())) / (2 * np.pi)
    # Blocks may be read as a little too small, which gives a thickness just below 0.
    thickness = (begin - end + 0.12) % 1 - 0.12
    return (end + thickness / 2) * pitch, thickness


def _improved(fit: Fit, faces: Faces, is_used: Mask) -> Fit:
    """One step of weighted least squares on the matrix and the thickness."""
    faces = Faces(faces.points[is_used], faces.axes[is_used], faces.signs[is_used])
    misses = fit.misses(faces)
    weights = np.maximum(1 - (misses / _REACH) ** 2, 0)
    cells = transformed(np.linalg.inv(fit.matrix), faces.points)
    size = np.abs(cells).max()
    x, y = cells.T / size
    slopes = np.zeros((len(x), 10))
    for axis, own in enumerate((x, y)):
        on_axis = faces.axes == axis
        terms = np.column_stack((x, y, np.ones(len(x)), -own * x, -own * y, -faces.signs / 2))
        columns = [3 * axis, 3 * axis + 1, 3 * axis + 2, 6, 7, 8 + axis]
        slopes[np.ix_(on_axis, columns)] = terms[on_axis]
    slopes *= weights[:, None]
    step = np.linalg.lstsq(slopes.T @ slopes, slopes.T @ (-misses * weights), rcond=1e-5)[0]
    change = np.eye(3) + np.append(step[:8], 0).reshape(3, 3) / size
    change = scaling(size, size) @ change @ scaling(1 / size, 1 / size)
    return Fit(fit.matrix @ np.linalg.inv(change), fit.thickness + step[8:])
