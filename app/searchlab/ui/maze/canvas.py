"""The canvas observes the session, the playback, the viewport and the tools, and only paints."""

from collections.abc import Callable
from operator import methodcaller

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPen, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from searchlab.core.i18n import _
from searchlab.maze.model import WALL
from searchlab.maze.session import MazeSession
from searchlab.maze.strokes import FLOOR
from searchlab.ui.lagging import Lagging
from searchlab.ui.maze.drawing import shapes
from searchlab.ui.maze.drawing.overlay import polyline
from searchlab.ui.maze.tools import Tools
from searchlab.ui.maze.viewport import Viewport
from searchlab.ui.maze.views.scene import MARKERS, Layer, Scene
from searchlab.ui.theme import colour


class MazeCanvas(QWidget):
    """Shows one pane. An Observer: whatever it observes, it just paints again."""

    def __init__(
        self,
        session: MazeSession,
        viewport: Viewport,
        tools: Tools,
        report: Callable[[Exception], None],
        lane: int = 0,
    ) -> None:
        super().__init__()
        self.session, self.viewport, self.tools, self.lane = session, viewport, tools, lane
        self._overlay = Lagging[Layer, QImage](self, methodcaller("render"), self.update, report)
        self.setAccessibleName(_("Maze"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Spares painting what is under.
        self.setMinimumSize(120, 80)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        session.events.opened.subscribe(self._overlay.forget)
        for subject in (
            session.events.built,
            session.playback,
            session.walk,
            viewport,
            tools,
            tools.quiz,
        ):
            subject.subscribe(self.update)

    @property
    def is_used(self) -> bool:
        """False if no pane has this lane."""
        return bool(self.session.document and self.lane < len(self.session.document.panes))

    @property
    def scene(self) -> Scene:
        session, tools = self.session, self.tools
        search = session.search_in(self.lane)
        scene_class = tools.scene_class_for(search)
        assert session.opened and session.document and scene_class
        return scene_class(
            session.opened,
            session.document,
            session.built,
            session.ends,
            search,
            session.playback.step,
            self.viewport.view,
            self.devicePixelRatio() * tools.magnified,
            shows_reading=tools.panel in ("walls", "edit"),
            inspected=tools.inspected,
            dragged=tools.dragged,
            label=tools.label,
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.lane == 0:  # The other panes are as large.
            self.viewport.resize(self.width(), self.height())

    def hideEvent(self, event: object) -> None:
        self._overlay.forget()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("card"))
            if self.is_used:
                self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        scene = self.scene
        layer = scene.layer
        if layer is None:
            self._overlay.forget()
        elif not layer.is_slow:
            self._overlay.get(layer, is_slow=False)
        scene.paint(painter, self._overlay.last)
        self._paint_wet_strokes(painter, scene)
        self._paint_trail(painter, scene)
        self._paint_warnings(painter, scene)
        scene.paint_markers(painter)
        self._paint_tools(painter, scene)
        self._paint_quiz(painter, scene)
        if layer:  # A worker that started sooner would compete with this frame.
            self._overlay.get(layer, is_slow=True)

    def _paint_wet_strokes(self, painter: QPainter, scene: Scene) -> None:
        """Where cells are small, the brush shows at once what the worker has yet to paint."""
        view, dry = scene.view, scene.built.document.strokes if scene.built else ()
        if view.scale >= 4 or self.tools.takes_cells:
            return
        for stroke in scene.document.strokes[max(len(dry) - 1, 0) :]:
            if stroke not in dry[-1:]:
                ink = colour({WALL: "wall", FLOOR: "floor"}.get(stroke.cost, "terrain"))
                painter.setPen(shapes.line_pen(ink, max(1, (2 * stroke.radius + 1) * view.scale)))
                way = [view.rect_of(x, y, 0, 0).topLeft() for x, y in stroke.way]
                painter.drawPolyline(QPolygonF([way[0] + QPointF(0.01, 0), *way]))

    def _paint_trail(self, painter: QPainter, scene: Scene) -> None:
        walk = self.session.walk
        if not walk.maze:
            return
        width = min(max(scene.box_of(walk.place).width() / 4, 3), 10)
        painter.setPen(shapes.line_pen(colour("accent", 0.55), 2 * width))
        painter.drawPolyline(polyline(walk.maze.line_of(walk.trail), scene.view))
        if walk.has_arrived and walk.shortest:
            painter.setPen(shapes.line_pen(colour("route"), width * 0.7))
            painter.drawPolyline(polyline(walk.maze.line_of(walk.shortest.route), scene.view))

    def _paint_warnings(self, painter: QPainter, scene: Scene) -> None:
        """The spots that the quiet line speaks of."""
        view, obstacle = scene.view, self.tools.obstacle
        for spot in self.tools.doubtful_spots:
            at = view.centre_of(*spot)
            right, down = at.x() < view.width - 50, at.y() < 50  # The badge stays in view.
            shapes.doubt(painter, at, at + QPointF(26 if right else -26, 26 if down else -26))
        if obstacle:
            shapes.nearest(painter, shapes.square(view.centre_of(*obstacle.nearest), 20))
        if obstacle and obstacle.opening:
            a, b = (view.rect_of(x, y, 0, 0).topLeft() for x, y in obstacle.opening.way)
            side = max(QLineF(a, b).length(), 30)
            shapes.thin_wall(painter, shapes.square((a + b) / 2, side))

    def _paint_quiz(self, painter: QPainter, scene: Scene) -> None:
        quiz, search = self.tools.quiz, scene.search
        if not (quiz.is_on and search):
            return
        if quiz.chosen is not None:
            shapes.cursor(painter, scene.box_of(search.maze.spot_of(quiz.chosen)))
        if guess := quiz.guess:
            box = scene.box_of(search.maze.spot_of(guess.node))
            box = shapes.square(box.center(), max(box.width(), 18))
            if guess.objection:
                painter.setPen(QPen(colour("hit"), 2.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 5, 5)
            shapes.mark(painter, shapes.square(box.topRight(), 22), not guess.objection)

    def _paint_tools(self, painter: QPainter, scene: Scene) -> None:
        tools, walk = self.tools, self.session.walk
        if walk.maze:
            shapes.walker(painter, scene.marker_box(walk.place))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for cell in {scene.inspected, tools.pinned} if scene.inspected else ():
            if cell:
                box = scene.box_of(cell)
                painter.setPen(QPen(colour("text"), 2))
                painter.drawRoundedRect(shapes.square(box.center(), max(box.width() + 2, 14)), 4, 4)
        if tools.cursor and not walk.maze:
            shapes.cursor(painter, scene.box_of(tools.cursor))
        if tools.brush_at is not None:
            radius = max((tools.radius + 0.5) * scene.view.scale, 3)
            for ink, style in (("floor", Qt.PenStyle.SolidLine), ("text", Qt.PenStyle.DashLine)):
                painter.setPen(QPen(colour(ink), 1.5, style))
                painter.drawEllipse(tools.brush_at, radius, radius)
        if tools.new_edge and self.lane == tools.lane:
            tools.new_edge.paint(painter)
        if tools.ghost:
            painter.setOpacity(0.4)
            MARKERS[tools.ghost[0]](painter, scene.marker_box(tools.ghost[1], tools.ghost[0]))
