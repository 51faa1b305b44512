"""Whole commands, from the start of Python to its end. Each is run once before, to compile."""

import subprocess
import sys
import tempfile
from functools import partial
from statistics import median
from timeit import repeat

from searchlab.maze.generators import GENERATORS, Recipe, generate
from tests.benchmarks.reporting import report


def time_command(line, target, folder):
    command = [sys.executable, "-m", "searchlab", *line.split()]
    _first, *seconds = repeat(
        lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True),
        number=1,
        repeat=4,
    )
    report(f"{line}, median", median(seconds), "s", target)


def main():
    with tempfile.TemporaryDirectory() as folder:
        for method in GENERATORS:
            make = partial(generate, Recipe(method, 2001, 2001))
            _first, *seconds = repeat(make, number=1, repeat=4)
            report(f"Generating 2001×2001 by {method}, median", median(seconds), "s", 2)
            line = f"generate --size 2001x2001 --method {method} --output a.txt"
            time_command(line, None, folder)
        time_command("compare --report out --growth", 10, folder)
