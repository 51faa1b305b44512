"""A picture of a regular grid becomes that grid, and no other picture becomes a grid."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from searchlab.core.work import Progress
from searchlab.maze.builders.image import maze_of_picture
from searchlab.maze.model import Grid
from searchlab.maze.settings import Settings
from searchlab.maze.vision.lattice import find_lattice
from tests.maze.drawing import draw, perfect_maze

MARGIN = 30


def as_picture(grey):
    return np.repeat(grey[..., None], 3, axis=2)


def lattice_of(grey, corridor, margin=MARGIN):
    """The lattice under a plain reading: dark is wall, and a light margin is outside."""
    is_light = grey > 160
    inside = np.zeros_like(is_light)
    inside[margin : len(grey) - margin, margin : grey.shape[1] - margin] = True
    outside = is_light & ~inside
    pixels = Grid.from_costs(is_light & inside)
    pixels = replace(pixels, outside=outside if outside.any() else None, corridor=corridor)
    return find_lattice(pixels, as_picture(grey), Progress())


def lattice_of_drawing(drawing, settings=None):
    """The lattice under the real reading."""
    ends = drawing.start, drawing.exit
    pixels = maze_of_picture(drawing.pixels, ends, settings or Settings(), Progress()).grid
    return find_lattice(pixels, drawing.pixels, Progress())


def blocks_picture(walls, width, height=None, margin=MARGIN, paper=255):
    rows, columns = walls.shape
    size = round(columns * width), round(rows * (height or width))
    grey = np.where(walls, np.uint8(0), np.uint8(255))
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_NEAREST_EXACT)
    return np.pad(grey, margin, constant_values=paper)


def thin_picture(walls, corridor=20, wall=4, paper=255):
    grey = np.where(walls, np.uint8(0), np.uint8(255))
    for axis, count in enumerate(walls.shape):
        grey = grey.repeat(np.resize([wall, corridor], count), axis=axis)
    return np.pad(grey, MARGIN, constant_values=paper)


def with_doors(walls):
    walls[0, 1] = walls[-1, -2] = False
    return walls


def obstacles(columns, rows, seed):
    return np.pad(np.random.default_rng(seed).random((rows, columns)) < 0.25, 1, constant_values=1)


def rule(grey, pitch, level):
    inner = grey[MARGIN:-MARGIN, MARGIN:-MARGIN]
    for lines in (inner[::pitch], inner[:, ::pitch]):
        np.minimum(lines, level, out=lines)
    return grey


def assert_blocks(lattice, walls):
    assert lattice.grid.thin_walls is None
    assert np.array_equal(lattice.grid.costs, ~walls)


def assert_thin(lattice, walls):
    assert np.array_equal(lattice.grid.thin_walls, walls)


def cell_at(lattice, pixel):
    x, y, w = np.linalg.solve(lattice.matrix, (pixel[0] + 0.5, pixel[1] + 0.5, 1))
    return x / w, y / w


@pytest.mark.parametrize("width, height", [(2, 2), (3.4, 3.4), (12, 12), (9.5, 14)])
def test_blocks_at_any_scale(width, height):
    walls = with_doors(perfect_maze(14, 9, seed=1))
    lattice = lattice_of(blocks_picture(walls, width, height), width)
    assert_blocks(lattice, walls)
    assert cell_at(lattice, (MARGIN - 0.5, MARGIN - 0.5)) == pytest.approx((0, 0), abs=0.15)


@pytest.mark.parametrize("seed", range(4))
def test_scattered_blocks(seed):
    walls = obstacles(12, 9, seed)
    assert_blocks(lattice_of(blocks_picture(walls, 17.3), 30), walls)


def test_blocks_with_no_outer_wall():
    walls = obstacles(12, 9, seed=2)[1:-1, 1:-1]
    assert_blocks(lattice_of(blocks_picture(walls, 20, margin=0), 30, margin=0), walls)


def test_a_thin_frame_adds_no_cells():
    walls = obstacles(12, 9, seed=2)[1:-1, 1:-1]
    grey = np.pad(blocks_picture(walls, 20, margin=2, paper=0), MARGIN, constant_values=255)
    assert_blocks(lattice_of(grey, 30), walls)


@pytest.mark.parametrize("rooms", [(3, 3), (12, 7), (60, 45)])
@pytest.mark.parametrize("corridor, wall", [(5, 1), (20, 4), (6, 14)])
def test_thin_and_thick_walls_lie_between_rooms(rooms, corridor, wall):
    walls = with_doors(perfect_maze(*rooms, seed=3))
    lattice = lattice_of(thin_picture(walls, corridor, wall), corridor)
    assert_thin(lattice, walls)
    first_post = MARGIN + wall / 2 - 0.5
    assert cell_at(lattice, (first_post, first_post)) == pytest.approx((0, 0), abs=0.1)


def test_a_margin_of_the_walls_colour_gives_one_ring_of_wall():
    walls = with_doors(perfect_maze(8, 6, seed=4))
    assert_blocks(lattice_of(blocks_picture(walls, 10, paper=0), 10), walls)
    assert_thin(lattice_of(thin_picture(walls, paper=0), 20), walls)


def test_ruled_lines_tell_the_true_pitch():
    coarse = perfect_maze(4, 3, seed=5)
    walls = coarse.repeat(2, axis=0).repeat(2, axis=1)
    assert_blocks(lattice_of(blocks_picture(walls, 20), 40), coarse)
    assert_blocks(lattice_of(rule(blocks_picture(walls, 20), 20, level=200), 40), walls)


def test_dark_lines_round_every_cell_are_not_walls():
    walls = obstacles(10, 8, seed=6)
    assert_blocks(lattice_of(rule(blocks_picture(walls, 24), 24, level=0), 23), walls)


@pytest.mark.parametrize("wall", [5, 24])
def test_a_photograph_at_a_slant(wall):
    drawing = draw(rooms=(10, 8), corridor=24, wall=wall, seed=7).photographed()
    lattice = lattice_of_drawing(drawing)
    walls = with_doors(perfect_maze(10, 8, seed=7))
    if wall == drawing.corridor:
        assert_blocks(lattice, walls)
        assert cell_at(lattice, drawing.start) == pytest.approx((1.5, 0.5), abs=0.2)
    else:
        assert_thin(lattice, walls)
        assert cell_at(lattice, drawing.exit) == pytest.approx((9.5, 8), abs=0.2)


@pytest.mark.parametrize("degrees, quarter_turns", [(-30, 0), (12, 0), (70, 1)])
def test_the_grid_keeps_the_nearest_way_up(degrees, quarter_turns):
    walls = perfect_maze(9, 6, seed=8)
    grey = np.pad(thin_picture(walls, paper=0), 80)
    height, width = grey.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    lattice = lattice_of(cv2.warpAffine(grey, turn, (width, height)), 20)
    assert_thin(lattice, np.rot90(walls, quarter_turns))


def test_a_title_and_markers_are_left_out():
    walls = perfect_maze(14, 12, seed=9)
    grey = np.pad(thin_picture(walls, paper=0), ((70, 0), (0, 0)))
    cv2.putText(grey, "MAZE", (60, 62), cv2.FONT_HERSHEY_SIMPLEX, 1, 255, 2)
    cv2.circle(grey, (MARGIN + 14, 70 + MARGIN + 14), 6, 0, -1)
    assert_thin(lattice_of(grey, 20), walls)


def test_a_gap_that_the_grid_would_close_gives_no_grid():
    walls = perfect_maze(10, 8, seed=10)
    grey = thin_picture(walls, corridor=40)
    y, x = np.argwhere(walls[1::2, 2:-1:2])[12]
    top, left = MARGIN + 44 * y, MARGIN + 44 * (x + 1)
    grey[top + 9 : top + 20, left : left + 4] = 255
    assert lattice_of(grey, 40) is None


def test_a_margin_that_is_floor_gives_no_grid():
    assert lattice_of_drawing(draw(), Settings(stay_inside=False)) is None


def test_wavy_round_and_uneven_mazes_give_no_grid():
    walls = perfect_maze(12, 12, seed=11)
    grey = thin_picture(walls, paper=0)
    ys, xs = np.indices(grey.shape, np.float32)
    wavy = cv2.remap(grey, xs + 7 * np.sin(ys / 20), ys + 7 * np.sin(xs / 20), cv2.INTER_LINEAR)
    round_ = cv2.warpPolar(grey, (600, 600), (300, 300), 300, cv2.WARP_INVERSE_MAP)
    widths = np.where(np.arange(25) % 2, np.random.default_rng(0).integers(12, 40, 25), 4)
    uneven = blocks_picture(walls.repeat(widths, axis=0).repeat(widths, axis=1), 1)
    for picture in (wavy, round_, uneven):
        assert lattice_of(picture, 20) is None


@pytest.mark.parametrize("wall", [3, 5, 8, 11, 20])
def test_the_insides_of_hollow_walls_are_not_corridors(wall):
    walls = perfect_maze(10, 10, seed=12)
    grey = thin_picture(walls, wall=wall)
    grey[cv2.dilate(grey, np.ones((3, 3), np.uint8)) == 0] = 255
    lattice = lattice_of(grey, 20)
    assert lattice is None or np.array_equal(lattice.grid.thin_walls, walls)


@pytest.mark.parametrize("margin", [0, 5])
def test_one_pixel_for_each_cell(margin):
    walls = with_doors(perfect_maze(40, 30, seed=13))
    lattice = lattice_of(blocks_picture(walls, 1, margin=margin), 1, margin)
    assert_blocks(lattice, walls)
    assert np.array_equal(lattice.grid.moves, Grid.from_costs(~walls).moves)
    assert np.array_equal(lattice.matrix, [[1, 0, margin], [0, 1, margin], [0, 0, 1]])


@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (2, 2), (3, 50), (90, 70)])
def test_blank_pictures_and_noise_give_no_grid(shape):
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    for grey in (np.zeros(shape, np.uint8), np.full(shape, 255, np.uint8), noise):
        assert lattice_of(grey, 1, margin=0) is None
