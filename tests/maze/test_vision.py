"""Pictures drawn here, with known walls, from clicks to route."""

from dataclasses import replace
from math import dist

import cv2
import numpy as np
import pytest

from searchlab.core.work import Progress
from searchlab.maze import AStarStrategy, BFSStrategy, DijkstraStrategy, MazeSolver
from searchlab.maze.builders.image import maze_of_picture, propose_ends
from searchlab.maze.settings import Settings
from tests.maze.drawing import Drawing, draw

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
COLOURS = {  # floor, ink
    "black on white": (WHITE, BLACK),
    "white on black": (BLACK, WHITE),
    "blue floor": ((20, 70, 235), WHITE),
    "equal brightness": ((20, 140, 50), (220, 40, 40)),
    "pencil": ((235, 230, 220), (150, 150, 150)),
}
SPOILERS = [
    Drawing.skewed,
    Drawing.shaded,
    Drawing.blurred,
    Drawing.noisy,
    Drawing.compressed,
    Drawing.photographed,
]


def build(drawing, **settings):
    ends = drawing.start, drawing.exit
    return maze_of_picture(drawing.pixels, ends, Settings(**settings), Progress())


def solve(drawing, strategy=BFSStrategy, **settings):
    """BFS by default: it hugs the walls, so it finds any leak."""
    return MazeSolver(build(drawing, **settings), strategy()).solve()


@pytest.mark.parametrize("colours", COLOURS)
@pytest.mark.parametrize("spoil", SPOILERS)
def test_a_spoiled_picture_gives_a_legal_route_or_rightly_none(colours, spoil):
    floor, ink = COLOURS[colours]
    drawing = spoil(draw(floor=floor, ink=ink))
    assert drawing.allows(solve(drawing).path)
    assert not solve(spoil(draw(floor=floor, ink=ink, blocked=True))).found


@pytest.mark.parametrize(("corridor", "wall"), [(1, 1), (2, 2), (4, 1), (12, 12), (8, 16), (60, 1)])
@pytest.mark.parametrize("margin", [0, 3, 40])
def test_two_colours_are_read_exactly_at_any_size(corridor, wall, margin):
    drawing = draw(corridor=corridor, wall=wall, margin=margin)
    maze = build(drawing)
    inside = True if maze.grid.outside is None else ~maze.grid.outside
    assert np.array_equal((maze.grid.costs == 0) & inside, drawing.pixels[..., 0] == 0)
    assert (maze.start_at, maze.exit_at) == (drawing.start, drawing.exit)
    assert drawing.allows(solve(drawing).path)
    assert not solve(draw(corridor=corridor, wall=wall, margin=margin, blocked=True)).found


@pytest.mark.parametrize("blocked", [False, True])
def test_thin_diagonal_walls_hold(blocked):
    diamond = [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)]
    drawing = draw(corridor=24, wall=2, blocked=blocked).warped(diamond).compressed()
    stats = solve(drawing)
    assert not stats.found if blocked else drawing.allows(stats.path)


def test_a_large_photo_is_read_shrunk_and_solved_at_full_size():
    drawing = draw(corridor=130, wall=12, margin=150).photographed()
    assert drawing.allows(solve(drawing).path)


def test_thick_walls_under_a_shadow_are_not_taken_for_the_floor():
    drawing = draw((8, 6), 12, 6, 6, floor=(240, 235, 225), ink=(140, 98, 56), blocked=True)
    assert not solve(drawing.shaded().compressed()).found


def test_a_blurred_wall_along_the_edge_is_not_taken_for_a_shadow():
    drawing = draw((6, 4), 60, 9, margin=0).blurred().noisy()
    assert drawing.allows(solve(drawing).path)


@pytest.mark.parametrize("spoil", [Drawing.compressed, Drawing.noisy])
def test_the_route_does_not_cut_across_a_notch(spoil):
    drawing = spoil(draw(notch=True).blurred())
    assert drawing.allows(solve(drawing).path)


def test_a_frame_and_a_title_do_not_make_the_margin_part_of_the_maze():
    def decorate(pixels):
        cv2.rectangle(pixels, (28, 28), (pixels.shape[1] - 28, pixels.shape[0] - 28), BLACK, 4)
        cv2.putText(pixels, "Help the mouse", (90, 20), 0, 0.6, BLACK, 2)

    assert not solve(draw(blocked=True).with_ink(decorate)).found


