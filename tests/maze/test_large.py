"""What keeps a huge picture cheap must not change how it is read."""

import io

import numpy as np
import pytest
from PIL import Image

from searchlab.maze.overview import means
from searchlab.maze.vision import doors, large, own_walls, proposal
from tests.maze.drawing import draw
from tests.support import blueprint_of, maze_of


def encoded(pixels, mode="RGB"):
    file = io.BytesIO()
    Image.fromarray(pixels).convert(mode).save(file, "PNG")
    return file.getvalue()


def opened(pixels, mode="RGB"):
    return blueprint_of(encoded(pixels, mode))


def read(pixels):
    return maze_of(encoded(pixels))


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
def test_a_grey_picture_and_its_smaller_copies_keep_one_channel(mode):
    pixels = draw((40, 40)).pixels
    picture = opened(pixels, mode).picture
    assert np.array_equal(picture, pixels)
    assert [large.is_grey(level) for level in means(picture)[:2]] == [True, True]


def test_one_coloured_pixel_in_the_last_tile_is_kept():
    pixels = np.zeros((600, 600, 3), np.uint8)
    pixels[-1, -1, 2] = 1
    assert np.array_equal(opened(pixels).picture, pixels)


def test_with_no_margin_nothing_is_kept_for_the_outside():
    assert read(draw((20, 20), 1, 1, 0).pixels).grid.outside is None


@pytest.mark.parametrize(("corridor", "wall", "margin"), [(1, 1, 0), (1, 1, 30), (5, 2, 30)])
def test_a_picture_reads_the_same_when_treated_as_huge(monkeypatch, corridor, wall, margin):
    pixels = draw((60, 50), corridor, wall, margin).pixels.copy()
    if margin:
        pixels[4:8, 40:90] = 0  # A title.
    whole = read(pixels)
    monkeypatch.setattr(large, "_TILE", 37)
    monkeypatch.setattr(own_walls, "_WORKING_SIDE", max(pixels.shape) // 3 + 1)
    monkeypatch.setattr(doors, "MOST_PIXELS_TRACED", 0)
    monkeypatch.setattr(proposal, "MOST_PIXELS_TRACED", 0)
    huge = read(pixels)
    assert whole.exits and (huge.start, huge.exit) == (whole.start, whole.exit)
    assert np.array_equal(huge.grid.costs, whole.grid.costs)
