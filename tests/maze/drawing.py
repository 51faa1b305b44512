"""Draws maze pictures whose walls are known, and spoils them as cameras and scanners do."""

import io
import random
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image


def perfect_maze(columns, rows, seed):
    """Blocks, True for wall: rooms at odd positions, joined by a random depth-first walk."""
    rng = random.Random(seed)
    walls = np.ones((2 * rows + 1, 2 * columns + 1), bool)
    walls[1, 1], trail = False, [(1, 1)]
    while trail:
        x, y = trail[-1]
        fresh = [
            (x + dx, y + dy)
            for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2))
            if 0 < x + dx < 2 * columns and 0 < y + dy < 2 * rows and walls[y + dy, x + dx]
        ]
        if fresh:
            trail.append(rng.choice(fresh))
            walls[trail[-1][::-1]] = walls[(y + trail[-1][1]) // 2, (x + trail[-1][0]) // 2] = False
        else:
            trail.pop()
    return walls


@dataclass(frozen=True)
class Drawing:
    pixels: np.ndarray
    forbidden: np.ndarray  # Surely wall, or surely outside.
    start: tuple
    exit: tuple
    corridor: int

    def warped(self, corners):
        """Seen at an angle: `corners` are where the picture's corners go, as shares of its size."""
        height, width = self.forbidden.shape
        square = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)])
        size = np.float32((width, height))
        matrix = cv2.getPerspectiveTransform(square * size, np.float32(corners) * size)

        def warp(array):
            return cv2.warpPerspective(
                array, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE
            )

        ends = cv2.perspectiveTransform(np.float32([[self.start, self.exit]]), matrix)[0]
        start, exit = map(tuple, ends.round().astype(int).tolist())
        forbidden = warp(self.forbidden * np.uint8(255)) > 200
        return replace(self, pixels=warp(self.pixels), forbidden=forbidden, start=start, exit=exit)

    def skewed(self):
        return self.warped([(0.14, 0.06), (0.9, 0.1), (0.99, 0.93), (0.02, 0.99)])

    def shaded(self):
        """A vignette, a warm cast, and the edge of a shadow across the middle."""
        height, width = self.forbidden.shape
        y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
        light = (1 - 0.22 * (x**2 + y**2)) * (0.8 + 0.18 * np.tanh((x + 0.6 * y - 0.1) * 25))
        lit = self.pixels * light.astype(np.float32)[..., None] * np.float32((1, 0.96, 0.88))
        return replace(self, pixels=lit.astype(np.uint8))

    def blurred(self):
        return replace(self, pixels=cv2.GaussianBlur(self.pixels, (0, 0), self.corridor / 14))

    def noisy(self):
        grain = np.random.default_rng(0).integers(-12, 13, self.pixels.shape, np.int16)
        return replace(self, pixels=(self.pixels + grain).clip(0, 255).astype(np.uint8))

    def compressed(self):
        return replace(
            self, pixels=np.array(Image.open(io.BytesIO(self.encoded("JPEG", quality=30))))
        )

    def photographed(self):
        return self.skewed().shaded().blurred().noisy().compressed()

    def with_ink(self, draw):
        pixels = self.pixels.copy()
        draw(pixels)
        return replace(self, pixels=pixels)

    def encoded(self, kind="PNG", **options):
        file = io.BytesIO()
        Image.fromarray(self.pixels).save(file, kind, **options)
        return file.getvalue()

    def saved(self, path):
        Image.fromarray(self.pixels).save(path)
        return path

    def allows(self, path):
        """The route joins the ends by single steps, off the walls and inside the maze."""
        path = np.asarray(path)
        return (
            len(path) > 0
            and (np.abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()
            and np.abs(path[[0, -1]] - (self.start, self.exit)).max() <= self.corridor
            and not self.forbidden[path[:, 1], path[:, 0]].any()
        )


def draw(
    rooms=(12, 10),
    corridor=20,
    wall=4,
    margin=50,
    seed=1,
    floor=(255, 255, 255),
    ink=(0, 0, 0),
    blocked=False,
    notch=False,
):
    """A door at the top left and one at the bottom right, with the margin joining them.

    `blocked` cuts the maze in two. `notch` takes out its top right quarter and puts both doors
    in that corner, where only a concave outline keeps the route from cutting across.
    """
    columns, rows = rooms
    blocks = perfect_maze(columns, rows, seed)
    outside = np.zeros_like(blocks)
    doors = [(1, 0), (2 * columns - 1, 2 * rows)]
    if notch:
        x, y = columns // 2 * 2, rows // 2 * 2
        blocks[1:-1:2, x - 1] = blocks[1:-1, x - 1] = blocks[y + 1, 1:-1] = False
        blocks[: y + 1, x:] = True
        outside[:y, x + 1 :] = True
        doors = [(x, 1), (2 * columns - 1, y)]
    if blocked:
        blocks[rows // 2 * 2 + (0 if not notch else -2), :] = True
    blocks &= ~outside
    for x, y in doors:
        blocks[y, x] = False

    sizes = [np.resize([wall, corridor], count) for count in blocks.shape]

    def enlarged(array, beyond):
        array = array.repeat(sizes[0], axis=0).repeat(sizes[1], axis=1)
        return np.pad(array, margin, constant_values=beyond)

    middles = [margin + np.cumsum(size) - size + size // 2 for size in sizes]
    start, exit = ((int(middles[1][x]), int(middles[0][y])) for x, y in doors)
    walls = enlarged(blocks, False)
    far_out = cv2.erode(enlarged(outside, True).astype(np.uint8), np.ones((5, 5), np.uint8)) > 0
    pixels = np.where(walls[..., None], np.uint8(ink), np.uint8(floor))
    return Drawing(pixels, walls | far_out, start, exit, corridor)
