"""Worksheets and screenshots, clicked where people click. BFS hugs the walls and finds any leak."""

from dataclasses import replace
from math import dist

import cv2
import numpy as np
import pytest

from searchlab.core.work import Progress
from searchlab.maze.builders.image import maze_of_picture
from searchlab.maze.settings import Settings
from tests.maze.drawing import Drawing, draw, perfect_maze
from tests.maze.test_vision import build, proposed, solve
from tests.maze.worksheets import BLACK, GREEN, ORANGE, RED, WHITE, Worksheet

with_and_without_route = pytest.mark.parametrize("blocked", [False, True])


def assert_solved(drawing, blocked, ends=None):
    """The route is legal between the true ends, with no warning, or there is rightly none."""
    stats = solve(drawing)
    assert stats.found != blocked
    if blocked:
        return
    start, exit = ends or (drawing.start, drawing.exit)
    # The step from a click to its door lies outside, and is not judged.
    first, last = (int(np.hypot(*(stats.path - end).T).argmin()) for end in (start, exit))
    inside = stats.path[first : last + 1]
    assert replace(drawing, start=start, exit=exit).allows(inside)
    assert stats.warnings == []


@with_and_without_route
@pytest.mark.parametrize("page", [GREEN, (30, 30, 60)])
@pytest.mark.parametrize("touching", [False, True])
def test_the_white_margin_of_a_coloured_page_is_outside(page, touching, blocked):
    sheet = Worksheet(blocked=blocked)
    sheet.colour_page(page, strip=20, touching=touching)
    drawing = sheet.clicked(sheet.middle(-0.5, -1), sheet.middle(11.5, 10))
    assert_solved(drawing, blocked, (sheet.start, sheet.exit))


@with_and_without_route
@pytest.mark.parametrize("fur", [WHITE, ORANGE])
@pytest.mark.parametrize("page", [WHITE, GREEN])
def test_a_click_on_a_character_means_the_door_beside_it(page, fur, blocked):
    sheet = Worksheet(blocked=blocked)
    sheet.colour_page(page, strip=14)
    rabbit, carrot = sheet.middle(-1, -3), sheet.middle(12, 12.3)
    sheet.add_character(rabbit, 30, fur)
    sheet.add_character(carrot, 30, RED)
    assert_solved(sheet.clicked(rabbit, carrot), blocked, (sheet.start, sheet.exit))


@with_and_without_route
def test_a_character_may_stand_in_the_door(blocked):
    sheet = Worksheet(blocked=blocked)
    rabbit = sheet.start[0], sheet.start[1] - 26
    sheet.add_character(rabbit, 30, WHITE)
    maze = build(sheet.clicked(rabbit))
    assert dist(maze.start_at, sheet.start) < sheet.corridor
    assert solve(sheet.clicked(rabbit)).found != blocked


@with_and_without_route
@pytest.mark.parametrize("colour", [BLACK, RED])
def test_a_click_inside_a_ring_that_touches_the_walls_gets_out(colour, blocked):
    sheet = Worksheet(blocked=blocked)
    for centre in sheet.corner_rooms():
        cv2.circle(sheet.pixels, centre, 9, colour, 2)
    drawing = sheet.clicked(*sheet.corner_rooms())
    stats = solve(drawing)
    assert not stats.found if blocked else drawing.allows(stats.path)


@pytest.mark.parametrize("click", [(20, 300), (380, 20)])
def test_a_click_outside_a_maze_with_one_door_means_that_door(click):
    drawing = draw()
    door = drawing.start
    drawing.pixels[290:294, 50:342] = 0
    maze = build(replace(drawing, start=click, exit=(328, 280)))
    assert dist(maze.start_at, door) < 10
    assert maze.notices == ()


def test_two_clicks_outside_do_not_go_to_the_same_door():
    drawing = draw(margin=120)
    maze = build(replace(drawing, start=(134, 60), exit=(20, 200)))
    assert dist(maze.exit_at, drawing.exit) < 10


def test_a_click_as_far_from_one_door_as_from_another_is_a_guess():
    [notice] = build(replace(draw(), start=(365, 25), exit=(184, 184))).notices
    assert "start" in notice.text
    assert notice.spot == (365, 25)


def test_a_notice_names_the_exit_when_there_is_no_start():
    drawing = draw()
    drawing.pixels[50:54, 50:342] = drawing.pixels[290:294, 50:342] = 0
    maze = maze_of_picture(drawing.pixels, (None, (10, 10)), Settings(), Progress())
    assert maze.warnings == ("There is no way into the maze from the exit.",)


@with_and_without_route
@pytest.mark.parametrize(("wall", "width"), [(4, 1), (4, 7), (4, 20), (20, 7)])
def test_a_drawn_solution_is_floor(wall, width, blocked):
    sheet = Worksheet(wall=wall, margin=30, blocked=blocked)
    sheet.draw_solution(RED, width)
    assert_solved(sheet.clicked(*sheet.corner_rooms()), blocked)


@with_and_without_route
def test_coins_in_a_corridor_are_floor(blocked):
    sheet = Worksheet(margin=30, blocked=blocked)
    sheet.scatter_coins(ORANGE, 7)
    assert_solved(sheet.clicked(), blocked)


