"""Every change to the open maze. Stepping and seeking are in `core/playback.py`.

A command says only what it changes. `EditCommand` does the executing and the undoing for all.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from searchlab.core.i18n import N_, _
from searchlab.core.playback import END, SeekCommand
from searchlab.maze.document import Document, End
from searchlab.maze.model import WALL, Point
from searchlab.maze.session.session import MazeSession
from searchlab.maze.settings import MAX_PANES, Pane, Settings, StepKind, is_own
from searchlab.maze.strategies import CLASSIC, STRATEGIES
from searchlab.maze.strokes import FLOOR, Stroke


@dataclass(eq=False)
class EditCommand(ABC):
    """Swaps one Document for another. Undo also brings back the place on the timeline."""

    session: MazeSession

    def __post_init__(self) -> None:
        session = self.session
        assert session.document, "no control offers an edit before a maze is open"
        self.before = session.document
        self.after = self.change(self.before)
        self._position = session.playback.position
        has_stepped = session.playback.history.undo_name is not None
        self._stepped_from = session.position_after_edit if has_stepped else self._position

    @property
    @abstractmethod
    def name(self) -> str:
        """What follows "Undo"."""

    @abstractmethod
    def change(self, document: Document) -> Document:
        """The document after this command."""

    @property
    def usual_position(self) -> int:
        """A timeline at its end stays there, so that the route follows the change."""
        return END if self._position == END else 0

    def execute(self) -> None:
        self.session.show(self.after, self.usual_position)

    def undo(self) -> None:
        self.session.show(self.before, self._stepped_from)
        if self._stepped_from != self._position:
            # The steps that led up to this edit come back as one, so that they too can be undone.
            playback = self.session.playback
            playback.history.run(SeekCommand(playback, self._position, N_("jump on the timeline")))


@dataclass(eq=False)
class PlaceEndCommand(EditCommand):
    """Moves the start or the exit."""

    end: End
    point: Point
    how: Literal["click", "drag", "drop"] = "click"

    @property
    def name(self) -> str:
        return _("move the start") if self.end == "start" else _("move the exit")

    def change(self, document: Document) -> Document:
        if self.how == "click":
            document = replace(document, next_end="exit" if self.end == "start" else "start")
        if self.end == "start":
            return replace(document, start=self.point)
        return replace(document, exit=self.point, more_exits=())

    def execute(self) -> None:
        is_last_end = all(self.after.ends) and (self.end == "exit" or self.before.start is None)
        if self.how != "click":
            self.session.show(self.after, END, is_draft=self.how == "drag")
        elif is_last_end:
            self.session.show(self.after, 0, playing=True)
        else:
            super().execute()


@dataclass(eq=False)
class ChooseAlgorithmCommand(EditCommand):
    """In a race of algorithms, this enters one or withdraws it."""

    algorithm: str

    @property
    def name(self) -> str:
        is_gone = self.algorithm not in self.after.algorithms
        name = _("withdraw {algorithm}") if is_gone else _("choose {algorithm}")
        return name.format(algorithm=label_of(self.algorithm, self.session))

    def change(self, document: Document) -> Document:
        algorithm, racers = self.algorithm, document.algorithms
        if document.is_race_of_rules and not is_own(algorithm):
            panes = tuple(replace(pane, algorithm=algorithm) for pane in document.panes)
            return replace(document, panes=panes)
        if document.is_race_of_rules or not document.is_race:
            return _with_algorithms(document, [algorithm], algorithm)
        if algorithm in racers:
            others = [key for key in racers if key != algorithm]
            return _with_algorithms(document, others, document.algorithm)
        if has_no_room(document):
            return document
        return _with_algorithms(document, [*racers, algorithm], algorithm)


@dataclass(eq=False)
class PlayOwnCommand(EditCommand):
    """Shows a student's searches at their end. One of them alone joins a race that has room."""

    keys: Sequence[str]

    @property
    def name(self) -> str:
        if len(self.keys) > 1:
            return _("start a race")
        return _("choose {algorithm}").format(algorithm=label_of(self.keys[0], self.session))

    def change(self, document: Document) -> Document:
        racers = list(dict.fromkeys((*document.algorithms, *self.keys)))
        is_race = document.is_race and not document.is_race_of_rules
        joins = is_race and len(self.keys) == 1 and len(racers) <= MAX_PANES
        return _with_algorithms(document, racers if joins else list(self.keys), self.keys[0])

    def execute(self) -> None:
        self.session.show(self.after, END)


@dataclass(eq=False)
class StartRaceCommand(EditCommand):
    """Sets the classic algorithms against each other, and against the chosen one."""

    @property
    def name(self) -> str:
        return _("start a race")

    def change(self, document: Document) -> Document:
        racers = list(dict.fromkeys((*CLASSIC, document.algorithm)))
        return _with_algorithms(document, racers[-MAX_PANES:], document.algorithm)

    def execute(self) -> None:
        self.session.show(self.after, 0)


