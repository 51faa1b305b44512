"""How long a frame takes, at 12 steps of a search at each of 9 zooms."""

import tempfile
from pathlib import Path
from time import process_time

import numpy as np

from searchlab.maze.document import Origin
from searchlab.maze.generators import Recipe
from searchlab.maze.session.commands import ChooseAlgorithmCommand, StartRaceCommand
from tests.benchmarks.huge import draw_maze
from tests.benchmarks.reporting import report
from tests.benchmarks.window import Driven, report_frames
from tests.maze.bent import bent
from tests.maze.drawing import draw

ZOOMS = (1, *[2] * 8)


def each_algorithm(app):
    frames = []
    for algorithm in ("astar", "bfs", "dfs"):
        app.run(ChooseAlgorithmCommand, algorithm)
        frames += app.scrub(ZOOMS)
    return frames


def open_generated(app, side):
    app.session.open_origin(Origin("maze", Recipe("backtracker", side, side, loops=0.05)))
    app.settle()


def idle_share(app, seconds=3):
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    for _first_let_it_settle in range(2):
        began = process_time()
        QTimer.singleShot(seconds * 1000, loop.quit)
        loop.exec()
    return (process_time() - began) / seconds


def main():
    app = Driven()
    open_generated(app, 4001)
    report_frames("4001×4001 grid", each_algorithm(app), 8)
    with tempfile.TemporaryDirectory() as folder:
        app.open(draw_maze(Path(folder), 4001))
        report_frames("4001×4001 picture", each_algorithm(app), 8)
        freehand = bent(draw((100, 70), 20, 4, 30))
        app.open(freehand.saved(Path(folder) / "freehand.png"))
        report_frames("A picture with 7,000 rooms, as cells", each_algorithm(app), None)

    open_generated(app, 2001)
    app.tab.tools.open("inspector")
    report_frames("2001×2001 with the inspector", each_algorithm(app), 16)
    playing = app.play(ZOOMS)
    report("The same while it plays, median", np.median(playing), "ms", 16)
    report("The same while it plays, 95th percentile", np.percentile(playing, 95), "ms", 16)
    app.tab.tools.open(None)
    app.run(StartRaceCommand)
    report_frames("2001×2001, a race of four", app.scrub(ZOOMS), 33)

    for tab in app.window.tabs:
        app.window.show_tab(tab)
        app.settle()
        report(f"Processor use, idle in the {tab.title} tab", 100 * idle_share(app), "%", 0.1)
