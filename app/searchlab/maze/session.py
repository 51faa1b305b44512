"""The open maze: Document → Maze → search, kept up to date off the UI thread."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from searchlab.core.errors import naming
from searchlab.core.files import read_bytes
from searchlab.core.history import History, Layered
from searchlab.core.i18n import _
from searchlab.core.observer import Observable
from searchlab.core.playback import END, Playback
from searchlab.core.work import Progress, Runner
from searchlab.maze.builders import builder_for
from searchlab.maze.builders.base import Ends
from searchlab.maze.document import Document, Origin
from searchlab.maze.export import Rgb, standout_colour
from searchlab.maze.layout import Places, lay_out
from searchlab.maze.model import Maze
from searchlab.maze.overview import Layers, Levels, earliest, means
from searchlab.maze.search.inspection import Inspection
from searchlab.maze.search.solver import MazeSolver, SearchStats
from searchlab.maze.search.strategies import strategy_for
from searchlab.maze.search.trace import Nodes, Trace


@dataclass(frozen=True, eq=False)
class Built:
    document: Document  # What it was built from.
    maze: Maze
    layers: Layers


@dataclass(frozen=True, eq=False)
class Search:
    maze: Maze
    stats: SearchStats
    trace: Trace
    inspection: Inspection
    explored: Levels
    waiting: Nodes  # The size of the frontier after each step.
    route_colour: Rgb | None  # For a picture; a grid's comes from the theme.

    @property
    def solved_at(self) -> int:
        """The step that takes an exit; NEVER if none does."""
        return min(int(self.explored[0][y, x]) for x, y in self.maze.exits)


class MazeSession(Observable):
    """Views read `document`, `built`, `search` and `playback`, and change them by Commands."""

    def __init__(self, runner: Runner, report: Callable[[Exception], None]) -> None:
        super().__init__()
        self.document: Document | None = None
        self.picture: Levels | None = None
        self.places: Places | None = None  # Of a graph's vertices, if it is drawn.
        self.last_origin: Origin | None = None  # Even if it failed to open.
        self.built: Built | None = None
        self.search: Search | None = None
        self.playback = Playback()
        self.edits = History()
        self.history = Layered(self.playback.history, self.edits)
        self.is_opening = self.is_working = False
        self.position_after_edit = 0
        self._runner, self._report = runner, report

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
        self.open_origin(Origin(path.name, lambda: read_bytes(path), path))

    def open_origin(self, origin: Origin) -> None:
        """If this fails, the maze that is open stays as it was."""

        def work(progress: Progress) -> tuple[Document, Levels | None, Places | None]:
            progress.begin(_("Opening {name}…").format(name=origin.name))
            with naming(origin.name):
                builder = builder_for(origin.read(), origin.page, origin.walls, progress)
                start, exit = builder.propose_ends(progress)
            document = Document(
                origin,
                builder,
                start,
                exit,
                next_end="exit" if start and not exit else "start",
                algorithm=builder.algorithm or algorithm,
                settings=builder.settings,
                more_exits=builder.more_exits,
            )
            picture = None if builder.picture is None else means(builder.picture)
            return document, picture, lay_out(builder.graph) if builder.graph else None

        def done(opened: tuple[Document, Levels | None, Places | None]) -> None:
            self.is_opening = False
            document, self.picture, self.places = opened
            self.built = None
            self._set_search(None)
            self.edits.clear()
            # A graph too large to draw has only its result to show.
            self.show(document, END if document.builder.graph and self.places is None else 0)

        def failed(error: Exception) -> None:
            self.is_opening = False
            self._report(error)

        algorithm = self.document.algorithm if self.document else "astar"
        self.is_opening, self.last_origin = True, origin
        self._runner.submit("open", work, done, failed)

    def show(
        self, document: Document, position: int, playing: bool = False, is_draft: bool = False
    ) -> None:
        """What Commands call. A draft, such as a drag in progress, lets running work finish."""
        self.document, self.position_after_edit = document, position
        self.playback.history.clear()
        if position != END:  # At the end, the old route stays in view until the new one is there.
            self._set_search(None, is_coming=all(document.ends))
        self.playback.jump(position, playing)
        if not (is_draft and self.is_working):
            self._build(document, is_draft)
        self.notify()

    def _build(self, document: Document, is_draft: bool) -> None:
        self.is_working = True
        if self.built and self._walls_still_hold(self.built, document, is_draft):
            self._solve(document, self.built.maze.with_ends(*self.ends))
            return

        def work(progress: Progress) -> Built:
            maze = document.builder.build(document.ends, document.settings, progress)
            return Built(document, maze, Layers.of(maze, document.is_picture))

        def done(built: Built) -> None:
            self.built = built
            self._solve(document, built.maze)
            self.notify()

        self._runner.submit("search", work, done, self._on_failed)

    def _walls_still_hold(self, built: Built, document: Document, is_draft: bool) -> bool:
        """A picture's walls depend on the clicks, but reading it again would make a drag lag."""
        needs_reading = document.is_picture and built.document.ends != document.ends
        return (
            built.document.settings == document.settings
            and (is_draft or not needs_reading)
            and all(built.maze.costs[end[::-1]] for end in self.ends if end)
        )

    def _solve(self, document: Document, maze: Maze) -> None:
        maze = replace(maze, more_exits=document.more_exits)

        def work(progress: Progress) -> Search | None:
            if not all(document.ends):
                return None
            strategy = strategy_for(document.algorithm, document.settings)
            solver = MazeSolver(maze, strategy)
            stats = solver.solve(progress, document.settings.go_on)
            assert stats.trace
            explored = earliest(stats.trace.closed.reshape(maze.costs.shape))
            picture = document.builder.picture
            colour = None if picture is None else standout_colour(picture, stats.path)
            return Search(
                maze,
                stats,
                stats.trace,
                Inspection(maze, strategy, stats.trace),
                explored,
                stats.trace.frontier_sizes(),
                colour,
            )

        def done(search: Search | None) -> None:
            self.is_working = False
            self._set_search(search)
            if search and not search.stats.found and document.is_picture and not self.playback.step:
                self.playback.jump(END)  # Show at once how far one can get.
            if self.document and self.document is not document:
                self._build(self.document, is_draft=True)
            self.notify()

        self._runner.submit("search", work, done, self._on_failed)

    def _set_search(self, search: Search | None, is_coming: bool = False) -> None:
        self.search = search
        self.playback.set_length(search.trace.steps if search else 0, is_coming)

    def _on_failed(self, error: Exception) -> None:
        self.is_working = False
        self._set_search(None)
        self.playback.jump(0)
        self.notify()
        self._report(error)
