"""Small mazes of every kind, for property tests."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from searchlab.maze import Maze
from searchlab.maze.settings import HEURISTICS, Settings

guesses = st.builds(
    Settings,
    heuristic=st.sampled_from([None, *HEURISTICS]),
    weight=st.sampled_from([1, 1, 0, 0.5, 0.7, 1.1, 2, 5]),
)


@st.composite
def mazes(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    width, height = rng.integers(1, 11, 2)
    lowest, highest = draw(st.sampled_from([(1, 1), (1, 4), (3, 9), (1, 255), (250, 255)]))
    costs = rng.integers(lowest, highest + 1, (height, width))
    costs[rng.random(costs.shape) < draw(st.sampled_from([0, 0.2, 0.4]))] = 0
    start, exit = ((rng.integers(width), rng.integers(height)) for _ in range(2))
    costs[start[::-1]] = costs[exit[::-1]] = lowest
    floor = [(x, y) for y, x in np.argwhere(costs).tolist()]
    more_exits = draw(st.lists(st.sampled_from(floor), max_size=2))
    maze = Maze.from_array(costs).with_ends(start, exit, more_exits)
    if draw(st.booleans()):
        maze = maze.with_diagonals()
    if highest == 1 and draw(st.booleans()):
        return replace(maze, colours=rng.choice(np.uint8([0, 9, 255]), (height, width, 3)))
    return maze
