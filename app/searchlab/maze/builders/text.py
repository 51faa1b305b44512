"""Character grids, in which a wall is a cell."""

import re
from typing import Self

from searchlab.core.i18n import _
from searchlab.maze.builders.base import FixedMazeBuilder, Source
from searchlab.maze.builders.marks import settle_order
from searchlab.maze.builders.symbols import interpret
from searchlab.maze.builders.tokenizer import tokenize
from searchlab.maze.builders.tokens import Tokens


class TextFileMazeBuilder(FixedMazeBuilder):
    def __init__(self, tokens: Tokens, walls: str | None) -> None:
        maze, guesses = interpret(tokens, walls)
        # Some courses give the size, the start and the exit as three pairs above the grid.
        pairs = [[int(n) for n in re.findall(r"\b\d{1,5}\b", line)] for line in tokens.above]
        pairs = [pair for pair in pairs if len(pair) == 2][-3:]
        has_ends = len(pairs) == 3 and sorted(pairs[0]) == sorted(tokens.grid.shape)
        if has_ends and not (maze.start and maze.exit) and (ends := settle_order(pairs[1:], maze)):
            maze = maze.with_ends(ends[0], ends[1])
            guesses.append(_("the lines above the grid give the start and the exit"))
        super().__init__(maze, guesses)
        self.tokens = tokens

    @classmethod
    def read(cls, source: Source) -> Self | None:
        return cls(tokenize(source.lines), source.walls) if source.text else None
