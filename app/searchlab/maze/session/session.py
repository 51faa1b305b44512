"""The open maze: Document → Maze → search, kept up to date off the UI thread."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from searchlab.core.history import History, Layered
from searchlab.core.i18n import _
from searchlab.core.playback import END, Playback
from searchlab.core.work import Progress, Runner
from searchlab.maze.builders.base import Ends
from searchlab.maze.document import Document, Origin, open_document
from searchlab.maze.model import Maze
from searchlab.maze.overview import Levels
from searchlab.maze.playable import Search, run_searches
from searchlab.maze.session.built import Built
from searchlab.maze.session.events import Events, Then
from searchlab.maze.session.opened import Bookmark, OpenCommand, Opened, forget_old_mazes
from searchlab.maze.session.owns import Owns, renewed, with_file
from searchlab.maze.session.walk import Walk
from searchlab.maze.settings import Pane, is_own
from searchlab.maze.solver import MazeSolver
from searchlab.maze.strategies import STRATEGIES, BFSStrategy, DijkstraStrategy
from searchlab.maze.student import Finding, OwnAlgorithm
from searchlab.search.rules import Rules

_ROOM_FOR_TWO = 50_000_000  # Cells.


class Tested(NamedTuple):
    """What the test of a student's search found, and the maze that was open for it."""

    own: OwnAlgorithm
    origin: Origin
    sentence: str


