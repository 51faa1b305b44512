"""SearchLab's own Maze, for a class or a function that calls `get_neighbors`."""

from dataclasses import dataclass, replace

from searchlab.core.i18n import _
from searchlab.maze.answers import point_of
from searchlab.maze.model import Cell, Maze
from searchlab.maze.student.shapes.base import Given, Listener, Shape
from searchlab.search.trace import NO_NODE


@dataclass(frozen=True)
class MazeShape(Shape):
    """The same as a `find_path` gets."""

    def give(self, maze: Maze, listener: Listener | None) -> Given:
        space = watched_maze(maze, listener) if listener else maze
        size = maze.height, maze.width
        return Given(maze, space, lambda point: maze.get_cell(*point), point_of, size)

    @property
    def description(self) -> str:
        return _("SearchLab’s own maze, the same as a find_path gets.")

    @property
    def step_sentence(self) -> str:
        return _("Each call of get_neighbors is a step.")


def watched_maze(maze: Maze, listener: Listener) -> Maze:
    def get_neighbors(cell: Cell) -> list[Cell]:
        node = maze.node_of(cell)
        if node != NO_NODE:
            listener(node)
        return maze.get_neighbors(cell)

    watched = replace(maze)
    object.__setattr__(watched, "get_neighbors", get_neighbors)  # A Maze is frozen.
    return watched
