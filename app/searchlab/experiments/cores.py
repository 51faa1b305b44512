"""Shares numbered pieces of work among all the cores."""

import os
import signal
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from multiprocessing.sharedctypes import RawArray
from threading import Thread
from typing import Any, TypeVar

import numpy as np

from searchlab.core.i18n import language, set_language
from searchlab.core.work import CANCELLED, Progress

T = TypeVar("T")
Work = Callable[[int, Progress], T]

# These two are used only in a worker.
_work: Work[Any]
_progress = Progress()


def on_all_cores(work: Work[T], count: int, progress: Progress) -> Generator[T, None, None]:
    """The results of `work` for the numbers from 0, in order. Closing this stops the workers."""
    signals = RawArray("q", len(progress.shared))  # For the workers' Progress.
    pool = ProcessPoolExecutor(
        mp_context=get_context("spawn"),  # Forking a process that has threads is unsafe.
        initializer=_start_worker,
        initargs=(work, signals, language()),
    )
    try:
        with _ctrl_c_held():
            futures = [pool.submit(_do, number) for number in range(count)]
        futures.reverse()  # Each is popped, so that its result can be freed.
        while futures:
            yield _result_of(futures.pop(), progress)
            progress.advance()
    finally:
        signals[CANCELLED] = 1
        pool.shutdown(cancel_futures=True)


def _result_of(future: Future[T], progress: Progress) -> T:
    while not wait([future], timeout=0.05).done:
        progress.check()
    return future.result()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Workers inherit this, and so print no traceback if Ctrl+C comes while they start."""
    mask = getattr(signal, "pthread_sigmask", None)  # Windows has none.
    before = mask and mask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if mask:
            mask(signal.SIG_SETMASK, before)


def _start_worker(work: Work[Any], signals: Any, parents_language: str) -> None:
    """A worker leaves Ctrl+C to its parent, and does not outlive it."""
    global _work
    _work, _progress.shared = work, np.asarray(signals)
    set_language(parents_language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


def _do(number: int) -> Any:
    return _work(number, _progress)
