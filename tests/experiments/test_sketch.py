from dataclasses import replace

import numpy as np
import pytest

from searchlab.core.resources import resource
from searchlab.core.work import Progress
from searchlab.experiments.sketch import Miniature
from searchlab.maze import BFSStrategy, Maze, MazeSolver, load_maze
from searchlab.maze.document import Origin, open_document
from searchlab.maze.settings import Settings
from searchlab.maze.writers.picture import encode_picture, grid_pixels

NO_NODES = np.array([], np.int32)


def is_blue(pixels):
    return pixels[..., 2].astype(int) - pixels[..., 0] > 50


def picture_of_simple(step):
    grid = load_maze(resource("mazes/simple.txt")).grid
    png = encode_picture(grid_pixels(grid)[::8, ::8], ".png")
    document = open_document(Origin("simple.png", lambda: png), Progress())
    document = replace(document, start=(18, 18), exit=(106, 106), settings=Settings(step=step))
    return document.build(Progress()), document.blueprint.picture


@pytest.mark.parametrize("kind", ["terrain.txt", "thin-walls.txt", "roads.txt", "pixel", "cell"])
def test_the_visited_nodes_are_blue_and_the_others_are_not(kind):
    is_file = kind.endswith(".txt")
    maze, picture = (
        (load_maze(resource(f"mazes/{kind}")), None) if is_file else picture_of_simple(kind)
    )
    order = MazeSolver(maze, BFSStrategy()).solve().trace.order
    half, fifth = len(order) // 2, len(order) // 5
    sketch = Miniature.of(maze, picture)
    pixels = sketch.with_search(order[:half], NO_NODES)

    def blue_share(nodes):
        x, y = np.array([sketch.points([node])[0] for node in nodes]).T
        return is_blue(pixels[y, x]).mean()

    assert blue_share(order[fifth:half]) > 0.9 and blue_share(order[half:]) < 0.1
    assert not is_blue(sketch.pixels).any()  # The next algorithm starts from a clean picture.


def test_thin_walls_stay_dark():
    maze = load_maze(resource("mazes/thin-walls.txt"))
    sketch = Miniature.of(maze, None)
    pixels = sketch.with_search(np.arange(maze.space.size), NO_NODES)
    is_wall = (sketch.pixels == (70, 82, 110)).all(axis=2)
    assert is_wall.any() and (pixels[is_wall] <= sketch.pixels[is_wall] + 1).all()


def test_a_later_first_visit_is_a_stronger_blue():
    sketch = Miniature.of(Maze.from_array([[1] * 11]), None)
    pixels = sketch.with_search(np.array([*range(10), 0]), NO_NODES)
    x, y = sketch.points([0, 1, 5, 9]).T
    assert (np.diff(pixels[y, x, 0].astype(int)) < 0).all()
