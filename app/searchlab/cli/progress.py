"""A progress bar on standard error, for a person at a terminal and never for a script."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from searchlab.core.work import DONE, Progress


@contextmanager
def shown_progress() -> Iterator[Progress]:
    progress = Progress()
    if not sys.stderr.isatty():
        yield progress
        return

    from rich.console import Console
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Table
    from rich.text import Text

    def line() -> Table:
        grid = Table.grid(padding=(0, 1))
        bar = ProgressBar(progress.total or None, int(progress.shared[DONE]), width=30)
        grid.add_row(bar, Text(progress.label))
        return grid

    with Live(console=Console(stderr=True), get_renderable=line, transient=True):
        yield progress
