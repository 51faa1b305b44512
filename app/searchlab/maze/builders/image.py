"""Picture mazes: every pixel is a cell, with four neighbours."""

from dataclasses import replace
from typing import Self

import numpy as np

from searchlab.core.errors import memory_errors
from searchlab.core.work import Progress
from searchlab.maze.builders.base import Ends, MazeBuilder, Source
from searchlab.maze.model import Bytes, Maze, check_ends
from searchlab.maze.settings import Settings


class ImageMazeBuilder(MazeBuilder):
    """Imports wait until a picture is opened: Pillow and OpenCV would slow the launch."""

    picture: Bytes

    def __init__(self, picture: Bytes, pages: int = 1) -> None:
        self.picture, self.pages = picture, pages
        self.height, self.width = picture.shape[:2]

    @classmethod
    def read(cls, source: Source) -> Self | None:
        from searchlab.maze.builders.decoding import decode_picture

        decoded = decode_picture(source.data, source.page, source.progress)
        return None if decoded is None else cls(*decoded)

    @memory_errors()
    def propose_ends(self, progress: Progress) -> Ends:
        from searchlab.maze.vision.proposal import propose_ends

        return propose_ends(self.picture, progress) or (None, None)

    @memory_errors()
    def _build(self, ends: Ends, settings: Settings, progress: Progress) -> Maze:
        from searchlab.maze.vision import costs, pipeline

        check_ends(*ends, self.width, self.height)
        if settings.costs == "brightness":
            return Maze.from_array(costs.brightness(self.picture), *ends)
        if settings.costs == "colour":
            level = Maze.from_array(np.ones((self.height, self.width), np.uint8), *ends)
            return replace(level, colours=np.ascontiguousarray(self.picture))
        reading = pipeline.read_maze(self.picture, [end for end in ends if end], settings, progress)
        placed = iter(reading.ends)
        maze = Maze.from_array(reading.costs, *(end and next(placed) for end in ends))
        return replace(
            maze, outside=reading.outside, is_crisp=reading.is_crisp, warnings=reading.warnings
        )
