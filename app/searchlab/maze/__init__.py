"""Mazes, and the search for a route through them.

maze = load_maze("mazes/simple.txt")
stats = MazeSolver(maze, AStarStrategy()).solve()
"""

from searchlab.maze.builders import load_maze
from searchlab.maze.model import Cell, Maze, MazeError
from searchlab.maze.search.base import PathFindingStrategy
from searchlab.maze.search.solver import MazeSolver, SearchStats
from searchlab.maze.search.strategies import (
    AStarStrategy,
    BFSStrategy,
    DFSStrategy,
    DijkstraStrategy,
    GreedyStrategy,
)

__all__ = [
    "AStarStrategy",
    "BFSStrategy",
    "Cell",
    "DFSStrategy",
    "DijkstraStrategy",
    "GreedyStrategy",
    "Maze",
    "MazeError",
    "MazeSolver",
    "PathFindingStrategy",
    "SearchStats",
    "load_maze",
]
