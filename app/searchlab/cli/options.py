"""The options that `solve` and `compare` share: how a maze is read, and how it is searched."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from searchlab.cli.input import Flag, read_input
from searchlab.core.errors import InputError, naming
from searchlab.core.files import read_bytes
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.builders.base import Format, Source
from searchlab.maze.builders.graphs.heuristic_table import read_table, with_table
from searchlab.maze.document import Document, Origin, read_document
from searchlab.maze.model import Maze, MazeError, Point
from searchlab.maze.model.directions import LETTERS, is_order
from searchlab.maze.model.grid import parse_xy
from searchlab.maze.settings import CostModel, Pane, StepKind
from searchlab.maze.strategies import STRATEGIES
from searchlab.search.rules import MAX_WEIGHT, DfsKind, GoalTest, HeuristicName, Ties

_COMPASS = "nesw"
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
        For astar, greedy, idastar and jps; manhattan by default, and octile with --diagonal.
        On a graph with places, euclidean is the straight line.
    weight
        The heuristic is multiplied by it. Over 1 is quicker, and may miss the shortest route.
    order
        The order of neighbours: the letters urdl in any order, or for a graph file or name.
    ties
        Which entry goes first when priorities are equal; newest by default.
    dfs
        The kind of depth-first search; stack by default.
    goal_test
        When a node is tested for being the exit; at its expansion by default.
    reopen
        Let astar put an expanded node back when it finds a cheaper way to it.
    expanded
        Also give the order of expansion.
    walls
        The symbols that are walls: characters, values between commas, or none.
    format
        What a file of numbers is. A matrix without labels counts its vertices from 1.
    one_way
        Read every edge of a graph as leading only from its first vertex to its second.
    two_way
        Read every edge of a graph as leading both ways.
    h_table
        A file with lines of a vertex and its heuristic.
    costs
        How a picture becomes a graph; walls by default.
    step
        What one step takes in a picture: a pixel, which is the default, or a cell.
    page
        Which page of a PDF.
    """

    start: Text = None
    exit: Text = None
    diagonal: Flag = False
    heuristic: HeuristicName | None = None
    weight: float | None = None
    order: str | None = None
    ties: Ties | None = None
    dfs: DfsKind | None = None
    goal_test: GoalTest | None = None
    reopen: Flag = False
    expanded: Flag = False
    walls: Text = None
    format: Format | None = None
    one_way: Flag = False
    two_way: Flag = False
    h_table: Path | None = None
    costs: CostModel | None = None
    step: StepKind | None = None
    page: int = 1

    def open(self, file: Path, progress: Progress) -> Document:
        """What a saved maze remembers holds, unless an option says otherwise."""
        changes = self.rule_changes()
        progress.begin(_("Opening {name}…").format(name=file.name))
        ends = tuple(end for end in (self.start, self.exit) if end is not None)
        hints = self.page, self.walls, ends, self.format, self.is_one_way
        origin = Origin(file.name, partial(read_input, file), file, *hints)
        document = self._with_graph_options(read_document(origin, progress), progress)
        saved, maze = document.settings, document.blueprint.maze
        settings = replace(
            saved,
            costs=self.costs or saved.costs,
            diagonal=self.diagonal or saved.diagonal,
            step=self.step or saved.step,
        )
        if self.step == "cell" and document.is_picture and settings.costs != "walls":
            raise InputError(_("--step cell needs --costs walls, since cells lie between walls."))
        pane = Pane(document.algorithm, replace(document.rules, past_goal=False, **changes))
        document = replace(document, settings=settings, panes=(pane,), chosen=0)
        start, exit = _point("--start", self.start, maze), _point("--exit", self.exit, maze)
        return document.with_ends(start, exit, progress)

    @property
    def is_one_way(self) -> bool | None:
        if self.one_way and self.two_way:
            raise InputError(_("choose either --one-way or --two-way."))
        return self.one_way if self.one_way or self.two_way else None

    def _with_graph_options(self, document: Document, progress: Progress) -> Document:
        blueprint, graph = document.blueprint, document.graph
        if not (blueprint.maze and graph):
            return document
        maze = blueprint.maze
        if self.is_one_way is not None:  # A saved graph has not been told yet.
            maze = replace(maze, space=graph.with_direction(self.is_one_way))
        if self.h_table:
            with naming(self.h_table):
                table = read_table(Source(read_bytes(self.h_table), progress=progress))
                maze = with_table(maze, table)
        return replace(document, blueprint=replace(blueprint, maze=maze))

    def rule_changes(self) -> dict[str, Any]:
        """The fields of Rules that the options set."""
        if self.weight is not None and not 0 <= self.weight <= MAX_WEIGHT:
            raise InputError(_("the weight must be from 0 to {most}.").format(most=MAX_WEIGHT))
        given = {
            "order": None if self.order is None else _order(self.order),
            "ties": self.ties,
            "dfs": self.dfs,
            "goal_test": self.goal_test,
            "reopen": self.reopen or None,
            "heuristic": self.heuristic,
            "weight": self.weight,
        }
        return {name: value for name, value in given.items() if value is not None}


def algorithm_key(algorithm: str) -> str:
    key = algorithm.lower().replace("*", "star")
    if key not in STRATEGIES:
        message = _("--algorithm must be one of {names}, not {given!r}.")
        raise InputError(message.format(names=", ".join(STRATEGIES), given=algorithm))
    return key


def require_ends(maze: Maze) -> None:
    if maze.start is None and maze.exit is None:
        message = _("no start or exit was found. Give --start {end} and --exit {end}.")
    elif maze.start is None:
        message = _("no start was found. Give --start {end}.")
    elif maze.exit is None:
        message = _("no exit was found. Give --exit {end}.")
    else:
        return
    raise MazeError(message.format(end=maze.space.end_word))


def _order(text: str) -> str:
    order = text.lower()
    if sorted(order) == sorted(_COMPASS):
        order = order.translate(str.maketrans(_COMPASS, LETTERS))
    if not is_order(order):
        message = _(
            "--order must be the letters urdl or nesw in some order, or file or name, "
            "not {given!r}."
        )
        raise InputError(message.format(given=text))
    return order


def _point(flag: str, text: str | None, maze: Maze | None) -> Point | None:
    """A picture has no maze yet, and its ends are pixels."""
    if text is None:
        return None
    try:
        return maze.space.parse_point(text) if maze else parse_xy(text)
    except ValueError as error:
        message = _("{flag} must be {like}, not {given!r}.")
        raise InputError(message.format(flag=flag, like=error, given=text)) from None