class MazeSession:
    """The model of the Maze tab. Views read it, and change it by Commands and by its methods."""

    def __init__(self, runner: Runner) -> None:
        # These last as long as the app.
        self._runner = runner
        self.events = Events()
        self.playback, self.walk, self.edits = Playback(), Walk(), History()
        self.history = Layered(self.walk.history, Layered(self.playback.history, self.edits))
        self.own_by_key: Owns = {}  # Never saved: only the user's choice loads a search.
        self.new_owns: tuple[OwnAlgorithm, ...] = ()  # Those that the last save of a file added.
        self.finding: Tested | None = None
        self._last_choices: dict[Path, dict[str, Any]] = {}
        self.playback.subscribe(self._on_step)

        # These last while a maze is on its way.
        self.is_opening = False
        self.last_origin: Origin | None = None  # Even if it failed to open.
        self._after_restoring: list[Then] | None = None  # None unless work is coming back.

        # This lasts until another maze is opened.
        self.opened: Opened | None = None

        # These last until the next edit.
        self.document: Document | None = None
        self.position_after_edit = 0
        self.built: Built | None = None
        self.searches: tuple[Search, ...] = ()  # By pane.
        self.is_working = False

    def forget_observers(self) -> None:
        """The views are about to be replaced."""
        for subject in (self.events, self.playback, self.walk):
            subject.forget_observers()
        self.playback.subscribe(self._on_step)

    @property
    def owns(self) -> tuple[OwnAlgorithm, ...]:
        """All the student's searches that are loaded."""
        return tuple(self.own_by_key.values())

    @property
    def own(self) -> OwnAlgorithm | None:
        """The first of them."""
        return next(iter(self.owns), None)

    def key_of(self, own: OwnAlgorithm) -> str:
        """What stands for a loaded search as the algorithm of a pane."""
        return {each: key for key, each in self.own_by_key.items()}[own]

    @property
    def picture(self) -> Levels | None:
        return self.opened.picture if self.opened else None

    @property
    def search(self) -> Search | None:
        return self.search_in(self.document.chosen) if self.document else None

    def search_in(self, pane: int) -> Search | None:
        """After an edit, the old search stands in until the new one is there."""
        algorithms = self.document.algorithms if self.document else ()
        if pane >= len(algorithms):
            return None
        candidates = (*self.searches[pane : pane + 1], *self.searches)
        return next((each for each in candidates if each.pane.algorithm == algorithms[pane]), None)

    @property
    def is_modified(self) -> bool:
        if not (self.opened and self.document):
            return False
        return self.document.work != self.opened.saved_work

    @property
    def ends(self) -> Ends:
        """Where the markers stand: reading a picture may have moved the clicks to its floor."""
        document, built = self.document, self.built
        if document is None:
            return None, None
        if built is None or built.document.blueprint is not document.blueprint:
            return document.ends
        start, exit = built.end_spots
        start = start if document.start == built.document.start else document.start
        exit = exit if document.exit == built.document.exit else document.exit
        return start, exit

    def open(self, path: Path) -> None:
        self.open_origin(Origin.of(path))

    def open_origin(self, origin: Origin) -> None:
        def begin() -> None:
            self.last_origin = origin
            self.load(partial(_read_after, self.document, origin))

        self.when_restored(begin)

    def load(self, read: Callable[[Progress], Document], position: int = 0) -> None:
        """Open a maze, in a way that can be undone. If this fails, the open maze stays."""

        def replace_open_maze(opened: Opened) -> None:
            after = Bookmark(opened, opened.first_document, position)
            if self.opened and self.document:
                before = Bookmark(self.opened, self.document, self.playback.position)
                self.edits.run(OpenCommand(self._go_to, before, after))
                forget_old_mazes(self.edits)
            else:
                self._go_to(after)

        def done(opened: Opened) -> None:
            self.unless_painting_is_lost(partial(replace_open_maze, opened))

        self.when_restored(partial(self._read, read, done, self.events.failed.notify))

    def restore(
        self,
        read: Callable[[Progress], Document],
        position: int,
        is_modified: bool,
        report: Callable[[Exception], None],
    ) -> None:
        """Bring back earlier work. Until it is there, opening and saving wait for it."""

        def replace_open_maze(opened: Opened) -> None:
            opened.saved_work = None if is_modified else opened.first_document.work
            self.edits.clear()  # Undo would put the painting where the next edit loses it.
            self._go_to(Bookmark(opened, opened.first_document, position))

        def done(opened: Opened) -> None:
            self.unless_painting_is_lost(partial(replace_open_maze, opened))
            self._end_restoring()

        def failed(error: Exception) -> None:
            self._end_restoring()
            report(error)

        self._after_restoring = self._after_restoring or []
        self._read(read, done, failed)

    def when_restored(self, then: Then) -> None:
        """Call `then` now, or as soon as the work that is coming back is there."""
        if self._after_restoring is None:
            then()
        else:
            self._after_restoring.append(then)

    def unless_painting_is_lost(self, then: Then) -> None:
        """Call `then` once all painting is saved, or the user has given it up."""
        asked_about = self.document.work if self.document else None

        def answered() -> None:
            if self.document and self.document.work != asked_about:
                self.unless_painting_is_lost(then)  # There is more, painted during the save.
            else:
                then()

        if self.is_modified:
            self.events.would_lose_painting.notify(answered)
        else:
            then()

    def _end_restoring(self) -> None:
        waiting, self._after_restoring = self._after_restoring or [], None
        for then in waiting:
            then()

    def _read(
        self,
        read: Callable[[Progress], Document],
        done: Callable[[Opened], None],
        failed: Callable[[Exception], None],
    ) -> None:
        def on_done(opened: Opened) -> None:
            self.is_opening = False
            done(opened)

        def on_failed(error: Exception) -> None:
            self.is_opening = False
            failed(error)

        self.is_opening = True
        self._runner.submit("open", lambda progress: Opened.of(read(progress)), on_done, on_failed)

    def _go_to(self, bookmark: Bookmark) -> None:
        opened, document, position = bookmark
        if (old := self.document) and old.is_picture and old.origin.path:
            choices = {name: getattr(old, name) for name in ("start", "exit", "settings")}
            self._last_choices[old.origin.path] = choices
        document = self._without_unloaded(document)
        # All change together, before any view looks.
        self.opened, self.document, self.built, self.searches = opened, document, None, ()
        self._set_searches(())
        self.show(document, position if document.is_drawn else END)
        self.events.opened.notify()

    def last_choices(self, path: Path) -> dict[str, Any]:
        """The start, the exit and the settings that a picture was left with, if it was open."""
        return self._last_choices.get(path, {})

    def last_used(self, path: Path, progress: Progress) -> Document:
        """The file as it is open now, or read again with the clicks last made on it."""
        if (document := self.document) and document.origin.path == path:
            return document
        opened = _read_after(self.document, Origin.of(path), progress)
        return replace(opened, **self._last_choices.get(path, {}))

    def mark_saved(self, opened: Opened, document: Document, path: Path) -> None:
        """Another maze may be in front by the time that a save ends."""
        opened.saved_work, opened.saved_as = document.work, path
        self.events.saved.notify()

    def use_file(self, path: Path, names: Sequence[str]) -> None:
        """Load these searches of a student's file, beside those of other files."""
        self.new_owns = ()
        self._set_owns(with_file(self.own_by_key, path, names, in_use=()))

    def reload_files(self, names: Mapping[Path, Sequence[str]]) -> None:
        """Some code was saved, so all searches run again. `names` has those files' searches."""
        before = self.own_by_key
        owns, in_use = renewed(before), self.document.algorithms if self.document else ()
        for path in names.keys() & {own.path for own in self.owns}:
            owns = with_file(owns, path, names[path], in_use)
        self.new_owns = tuple(own for key, own in owns.items() if key not in before)
        self._set_owns(owns)

    def forget_file(self, path: Path) -> None:
        self.new_owns = ()
        self._set_owns({key: own for key, own in self.own_by_key.items() if own.path != path})

    def _set_owns(self, owns: Owns) -> None:
        before, self.own_by_key = self.own_by_key, owns
        running = filter(is_own, self.document.algorithms if self.document else ())
        if self.document and any(owns.get(key) is not before.get(key) for key in running):
            self.show(self.document, END)
        self.events.own_changed.notify()

    def show_finding(self, own: OwnAlgorithm, finding: Finding) -> None:
        """Open the maze on which the student's search failed its test, if it did."""
        if own not in self.owns:
            return
        if finding.maze:
            origin = Origin(lambda: _("Smallest failing maze"), finding.maze)
            self.finding = Tested(own, origin, finding.sentence)
            pane = Pane(self.key_of(own), self.document.rules if self.document else Rules())
            self.load(partial(_read_for_own, pane, origin), END)
        elif self.document:
            self.finding = Tested(own, self.document.origin, finding.sentence)
        self.events.own_changed.notify()

    def begin_walk(self) -> None:
        document, search = self.document, self.search
        if document and search:
            self.playback.jump(0)
            maze = search.maze
            counts_moves = document.has_made_up_costs or not maze.space.is_weighted
            self.walk.begin(maze, counts_moves)
            solver = MazeSolver(maze, BFSStrategy() if counts_moves else DijkstraStrategy())
            self._runner.submit(
                "walk", solver.solve, self.walk.compare_with, self.events.failed.notify
            )

    def show(
        self, document: Document, position: int, playing: bool = False, is_draft: bool = False
    ) -> None:
        """What Commands call. A draft, such as a drag in progress, lets running work finish."""
        document = self._without_unloaded(document)
        self.document, self.position_after_edit = document, position
        self.walk.end()
        self.playback.history.clear()
        # At the end, the old route stays in view until the new one is there, if there is room.
        if position != END or document.blueprint.width * document.blueprint.height > _ROOM_FOR_TWO:
            self._set_searches((), is_coming=all(document.ends))
        self.playback.jump(position, playing)
        if not (is_draft and self.is_working):
            self._build(document, is_draft)
        self.events.edited.notify()

    def _without_unloaded(self, document: Document) -> Document:
        """Undo may bring back the pane of a student's search that is no longer loaded."""
        return document.with_only({*STRATEGIES, *self.own_by_key})

    def _build(self, document: Document, is_draft: bool) -> None:
        def done(built: Built) -> None:
            self.built = built
            self._solve(document, built.maze)
            self.events.built.notify()

        self.is_working = True
        if self.built and self.built.still_holds_for(document, self.ends, is_draft):
            self._solve(document, self.built.maze_with(self.ends, document.more_exits))
        else:
            work = partial(Built.of, document, self.built)
            self._runner.submit("search", work, done, self._on_failed)

    def _solve(self, document: Document, maze: Maze) -> None:
        owns = self.own_by_key

        def work(progress: Progress) -> tuple[Search, ...]:
            if not all(document.ends):
                return ()
            return run_searches(document, maze, owns, progress)

        def done(searches: tuple[Search, ...]) -> None:
            self.is_working = False
            self._set_searches(searches)
            is_stuck = self.search and not self.search.stats.found
            if is_stuck and document.is_picture and not self.playback.step:
                self.playback.jump(END)  # Show at once how far one can get.
            if self.document and self.document is not document:
                self._build(self.document, is_draft=True)
            self.events.searched.notify()

        self._runner.submit("search", work, done, self._on_failed)

    def _set_searches(self, searches: tuple[Search, ...], is_coming: bool = False) -> None:
        self.searches = searches
        length = max((search.length for search in searches), default=0)
        self.playback.set_length(length, is_coming)

    def _on_step(self) -> None:
        if self.playback.playing or self.playback.position:
            self.walk.end()

    def _on_failed(self, error: Exception) -> None:
        self.is_working = False
        self._set_searches(())
        self.playback.jump(0)
        self.events.searched.notify()
        self.events.failed.notify(error)


def _read_after(old: Document | None, origin: Origin, progress: Progress) -> Document:
    """The next maze is searched as the last one was, unless it was saved with its own rules."""
    document = open_document(origin, progress)
    if old and not document.blueprint.choices:
        return replace(document, panes=old.panes, chosen=old.chosen)
    return document


def _read_for_own(pane: Pane, origin: Origin, progress: Progress) -> Document:
    return replace(open_document(origin, progress), panes=(pane,))
