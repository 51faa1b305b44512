"""The route drawn over the original, at full size."""

import io
from pathlib import Path

import numpy as np

from searchlab.core.errors import naming
from searchlab.core.files import is_same_file
from searchlab.core.i18n import _
from searchlab.maze.graph import Graph
from searchlab.maze.model import WALL, Bytes, Maze, MazeError, Nodes

Rgb = tuple[int, int, int]

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".webp", ".tif", ".tiff", ".gif")
_INKS = np.array([(220, 40, 10), (255, 150, 60), (255, 235, 0), (0, 70, 255), (0, 235, 255)])
_FLOOR, _TERRAIN, _WALL = (255, 255, 255), (214, 198, 168), (70, 82, 110)
_START, _EXIT = (20, 160, 70), (29, 36, 51)
_GRID_SIDE = 1000  # A text maze is enlarged to about this many pixels.


def standout_colour(picture: Bytes, route: Nodes) -> Rgb:
    """The first ink that is far from the picture's colours, and from the floor under the route."""
    stride = max(picture.shape[:2]) // 100 | 1
    everywhere = picture[::stride, ::stride].reshape(-1, 1, 3)
    x, y = route[:: len(route) // 500 + 1].T
    apart = np.percentile(np.linalg.norm(everywhere - _INKS, axis=2), 3, axis=0)
    if len(route):
        # Lightness counts too: red on green of equal brightness is invisible to many.
        floor = np.median(picture[y, x], axis=0)
        apart = np.minimum(apart, 2.5 * np.abs((_INKS - floor) @ (0.299, 0.587, 0.114)))
    red, green, blue = _INKS[apart.clip(max=140).argmax()].tolist()
    return red, green, blue


def grid_pixels(maze: Maze) -> Bytes:
    zoom = max(1, _GRID_SIDE // max(maze.width, maze.height))
    shades = np.array([_WALL, _FLOOR] + [_TERRAIN] * 254, np.uint8)
    if maze.thin_walls is None:
        # Repeating a huge maze, even once, would stall the window.
        return shades[maze.costs.repeat(zoom, 0).repeat(zoom, 1) if zoom > 1 else maze.costs]
    zoom = max(zoom, 4)
    xs, ys = ((np.arange(cells * zoom) + 0.5) / zoom for cells in (maze.width, maze.height))
    return np.asarray(shades[1 - maze.thin_wall_pixels(xs, ys, max(2 / zoom, 0.14))])


def draw_route(maze: Maze, picture: Bytes | None, route: Nodes) -> Bytes:
    import cv2

    if isinstance(maze, Graph):
        raise MazeError(_("a graph can be saved as a picture only from the window, as a PNG."))
    if picture is None:
        canvas = grid_pixels(maze)
        zoom = len(canvas) // maze.height
        width = max(1, zoom // 4)
    else:
        zoom, canvas = 1, picture.copy()
        width = max(1, min(_room_beside(route, maze), max(picture.shape) // 250 + 1))
    points = (route * zoom + zoom // 2).astype(np.int32)
    edge = cv2.LINE_AA if width > 1 else cv2.LINE_4
    cv2.polylines(canvas, [points], False, standout_colour(canvas, points), width, edge)
    for colour, ends in ((_START, filter(None, [maze.start_at])), (_EXIT, maze.exits)):
        for x, y in ends if picture is None else ():
            cv2.circle(
                canvas, (x * zoom + zoom // 2, y * zoom + zoom // 2), zoom // 3, colour, -1, edge
            )
    return canvas


def _room_beside(route: Nodes, maze: Maze) -> int:
    """A third of the corridors' width, so that the line hides no wall."""
    runs = []
    for x, y in route[:: len(route) // 50 + 1].tolist():
        across = []
        for line, at in ((maze.costs[y], x), (maze.costs[:, x], y)):
            walls = np.concatenate(([-1], np.flatnonzero(line == WALL), [len(line)]))
            after = np.searchsorted(walls, at)
            across.append(walls[after] - walls[after - 1] - 1)
        runs.append(min(across))
    return int(np.median(runs)) // 3 if runs else 1


def check_target(
    path: Path, original: Path | None, allowed: tuple[str, ...] = PICTURE_SUFFIXES
) -> None:
    with naming(path, MazeError):
        if path.suffix.lower() not in allowed:
            suffixes = ", ".join(allowed)
            raise MazeError(_("the name must end in one of {suffixes}.").format(suffixes=suffixes))
        if is_same_file(path, original):
            raise MazeError(_("this is the maze's own file. Choose another name."))


def encode_picture(pixels: Bytes, suffix: str) -> bytes:
    from PIL import Image

    encoded, kind = io.BytesIO(), Image.registered_extensions()[suffix.lower()]
    try:
        Image.fromarray(pixels).save(encoded, kind, quality=95 if kind != "TIFF" else None)
    except (OSError, ValueError) as error:
        raise MazeError(_("cannot be saved: {cause}.").format(cause=error)) from error
    return encoded.getvalue()
