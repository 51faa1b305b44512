"""The one way from a file to a Maze, and everything that the user decides on that way."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import dist
from os import PathLike
from pathlib import Path
from typing import Literal, Self

from searchlab.core.errors import naming
from searchlab.core.files import read_bytes
from searchlab.core.i18n import Words, _, spoken
from searchlab.core.work import Progress
from searchlab.maze.builders import read_blueprint
from searchlab.maze.builders.base import Blueprint, Ends, Format, Source
from searchlab.maze.builders.image import maze_of_picture, propose_ends
from searchlab.maze.diagram import can_draw
from searchlab.maze.generators import Recipe, generate
from searchlab.maze.model import Graph, Maze, MazeError, Point
from searchlab.maze.picture.reading import PaintedPicture, ReadPicture
from searchlab.maze.settings import Pane, Settings
from searchlab.maze.strategies import STRATEGIES
from searchlab.maze.strokes import Stroke, painted
from searchlab.search.rules import Rules

End = Literal["start", "exit"]


@dataclass(frozen=True)
class Origin:
    """What is opened, and how."""

    title: Words
    source: Callable[[], bytes] | Recipe | Maze
    path: Path | None = None  # None if it was pasted or made.
    page: int = 1
    walls: str | None = None
    ends: tuple[str, ...] = ()  # As the user typed them. They help to make out the file.
    format: Format | None = None
    is_one_way: bool | None = None

    @classmethod
    def of(cls, path: Path) -> Self:
        return cls(path.name, partial(read_bytes, path), path)

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Recipe) else spoken(self.title)

    def in_memory(self) -> Self:
        """With its bytes in hand, since the file may change, or go."""
        if not callable(self.source):
            return self
        data = self.source()
        return replace(self, source=lambda: data)

    def read(self, progress: Progress) -> Blueprint:
        if isinstance(self.source, Recipe):
            return Blueprint(generate(self.source, progress))
        if isinstance(self.source, Maze):
            return Blueprint(self.source)
        hints = self.page, self.walls, self.ends, self.format, self.is_one_way
        return read_blueprint(Source(self.source(), *hints, progress))


@dataclass(frozen=True)
class Document:
    """A file's Blueprint, and the user's choices. It never changes: a Command replaces it whole."""

    origin: Origin
    blueprint: Blueprint
    start: Point | None = None
    exit: Point | None = None
    more_exits: tuple[Point, ...] = ()
    next_end: End = "start"  # The one that a click places.
    settings: Settings = field(default_factory=Settings)
    strokes: tuple[Stroke, ...] = ()
    panes: tuple[Pane, ...] = (Pane(),)
    chosen: int = 0  # The pane that stays when a race ends.
    is_edited: bool = False  # The Blueprint is no longer the file's: its graph was changed.

    @property
    def ends(self) -> Ends:
        return self.start, self.exit

    @property
    def algorithm(self) -> str:
        return self.panes[self.chosen].algorithm

    @property
    def rules(self) -> Rules:
        return self.panes[self.chosen].rules

    @property
    def algorithms(self) -> tuple[str, ...]:
        return tuple(pane.algorithm for pane in self.panes)

    @property
    def is_race(self) -> bool:
        return len(self.panes) > 1

    @property
    def is_race_of_rules(self) -> bool:
        """One algorithm against itself. In any other race, all panes have the same rules."""
        return self.is_race and len(set(self.algorithms)) == 1

    @property
    def is_picture(self) -> bool:
        return self.blueprint.picture is not None

    @property
    def steps_by_cell(self) -> bool:
        """Under the other cost models there are no walls, and so no cells between them."""
        return self.is_picture and (self.settings.step, self.settings.costs) == ("cell", "walls")

    @property
    def has_made_up_costs(self) -> bool:
        """The costs that keep a route of pixels off the walls are no measure of that route."""
        return self.is_picture and (self.settings.step, self.settings.costs) == ("pixel", "walls")

    @property
    def graph(self) -> Graph | None:
        return self.blueprint.maze.graph if self.blueprint.maze else None

    @property
    def is_drawn(self) -> bool:
        """Of a graph that is too large to draw, only the result is shown."""
        return self.graph is None or can_draw(self.graph)

    @property
    def exits(self) -> tuple[Point, ...]:
        return (self.exit, *self.more_exits) if self.exit else ()

    @property
    def work(self) -> object:
        """What would be lost if it were not saved. Ends and rules are a few clicks to set again."""
        return self.strokes, self.blueprint if self.is_edited else None

    def with_graph(self, maze: Maze, text: str | None = None) -> Self:
        """Another graph in place of this one, with that graph's ends."""
        blueprint = Blueprint(maze, choices=self.blueprint.choices, text=text)
        edited = replace(self, blueprint=blueprint, is_edited=True, more_exits=maze.more_exits)
        next_end: End = "exit" if maze.start_at and not maze.exit_at else "start"
        return replace(edited, start=maze.start_at, exit=maze.exit_at, next_end=next_end)

    def with_ends(self, start: Point | None, exit: Point | None, progress: Progress) -> Self:
        """An end that is not given is the file's own or, in a picture, one that we propose."""
        picture, (first, second) = self.blueprint.picture, self.ends
        if picture is not None and not self.blueprint.choices and not (start and exit):
            first, second = propose_ends(picture, progress)
            if (given := start or exit) and first and second:
                # Two doors have no order, so the one that was not given is the farther one.
                first = second = max(first, second, key=lambda end: dist(end, given))
        more_exits = () if exit else self.more_exits
        start, exit = start or first, exit or second
        next_end: End = "exit" if start and not exit else "start"
        return replace(self, start=start, exit=exit, more_exits=more_exits, next_end=next_end)

    def with_saved_panes(self, panes: Sequence[Pane], chosen: int) -> Self:
        """A student's code runs only when they choose it, so its pane does not come back."""
        saved = replace(self, panes=tuple(panes), chosen=min(chosen, len(panes) - 1))
        return saved.with_only(STRATEGIES)

    def with_only(self, algorithms: Collection[str]) -> Self:
        """Without the panes of any other algorithm."""
        wanted = self.panes[self.chosen]
        kept = tuple(pane for pane in self.panes if pane.algorithm in algorithms)
        if kept == self.panes:
            return self
        kept = kept or (Pane(rules=wanted.rules),)
        return replace(self, panes=kept, chosen=kept.index(wanted) if wanted in kept else 0)

    def read_picture(self, progress: Progress) -> ReadPicture:
        """This is the slow part of building a picture's maze."""
        picture = self.blueprint.picture
        assert picture is not None
        maze = maze_of_picture(picture, self.ends, self.settings, progress)
        return ReadPicture(picture, self.ends, maze)

    def paint_picture(self, read: ReadPicture, progress: Progress) -> PaintedPicture:
        maze, picture = read.painted(self.strokes, self.steps_by_cell, progress)
        return PaintedPicture(maze.with_diagonals() if self.settings.diagonal else maze, picture)

    def build(self, progress: Progress) -> Maze:
        if not self.blueprint.maze:
            return self.paint_picture(self.read_picture(progress), progress).maze
        maze = painted(self.blueprint.maze, self.strokes).with_ends(self.start, self.exit)
        maze = replace(maze, more_exits=self.more_exits)
        return maze.with_diagonals() if self.settings.diagonal else maze

    def build_for_script(self, progress: Progress) -> Maze:
        """The window shows the Builder's note. A script gets it as a warning."""
        note = "" if self.blueprint.is_plain else self.blueprint.note
        try:
            maze = self.build(progress)
        except MazeError as error:
            if not (self.blueprint.tokens and note):
                raise
            message = _("{error} {guess} If that is wrong, give --walls.")
            raise MazeError(message.format(error=error, guess=note)) from error
        notes = [note] if note else []
        if self.blueprint.may_be:
            notes.append(_("If this is a graph's adjacency matrix, give --format matrix."))
        return replace(maze, warnings=(*notes, *maze.warnings))


