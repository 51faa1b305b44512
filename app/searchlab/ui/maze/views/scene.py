"""One search at one step, as a picture. The canvas paints it, and so do the exports."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal, Protocol

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from searchlab.core.i18n import _
from searchlab.maze.builders.base import Ends
from searchlab.maze.diagram import Diagram
from searchlab.maze.document import Document, End
from searchlab.maze.labels import LabelKind, label_in_force
from searchlab.maze.model import Point
from searchlab.maze.playable import Search
from searchlab.maze.session import Built
from searchlab.maze.session.opened import Opened
from searchlab.ui import theme
from searchlab.ui.maze.drawing import shapes
from searchlab.ui.maze.drawing.moment import Moment
from searchlab.ui.maze.viewport import View

PanelName = Literal["edit", "inspector", "walls"]

MARKERS: dict[End, Callable[[QPainter, QRectF], None]] = {
    "start": shapes.start,
    "exit": shapes.exit,
}
MIN_MARKER = 24


class Layer(Protocol):
    """The part of a scene that is drawn into an image first, since that may take long."""

    @property
    def view(self) -> View: ...

    @property
    def is_slow(self) -> bool: ...

    def render(self) -> QImage: ...

    def paint(self, painter: QPainter) -> None: ...


Overlay = tuple[Layer, QImage | None]  # With no image, the layer is painted directly.


@dataclass(frozen=True)
class Scene(ABC):
    """It holds nothing that changes, so any thread may paint it. It also knows what lies where."""

    panels: ClassVar[tuple[PanelName, ...]]  # Those that apply.
    has_cells: ClassVar[bool] = False  # To paint on, and to walk through.

    opened: Opened
    document: Document
    built: Built | None
    ends: Ends
    search: Search | None
    step: int
    view: View
    pixel_ratio: float
    shows_reading: bool = False
    inspected: Point | None = None
    dragged: Diagram | None = None  # With a vertex that is on its way to another place.
    label: LabelKind | None = None  # None is what the algorithm chooses by.

    @staticmethod
    def paint_visited(painter: QPainter, box: QRectF, is_backward: bool = False) -> None:
        """The legend's mark for a node that was expanded."""
        shapes.explored(painter, box, is_backward=is_backward)

    @classmethod
    def first_advice(cls) -> str:
        """What the status line says before the first step."""
        return _("Press <b>Play</b>, or click to choose another start and exit.")

    @abstractmethod
    def paint(self, painter: QPainter, overlay: Overlay | None) -> None:
        """All but the markers, which go over whatever else is drawn."""

    @abstractmethod
    def box_of(self, point: Point) -> QRectF:
        """Where a cell or a vertex is on the screen."""

    @abstractmethod
    def point_at(self, at: QPointF) -> Point | None:
        """The cell or the vertex at this spot of the screen."""

    @abstractmethod
    def next_point(self, point: Point, right: int, down: int) -> Point:
        """Where an arrow key takes the cursor."""

    @abstractmethod
    def name_of(self, point: Point) -> str:
        """For the status line."""

    def node_spot_at(self, at: QPointF) -> Point | None:
        """What the inspector explains when the pointer is here."""
        return self.point_at(at)

    def floor_near(self, at: QPointF) -> Point | None:
        """Where a marker that is dragged to this spot stands."""
        return self.point_at(at)

    def end_at(self, at: QPointF) -> Point | None:
        """Where a click on this spot puts an end."""
        return self.floor_near(at)

    def marker_box(self, point: Point, end: End = "start") -> QRectF:
        box = self.box_of(point)
        return shapes.square(box.center(), max(MIN_MARKER, box.width() * 0.6))

    def drawn_marker_box(self, point: Point, end: End) -> QRectF:
        """A marker may step aside for a figure. It can still be dragged by its usual box."""
        return self.marker_box(point, end)

    def marker_at(self, at: QPointF) -> End | None:
        for end, point in reversed([*zip(MARKERS, self.ends, strict=True)]):  # The exit is on top.
            boxes = (self.marker_box, self.drawn_marker_box)
            if point and any(box(point, end).contains(at) for box in boxes):
                return end
        return None

    @property
    def moment(self) -> Moment | None:
        if self.search is None:
            return None
        step = min(self.step, self.search.length)
        label = label_in_force(self.search, self.label)
        return Moment(
            self.search, step, self.view, self.pixel_ratio, theme.is_dark(), self.inspected, label
        )

    @property
    def layer(self) -> Layer | None:
        """What `paint` wants as an image."""
        return None

    def paint_directly(self, painter: QPainter) -> None:
        """All of it, with no image in between, so that a PDF or an SVG gets shapes and text."""
        layer = self.layer
        self.paint(painter, (layer, None) if layer else None)
        self.paint_markers(painter)

    def paint_overlay(self, painter: QPainter, overlay: Overlay) -> None:
        """An image that lags behind the zoom still lands on the right place."""
        layer, image = overlay
        if image is None:
            layer.paint(painter)
            return
        then = layer.view
        covered = (-then.left, -then.top, then.width, then.height)
        painter.drawImage(self.view.rect_of(*(pixels / then.scale for pixels in covered)), image)

    def paint_markers(self, painter: QPainter) -> None:
        for point in self.document.more_exits:
            shapes.exit(painter, self.drawn_marker_box(point, "exit"))
        for (end, paint), at in zip(MARKERS.items(), self.ends, strict=True):
            if at:
                paint(painter, self.drawn_marker_box(at, end))
