"""The open maze: Document → Maze → search, kept up to date off the UI thread."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from searchlab.core.history import History, Layered
from searchlab.core.observer import Observable
from searchlab.core.playback import END, Playback
from searchlab.core.work import Progress, Runner
from searchlab.maze.builders.base import Ends
from searchlab.maze.document import Document, Origin, open_document
from searchlab.maze.layout import Places, lay_out
from searchlab.maze.model import Maze
from searchlab.maze.overview import Layers, Levels, means
from searchlab.maze.playable import Search, run_search
from searchlab.maze.search.solver import MazeSolver
from searchlab.maze.search.strategies import BFSStrategy, DijkstraStrategy
from searchlab.maze.strokes import Stroke, mended
from searchlab.maze.student import OwnAlgorithm
from searchlab.maze.walk import Walk

Then = Callable[[], object]

_ROOM_FOR_TWO = 50_000_000  # Cells.


@dataclass(frozen=True, eq=False)
class Built:
    document: Document  # What it was built from.
    maze: Maze
    layers: Layers
    mended: Levels | None  # The picture, if it has been painted on.


class MazeSession(Observable):
    """Views read `document`, `built`, `searches` and `playback`, and change them by Commands."""

    def __init__(
        self,
        runner: Runner,
        report: Callable[[Exception], None],
        ask_to_drop: Callable[[Then], object] = lambda go_on: go_on(),
    ) -> None:
        super().__init__()
        self.document: Document | None = None
        self.picture: Levels | None = None
        self.places: Places | None = None  # Of a graph's vertices, if it is drawn.
        self.last_origin: Origin | None = None  # Even if it failed to open.
        self.built: Built | None = None
        self.searches: dict[str, Search] = {}  # By algorithm.
        self.own: OwnAlgorithm | None = None  # Never saved: only the user's choice sets it.
        self.playback, self.walk, self.edits = Playback(), Walk(), History()
        self.history = Layered(self.walk.history, Layered(self.playback.history, self.edits))
        self.is_opening = self.is_working = False
        self.position_after_edit = 0
        self._runner, self._report, self._ask_to_drop = runner, report, ask_to_drop
        self._saved_strokes: tuple[Stroke, ...] | None = ()  # None if no file has these.
        self._last_choices: dict[Path, dict[str, Any]] = {}
        self.playback.subscribe(self._on_step)

    @property
    def search(self) -> Search | None:
        return self.searches.get(self.document.algorithm) if self.document else None

    @property
    def is_modified(self) -> bool:
        """Only painting counts: ends and options are a few clicks to set again."""
        return (self.document.strokes if self.document else ()) != self._saved_strokes

    @property
    def ends(self) -> Ends:
        """Where the markers stand: reading a picture may have moved the clicks to its floor."""
        document, built = self.document, self.built
        if document is None:
            return None, None
        if built is None:
            return document.ends
        start = built.maze.start_at if document.start == built.document.start else document.start
        exit = built.maze.exit_at if document.exit == built.document.exit else document.exit
        return start, exit

    def open(self, path: Path) -> None:
        self.open_origin(Origin.of(path))

    def open_origin(self, origin: Origin, position: int = 0) -> None:
        old = self.document

        def read(progress: Progress) -> Document:
            document = open_document(origin, progress, old.algorithm if old else "astar")
            is_racing = old and document.algorithm in old.race
            return replace(document, race=old.race) if old and is_racing else document

        self.last_origin = origin
        self.load(read, position)

    def load(
        self,
        read: Callable[[Progress], Document],
        position: int = 0,
        is_modified: bool | None = None,
        report: Callable[[Exception], None] | None = None,
    ) -> None:
        """If this fails, the maze that is open stays as it was.

        `is_modified` is for a maze whose strokes its file cannot tell of, as after a recovery.
        """

        def work(progress: Progress) -> tuple[Document, Levels | None, Places | None]:
            document = read(progress)
            picture, graph = document.builder.picture, document.builder.graph
            levels = None if picture is None else means(picture)
            return document, levels, lay_out(graph) if graph else None

        def done(opened: tuple[Document, Levels | None, Places | None]) -> None:
            self.is_opening = False
            if (old := self.document) and old.is_picture and old.origin.path:
                choices = {name: getattr(old, name) for name in ("start", "exit", "settings")}
                self._last_choices[old.origin.path] = choices
            self.document, self.picture, self.places = opened  # Together, before any view looks.
            document = self.document
            saved = {None: document.builder.strokes, False: document.strokes, True: None}
            self.built, self._saved_strokes = None, saved[is_modified]
            self._set_searches({})
            self.edits.clear()
            # A graph too large to draw has only its result to show.
            self.show(document, END if document.builder.graph and self.places is None else position)

        def failed(error: Exception) -> None:
            self.is_opening = False
            if not self.document:
                self._saved_strokes = ()
            (report or self._report)(error)

        def go_on() -> None:
            self.is_opening = True
            if not self.document:  # Unsaved strokes are worth a question even on their way back.
                self._saved_strokes = None if is_modified else ()
            self._runner.submit("open", work, done, failed)

        if self.is_modified:
            self._ask_to_drop(go_on)
        else:
            go_on()

    def last_used(self, path: Path, progress: Progress) -> Document:
        """The file as it is open now, or read again with the clicks last made on it."""
        if (document := self.document) and document.origin.path == path:
            return document
        return replace(open_document(Origin.of(path), progress), **self._last_choices.get(path, {}))

    def mark_saved(self, document: Document) -> None:
        if self.document and self.document.builder is document.builder:
            self._saved_strokes = document.strokes
            self.notify()

    def begin_walk(self) -> None:
        document, search = self.document, self.search
        if document and search:
            self.playback.jump(0)
            maze = search.maze
            # The costs that keep a route off a picture's walls are no measure of a walk.
            is_drawn = document.is_picture and document.settings.costs == "walls"
            counts_moves = is_drawn or (maze.dearest == 1 and not maze.diagonal)
            self.walk.begin(maze, counts_moves)
            solver = MazeSolver(maze, BFSStrategy() if counts_moves else DijkstraStrategy())
            self._runner.submit("walk", solver.solve, self.walk.compare_with, self._report)

    def show(
        self, document: Document, position: int, playing: bool = False, is_draft: bool = False
    ) -> None:
        """What Commands call. A draft, such as a drag in progress, lets running work finish."""
        self.document, self.position_after_edit = document, position
        self.walk.end()
        self.playback.history.clear()
        # At the end, the old route stays in view until the new one is there, if there is room.
        if position != END or document.builder.width * document.builder.height > _ROOM_FOR_TWO:
            self._set_searches({}, is_coming=all(document.ends))
        self.playback.jump(position, playing)
        if not (is_draft and self.is_working):
            self._build(document, is_draft)
        self.notify()

    def _build(self, document: Document, is_draft: bool) -> None:
        self.is_working = True
        if self.built and self._walls_still_hold(self.built, document, is_draft):
            self._solve(document, self.built.maze.with_ends(*self.ends, document.more_exits))
            return

        def work(progress: Progress) -> Built:
            maze = document.build(progress)
            picture, strokes = document.builder.picture, document.strokes
            levels = (
                means(mended(picture, maze, strokes)) if picture is not None and strokes else None
            )
            return Built(document, maze, Layers.of(maze, document.is_picture), levels)

        def done(built: Built) -> None:
            self.built = built
            self._solve(document, built.maze)
            self.notify()

        self._runner.submit("search", work, done, self._on_failed)

    def _walls_still_hold(self, built: Built, document: Document, is_draft: bool) -> bool:
        """A picture's walls depend on the clicks, but reading it again would make a drag lag."""
        old = built.document
        needs_reading = document.is_picture and old.ends != document.ends
        return (
            (old.settings.reading, old.settings.diagonal, old.strokes)
            == (document.settings.reading, document.settings.diagonal, document.strokes)
            and (is_draft or not needs_reading)
            and all(built.maze.costs[end[::-1]] for end in self.ends if end)
        )

    def _solve(self, document: Document, maze: Maze) -> None:
        def work(progress: Progress) -> dict[str, Search]:
            algorithms = document.algorithms if all(document.ends) else ()
            return {key: run_search(document, maze, key, self.own, progress) for key in algorithms}

        def done(searches: dict[str, Search]) -> None:
            self.is_working = False
            self._set_searches(searches)
            is_stuck = self.search and not self.search.stats.found
            if is_stuck and document.is_picture and not self.playback.step:
                self.playback.jump(END)  # Show at once how far one can get.
            if self.document and self.document is not document:
                self._build(self.document, is_draft=True)
            self.notify()

        self._runner.submit("search", work, done, self._on_failed)

    def _set_searches(self, searches: dict[str, Search], is_coming: bool = False) -> None:
        self.searches = searches
        length = max((search.length for search in searches.values()), default=0)
        self.playback.set_length(length, is_coming)

    def _on_step(self) -> None:
        if self.playback.playing or self.playback.position:
            self.walk.end()

    def _on_failed(self, error: Exception) -> None:
        self.is_working = False
        self._set_searches({})
        self.playback.jump(0)
        self.notify()
        self._report(error)