def read_document(origin: Origin, progress: Progress) -> Document:
    """The document as its file has it."""
    blueprint = origin.read(progress)
    document, maze, choices = Document(origin, blueprint), blueprint.maze, blueprint.choices
    if choices:
        exit = choices.exits[0] if choices.exits else None
        document = document.with_saved_panes(choices.panes, choices.chosen)
        document = replace(document, settings=choices.settings, strokes=choices.strokes)
        return replace(document, start=choices.start, exit=exit, more_exits=choices.exits[1:])
    if maze:
        return replace(document, start=maze.start_at, exit=maze.exit_at, more_exits=maze.more_exits)
    return document


def open_document(origin: Origin, progress: Progress) -> Document:
    """For the window: the file's bytes are kept, and a message begins with the file's name."""
    progress.begin(_("Opening {name}…").format(name=origin.name))
    with naming(origin.name):
        document = read_document(origin.in_memory(), progress)
        if document.is_picture and not document.blueprint.choices:
            document = replace(document, settings=Settings(step="cell"))
        return document.with_ends(None, None, progress)


def load_maze(
    path: str | PathLike[str], start: Point | None = None, exit: Point | None = None
) -> Maze:
    """Read a maze, picture or graph. `start` and `exit`, as (x, y), replace the file's own."""
    progress = Progress()
    start, exit = (None if end is None else (end[0], end[1]) for end in (start, exit))
    with naming(path, MazeError):
        typed = tuple(f"{x},{y}" for x, y in filter(None, (start, exit)))
        document = read_document(replace(Origin.of(Path(path)), ends=typed), progress)
        return document.with_ends(start, exit, progress).build_for_script(progress)
