"""The Runner that keeps slow work off the UI thread."""

import ctypes
import platform
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from searchlab.core.work import Cancelled, Progress

T = TypeVar("T")
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc would give each thread its own, and so hold on to the sum of all their peaks."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


@dataclass(eq=False)
class Job:
    kind: str
    work: Callable[[Progress], Any]
    done: Callable[[Any], None]
    failed: Callable[[Exception], None]
    progress: Progress = field(default_factory=Progress)
    began: float = field(default_factory=monotonic)


class Jobs(QObject):
    """One thread for each kind of job. Only the newest job of a kind counts."""

    changed = Signal()
    _ended = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._threads: dict[str, ThreadPoolExecutor] = {}
        self._newest: dict[str, Job] = {}
        self._ended.connect(self._on_ended, Qt.ConnectionType.QueuedConnection)

    @property
    def running(self) -> list[Job]:
        return list(self._newest.values())

    def submit(
        self,
        kind: str,
        work: Callable[[Progress], T],
        done: Callable[[T], None],
        failed: Callable[[Exception], None],
    ) -> None:
        self.drop(kind)
        if kind not in self._threads:
            self._threads[kind] = ThreadPoolExecutor(1, kind)
        self._newest[kind] = Job(kind, work, done, failed)
        self._threads[kind].submit(self._run, self._newest[kind])
        self.changed.emit()

    def drop(self, kind: str) -> None:
        if job := self._newest.pop(kind, None):
            job.progress.cancel()
            self.changed.emit()

    def cancel(self) -> None:
        """The user's Cancel: stop the work that shows its progress."""
        for job in self.running:
            if job.progress.label:
                self.drop(job.kind)
                job.failed(Cancelled())

    def close(self, wait: bool = False) -> None:
        """Drop everything, except that a file being saved is finished first."""
        if saving := self._threads.pop("save", None):
            saving.shutdown()
        for kind, thread in self._threads.items():
            self.drop(kind)
            thread.shutdown(wait, cancel_futures=True)
        self._threads.clear()

    def _run(self, job: Job) -> None:
        try:
            job.progress.check()
            callback = partial(job.done, job.work(job.progress))
        except Exception as error:
            callback = partial(job.failed, error)
        if self._newest.get(job.kind) is job:
            self._ended.emit(job, callback)

    def _on_ended(self, job: Job, callback: Callable[[], None]) -> None:
        if self._newest.get(job.kind) is job:  # It may have been replaced on the way here.
            del self._newest[job.kind]
            try:
                callback()
            finally:  # Even after a fault, the progress bar must go.
                self.changed.emit()
