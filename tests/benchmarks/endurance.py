"""Lets the random driver loose on the window, and watches the memory.

python -m tests.benchmarks.endurance [ACTIONS] [SEED]

The figures are those of Linux with glibc.
"""

import ctypes
import gc
import os
import sys
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from PySide6.QtCore import QObject, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QWidget

from searchlab.maze.document import Document
from searchlab.ui.app import App
from searchlab.ui.jobs import share_one_heap
from tests.ui.driver import Driver


class _MallocInfo(ctypes.Structure):
    _fields_ = [("figures", ctypes.c_size_t * 10)]


def allocated():
    """What glibc has handed out. RSS also counts what is free again, but kept for reuse."""
    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = _MallocInfo
    figures = mallinfo2().figures
    return figures[4] + figures[7]  # In mappings of their own, and in the heaps.


def generations():
    """Use it within one call of C code. A worker fails if we hold a tuple that it is filling."""
    return map(gc.get_objects, range(3))


def measure(app):
    gc.collect()
    is_document = partial(type.__instancecheck__, Document)
    documents = [*filter(is_document, chain.from_iterable(generations()))]
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return {
        "RSS, MB": pages * os.sysconf("SC_PAGE_SIZE") // 2**20,
        "allocated, MB": allocated() // 2**20,
        "widgets": len(QApplication.allWidgets()),
        "QObjects": len(app.window.findChildren(QObject)),
        "Python objects": sum(map(len, generations())),
        "mazes": len({id(each.blueprint) for each in documents}),
        "threads": len(list(Path("/proc/self/task").iterdir())),
    }


def our_widgets(kind):
    """The kinds of widget that SearchLab defines, except those that are only a base for others."""
    if subclasses := kind.__subclasses__():
        return {widget for each in subclasses for widget in our_widgets(each)}
    return {kind} if kind.__module__.startswith("searchlab") else set()


def print_unless_expected(_kind, _where, text):
    """The screen is not a real one, and a drag may leave the window."""
    if not ("plugin does not" in text or "outside target window" in text):
        print(text, file=sys.stderr)


def main(actions=20_000, seed=0):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    share_one_heap()
    QApplication([])
    qInstallMessageHandler(print_unless_expected)
    with TemporaryDirectory() as home, TemporaryDirectory() as files:
        app = App(Path(home))
        began, places = monotonic(), set()
        with Driver(app, Path(files), seed) as driver:
            print("actions", "seconds", *measure(app), "faults", sep=" | ")
            for count in range(1, actions + 1):
                driver.act()
                for fault in driver.faults[-3:]:
                    if (place := fault.rpartition('  File "')[2].partition("\n")[0]) not in places:
                        places.add(place)
                        print(fault, file=sys.stderr)
                if count % 1000 == 0:
                    figures = round(monotonic() - began), *measure(app).values()
                    print(count, *figures, len(driver.faults), sep=" | ", flush=True)
        never_seen = sorted(each.__name__ for each in our_widgets(QWidget) - driver.seen)
        print("Never on the screen:", ", ".join(never_seen) or "nothing")
        app.window.stop()
        app.close()
    return len(driver.faults)


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:]))))
