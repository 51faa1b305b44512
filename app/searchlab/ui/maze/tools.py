"""What the user has in hand: the open panel, the brush, and the cell pointed at. None is undone."""

from typing import Any, Literal

from PySide6.QtCore import QPointF

from searchlab.core.observer import Observable
from searchlab.core.playback import END
from searchlab.maze.diagram import Diagram
from searchlab.maze.document import End
from searchlab.maze.labels import LabelKind, label_choices, label_in_force
from searchlab.maze.model import WALL, Point
from searchlab.maze.picture.remedies import Obstacle
from searchlab.maze.playable import Search
from searchlab.maze.session import MazeSession
from searchlab.maze.session.quiz import Quiz
from searchlab.maze.strokes import FLOOR
from searchlab.ui.maze.drawing.new_edge import NewEdge
from searchlab.ui.maze.views import scene_class
from searchlab.ui.maze.views.scene import PanelName, Scene

Brush = Literal["wall", "erase", "terrain"]


class Tools(Observable):
    """The state that the views of the Maze tab share with each other."""

    def __init__(self, session: MazeSession) -> None:
        super().__init__()
        self._session = session
        self.panel: PanelName | None = None
        self.brush: Brush = "wall"
        self.terrain_cost, self.radius = 5, 0
        self.brush_at: QPointF | None = None  # On the canvas.
        self.ghost: tuple[End, Point] | None = None  # What a click would place.
        self.pointed: Point | None = None
        self.cursor: Point | None = None  # The keyboard's, while it shows.
        self.last_cursor: Point = (0, 0)  # Where it will show next.
        self.pinned: Point | None = None  # Chosen by a click, until the next.
        self.lane: int | None = None  # In a race, the pane that was last under the pointer.
        self.clicked_lane = 0
        self.draws_one_way = False  # The direction of a new edge, in a graph that has none yet.
        self.new_edge: NewEdge | None = None
        self.dragged: Diagram | None = None  # With a vertex that is on its way to another place.
        self.doubtful_spots: tuple[Point, ...] = ()  # Those that the quiet line warns of.
        self.obstacle: Obstacle | None = None  # While the quiet line says that there is no route.
        self.shows_code = False  # In the inspector, in place of the answer.
        self.is_checking = False  # The inspector has a box for the user's own answer.
        self.label: LabelKind | None = None  # None is what the algorithm chooses by.
        self.is_presenting = False
        self.magnified = 1.0  # How many times larger Present shows everything.
        self.quiz = Quiz(session)

    def set(self, **values: Any) -> None:
        if any(getattr(self, name) != value for name, value in values.items()):
            vars(self).update(values)
            self.notify()

    def open(self, panel: PanelName | None) -> None:
        if panel:
            self._session.walk.end()
        if panel != "inspector":
            self.quiz.end()
        if panel == "edit":  # With the timeline at its end, the route follows the brush.
            self._session.playback.jump(END)
        self.set(panel=panel, pinned=None, brush_at=None, ghost=None, new_edge=None)

    def toggle(self, panel: PanelName) -> None:
        self.open(None if self.panel == panel else panel)

    def put_away(self) -> None:
        """Hide the cursor, and all that follows it."""
        self.set(cursor=None, pointed=None, brush_at=None, ghost=None, new_edge=None)

    def pin(self, cell: Point) -> None:
        self.set(pinned=None if cell == self.pinned else cell)

    @property
    def places_ends(self) -> bool:
        """In front of a class, a stray click must not begin the search again."""
        return not (self.is_presenting or self.quiz.is_on)

    @property
    def is_painting(self) -> bool:
        return self.panel == "edit" and bool(self.scene_class and self.scene_class.has_cells)

    @property
    def takes_cells(self) -> bool:
        """On a picture of a regular grid, the brush changes whole cells and walls."""
        built = self._session.built
        return bool(built and built.maze.placement and built.maze.grid)

    @property
    def cost(self) -> int:
        """What the brush leaves."""
        return {"wall": WALL, "erase": FLOOR, "terrain": self.terrain_cost}[self.brush]

    @property
    def inspected(self) -> Point | None:
        return (self.pointed or self.pinned) if self.panel == "inspector" else None

    def next_label(self) -> None:
        if search := self.search:
            choices = label_choices(search)
            now = choices.index(label_in_force(search, self.label))
            self.set(label=choices[(now + 1) % len(choices)])

    def toggle_quiz(self) -> None:
        if self.quiz.is_on:
            self.quiz.end()
        else:
            self.open("inspector")
            self.set(is_checking=False)
            self.quiz.begin()

    @property
    def scene_class(self) -> type[Scene] | None:
        return self.scene_class_for(self.search)

    def scene_class_for(self, search: Search | None) -> type[Scene] | None:
        """After an edit the old search stands in, and so the view is the one that fits it."""
        document, shown = self._session.document, search or self._session.built
        return scene_class(document, shown.maze if shown else None) if document else None

    @property
    def panels(self) -> tuple[PanelName, ...]:
        """Those that apply to the open maze."""
        return self.scene_class.panels if self.scene_class else ("edit", "inspector")

    @property
    def inspected_pane(self) -> int:
        document = self._session.document
        if document and self.lane is not None and self.lane < len(document.panes):
            return self.lane
        return document.chosen if document else 0

    @property
    def ruled_pane(self) -> int:
        """The pane whose rules are shown and changed."""
        document = self._session.document
        if document and document.is_race_of_rules:
            return min(self.clicked_lane, len(document.panes) - 1)
        return document.chosen if document else 0

    @property
    def algorithm(self) -> str:
        """The one that the inspector explains."""
        document = self._session.document
        return document.algorithms[self.inspected_pane] if document else ""

    @property
    def search(self) -> Search | None:
        return self._session.search_in(self.inspected_pane)
