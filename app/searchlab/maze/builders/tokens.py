"""A grid of symbols: what every text format is cut into before it is given a meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from searchlab.core.i18n import _
from searchlab.maze.model import Bytes, Mask, MazeError, check_size

BLANK = " "
WALL_LIKE = "#█▓■%X@"
_MAX_SYMBOLS = 256


@dataclass(frozen=True, eq=False)
class Tokens:
    counts: dict[str, int]  # Each symbol, in upper case and the commonest first.
    grid: Bytes  # Indices into `symbols`.
    above: Sequence[str] = ()  # The lines before the grid.

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]], above: Sequence[str] = ()) -> Self:
        """From strings, or lists of values. A short row ends in blanks."""
        width = max(map(len, rows), default=0)
        check_size(width, len(rows))
        names = {symbol: symbol.upper().strip() or BLANK for symbol in {BLANK}.union(*rows)}
        symbols = sorted(set(names.values()))
        if not width or len(symbols) > _MAX_SYMBOLS:
            raise no_maze()
        # One byte for each symbol, so that numpy can take the rows whole.
        codes = {symbol: chr(symbols.index(name)) for symbol, name in names.items()}
        table = {ord(symbol): code for symbol, code in codes.items() if len(symbol) == 1}
        coded = (
            row.translate(table) if isinstance(row, str) else "".join(map(codes.__getitem__, row))
            for row in rows
        )
        packed = "".join(row.ljust(width, codes[BLANK]) for row in coded).encode("latin-1")
        grid = np.frombuffer(packed, np.uint8).reshape(len(rows), width)
        counts = np.bincount(grid.ravel(), minlength=len(symbols))
        order = np.argsort(-counts, kind="stable")
        found = {symbols[index]: int(counts[index]) for index in order if counts[index]}
        return cls(found, np.argsort(order).astype(np.uint8).take(grid), above)

    @property
    def symbols(self) -> list[str]:
        return list(self.counts)

    def where(self, *symbols: str) -> Mask:
        return np.array([symbol in symbols for symbol in self.counts]).take(self.grid)


def no_maze() -> MazeError:
    return MazeError(_("no maze was found in the text. Write walls as #, and floor as spaces."))
