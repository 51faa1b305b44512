"""What all the benchmarks share."""

import multiprocessing
import resource
import sys
from concurrent.futures import ProcessPoolExecutor


def report(what, value, unit, most=None, least=None):
    is_met = (most is None or value <= most) and (least is None or value >= least)
    verdict = f"target {most or least} {'ok' if is_met else 'MISSED'}" if most or least else ""
    print(f"{what:76} {value:9.2f} {unit:6} {verdict}", flush=True)


def peak_bytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def alone(work, *arguments):
    """In a process of its own, so that its peak memory is nobody else's."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(work, *arguments).result()
