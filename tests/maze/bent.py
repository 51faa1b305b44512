"""Pictures of mazes that are no regular grid."""

from dataclasses import replace

import cv2
import numpy as np


def bent(drawing, depth=0.45):
    """Rows and columns swing from side to side by `depth` corridors, as if drawn by hand."""
    ys, xs = np.indices(drawing.forbidden.shape, np.float32)
    swing, period = depth * drawing.corridor, 1.1 * drawing.corridor
    from_xs, from_ys = xs + swing * np.sin(ys / period), ys + swing * np.sin(xs / (1.3 * period))

    def moved(array):
        return cv2.remap(array, from_xs, from_ys, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)

    def moved_point(point):
        y, x = np.unravel_index(np.hypot(from_xs - point[0], from_ys - point[1]).argmin(), xs.shape)
        return int(x), int(y)

    return replace(
        drawing,
        pixels=moved(drawing.pixels),
        forbidden=moved(drawing.forbidden * np.uint8(255)) > 200,
        start=moved_point(drawing.start),
        exit=moved_point(drawing.exit),
    )


def pixels_along(line):
    """Every pixel that a line through these points passes."""
    line = np.asarray(line)
    at = np.concatenate([[0], np.cumsum(np.abs(np.diff(line, axis=0)).max(axis=1))])
    return np.rint([np.interp(np.arange(at[-1] + 1), at, axis) for axis in line.T]).astype(int)
