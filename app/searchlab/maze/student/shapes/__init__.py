"""The forms in which a student's function may want a maze: a grid, a graph or a problem."""

from searchlab.maze.student.outline import Function
from searchlab.maze.student.roles import GRAPH_WORDS, Role, words_of
from searchlab.maze.student.shapes.base import Shape
from searchlab.maze.student.shapes.graph import graph_shapes
from searchlab.maze.student.shapes.grid import grid_shapes
from searchlab.maze.student.shapes.maze import MazeShape
from searchlab.maze.student.shapes.problem import problem_shapes


def shapes_for(function: Function, constants: set[object]) -> list[Shape]:
    """All of them, with the likeliest first."""
    grids, graphs, problems = grid_shapes(constants), graph_shapes(), problem_shapes()
    names = [each.name for each in function.parameters if each.role is Role.SPACE]
    words = {word for name in names or function.globals_used for word in words_of(name)}
    if "problem" in words:
        return [*problems, *grids, *graphs, MazeShape()]
    if words & GRAPH_WORDS:
        return [*graphs, *grids, *problems, MazeShape()]
    return [MazeShape(), *grids, *graphs, *problems]
