"""Long work: how it reports progress, how it is cancelled, and who runs it."""

from collections.abc import Callable
from time import monotonic, sleep
from typing import Protocol, TypeVar

import numpy as np

T = TypeVar("T")

DONE, CANCELLED = 0, 1  # The slots of `Progress.shared`.


class Cancelled(Exception):
    """The work was told to stop."""


class Progress:
    """Shared by the work and whoever waits for it."""

    def __init__(self) -> None:
        self.label = ""
        self.total = 0
        # An array, because compiled kernels can read and write one without the GIL.
        self.shared = np.zeros(2, np.int64)
        self._next_rest = monotonic() + 0.01

    def begin(self, label: str, total: int = 0) -> None:
        """Start a stage of `total` units; 0 if the size is unknown."""
        self.check()
        self.label, self.total, self.shared[DONE] = label, total, 0

    def advance(self, units: int = 1) -> None:
        self.check()
        self.shared[DONE] += units

    @property
    def fraction(self) -> float | None:
        total = self.total
        return int(self.shared[DONE]) / total if total else None

    def cancel(self) -> None:
        self.shared[CANCELLED] = 1

    def check(self) -> None:
        if self.shared[CANCELLED]:
            raise Cancelled
        if monotonic() > self._next_rest:  # A loop of short numpy calls would starve the window.
            sleep(0.0002)
            self._next_rest = monotonic() + 0.01


class Runner(Protocol):
    """Runs work away from the caller, and calls back on the caller's thread."""

    def submit(
        self,
        kind: str,
        work: Callable[[Progress], T],
        done: Callable[[T], None],
        failed: Callable[[Exception], None],
    ) -> None:
        """Replace any work of this kind, which then never calls back.

        If the user cancels, `failed` gets `Cancelled`.
        """

    def drop(self, kind: str) -> None:
        """Stop any work of this kind, without a callback."""
