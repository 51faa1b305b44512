"""How soon SearchLab starts, against the least that any program with its libraries needs."""

import os
import subprocess
import sys
import tempfile
from statistics import median
from time import perf_counter

from searchlab.core.resources import resource
from tests.benchmarks.reporting import report

ROUNDS = 9
BARE_WINDOW = """
import os
from PySide6.QtWidgets import QApplication, QLabel
class Window(QLabel):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)
app = QApplication([])
window = Window("SearchLab")
window.resize(1280, 720)
window.show()
app.exec()
"""
UNTIL_IT_PLAYS = """
import os
from searchlab.__main__ import main
from searchlab.ui.maze.canvas import MazeCanvas
paint = MazeCanvas.paintEvent
def paint_and_quit(canvas, event):
    paint(canvas, event)
    if canvas.session.search:
        os._exit(0)
MazeCanvas.paintEvent = paint_and_quit
main()
"""


def seconds(arguments):
    """As at the first launch ever: with no settings, and no kernel compiled."""
    with tempfile.TemporaryDirectory() as folder:
        fresh = {"SEARCHLAB_STATE": folder, "NUMBA_CACHE_DIR": folder}
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, **fresh}
        began = perf_counter()
        subprocess.run(
            [sys.executable, *arguments], env=environment, check=True, capture_output=True
        )
        return perf_counter() - began


def compare(what, ours, baseline, target):
    pairs = [(seconds(ours), seconds(baseline)) for _round in range(ROUNDS)]
    our_time, least = map(median, zip(*pairs, strict=True))
    report(f"{what} ({our_time:.2f} s and {least:.2f} s)", our_time / least, "×", target)


def main():
    solve = ["-m", "searchlab", "solve", resource("mazes/simple.txt")]
    compare("`solve`, against importing numpy", solve, ["-c", "import numpy"], 4)
    compare("Launch, against a bare Qt window", ["-c", UNTIL_IT_PLAYS], ["-c", BARE_WINDOW], 3)
