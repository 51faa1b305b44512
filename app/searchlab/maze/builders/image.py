"""Picture mazes: every pixel is a cell, with four neighbours.

Imports wait until a picture is opened, because Pillow and OpenCV would slow the launch.
"""

from dataclasses import replace

import numpy as np

from searchlab.core.errors import memory_errors
from searchlab.core.work import Progress
from searchlab.maze.builders.base import Blueprint, Ends, MazeBuilder, Source
from searchlab.maze.builders.signatures import may_be_picture
from searchlab.maze.model import Bytes, Grid, Maze, check_ends
from searchlab.maze.settings import Settings


class ImageMazeBuilder(MazeBuilder):
    """Reads a picture, or a page of a PDF."""

    def build(self, source: Source) -> Blueprint | None:
        if not may_be_picture(source.data):
            return None
        from searchlab.maze.builders.decoding import decode_picture

        decoded = decode_picture(source.data, source.page, source.progress)
        if decoded is None:
            return None
        picture, pages = decoded
        return Blueprint(picture=picture, pages=pages)


@memory_errors()
def propose_ends(picture: Bytes, progress: Progress) -> Ends:
    from searchlab.maze.vision import proposal

    return proposal.propose_ends(picture, progress) or (None, None)


@memory_errors()
def maze_of_picture(picture: Bytes, ends: Ends, settings: Settings, progress: Progress) -> Maze:
    """The ends help to tell floor from wall, and are moved to the floor if they miss it."""
    from searchlab.maze.vision import costs, pipeline

    height, width = picture.shape[:2]
    check_ends(*ends, width, height)
    if settings.costs == "brightness":
        return Maze.from_array(costs.brightness(picture), *ends)
    if settings.costs == "colour":
        level = Grid.from_costs(np.ones((height, width), np.uint8))
        return Maze(replace(level, colours=np.ascontiguousarray(picture))).with_ends(*ends)
    reading = pipeline.read_maze(picture, *ends, settings, progress)
    grid = Grid.from_costs(reading.costs)
    grid = replace(
        grid, outside=reading.outside, is_crisp=reading.is_crisp, corridor=reading.corridor
    )
    placed = iter(reading.ends)
    start, exit = (next(placed) if end else None for end in ends)
    warnings = tuple(notice.text for notice in reading.notices)
    return Maze(grid, warnings=warnings, notices=reading.notices).with_ends(start, exit)