@pytest.mark.parametrize("margin", [6, 16])
def test_the_margin_of_a_page_on_a_dark_table_is_outside(margin):
    def table(pixels):
        page = pixels[150 - margin : margin - 150, 150 - margin : margin - 150].copy()
        pixels[:] = 30
        pixels[150 - margin : margin - 150, 150 - margin : margin - 150] = page

    drawing = draw(margin=150).with_ink(table).blurred()
    assert drawing.allows(solve(drawing).path)
    assert not solve(draw(margin=150, blocked=True).with_ink(table).blurred()).found


@pytest.mark.parametrize("blocked", [False, True])
def test_dashed_walls_hold(blocked):
    drawing = draw(corridor=36, blocked=blocked)
    y, x = np.indices(drawing.forbidden.shape)
    drawing.pixels[(x + y) % 14 < 5] = 255
    stats = solve(drawing)
    assert not stats.found if blocked else drawing.allows(stats.path)


def test_a_click_behind_the_outer_wall_goes_to_a_door():
    stats = solve(replace(draw(), start=(140, 40)))
    assert draw().allows(stats.path)
    assert stats.warnings == []


def test_a_click_on_clip_art_in_front_of_a_door():
    drawing = replace(draw(margin=90), start=(104, 55))
    cv2.circle(drawing.pixels, drawing.start, 28, (250, 200, 40), -1)
    cv2.circle(drawing.pixels, drawing.start, 28, BLACK, 2)
    path = solve(drawing).path
    assert draw(margin=90).allows(path[path[:, 1] >= 90])


def test_a_pale_wall_among_black_ones_is_not_crossed_in_silence():
    drawing = draw(blocked=True)
    drawing.pixels[170:174, 54:74] = 205
    assert "faint walls" in solve(drawing).warnings[0]


def test_the_outside_can_be_allowed():
    assert solve(draw(blocked=True), stay_inside=False).found


def ruled(grey):
    return draw().with_ink(lambda p: np.minimum(p[133:135], grey, out=p[133:135]))


def test_faint_lines_and_watermarks_are_not_walls():
    def watermark(pixels):
        sheet = np.full_like(pixels, 255)
        cv2.putText(sheet, "SAMPLE", (55, 200), 0, 2.4, (225, 225, 225), 9)
        np.minimum(pixels, sheet, out=pixels)

    assert ruled(190).allows(solve(ruled(190)).path)
    drawing = ruled(225).with_ink(watermark)
    stats = solve(drawing)
    assert drawing.allows(stats.path)
    assert stats.warnings == []


def test_a_close_call_is_warned_of_and_the_slider_settles_it():
    assert "faint walls" in solve(ruled(115)).warnings[0]
    assert not solve(ruled(115), sensitivity=4).found
    assert not solve(ruled(40)).found
    assert solve(ruled(40), sensitivity=-7).found


def test_a_route_through_a_crack_is_warned_of():
    def crack(pixels):
        pixels[170:174, 60:62] = 255

    assert "break in a wall" in solve(draw(blocked=True).with_ink(crack).noisy()).warnings[-1]


MARKERS = {
    "dot that plugs the corridor": lambda p, x, y: cv2.circle(p, (x, y), 10, (30, 60, 230), -1),
    "ring": lambda p, x, y: cv2.circle(p, (x, y), 9, (230, 30, 30), 2),
    "arrow": lambda p, x, y: cv2.arrowedLine(p, (x, y - 7), (x, y + 7), BLACK, 2, tipLength=0.4),
    "letter": lambda p, x, y: cv2.putText(p, "O", (x - 5, y + 5), 0, 0.5, BLACK, 1),
}


@pytest.mark.parametrize("marker", MARKERS)
def test_a_click_on_a_marker_is_on_the_floor(marker):
    drawing = replace(draw(), start=(64, 64), exit=(328, 280))
    for end in (drawing.start, drawing.exit):
        MARKERS[marker](drawing.pixels, *end)
    stats = solve(drawing)
    assert drawing.allows(stats.path)
    assert stats.path[[0, -1]].tolist() == [[64, 64], [328, 280]]


