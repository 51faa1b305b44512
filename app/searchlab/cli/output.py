"""Results, on standard output."""

from typing import TYPE_CHECKING

import msgspec

if TYPE_CHECKING:
    from searchlab.experiments.reporting.tables import Figures

_WIDE = 10_000


def print_json(value: object) -> None:
    print(msgspec.json.encode(value).decode())


def print_table(table: "Figures") -> None:
    from rich.console import Console  # Not at the top: `solve` starts sooner without rich.
    from rich.table import Table
    from rich.text import Text

    shown = Table(box=None, pad_edge=False)
    for index, heading in enumerate(table.headings):
        shown.add_column(heading, justify="left" if index < table.names else "right")
    for row in table.rows:
        shown.add_row(*(Text(entry.text, "bold" if entry.is_best else "") for entry in row))
    Console(width=_WIDE).print(shown)  # A narrow terminal would cut figures short.
