"""A picture as cells: along its corridors, or as the grid that it shows."""

import json
from dataclasses import replace

import cv2
import networkx
import numpy as np
import pytest

from searchlab.core.work import Progress
from searchlab.maze import AStarStrategy, BFSStrategy, DijkstraStrategy, MazeSolver, load_maze
from searchlab.maze.document import Origin, open_document
from searchlab.maze.model import Grid
from searchlab.maze.picture.remedies import closing_stroke
from searchlab.maze.playable import run_searches
from searchlab.maze.settings import Settings
from searchlab.maze.strategies import STRATEGIES, strategy_for
from searchlab.maze.strokes import Stroke
from searchlab.maze.vision.skeleton import corridors_of, find_skeleton
from searchlab.maze.writers.saved import write_saved
from searchlab.maze.writers.text import as_text
from searchlab.search.rules import Rules
from tests.maze.bent import bent, pixels_along
from tests.maze.drawing import Drawing, draw, perfect_maze
from tests.support import maze_of


def document_of(drawing, **changes):
    data = drawing.encoded()
    document = open_document(Origin("maze", lambda: data), Progress())
    return replace(document, start=drawing.start, exit=drawing.exit, **changes)


def cells_of(drawing, **changes):
    return document_of(drawing, **changes).build(Progress())


def search_in(document):
    [search] = run_searches(document, document.build(Progress()), {}, Progress())
    return search


def network_of(space):
    network = networkx.empty_graph(space.size)
    network.add_edges_from((edge.tail, edge.head) for edge in space.edges)
    return network


@pytest.mark.parametrize("spoil", [Drawing.blurred, Drawing.photographed])
@pytest.mark.parametrize("seed", range(3))
def test_a_perfect_maze_becomes_a_tree_of_cells_about_a_corridor_apart(seed, spoil):
    maze = cells_of(spoil(bent(draw(corridor=26, wall=6, seed=seed))))
    assert maze.grid is None
    assert networkx.is_tree(network_of(maze.space))
    assert 90 < maze.space.size < 240  # It has 120 rooms.


def test_each_loop_of_the_maze_is_a_loop_of_its_cells():
    drawing = draw(corridor=26, wall=6)
    rooms = perfect_maze(12, 10, seed=1)
    # Each of these walls runs on at both ends, so taking it out leaves an island of walls.
    long_walls = [
        (y, x)
        for y, x in np.argwhere(rooms[1:-1:2, 2:-1:2]).tolist()
        if 0 < y < 9 and rooms[2 * y - 1, 2 * x + 2] and rooms[2 * y + 3, 2 * x + 2]
    ]
    for y, x in (chosen := long_walls[::3]):
        drawing.pixels[56 + 32 * y : 82 + 32 * y, 82 + 32 * x : 88 + 32 * x] = 255
    assert len(networkx.cycle_basis(network_of(cells_of(bent(drawing)).space))) == len(chosen) > 1


@pytest.mark.parametrize("algorithm", sorted(set(STRATEGIES) - {"jps"}))
def test_every_algorithm_keeps_to_the_middle_from_click_to_click(algorithm):
    drawing = bent(draw((7, 6), corridor=30, wall=5))
    maze = cells_of(drawing)
    stats = MazeSolver(maze, strategy_for(algorithm, Rules())).solve()
    line = maze.line_between_clicks(stats.route)
    assert line[[0, -1]].tolist() == [list(drawing.start), list(drawing.exit)]
    xs, ys = pixels_along(line)
    assert not drawing.forbidden[ys, xs].any()
    clearance = cv2.distanceTransform((~drawing.forbidden).view(np.uint8), cv2.DIST_L2, 5)
    assert np.percentile(clearance[ys, xs], 5) > 30 / 4


def random_floor(seed):
    rng = np.random.default_rng(seed)
    height, width = rng.choice([1, 2, 5, 30, 70], 2)
    noise = cv2.GaussianBlur(rng.random((height, width)), (0, 0), rng.choice([0.1, 1, 3]))
    floor = noise >= np.quantile(noise, rng.choice([0, 0.3, 0.5]))
    ends = [(int(x), int(y)) for y, x in rng.choice(np.argwhere(floor), 2)]
    return replace(Grid.from_costs(floor), corridor=float(rng.choice([2, 6, 20, 50]))), ends


