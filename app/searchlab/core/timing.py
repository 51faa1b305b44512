"""Honest timing of work that may be quicker than the clock can tell."""

from collections.abc import Callable
from time import perf_counter

from searchlab.core.work import Progress

RESOLVED_SECONDS = 0.005


def timed(run: Callable[[], object], repeats: int, progress: Progress) -> list[float]:
    """Seconds for one call, `repeats` times. Each is the mean of enough calls to be resolved."""
    samples = []
    for _repeat in range(repeats):
        progress.check()
        calls, elapsed, began = 0, 0.0, perf_counter()
        while elapsed < RESOLVED_SECONDS:
            run()
            calls, elapsed = calls + 1, perf_counter() - began
        samples.append(elapsed / calls)
    return samples
