"""The Command pattern. A game is frozen, so every change is one value replacing another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from searchlab.core.i18n import Words

T = TypeVar("T")


@dataclass(frozen=True)
class ChangeCommand(Generic[T]):
    """Holding the whole result is what makes Redo replay the very same shots."""

    name: Words
    apply: Callable[[T], None]
    before: T
    after: T

    def execute(self) -> None:
        self.apply(self.after)

    def undo(self) -> None:
        self.apply(self.before)
