"""The canvas observes the session, the playback and the viewport, and only paints."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from searchlab.core.i18n import _
from searchlab.maze.document import End
from searchlab.maze.model import Point
from searchlab.maze.session import MazeSession
from searchlab.ui import theme
from searchlab.ui.jobs import Jobs
from searchlab.ui.maze import graph_view, ground, shapes
from searchlab.ui.maze.overlay import Moment, render_overlay, route_ink
from searchlab.ui.maze.viewport import Viewport

MARKERS = {"start": shapes.start, "exit": shapes.exit}
_MIN_MARKER = 24
_MAX_CELLS_IN_FRAME = 100_000  # In larger mazes the overlay is made on a worker, and may lag.


class MazeCanvas(QWidget):
    def __init__(
        self, session: MazeSession, viewport: Viewport, report: Callable[[Exception], None]
    ) -> None:
        super().__init__()
        self.session, self.viewport = session, viewport
        self.shows_reading = False
        self.ghost: tuple[End, Point] | None = None  # What a click would place.
        self._report = report
        self._jobs = Jobs(self)
        self._overlay: tuple[Moment, QImage] | None = None
        self.setAccessibleName(_("Maze"))
        self.setMinimumSize(240, 160)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        for subject in (session, session.playback, viewport):
            subject.subscribe(self.update)

    def marker_box(self, cell: Point) -> QRectF:
        view, places = self.viewport.view, self.session.places
        if places is not None:  # Beside the vertex, so that its number stays in view.
            corner = graph_view.vertex_box(view, places, cell[0]).topLeft()
            return shapes.square(corner - QPointF(7, 7), _MIN_MARKER)
        return shapes.square(view.centre_of(*cell), max(_MIN_MARKER, view.scale * 0.8))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.viewport.resize(self.width(), self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            document = self.session.document
            if document and document.builder.graph:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                graph, places = document.builder.graph, self.session.places
                if places is None:
                    graph_view.paint_too_large(painter, QRectF(self.rect()), graph, self._moment())
                    return
                graph_view.paint_graph(painter, self.viewport.view, graph, places, self._moment())
            else:
                self._paint_ground(painter)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_overlay(painter)
            for cell in document.more_exits if document else ():
                shapes.exit(painter, self.marker_box(cell))
            for paint, end in zip(MARKERS.values(), self.session.ends, strict=True):
                if end:
                    paint(painter, self.marker_box(end))
            if self.ghost:
                painter.setOpacity(0.4)
                MARKERS[self.ghost[0]](painter, self.marker_box(self.ghost[1]))

    def _moment(self) -> Moment | None:
        search, step, view = self.session.search, self.session.playback.step, self.viewport.view
        ratio = self.devicePixelRatio()
        return Moment(search, step, view, ratio, theme.is_dark()) if search else None

    def _paint_ground(self, painter: QPainter) -> None:
        session, view = self.session, self.viewport.view
        built, picture, step = session.built, session.picture, session.playback.step
        if picture:
            ground.paint_picture(painter, view, picture)
        elif built:
            bounds = view.rect_of(0, 0, built.maze.width, built.maze.height)
            painter.fillRect(bounds, theme.colour("floor"))
        if session.search and step:
            ground.paint_explored(painter, view, session.search.explored, step, bool(picture))
        if built and not picture:
            ground.paint_grid(painter, view, built.maze, built.layers)
        elif built and self.shows_reading:
            ground.paint_reading(painter, view, built.layers)

    def _paint_overlay(self, painter: QPainter) -> None:
        now, view = self._moment(), self.viewport.view
        if not (now and now.step):
            self._overlay = None
            return
        if not (self._overlay and self._overlay[0] == now):
            if now.search.maze.costs.size <= _MAX_CELLS_IN_FRAME:
                self._overlay = now, render_overlay(now)
            elif not self._jobs.running:
                self._jobs.submit(
                    "overlay", lambda _p: (now, render_overlay(now)), self._on_overlay, self._report
                )
        if self._overlay:
            moment, image = self._overlay
            then = moment.view  # An overlay that lags still lands on the right cells.
            covered = (-then.left, -then.top, then.width, then.height)
            painter.drawImage(view.rect_of(*(pixels / then.scale for pixels in covered)), image)
            if moment.current is not None:
                y, x = divmod(moment.current, moment.search.maze.width)
                ring = shapes.square(view.centre_of(x, y), min(max(view.scale, 14), 40))
                shapes.current(painter, ring, route_ink(moment.search))

    def _on_overlay(self, overlay: tuple[Moment, QImage]) -> None:
        if self.session.search:
            self._overlay = overlay
        self.update()
