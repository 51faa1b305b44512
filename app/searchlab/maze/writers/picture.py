"""The route drawn over the original, at full size."""

import io
from pathlib import Path

import numpy as np

from searchlab.core.errors import naming
from searchlab.core.files import is_same_file
from searchlab.core.i18n import _
from searchlab.maze.inks import standout_colour
from searchlab.maze.model import Bytes, Grid, Maze, MazeError, Nodes

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".webp", ".tif", ".tiff", ".gif")
_FLOOR, _TERRAIN, _WALL = (255, 255, 255), (214, 198, 168), (70, 82, 110)
_START, _EXIT = (20, 160, 70), (29, 36, 51)
_GRID_SIDE = 1000  # A text maze is enlarged to about this many pixels.


def grid_pixels(grid: Grid) -> Bytes:
    zoom = max(1, _GRID_SIDE // max(grid.width, grid.height))
    shades = np.array([_WALL, _FLOOR] + [_TERRAIN] * 254, np.uint8)
    if grid.thin_walls is None:
        pixels = shades[grid.costs]
        # Repeating a huge maze, even once, would stall the window.
        return pixels.repeat(zoom, 1).repeat(zoom, 0) if zoom > 1 else pixels
    zoom = max(zoom, 4)
    xs, ys = ((np.arange(cells * zoom) + 0.5) / zoom for cells in (grid.width, grid.height))
    return np.asarray(shades[1 - grid.thin_wall_pixels(xs, ys, max(2 / zoom, 0.14))])


def draw_route(maze: Maze, picture: Bytes | None, route: Nodes) -> Bytes:
    import cv2

    grid = maze.pixels
    if not grid:
        raise MazeError(_("a graph can be saved as a picture only from the window, as a PNG."))
    if picture is None:
        canvas = grid_pixels(grid)
        zoom = len(canvas) // grid.height
        width = max(1, zoom // 4)
    else:
        zoom, canvas = 1, picture.copy()
        has_walls = grid.floor_size < grid.size
        room = grid.corridor / 3 if has_walls else grid.width  # The line should hide no wall.
        width = max(1, min(int(room), max(picture.shape) // 250 + 1))
    points = (maze.line_between_clicks(route) * zoom + zoom // 2).astype(np.int32)
    edge = cv2.LINE_AA if width > 1 else cv2.LINE_4
    cv2.polylines(canvas, [points], False, standout_colour(canvas, points), width, edge)
    for colour, ends in ((_START, filter(None, [maze.start_at])), (_EXIT, maze.exits)):
        for x, y in ends if picture is None else ():
            cv2.circle(
                canvas, (x * zoom + zoom // 2, y * zoom + zoom // 2), zoom // 3, colour, -1, edge
            )
    return canvas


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
