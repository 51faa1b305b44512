"""The real window, offscreen at 1280×720, with a heartbeat that notices when it stalls."""

import gc
import os
from contextlib import contextmanager
from statistics import median
from time import perf_counter, sleep

import numpy as np

from searchlab.ui.launch import import_qt
from tests.benchmarks.reporting import report

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


class Driven:
    def __init__(self):
        import_qt()
        from PySide6.QtCore import QTimer, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication

        from searchlab.ui.app import make_window
        from searchlab.ui.pauses import shorten_pauses

        gc.set_threshold(20_000)  # As in `searchlab.__main__`.
        shorten_pauses()
        qInstallMessageHandler(lambda _kind, _at, text: "plugin does not" in text or print(text))
        self.app = QApplication([])
        self.window = make_window()
        self.window.resize(1280, 720)
        self.window.show()
        self.tab, self._beats = self.window.tabs[0], []
        self.session = self.tab.session
        self.heartbeat = QTimer(interval=2, timeout=lambda: self._beats.append(perf_counter()))
        self.settle()

    def wait_while(self, is_busy):
        from PySide6.QtCore import QEventLoop

        self.app.processEvents()
        while is_busy():
            self.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def settle(self):
        from searchlab.ui.jobs import Jobs

        runners = self.window.findChildren(Jobs)
        self.wait_while(lambda: any(jobs.running for jobs in runners))

    def open(self, file):
        self.window.open(file)
        self.settle()

    def run(self, command, *arguments):
        self.session.edits.run(command(self.session, *arguments))
        self.settle()

    @contextmanager
    def watching(self, what):
        self._beats = [perf_counter()]
        self.heartbeat.start()
        yield
        self.heartbeat.stop()
        stall = np.diff([*self._beats, perf_counter()]).max()
        report(f"{what}, longest stall of the window", stall * 1000, "ms", 100)

    def scrub(self, zooms, steps=12):
        """For each frame: seconds to repaint the window, and until nothing in it lags."""
        playback, frames = self.session.playback, []
        for zoom in zooms:
            self.tab.viewport.zoom(zoom)
            for step in np.linspace(1, playback.length, steps).astype(int).tolist():
                began = perf_counter()
                playback.jump(step)
                self.app.processEvents()
                painted = perf_counter()
                self.settle()
                frames.append((painted - began, perf_counter() - began))
                sleep(0.002)
        self.tab.viewport.fit()
        return frames

    def play(self, zooms, steps=40):
        """Seconds for each frame at 60 a second, with whatever a worker hands in meanwhile."""
        playback, frames = self.session.playback, []
        for zoom in zooms:
            self.tab.viewport.zoom(zoom)
            self.settle()
            for step in np.linspace(1, playback.length, steps).astype(int).tolist():
                began = perf_counter()
                playback.jump(step)
                self.app.processEvents()
                frames.append(perf_counter() - began)
                sleep(max(1 / 60 - frames[-1], 0))
        self.tab.viewport.fit()
        return 1000 * np.array(frames)


def report_frames(what, frames, target):
    painted, complete = 1000 * np.array(frames).T
    report(f"{what}, frame, median of {len(frames)}", median(painted), "ms", target)
    report(f"{what}, frame, 95th percentile", np.percentile(painted, 95), "ms", target)
    report(f"{what}, frame, slowest", max(painted), "ms")
    report(f"{what}, until frontier and route follow, median", median(complete), "ms")
    report(f"{what}, until frontier and route follow, slowest", max(complete), "ms")
