"""From launch to the first picture, and from a click or a file to the route."""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter
from timeit import repeat

import numpy as np
from PIL import Image

from searchlab.core.work import Progress
from searchlab.maze import DijkstraStrategy, MazeSolver, load_maze
from searchlab.maze.builders.base import Blueprint
from searchlab.maze.document import Document, Origin
from searchlab.maze.session.commands import ChooseAlgorithmCommand, PlaceEndCommand
from searchlab.maze.settings import Settings
from tests.benchmarks.reporting import alone, peak_bytes, report
from tests.benchmarks.window import Driven
from tests.maze.bent import bent
from tests.maze.drawing import draw


def click_to_route(name, file, ends, seconds_target, memory_target):
    app = Driven()
    session = app.session

    def second_click():
        app.run(PlaceEndCommand, "exit", ends[0])
        began = perf_counter()
        session.edits.run(PlaceEndCommand(session, "exit", ends[1]))
        app.wait_while(lambda: session.is_working)
        assert session.search.stats.found
        session.playback.jump(0)
        return perf_counter() - began

    with app.watching(name):
        app.open(file)
        app.run(PlaceEndCommand, "start", ends[0])
        for algorithm in ("astar", "dijkstra", "bfs", "dfs"):
            app.run(ChooseAlgorithmCommand, algorithm)
            seconds = [second_click() for _ in range(5)]
            what = f"{name}, click to route, {algorithm} (slowest {max(seconds):.2f}), median"
            report(what, median(seconds), "s", seconds_target)
    report(f"{name}, peak memory", peak_bytes() / 2**30, "GB", memory_target)


def draw_pictures(folder):
    """Each is (name, file, ends, target seconds, target GB)."""
    square = draw((56, 56), 34, 7, 48).blurred()
    photo = draw((42, 31), 96, 11, 64).photographed()
    freehand = bent(draw((40, 30), 96, 11, 108)).photographed()
    fine = draw((2000, 2000), 1, 1, 0)
    Image.fromarray(photo.pixels).save(folder / "photo.jpg", quality=90)
    Image.fromarray(freehand.pixels).save(folder / "freehand.jpg", quality=90)
    inputs = [
        (square, square.saved(folder / "square.png"), 2, None),
        (photo, folder / "photo.jpg", 2, 1.5),
        (freehand, folder / "freehand.jpg", 2, 1.5),
        (fine, fine.saved(folder / "fine.png"), 2, None),
    ]
    return [
        ("{1}×{0} ".format(*d.forbidden.shape) + file.name, file, (d.start, d.exit), *rest)
        for d, file, *rest in inputs
    ]


def wide_corridors():
    """The time must grow with the pixels, however wide the corridors are."""
    seconds = {}
    for side in (2048, 4096, 8192):
        drawing = draw((3, 3), side // 7, side // 7, 0)
        blueprint = Blueprint(picture=drawing.pixels)
        document = Document(Origin("", bytes), blueprint, settings=Settings(step="cell"))
        began = perf_counter()
        maze = document.with_ends(None, None, Progress()).build(Progress())
        seconds[side] = perf_counter() - began
        assert MazeSolver(maze, DijkstraStrategy()).solve().found and maze.width == 7
        report(f"7×7 blocks at {side} pixels a side, to its doors and cells", seconds[side], "s")
    report("16 times the pixels take longer by", seconds[8192] / seconds[2048], "times", 20)


def write_text(folder):
    rows = np.where(draw((1000, 1000), 1, 1, 0).pixels[..., 0], " ", "#")
    (file := folder / "maze.txt").write_text("\n".join(map("".join, rows)))
    return file


def write_graph(folder, count=100_000):
    rng = np.random.default_rng(0)
    parents = (rng.random(count) * np.arange(1, count + 1)).astype(int) + 1
    edges = np.column_stack(
        (np.arange(count) % (count - 1) + 2, parents, rng.integers(1, 10**6, count))
    )
    np.savetxt(file := folder / "graph.txt", edges, "%d", header=f"{count} {count}", comments="")
    return file


def read_and_solve(folder):
    text, graph = write_text(folder), write_graph(folder)
    for what, work, target in (
        ("Loading a 2001×2001 text maze", lambda: load_maze(text), 0.5),
        (
            "Reading a graph of 100,000 vertices and edges, and finding every distance",
            lambda: MazeSolver(load_maze(graph), DijkstraStrategy()).solve(go_on=True),
            1,
        ),
    ):
        work()
        report(what, median(repeat(work, number=1, repeat=5)), "s", target)


def main():
    with tempfile.TemporaryDirectory() as folder:
        for arguments in alone(draw_pictures, Path(folder)):
            alone(click_to_route, *arguments)
        alone(wide_corridors)
        read_and_solve(Path(folder))