@pytest.mark.parametrize("seed", range(60))
def test_on_any_floor_no_route_is_gained_or_lost(seed):
    pixels, ends = random_floor(seed)
    skeleton = find_skeleton(pixels, ends, Progress())
    _count, rooms = cv2.connectedComponents(pixels.costs, connectivity=4)
    network = network_of(corridors_of(skeleton, pixels))
    start, exit = (skeleton.node_near(end) for end in ends)
    room_of = [rooms[y, x] for x, y in skeleton.centres.tolist()]
    for piece in networkx.connected_components(network):
        assert len({room_of[node] for node in piece} - {0}) <= 1  # A speck has no room.
    if room_of[start] == room_of[exit] == rooms[ends[0][::-1]] == rooms[ends[1][::-1]]:
        assert networkx.has_path(network, start, exit)


def test_a_passage_narrower_than_a_working_block_is_kept_if_the_route_needs_it():
    floor = np.ones((100, 300), np.uint8)
    floor[:, 140:160] = 0
    floor[53, 140:160] = 1
    pixels = replace(Grid.from_costs(floor), corridor=100)
    skeleton = find_skeleton(pixels, [(10, 50), (290, 50)], Progress())
    assert networkx.is_connected(network_of(corridors_of(skeleton, pixels)))


def test_a_ring_has_cells_all_round():
    floor = cv2.circle(np.zeros((200, 200), np.uint8), (100, 100), 70, 1, 20)
    pixels = replace(Grid.from_costs(floor), corridor=20)
    network = network_of(corridors_of(find_skeleton(pixels, [], Progress()), pixels))
    assert [len(loop) for loop in networkx.cycle_basis(network)] == [len(network)]
    assert 19 <= len(network) <= 25


def test_the_straight_line_never_overestimates():
    maze = cells_of(bent(draw(corridor=26, wall=6)))
    space, [exit] = maze.space, maze.exit_nodes
    h = space.heuristic([exit], Rules())
    assert all(abs(h(a) - h(b)) <= cost for a, b, cost, _one_way in space.edges)
    costs = [MazeSolver(maze, each()).solve().cost for each in (AStarStrategy, DijkstraStrategy)]
    assert costs[0] == costs[1]


def test_terrain_makes_cells_along_corridors_cost_more():
    drawing = bent(draw((7, 6), corridor=30, wall=5))
    everywhere = Stroke(3, 200, ((170, 160),))
    plain, rough = (
        MazeSolver(cells_of(drawing, strokes=strokes), DijkstraStrategy()).solve().cost
        for strokes in ((), (everywhere,))
    )
    assert rough == pytest.approx(3 * plain, rel=0.03)


SHAPES = {
    "thin walls": lambda **more: draw((8, 6), 24, 3, **more),
    "blocks": lambda **more: draw((8, 6), 14, 14, **more),
    "slanted": lambda **more: draw((8, 6), 30, 4, **more).skewed(),
    "bent": lambda **more: bent(draw((8, 6), 30, 5, **more)),
}


@pytest.mark.parametrize("step", ["cell", "pixel"])
@pytest.mark.parametrize("shape", SHAPES)
def test_with_no_route_one_stroke_opens_the_wall_in_the_way(shape, step):
    document = document_of(SHAPES[shape](blocked=True), settings=Settings(step=step))
    for _wall in range(4):  # The cut may leave several walls in a row.
        search = search_in(document)
        if search.stats.found:
            break
        assert search.maze.node_under(search.obstacle.nearest) in search.trace.order
        document = replace(document, strokes=(*document.strokes, search.obstacle.opening))
    assert document.strokes and search.stats.found


def test_of_two_walls_in_the_way_the_thinner_is_offered():
    pixels = np.zeros((200, 300, 3), np.uint8)
    cv2.ellipse(pixels, (150, 100), (120, 70), 0, 0, 360, (255, 255, 255), 30)
    pixels[:100, 140:160] = 0
    pixels[100:, 148:152] = 0
    search = search_in(document_of(Drawing(pixels, None, (30, 100), (270, 90), 30)))
    x, y = np.mean(search.obstacle.opening.way, axis=0)
    assert abs(x - 150) < 5 and abs(y - 170) < 15


