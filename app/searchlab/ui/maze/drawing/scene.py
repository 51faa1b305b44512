"""One search at one step, as a picture. The canvas paints it, and so do the exports."""

from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from searchlab.maze.builders.base import Ends
from searchlab.maze.document import Document
from searchlab.maze.layout import Places
from searchlab.maze.model import Point
from searchlab.maze.overview import Levels
from searchlab.maze.playable import Search
from searchlab.maze.session import Built, MazeSession
from searchlab.ui import theme
from searchlab.ui.maze.drawing import graph_view, ground, shapes
from searchlab.ui.maze.drawing.overlay import Moment, route_ink
from searchlab.ui.maze.viewport import View

MARKERS = {"start": shapes.start, "exit": shapes.exit}
_MIN_MARKER = 24


@dataclass(frozen=True)
class Scene:
    """It holds nothing that changes, so any thread may paint it."""

    document: Document
    built: Built | None
    picture: Levels | None
    places: Places | None
    ends: Ends
    search: Search | None
    step: int
    view: View
    pixel_ratio: float
    shows_reading: bool = False
    inspected: Point | None = None

    @classmethod
    def of(cls, session: MazeSession, algorithm: str, view: View, pixel_ratio: float) -> Self:
        assert session.document
        built, search = session.built, session.searches.get(algorithm)
        picture = (built and built.mended) or session.picture
        state = built, picture, session.places, session.ends, search, session.playback.step
        return cls(session.document, *state, view, pixel_ratio)

    @property
    def moment(self) -> Moment | None:
        if self.search is None:
            return None
        step = min(self.step, self.search.length)
        return Moment(
            self.search, step, self.view, self.pixel_ratio, theme.is_dark(), self.inspected
        )

    @property
    def has_overlay(self) -> bool:
        return bool(self.search and self.step and not self.document.builder.graph)

    def cell_box(self, cell: Point) -> QRectF:
        if self.places is not None:
            return graph_view.vertex_box(self.view, self.places, cell[0])
        return self.view.rect_of(*cell, 1, 1)

    def marker_box(self, cell: Point) -> QRectF:
        box = self.cell_box(cell)
        if self.places is not None:  # Beside the vertex, so that its number stays in view.
            return shapes.square(box.topLeft() - QPointF(7, 7), _MIN_MARKER)
        return shapes.square(box.center(), max(_MIN_MARKER, box.width() * 0.6))

    def paint(self, painter: QPainter, overlay: tuple[Moment, QImage] | None) -> None:
        """All but the markers, which go over whatever else is drawn."""
        if not (graph := self.document.builder.graph):
            self._paint_ground(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if graph and self.places is None:
            box = QRectF(0, 0, self.view.width, self.view.height)
            graph_view.paint_too_large(painter, box, graph, self.moment)
        elif graph and self.places is not None:
            graph_view.paint_graph(painter, self.view, graph, self.places, self.moment)
        elif overlay:
            self._paint_overlay(painter, *overlay)

    def paint_markers(self, painter: QPainter) -> None:
        if self.document.builder.graph and self.places is None:
            return
        for cell in self.document.more_exits:
            shapes.exit(painter, self.marker_box(cell))
        for paint, end in zip(MARKERS.values(), self.ends, strict=True):
            if end:
                paint(painter, self.marker_box(end))

    def _paint_ground(self, painter: QPainter) -> None:
        view, built, picture, now = self.view, self.built, self.picture, self.moment
        if picture:
            ground.paint_picture(painter, view, picture)
        elif built:
            bounds = view.rect_of(0, 0, built.maze.width, built.maze.height)
            painter.fillRect(bounds, theme.colour("floor"))
        if now and now.step:
            ground.paint_explored(painter, view, now.search.explored, now.step, bool(picture))
        if built and not picture:
            ground.paint_grid(painter, view, built.maze, built.layers)
        elif built and self.shows_reading:
            ground.paint_reading(painter, view, built.layers)

    def _paint_overlay(self, painter: QPainter, moment: Moment, image: QImage) -> None:
        view, then = self.view, moment.view  # An overlay that lags still lands on the right cells.
        covered = (-then.left, -then.top, then.width, then.height)
        painter.drawImage(view.rect_of(*(pixels / then.scale for pixels in covered)), image)
        if moment.current is not None:
            centre = view.centre_of(*moment.search.maze.point_of(moment.current))
            side = min(max(view.scale, 14), max(22, view.scale / 2))
            shapes.current(painter, shapes.square(centre, side), route_ink(moment.search))
