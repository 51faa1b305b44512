"""A value that a view derives for every frame, and that may take too long for one."""

from collections.abc import Callable
from time import sleep
from typing import Generic, TypeVar

from PySide6.QtCore import QObject

from searchlab.ui.jobs import Jobs

K = TypeVar("K")
V = TypeVar("V")


class Lagging(Generic[K, V]):
    """Slow values are made on a worker, one at a time. Meanwhile the last one stands in."""

    def __init__(
        self,
        owner: QObject,
        make: Callable[[K], V],
        arrived: Callable[[], object],
        report: Callable[[Exception], None],
        pause: float = 0,
    ) -> None:
        """With a `pause`, in seconds, slow values come less often and leave frames more time."""
        self._pause = pause
        self._jobs, self._make, self._arrived, self._report = Jobs(owner), make, arrived, report
        self.last: tuple[K, V] | None = None

    def get(self, key: K, is_slow: bool) -> tuple[K, V] | None:
        if not (self.last and self.last[0] == key):
            if not is_slow:
                self.last = key, self._make(key)
            elif not self._jobs.running:
                self._jobs.submit(
                    "view", lambda _p: self._make_slowly(key), self._keep, self._report
                )
        return self.last

    def _make_slowly(self, key: K) -> tuple[K, V]:
        sleep(self._pause)
        return key, self._make(key)

    def forget(self) -> None:
        self._jobs.drop("view")
        self.last = None

    def _keep(self, made: tuple[K, V]) -> None:
        self.last = made
        self._arrived()