@pytest.mark.parametrize("shape", SHAPES)
def test_a_closing_stroke_blocks_the_corridor_that_it_is_in(shape):
    document = document_of(SHAPES[shape]())
    search = search_in(document)
    a, b = search.stats.path[7:9]
    line = search.maze.line_of(search.stats.route[7:9])
    x, y = (line[len(line) // 2] if len(line) > 2 else (a + b) / 2).astype(int).tolist()
    blocked = replace(document, strokes=(closing_stroke(search.maze, (x, y)),))
    assert not search_in(blocked).stats.found


def test_painting_a_grid_takes_whole_cells_and_shows_in_its_pixels_too():
    drawing = SHAPES["blocks"]()
    post = (50 + 2 * 14 + 3.0, 50 + 2 * 14 + 3.0)  # Just inside the wall cell (2, 2).
    document = document_of(drawing, strokes=(Stroke(1, 0, (post,), takes_cells=True),))
    expected = ~perfect_maze(8, 6, seed=1)
    expected[0, 1] = expected[-1, -2] = expected[2, 2] = True
    assert np.array_equal(document.build(Progress()).grid.costs > 0, expected)
    by_pixel = replace(document, settings=Settings()).build(Progress()).grid.costs > 0
    assert np.array_equal(by_pixel[50:-50, 50:-50], expected.repeat(14, 0).repeat(14, 1))


@pytest.mark.parametrize("shape", SHAPES)
def test_cells_saved_as_text_have_the_same_route(shape):
    document = document_of(SHAPES[shape]())
    maze = document.build(Progress())
    data, losses = as_text(maze, document, Progress())
    assert losses == ["the picture"]
    before, after = (MazeSolver(each, BFSStrategy()).solve() for each in (maze, maze_of(data)))
    assert (after.path_length, after.cost) == (before.path_length, before.cost)


@pytest.mark.parametrize("step", ["cell", "pixel"])
def test_a_saved_picture_opens_as_it_was_saved(step, tmp_path):
    document = document_of(SHAPES["thin walls"](), settings=Settings(step=step))
    (file := tmp_path / "saved.json").write_bytes(write_saved(document, Progress()))
    assert open_document(Origin.of(file), Progress()).settings.step == step
    assert (load_maze(file).width == 8) == (step == "cell")


@pytest.mark.parametrize(
    ("drawing", "grid"),
    [
        (SHAPES["thin walls"](), [8, 6]),
        (SHAPES["blocks"](), [17, 13]),
        (draw((8, 6), 1, 1, 0), [17, 13]),
        (SHAPES["bent"](), None),
    ],
)
def test_the_command_line_steps_by_cell_when_asked(cli, tmp_path, drawing, grid):
    ends = ("--start", "{},{}".format(*drawing.start), "--exit", "{},{}".format(*drawing.exit))
    command = "solve", drawing.saved(tmp_path / "maze.png"), *ends, "--json", "--expanded"
    result = json.loads(cli(*command, "--step", "cell")[1])
    assert result["grid"] == grid
    assert result["path_length"] == len(result["path"]) - 1 < result["visited_count"] < 120
    assert result["expanded"][0] == result["path"][0]
    assert [result["line"][0], result["line"][-1]] == [list(drawing.start), list(drawing.exit)]
    assert all(centre in result["line"] for centre in result["path"])
    assert "line" not in json.loads(cli(*command)[1])


def test_cells_need_walls(cli, tmp_path):
    file = draw().saved(tmp_path / "maze.png")
    status, _output, message = cli("solve", file, "--step", "cell", "--costs", "colour")
    assert status == 2 and "--step cell needs --costs walls" in message


def test_a_students_code_and_compare_work_on_cells(cli, tmp_path):
    from searchlab.core.i18n import translated

    drawing = SHAPES["bent"]()
    (code := tmp_path / "mine.py").write_bytes(translated("template.py").read_bytes())
    ends = ("--start", "{},{}".format(*drawing.start), "--exit", "{},{}".format(*drawing.exit))
    command = "compare", drawing.saved(tmp_path / "maze.png"), *ends, "--step", "cell", "--json"
    options = "--algorithm", "bfs", "--strategy", code, "--repeat", 1, "--report", tmp_path / "lab"
    ours, theirs = json.loads(cli(*command, *options)[1])
    assert theirs["path_length"] == ours["path_length"] < 80
    assert list((tmp_path / "lab").rglob("*.png"))


@pytest.mark.parametrize("seed", range(40))
def test_any_pixels_and_clicks_give_an_answer(seed):
    rng = np.random.default_rng(seed)
    height, width = rng.choice([1, 2, 3, 7, 20], 2)
    pixels = rng.choice(rng.integers(0, 256, (seed % 4 + 1, 3), np.uint8), (height, width))
    pixels = pixels.repeat(zoom := rng.choice([1, 3, 9]), 0).repeat(zoom, 1)
    ends = [(int(rng.integers(width * zoom)), int(rng.integers(height * zoom))) for _ in range(2)]
    assert search_in(document_of(Drawing(pixels, None, *ends, 1))).stats.visited_count >= 1