@dataclass(eq=False)
class RaceRulesCommand(EditCommand):
    """Adds a pane with the same algorithm, whose rules can then be changed."""

    pane: int

    @property
    def name(self) -> str:
        return _("race other rules")

    def change(self, document: Document) -> Document:
        pane = document.panes[self.pane]
        panes = document.panes if document.is_race_of_rules else (pane,)
        return replace(document, panes=(*panes, pane), chosen=0)


@dataclass(eq=False)
class EndRaceCommand(EditCommand):
    """Keeps one pane."""

    pane: int

    @property
    def name(self) -> str:
        return _("end the race")

    def change(self, document: Document) -> Document:
        return replace(document, panes=(document.panes[self.pane],), chosen=0)


@dataclass(eq=False)
class ShowResultCommand(EditCommand):
    """Goes to the end of a search that was chosen in the Compare tab."""

    document: Document

    @property
    def name(self) -> str:
        return _("watch a compared search")

    def change(self, document: Document) -> Document:
        return self.document

    def execute(self) -> None:
        self.session.show(self.after, END)


@dataclass(eq=False)
class ChangeRulesCommand(EditCommand):
    """Where an algorithm races itself, only one pane changes. Otherwise all do."""

    changes: dict[str, Any]  # Fields of Rules.
    pane: int = 0

    @property
    def name(self) -> str:
        return _("change the rules")

    def change(self, document: Document) -> Document:
        panes = list(document.panes)
        for number in [self.pane] if document.is_race_of_rules else range(len(panes)):
            panes[number] = replace(
                panes[number], rules=replace(panes[number].rules, **self.changes)
            )
        return replace(document, panes=tuple(panes))

    def execute(self) -> None:
        # The weight's slider sends many of these, and each result is worth showing.
        self.session.show(self.after, self.usual_position, is_draft="weight" in self.changes)


@dataclass(eq=False)
class ChangeReadingCommand(EditCommand):
    """Changes how a picture becomes a graph, and shows the route that follows."""

    action: str  # Marked with N_.
    settings: Settings

    @property
    def name(self) -> str:
        return _(self.action)

    def change(self, document: Document) -> Document:
        return replace(document, settings=self.settings)

    def execute(self) -> None:
        self.session.show(self.after, END, is_draft=True)


@dataclass(eq=False)
class ChooseStepCommand(EditCommand):
    """Steps through a picture by its cells, or by its pixels."""

    step: StepKind

    @property
    def name(self) -> str:
        return _("step by cells") if self.step == "cell" else _("step by pixels")

    def change(self, document: Document) -> Document:
        costs = "walls" if self.step == "cell" else document.settings.costs
        return replace(document, settings=replace(document.settings, step=self.step, costs=costs))


@dataclass(eq=False)
class ToggleDiagonalsCommand(EditCommand):
    """Allows diagonal moves, or forbids them."""

    @property
    def name(self) -> str:
        return _("change the rules")

    def change(self, document: Document) -> Document:
        settings = document.settings
        return replace(document, settings=replace(settings, diagonal=not settings.diagonal))


@dataclass(eq=False)
class PaintCommand(EditCommand):
    """While a stroke is drawn, each longer version of it replaces the one before."""

    stroke: Stroke
    is_continued: bool = False

    @property
    def name(self) -> str:
        names = {WALL: _("paint a wall"), FLOOR: _("erase")}
        return names.get(self.stroke.cost, _("paint terrain"))

    def change(self, document: Document) -> Document:
        earlier = document.strokes[:-1] if self.is_continued else document.strokes
        return replace(document, strokes=(*earlier, self.stroke))

    def execute(self) -> None:
        self.session.show(self.after, self.usual_position, is_draft=True)


@dataclass(eq=False)
class RemedyCommand(EditCommand):
    """Paints the stroke that a warning offers, and shows the route that follows."""

    stroke: Stroke

    @property
    def name(self) -> str:
        return _("paint a wall") if self.stroke.cost == WALL else _("open a wall")

    def change(self, document: Document) -> Document:
        is_painted = self.stroke in document.strokes  # A second click came before the new route.
        return (
            document if is_painted else replace(document, strokes=(*document.strokes, self.stroke))
        )

    def execute(self) -> None:
        self.session.show(self.after, END)


def has_no_room(document: Document) -> bool:
    """Whether one algorithm must leave the race before another can enter."""
    return len(set(document.algorithms)) == MAX_PANES


def label_of(algorithm: str, session: MazeSession) -> str:
    if is_own(algorithm):
        own = session.own_by_key.get(algorithm)
        return own.label if own else ""
    return _(STRATEGIES[algorithm].label)


def _with_algorithms(document: Document, algorithms: list[str], chosen: str) -> Document:
    """The panes come in the order of the toolbar, and share the rules."""
    in_order = [key for key in STRATEGIES if key in algorithms]
    in_order += sorted(filter(is_own, algorithms), key=lambda key: (len(key), key))
    panes = tuple(Pane(key, document.rules) for key in in_order)
    return replace(
        document, panes=panes, chosen=in_order.index(chosen) if chosen in in_order else 0
    )
