"""What is worked out from a Document before it can be searched and drawn."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from searchlab.core.work import Progress
from searchlab.maze.builders.base import Ends
from searchlab.maze.diagram import Diagram
from searchlab.maze.document import Document
from searchlab.maze.model import Maze, Point
from searchlab.maze.overview import Layers, Levels, means
from searchlab.maze.picture.reading import ReadPicture


@dataclass(frozen=True, eq=False)
class Built:
    """The maze that a Document describes, with what is needed to draw it."""

    document: Document  # What it was built from.
    read: ReadPicture | None
    maze: Maze
    layers: Layers | None  # Of a grid.
    mended: Levels | None  # The picture, if it has been painted on.
    diagram: Diagram | None  # Of a graph, if it is drawn.

    @classmethod
    def of(cls, document: Document, earlier: "Built | None", progress: Progress) -> Self:
        read, levels = None, None
        if document.is_picture:
            read = cls.reading_for(document, earlier, progress)
            maze, picture = document.paint_picture(read, progress)
            levels = means(picture) if document.strokes else None
        else:
            maze = document.build(progress)
        layers = Layers.of(maze.pixels, document.is_picture) if maze.pixels else None
        diagram = earlier.diagram if earlier else None
        if not (diagram and diagram.graph is maze.graph):
            diagram = Diagram.of(maze.graph) if maze.graph and document.is_drawn else None
        return cls(document, read, maze, layers, levels, diagram)

    @staticmethod
    def reading_for(document: Document, earlier: "Built | None", progress: Progress) -> ReadPicture:
        if earlier and earlier.read and _reading_of(earlier.document) == _reading_of(document):
            return earlier.read
        return document.read_picture(progress)

    def still_holds_for(self, document: Document, ends: Ends, is_draft: bool) -> bool:
        """A picture's walls depend on the clicks, but reading it again would make a drag lag."""
        old = self.document
        if old.blueprint is not document.blueprint:
            return False
        needs_reading = document.is_picture and old.ends != document.ends and not is_draft
        is_in_wall = any(self.is_wall(end) for end in ends if end)
        is_same = (old.settings, old.strokes) == (document.settings, document.strokes)
        return is_same and not (needs_reading or is_in_wall)

    @cached_property
    def end_spots(self) -> Ends:
        return self.maze.end_spots

    def is_wall(self, spot: Point) -> bool:
        return self.maze.space.is_wall(self.maze.point_under(spot))

    def maze_with(self, ends: Ends, more_exits: tuple[Point, ...]) -> Maze:
        start, exit = (end and self.maze.point_under(end) for end in ends)
        return self.maze.with_ends(start, exit, more_exits)


def _reading_of(document: Document) -> object:
    return document.blueprint, document.ends, document.settings.reading
