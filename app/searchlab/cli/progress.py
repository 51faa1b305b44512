"""A progress bar on standard error, for a person at a terminal and never for a script."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track

T = TypeVar("T")


def with_progress(items: Iterable[T], label: str, total: int) -> Iterable[T]:
    console = Console(stderr=True)
    if not console.is_terminal:
        return items
    return track(items, label, total, console=console, transient=True)
