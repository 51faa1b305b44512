"""An experiment in the terminal: its progress, and its table."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich import table as rich_table
from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

from searchlab.core.work import DONE, Progress
from searchlab.experiments.tables import Table

_WIDE = 10_000


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """On standard error, for a person at a terminal and never for a script."""
    progress, console = Progress(), Console(stderr=True)

    def line() -> rich_table.Table:
        grid = rich_table.Table.grid(padding=(0, 1))
        bar = ProgressBar(progress.total or None, int(progress.shared[DONE]), width=30)
        grid.add_row(bar, Text(progress.label))
        return grid

    if not console.is_terminal:
        yield progress
        return
    with Live(console=console, get_renderable=line, transient=True):
        yield progress


def print_table(table: Table) -> None:
    shown = rich_table.Table(box=None, pad_edge=False)
    for index, heading in enumerate(table.headings):
        shown.add_column(heading, justify="left" if index < table.names else "right")
    for row in table.rows:
        shown.add_row(*(Text(entry.text, "bold" if entry.is_best else "") for entry in row))
    Console(width=_WIDE).print(shown)  # A narrow terminal would cut figures short.
