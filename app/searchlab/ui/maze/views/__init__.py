"""A view for each kind of space. Only this file asks which kind is open."""

from searchlab.maze.document import Document
from searchlab.maze.model import Maze
from searchlab.ui.maze.views.graph import GraphScene, ResultScene
from searchlab.ui.maze.views.grid import GridScene
from searchlab.ui.maze.views.picture import CellScene, PictureScene
from searchlab.ui.maze.views.scene import Scene


def scene_class(document: Document, maze: Maze | None) -> type[Scene]:
    if document.graph:
        return GraphScene if document.is_drawn else ResultScene
    if maze and maze.placement:
        return CellScene
    return PictureScene if document.is_picture else GridScene
