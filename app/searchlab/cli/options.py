"""The options that `solve` and `compare` share: how a maze is read, and how it is searched."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from searchlab.cli.input import Flag, read_input
from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.builders import build_maze, builder_for
from searchlab.maze.builders.base import MazeBuilder
from searchlab.maze.model import Maze, MazeError, Point
from searchlab.maze.search.base import RecordingStrategy
from searchlab.maze.search.strategies import STRATEGIES, strategy_for
from searchlab.maze.settings import CostModel, Heuristic, Settings

Text = Annotated[str | None, Parameter(allow_leading_hyphen=True)]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class MazeOptions:
    """Parameters
    ----------
    start
        X,Y from 0 at the top left, or a vertex. By default, what the file marks, or a door.
    exit
        The same, for the exit.
    diagonal
        Allow diagonal moves, at √2 times the cost.
    heuristic
        The guess of astar and greedy; manhattan by default, and octile with --diagonal.
    weight
        What astar multiplies its guess by. Over 1 it is quicker, and may miss the shortest route.
    walls
        The symbols that are walls: characters, or values between commas.
    costs
        How a picture becomes a graph; walls by default.
    page
        Which page of a PDF.
    strategy
        Your own algorithm: FILE.py, or FILE.py:CLASS.
    """

    start: Text = None
    exit: Text = None
    diagonal: Flag = False
    heuristic: Heuristic | None = None
    weight: float | None = None
    walls: Text = None
    costs: CostModel | None = None
    page: int = 1
    strategy: str | None = None

    def read(self, file: Path, progress: Progress) -> MazeBuilder:
        progress.begin(_("Opening {name}…").format(name=file.name))
        return builder_for(read_input(file), self.page, self.walls, progress)

    def settings(self, saved: Settings) -> Settings:
        """What a saved maze remembers holds, unless an option says otherwise."""
        return replace(
            saved,
            costs=self.costs or saved.costs,
            diagonal=self.diagonal or saved.diagonal,
            heuristic=self.heuristic or saved.heuristic,
            weight=saved.weight if self.weight is None else self.weight,
        )

    def build(self, builder: MazeBuilder, progress: Progress) -> Maze:
        ends = _point("--start", self.start, builder), _point("--exit", self.exit, builder)
        return build_maze(builder, *ends, self.settings(builder.settings), progress)

    def built_in(self, algorithm: str, saved: Settings) -> RecordingStrategy:
        if (key := algorithm.lower().replace("*", "star")) not in STRATEGIES:
            message = _("--algorithm must be one of {names}, not {given!r}.")
            raise InputError(message.format(names=", ".join(STRATEGIES), given=algorithm))
        return strategy_for(key, self.settings(saved))


def require_ends(maze: Maze) -> None:
    if maze.start is None and maze.exit is None:
        raise MazeError(_("no start or exit was found. Give --start X,Y and --exit X,Y."))
    if maze.start is None:
        raise MazeError(_("no start was found. Give --start X,Y."))
    if maze.exit is None:
        raise MazeError(_("no exit was found. Give --exit X,Y."))


def _point(flag: str, text: str | None, builder: MazeBuilder) -> Point | None:
    if text is None:
        return None
    try:
        x, y = (int(text), 0) if builder.graph else map(int, text.split(","))
    except ValueError:
        like = _("a vertex") if builder.graph else _("two whole numbers, like 3,5")
        message = _("{flag} must be {like}, not {given!r}.")
        raise InputError(message.format(flag=flag, like=like, given=text)) from None
    return x, y