@pytest.mark.parametrize("rooms", [(2, 2), (3, 3), (4, 3)])
def test_the_walls_of_a_tiny_maze_are_not_taken_for_markers(rooms):
    drawing = replace(draw(rooms), start=(64, 64))
    assert np.array_equal(
        build(drawing, stay_inside=False).grid.costs == 0, drawing.pixels[..., 0] == 0
    )


def test_a_click_on_a_wall_moves_to_the_floor_beside_it():
    drawing = replace(draw(), start=(52, 64))
    stats = solve(drawing)
    assert drawing.allows(stats.path)
    assert stats.path[0].tolist() == [54, 64]


def test_a_click_in_front_of_a_door_leads_in_by_it():
    drawing = replace(draw(), start=(64, 30))
    path = solve(drawing).path
    assert path[0].tolist() == [64, 30]
    assert draw().allows(path[path[:, 1] >= 50])


def test_a_walled_in_click_does_not_jump_the_wall():
    drawing = replace(draw(), start=(88, 88))
    drawing.pixels[74:102, 74:102] = 0
    drawing.pixels[78:98, 78:98] = 255
    assert not solve(drawing.compressed()).found


def test_a_blank_picture_is_all_floor():
    blank = Drawing(np.full((9, 9, 3), 255, np.uint8), None, (0, 0), (8, 8), 9)
    assert solve(blank).path_length == 16


@pytest.mark.parametrize("seed", range(25))
def test_any_pixels_and_clicks_give_an_answer(seed):
    rng = np.random.default_rng(seed)
    height, width = rng.choice([1, 2, 3, 7, 40], 2)
    pixels = rng.choice(rng.integers(0, 256, (seed % 4 + 1, 3), np.uint8), (height, width))
    ends = [(int(rng.integers(width)), int(rng.integers(height))) for _ in range(2)]
    propose_ends(pixels, Progress())
    assert solve(Drawing(pixels, None, *ends, 1)).visited_count >= 1


@pytest.mark.parametrize("strategy", [DijkstraStrategy, AStarStrategy])
def test_the_cheapest_route_keeps_to_the_middle(strategy):
    drawing = draw()
    x, y = solve(drawing, strategy).path.T
    assert cv2.distanceTransform(drawing.pixels[..., 0], cv2.DIST_L2, 5)[y, x].min() >= 8


def test_brightness_and_colour_follow_their_formulas():
    row = Drawing(
        np.uint8([[(0, 0, 0), (255, 0, 0), (255, 40, 9), (0, 0, 0)]]), None, (0, 0), (3, 0), 1
    )
    assert solve(row, DijkstraStrategy, costs="brightness").cost == 76 + 101 + 1
    assert solve(row, DijkstraStrategy, costs="colour").cost == 256 + 50 + 305
    for costs in ("brightness", "colour"):
        assert "BFS ignores costs" in solve(row, costs=costs).warnings[0]
        assert solve(row, AStarStrategy, costs=costs).warnings == []


def proposed(drawing):
    return propose_ends(drawing.pixels, Progress())


@pytest.mark.parametrize(
    "drawing",
    [
        draw(),
        draw(corridor=1, wall=1, margin=0),
        draw(floor=BLACK, ink=WHITE),
        draw().photographed(),
    ],
)
def test_two_doors_are_proposed(drawing):
    start, exit = proposed(drawing)
    assert max(dist(start, drawing.start), dist(exit, drawing.exit)) < drawing.corridor / 2


def test_three_doors_are_not():
    assert proposed(draw().with_ink(lambda p: p[126:146, 50:54].fill(255))) == (None, None)


def test_a_green_and_a_red_mark_come_before_doors_unless_there_are_more():
    drawing = draw()
    cv2.circle(drawing.pixels, (280, 88), 7, (20, 180, 60), -1)
    cv2.circle(drawing.pixels, (88, 232), 7, (220, 30, 30), -1)
    assert proposed(drawing) == ((280, 88), (88, 232))
    cv2.circle(drawing.pixels, (184, 232), 7, (220, 30, 30), -1)
    assert dist(proposed(drawing)[0], drawing.start) < 10
