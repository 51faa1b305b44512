"""The Maze tab's speed, through the real window: python -m tests.benchmarks.maze"""

import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter, sleep, time
from timeit import repeat

import numpy as np
from PIL import Image

from tests.maze.drawing import draw

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

LAUNCH = """
import os, time
from searchlab.cli.main import execute
from searchlab.ui.maze.canvas import MazeCanvas
paint = MazeCanvas.paintEvent
def paint_and_quit(canvas, event):
    paint(canvas, event)
    if canvas.session.built:
        print(time.time(), flush=True)
        os._exit(0)
MazeCanvas.paintEvent = paint_and_quit
execute([])
"""


def report(what, value, unit, target=None):
    verdict = "" if target is None else f"target {target} {'ok' if value <= target else 'MISSED'}"
    print(f"{what:68} {value:8.2f} {unit:3} {verdict}", flush=True)


def launch_seconds(**environment):
    began = time()
    command = [sys.executable, "-c", LAUNCH]
    return float(subprocess.check_output(command, env=os.environ | environment)) - began


def use_window(name, file, ends, seconds_target, memory_target, with_frames):
    """Runs in a process of its own, so that the peak memory is this picture's alone."""
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from searchlab.maze.commands import ChooseAlgorithmCommand, PlaceEndCommand
    from searchlab.ui.app import make_window
    from searchlab.ui.jobs import Jobs

    sys.setswitchinterval(0.0005)
    app = QApplication([])
    window = make_window()
    window.show()
    tab, ticks = window.tabs[0], []
    session = tab.session
    heartbeat = QTimer(interval=2, timeout=lambda: ticks.append(perf_counter()))

    def settle():
        app.processEvents()
        while any(jobs.running for jobs in tab.findChildren(Jobs)):
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    settle()
    heartbeat.start()
    window.open(file)
    settle()

    def second_click():
        session.edits.run(PlaceEndCommand(session, "exit", ends[0]))
        settle()
        began = perf_counter()
        session.edits.run(PlaceEndCommand(session, "exit", ends[1]))
        while session.is_working:
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        assert session.search.stats.found
        session.playback.jump(0)
        return perf_counter() - began

    session.edits.run(PlaceEndCommand(session, "start", ends[0]))
    for algorithm in ("astar", "dijkstra", "bfs", "dfs"):
        session.edits.run(ChooseAlgorithmCommand(session, algorithm))
        seconds = [second_click() for _ in range(5)]
        what = f"{name}, click to route, {algorithm} (slowest {max(seconds):.2f}), median"
        report(what, median(seconds), "s", seconds_target)
    heartbeat.stop()
    report(
        f"{name}, longest stall of the window", max(b - a for a, b in pairwise(ticks)) * 1000, "ms"
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    report(
        f"{name}, peak memory",
        peak / (2**30 if sys.platform == "darwin" else 2**20),
        "GB",
        memory_target,
    )

    if with_frames:
        frames, lags = [], []
        for algorithm in ("astar", "bfs", "dfs"):
            session.edits.run(ChooseAlgorithmCommand(session, algorithm))
            settle()
            for zoom in (1, 2, 2, 2, 2, 2, 2):
                tab.viewport.zoom(zoom)
                for step in np.linspace(1, session.playback.length, 12).astype(int).tolist():
                    began = perf_counter()
                    session.playback.jump(step)
                    window.repaint()
                    frames.append(perf_counter() - began)
                    settle()
                    lags.append(perf_counter() - began)
                    sleep(0.002)
            tab.viewport.fit()
        report(f"{name}, frame, median", median(frames) * 1000, "ms", 16)
        report(f"{name}, frame, slowest of {len(frames)}", max(frames) * 1000, "ms", 16)
        report(f"{name}, until frontier and route are drawn too, median", median(lags) * 1000, "ms")
        report(f"{name}, until frontier and route are drawn too, slowest", max(lags) * 1000, "ms")
    os._exit(0)


def draw_inputs(folder):
    """Each is (name, file, ends, target seconds, target GB, whether frames are timed)."""
    square = draw((56, 56), 34, 7, 48).blurred()
    photo = draw((42, 31), 96, 11, 64).photographed()
    fine = draw((2000, 2000), 1, 1, 0)
    Image.fromarray(photo.pixels).save(folder / "photo.jpg", quality=90)
    inputs = [
        (square, square.saved(folder / "square.png"), 2, None, True),
        (photo, folder / "photo.jpg", 3, 1.5, False),
        (fine, fine.saved(folder / "fine.png"), 2, None, False),
    ]
    return [
        ("{1}×{0} ".format(*d.forbidden.shape) + file.name, file, (d.start, d.exit), *rest)
        for d, file, *rest in inputs
    ]


def read_and_solve():
    from searchlab.maze import DijkstraStrategy, MazeSolver, load_maze

    rng, count = np.random.default_rng(0), 100_000
    parents = (rng.random(count) * np.arange(1, count + 1)).astype(int) + 1
    edges = np.column_stack(
        (np.arange(count) % (count - 1) + 2, parents, rng.integers(1, 10**6, count))
    )
    rows = np.where(draw((1000, 1000), 1, 1, 0).pixels[..., 0], " ", "#")
    with tempfile.TemporaryDirectory() as folder:
        text, graph = Path(folder, "maze.txt"), Path(folder, "graph.txt")
        text.write_text("\n".join(map("".join, rows)))
        np.savetxt(graph, edges, "%d", header=f"{count} {count}", comments="")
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
    report(
        "Launch until the sample is painted", median(launch_seconds() for _ in range(5)), "s", 1.5
    )
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder:
        report("The same, with nothing compiled", launch_seconds(NUMBA_CACHE_DIR=folder), "s", 1.5)
        with spawn.Pool(1) as pool:  # A child would inherit our peak memory, so we draw nothing.
            inputs = pool.apply(draw_inputs, (Path(folder),))
        for arguments in inputs:
            process = spawn.Process(target=use_window, args=arguments)
            process.start()
            process.join()
    read_and_solve()


if __name__ == "__main__":
    main()