@with_and_without_route
@pytest.mark.parametrize("outer_only", [False, True])
def test_walls_of_a_second_colour_are_walls(outer_only, blocked):
    sheet = Worksheet(margin=30, blocked=blocked)
    is_wall = sheet.pixels[..., 0] == 0
    if outer_only:
        is_wall[34:-34, 34:-34] = False
    else:
        is_wall[:, : is_wall.shape[1] // 2] = False
    sheet.pixels[is_wall] = RED
    assert_solved(sheet.clicked(), blocked)


def test_a_coloured_bar_across_a_corridor_is_a_wall():
    drawing = draw(blocked=True)
    drawing.pixels[170:174, 54:74] = RED
    assert not solve(drawing).found


@with_and_without_route
@pytest.mark.parametrize("grout", [BLACK, (90, 90, 90)])
def test_the_grout_between_tiles_is_floor(grout, blocked):
    sheet = Worksheet(wall=20, margin=30, blocked=blocked)
    sheet.rule(grout, 1)
    assert solve(sheet.clicked(*sheet.corner_rooms())).found != blocked


@with_and_without_route
def test_a_thin_outer_wall_holds(blocked):
    sheet = Worksheet(wall=10, margin=40, blocked=blocked)
    sheet.thin_outer_wall()
    assert_solved(sheet.clicked(*sheet.corner_rooms()).noisy(), blocked)


@with_and_without_route
@pytest.mark.parametrize("wall", [4, 20])
@pytest.mark.parametrize("colour", [BLACK, (10, 10, 90)])
def test_dark_end_marks_do_not_swap_walls_and_floor(colour, wall, blocked):
    sheet = Worksheet(wall=wall, margin=30, blocked=blocked)
    for centre in sheet.corner_rooms():
        cv2.circle(sheet.pixels, centre, 10, colour, -1)
    drawing = sheet.clicked(*sheet.corner_rooms())
    stats = solve(drawing)
    assert not stats.found if blocked else drawing.allows(stats.path)


def test_a_click_on_a_thick_wall_does_not_make_a_route_of_the_walls():
    sheet = Worksheet(wall=20, margin=30, blocked=True)
    assert not solve(sheet.clicked(sheet.middle(-0.4, 1), sheet.middle(11, 9))).found


def room_with(*bars):
    pixels = np.full((400, 500, 3), 255, np.uint8)
    cv2.rectangle(pixels, (20, 20), (480, 380), BLACK, 5)
    for bar in bars:
        cv2.line(pixels, *bar, BLACK, 5)
    return Drawing(pixels, pixels[..., 0] == 0, (45, 45), (455, 355), 40)


def test_a_sparse_maze_is_all_inside():
    drawing = room_with(((200, 150), (200, 250)), ((250, 150), (250, 250)), ((20, 90), (90, 90)))
    assert_solved(drawing, blocked=False)


def test_an_island_of_walls_is_not_the_whole_maze():
    drawing = room_with()
    island = perfect_maze(9, 7, 1)[1:-1, 1:-1]
    sizes = [np.resize([22, 4], count) for count in island.shape]
    island = island.repeat(sizes[0], axis=0).repeat(sizes[1], axis=1)
    drawing.pixels[110 : 110 + island.shape[0], 135 : 135 + island.shape[1]][island] = 0
    maze = build(drawing)
    assert (maze.start_at, maze.exit_at) == (drawing.start, drawing.exit)
    assert solve(drawing).found


def test_the_outside_is_offered_only_to_a_maze_with_no_outer_wall():
    assert build(draw(blocked=True)).notices == ()
    sheet = Worksheet(margin=50, blocked=True)
    inside = sheet.pixels[54:-54, 54:-54].copy()
    sheet.pixels[:] = 255
    sheet.pixels[54:-54, 54:-54] = inside
    drawing = sheet.clicked(sheet.middle(1, 1), sheet.middle(10, 8))
    assert [notice.remedy for notice in build(drawing).notices] == ["allow_outside"]
    assert solve(drawing, stay_inside=False).found


@pytest.mark.parametrize(("columns", "grey"), [(slice(54, 74), 205), (slice(63, 65), 255)])
def test_a_notice_marks_the_faint_wall_or_the_crack_that_the_route_passes(columns, grey):
    drawing = draw(blocked=True)
    drawing.pixels[170:174, columns] = grey
    maze = build(drawing.noisy())
    [notice] = maze.notices
    assert (notice.remedy, maze.warnings) == ("close_gap", (notice.text,))
    assert dist(notice.spot, (64, 172)) < 6


def test_no_doors_are_proposed_where_the_outer_wall_is_only_faint():
    drawing = draw()
    drawing.pixels[50:54, 54:74] = drawing.pixels[290:294, 318:338] = 195
    assert proposed(drawing) == (None, None)


def test_the_doors_of_a_maze_on_a_coloured_page_are_proposed():
    sheet = Worksheet()
    sheet.colour_page(ORANGE, strip=20, touching=True)
    start, exit = proposed(sheet.drawing)
    assert max(dist(start, sheet.start), dist(exit, sheet.exit)) < 10


def test_wide_corridors_of_two_colours_are_read_shrunk_and_still_exactly():
    drawing = draw((3, 3), corridor=301, wall=97, margin=50)
    grid = build(drawing).grid
    assert np.array_equal((grid.costs == 0) & ~grid.outside, drawing.pixels[..., 0] == 0)
    assert grid.corridor == pytest.approx(301, rel=0.1)
    assert drawing.allows(solve(drawing).path)
