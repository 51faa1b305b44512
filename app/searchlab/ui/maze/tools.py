"""What the user has in hand: the open panel, the brush, and the cell pointed at. None is undone."""

from typing import Any, Literal

from PySide6.QtCore import QPointF

from searchlab.core.observer import Observable
from searchlab.core.playback import END
from searchlab.maze.document import End
from searchlab.maze.model import WALL, Point
from searchlab.maze.playable import Search
from searchlab.maze.session import MazeSession
from searchlab.maze.strokes import FLOOR

PanelName = Literal["edit", "inspector", "walls"]
Brush = Literal["wall", "erase", "terrain"]


class Tools(Observable):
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
        self.lane = ""  # In a race, the algorithm whose pane was last under the pointer.

    def set(self, **values: Any) -> None:
        if any(getattr(self, name) != value for name, value in values.items()):
            vars(self).update(values)
            self.notify()

    def open(self, panel: PanelName | None) -> None:
        if panel:
            self._session.walk.end()
        if panel == "edit":  # With the timeline at its end, the route follows the brush.
            self._session.playback.jump(END)
        self.set(panel=panel, pinned=None, brush_at=None, ghost=None)

    def toggle(self, panel: PanelName) -> None:
        self.open(None if self.panel == panel else panel)

    def put_away(self) -> None:
        """Hide the cursor, and all that follows it."""
        self.set(cursor=None, pointed=None, brush_at=None, ghost=None)

    def pin(self, cell: Point) -> None:
        self.set(pinned=None if cell == self.pinned else cell)

    @property
    def cost(self) -> int:
        """What the brush leaves."""
        return {"wall": WALL, "erase": FLOOR, "terrain": self.terrain_cost}[self.brush]

    @property
    def inspected(self) -> Point | None:
        return (self.pointed or self.pinned) if self.panel == "inspector" else None

    @property
    def panels(self) -> tuple[PanelName, ...]:
        """Those that apply to the open maze."""
        document = self._session.document
        if document and document.builder.graph:
            return () if self._session.places is None else ("inspector",)
        return ("edit", "inspector", "walls") if self._session.picture else ("edit", "inspector")

    @property
    def algorithm(self) -> str:
        """The one that the inspector explains."""
        document = self._session.document
        return document.algorithm if document and self.lane not in document.race else self.lane

    @property
    def search(self) -> Search | None:
        return self._session.searches.get(self.algorithm)
