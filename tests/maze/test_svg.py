import base64
import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from searchlab.core.work import Cancelled, Progress
from searchlab.maze import MazeError
from tests.maze import forms
from tests.maze.drawing import perfect_maze
from tests.maze.test_decoding import encoded
from tests.support import blueprint_of, skip_unless_svg_can_be_drawn

WALLS = perfect_maze(7, 2, 0)  # 15 by 5 squares, so each is 160 pixels wide.
SVG = "\n".join(forms.svg(WALLS))
PROLOGUE = '<?xml version="1.0"?>\n<!-- <b> -->\n<!DOCTYPE svg [<!ENTITY a "b">]>\n'
BLACK = encoded(Image.new("RGB", (4, 4)), "PNG")


@pytest.fixture(autouse=True)
def _can_draw():
    skip_unless_svg_can_be_drawn()


def walls_in(data, **options):
    return blueprint_of(data, **options).picture[80::160, 80::160, 0] < 128


def covered_by(link, attribute="href"):
    xlink = 'xmlns:xlink="http://www.w3.org/1999/xlink"'
    image = f'<image {xlink} {attribute}="{link}" width="15" height="15"/>'
    return SVG.replace("</svg>", image + "</svg>").encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("prologue", ["", PROLOGUE])
def test_an_svg_is_drawn(prologue, encoding):
    assert np.array_equal(walls_in((prologue + SVG).encode(encoding)), WALLS)


@pytest.mark.parametrize("attribute", ["href", "xlink:href"])
def test_it_cannot_load_another_file(tmp_path, attribute):
    (tmp_path / "black.png").write_bytes(BLACK)
    assert np.array_equal(walls_in(covered_by(tmp_path / "black.png", attribute)), WALLS)


def test_nor_by_an_entity(tmp_path):
    (tmp_path / "part").write_text('<rect width="15" height="5"/>')
    declaration = f'<!DOCTYPE svg [<!ENTITY part SYSTEM "{(tmp_path / "part").as_uri()}">]>'
    with pytest.raises(MazeError, match="damaged"):
        blueprint_of((declaration + SVG.replace("</svg>", "&part;</svg>")).encode())


def test_a_picture_inside_it_is_drawn():
    assert walls_in(covered_by("data:image/png;base64," + base64.b64encode(BLACK).decode())).all()


@pytest.mark.parametrize("text", [SVG[:200], '<svg width="0" height="0"/>'])
def test_a_damaged_one_is_named_as_such(text):
    with pytest.raises(MazeError, match="damaged or cut short"):
        blueprint_of(text.encode())


def test_a_worker_thread_has_it_drawn_by_a_process_that_can_be_cancelled():
    others = set(multiprocessing.active_children())

    class CancelsTheProcess(Progress):
        def check(self):
            if set(multiprocessing.active_children()) - others:
                raise Cancelled

    with ThreadPoolExecutor(1) as worker:
        assert np.array_equal(worker.submit(walls_in, SVG.encode()).result(), WALLS)
        with pytest.raises(Cancelled):
            worker.submit(walls_in, SVG.encode(), progress=CancelsTheProcess()).result()
    assert set(multiprocessing.active_children()) <= others
