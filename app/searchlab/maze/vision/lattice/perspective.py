"""Finds how a picture is turned and slanted, from the two directions that its walls take."""

import numpy as np

from searchlab.maze.vision.lattice.edges import Edges
from searchlab.maze.vision.lattice.plane import Matrix, Numbers, scaling

_LEAST_ANGLE = 45  # Degrees between the rows and the columns.
_TOLERANCES = (25, 20, 15, 10, 7, 5, 4, 3)  # Degrees by which an edge may miss, round by round.


def find_perspective(edges: Edges) -> Matrix:
    """A matrix from a flat view to the plane. In that view, the walls run along the axes.

    The view's origin is the middle of the maze, and its unit is about one pixel there.
    """
    centre = np.median(edges.points[edges.faces_floor], axis=0)
    radius = np.abs(edges.points - centre).max()
    points = (edges.points - centre) / radius
    first, second = (_vanishing_point(points, edges, angle) for angle in _main_angles(edges))
    across, down = (first, second) if abs(first[0]) >= abs(second[0]) else (second, first)
    # Keep the picture the same way up.
    across, down = across * np.copysign(1, across[0]), down * np.copysign(1, down[1])
    slant: Matrix = np.column_stack((across, down, (0, 0, 1)))
    return scaling(radius, radius, *centre) @ slant @ scaling(1 / radius, 1 / radius)


def _main_angles(edges: Edges) -> tuple[int, int]:
    """The two commonest directions of the edges, in degrees."""
    angles = np.degrees(np.arctan2(edges.normals[:, 0], -edges.normals[:, 1]))
    votes = np.bincount(angles.round().astype(int) % 180, edges.lengths, minlength=180)
    degrees = np.arange(180)
    apart = np.abs((degrees[:, None] - degrees + 90) % 180 - 90)
    votes = np.maximum(12 - apart, 0) @ votes
    first = int(votes.argmax())
    second = int(np.where(apart[first] >= _LEAST_ANGLE, votes, -1).argmax())
    return first, second


def _vanishing_point(points: Numbers, edges: Edges, angle: int) -> Numbers:
    """Where the edges of about this direction meet, as (x, y, w). For parallel edges, w is 0."""
    lines = np.column_stack((edges.normals, -(edges.normals * points).sum(axis=1)))
    point = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle)), 0])
    for tolerance in _TOLERANCES:
        misses = lines @ point
        # A short edge has only a rough direction, so it may miss by more, and it counts for less.
        allowed = np.radians(tolerance) + 1 / edges.lengths
        weights = edges.lengths * np.maximum(1 - (misses / allowed) ** 2, 0)
        changes = np.array([[-point[1], point[0], 0], [0, 0, 1]])
        slopes = lines @ changes.T * weights[:, None]
        step = np.linalg.lstsq(slopes, -misses * weights, rcond=0.05)[0]
        point = point + step @ changes
        point /= np.hypot(point[0], point[1])
    return point
