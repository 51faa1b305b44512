from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchlab.core.work import Progress
from searchlab.maze import BFSStrategy, Maze, MazeSolver, load_maze
from searchlab.maze.document import Origin, open_document
from searchlab.maze.model import Grid
from searchlab.maze.samples import SAMPLES
from searchlab.maze.strokes import Stroke, painted
from searchlab.maze.writers.saved import write_saved

places = st.tuples(st.floats(0, 11.99), st.floats(0, 8.99))


@given(st.lists(places, min_size=1, max_size=5), st.integers(0, 6))
def test_an_erased_line_can_be_walked_from_end_to_end(way, radius):
    maze = painted(Maze.from_array(np.zeros((9, 12))), [Stroke(1, radius, tuple(way))])
    start, exit = ((int(x), int(y)) for x, y in (way[0], way[-1]))
    assert MazeSolver(maze.with_ends(start, exit), BFSStrategy()).solve().found


def test_walls_spare_the_ends_and_terrain_spares_the_walls():
    across = ((-1, 0.5), (9, 0.5))
    maze = Maze.from_array([[1, 3, 0, 1]])
    assert painted(maze, [Stroke(0, 0, across, ((1, 0),))]).grid.costs.tolist() == [[0, 3, 0, 0]]
    assert painted(maze, [Stroke(7, 0, across)]).grid.costs.tolist() == [[7, 7, 0, 7]]
    assert maze.grid.costs.tolist() == [[1, 3, 0, 1]]


def test_thin_walls_are_drawn_along_a_line_and_erased_across_it():
    maze = Maze(Grid.from_thin_walls(np.zeros((5, 5), bool))).with_ends((0, 0), (1, 0))
    wall, door = Stroke(0, 0, ((1, 0), (1, 2))), Stroke(1, 0, ((0.5, 1.5), (1.5, 1.5)))
    lengths = [
        MazeSolver(painted(maze, strokes), BFSStrategy()).solve().path_length
        for strokes in ([], [wall], [wall, door])
    ]
    assert lengths == [1, None, 3]


@pytest.mark.parametrize("name", ["simple.txt", "thin-walls.txt", "round.png"])
def test_a_saved_maze_keeps_its_strokes(name, tmp_path):
    document = open_document(Origin.of(next(p for p in SAMPLES if p.name == name)), Progress())
    width, height = document.blueprint.width, document.blueprint.height
    plain = document.build(Progress())
    strokes = (
        Stroke(1, 1, ((0, 0), (width, height))),
        Stroke(6, 0, ((0, height / 2), (width, height / 2))),
    )
    document = replace(document, strokes=strokes, start=(1, 1))
    (tmp_path / "saved.json").write_bytes(write_saved(document, Progress()))
    ours, theirs = document.build(Progress()), load_maze(tmp_path / "saved.json")
    assert np.array_equal(ours.pixels.costs, theirs.pixels.costs)
    assert np.array_equal(ours.pixels.moves, theirs.pixels.moves)
    assert not np.array_equal(ours.pixels.moves, plain.pixels.moves)
