"""The Observer pattern: a model tells its views that it changed, without knowing them."""

from collections.abc import Callable

Observer = Callable[[], None]


class Observable:
    def __init__(self) -> None:
        self._observers: list[Observer] = []

    def subscribe(self, observer: Observer) -> None:
        self._observers.append(observer)

    def notify(self) -> None:
        for observer in self._observers:
            observer()
