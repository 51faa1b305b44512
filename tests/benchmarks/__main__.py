"""Every benchmark, or the named ones: python -m tests.benchmarks [peers frames ...]"""

import sys
from importlib import import_module

from tests.benchmarks.reporting import alone

NAMES = (
    "peers",
    "starting",
    "opening",
    "frames",
    "huge",
    "stalls",
    "commands",
    "battleship",
    "expert",
    "endurance",
)

if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        print(f"\n{name}", flush=True)
        alone(import_module(f"tests.benchmarks.{name}").main)
