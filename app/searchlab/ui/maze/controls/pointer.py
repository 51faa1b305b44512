"""Turns clicks, drags and the wheel on a canvas into Commands and moves of the viewport."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import dist

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu

from searchlab.core.i18n import _
from searchlab.core.observer import Event
from searchlab.maze.document import End
from searchlab.maze.model import Point
from searchlab.maze.playable import Search
from searchlab.maze.session.commands import PaintCommand, PlaceEndCommand
from searchlab.maze.strokes import Stroke
from searchlab.search.entry import Node
from searchlab.search.trace import NEVER
from searchlab.ui.maze.canvas import MazeCanvas
from searchlab.ui.maze.views.scene import Scene

_ZOOM_PER_NOTCH = 1.25
_Button, _Cursor, _Type = Qt.MouseButton, Qt.CursorShape, QEvent.Type


@dataclass
class _Press:
    """One press of a button, until its release. It is also the gesture of a drag."""

    at: QPointF
    marker: End | None
    is_left: bool
    chooses_pane: bool = False  # Where an algorithm races itself, a first click does only that.
    is_drag: bool = False
    stroke: Stroke | None = None


class Pointer(QObject):
    """The mouse on one canvas."""

    def __init__(self, canvas: MazeCanvas, say: Callable[[str], object]) -> None:
        super().__init__(canvas)
        self.canvas, self._session, self._viewport = canvas, canvas.session, canvas.viewport
        self._tools, self._say = canvas.tools, say
        self._press: _Press | None = None
        self.menu = QMenu(canvas)
        self.menu_offered = Event[QMenu, QPointF]()  # Its observers may add to the menu.
        canvas.setMouseTracking(True)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _Type.Leave and not self._tools.cursor:
            self._tools.set(ghost=None, pointed=None, brush_at=None, new_edge=None)
        if not event.isInputEvent() or not self.canvas.is_used:
            return False
        if isinstance(event, QMouseEvent):
            self._tools.set(cursor=None)  # The mouse takes over from the keys.
            if kind == _Type.MouseMove:
                self._on_move(event.position())
            elif kind == _Type.MouseButtonRelease:
                self._on_release(event.position())
            elif event.button() in (_Button.LeftButton, _Button.MiddleButton):
                self._on_press(event.position(), event.button() == _Button.LeftButton)
        elif isinstance(event, QWheelEvent):
            self._viewport.zoom(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), event.position())
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._viewport.zoom(1 + event.value(), event.position())
        elif isinstance(event, QContextMenuEvent):
            self.offer_menu(QPointF(event.pos()))
        else:
            return False
        return True

    def drag(self, *way: QPointF) -> None:
        """For the keyboard, which takes hold of no marker. A way of one point is a click."""
        if not self._session.is_opening:
            self._press = _Press(way[0], marker=None, is_left=True)
            self._tools.set(clicked_lane=self.canvas.lane)
            for at in way:
                self._on_move(at)
            self._on_release(way[-1])

    def _on_press(self, at: QPointF, is_left: bool) -> None:
        if not self._session.is_opening:  # It would land on the maze that is about to go.
            marker = self._marker_at(at) if is_left else None
            self._press = press = _Press(at, marker, is_left, self._is_other_pane)
            self._tools.set(clicked_lane=self.canvas.lane)
            if self._paints(press):
                self._paint(press, at)

    def _on_move(self, at: QPointF) -> None:
        press, scene = self._press, self.canvas.scene
        if press is None:
            self.hover(at)
        elif self._paints(press):
            self._paint(press, at)
        elif press.is_drag or (at - press.at).manhattanLength() > QApplication.startDragDistance():
            press.is_drag = True
            self.canvas.setCursor(_Cursor.ClosedHandCursor)
            self._tools.set(ghost=None, pointed=None, brush_at=None)
            if press.marker is None:
                self._viewport.pan(at - press.at)
                press.at = at
            elif (cell := scene.floor_near(at)) and cell != self._end(press.marker):
                command = PlaceEndCommand(self._session, press.marker, cell, "drag")
                self._session.edits.run(command, press)

    def _on_release(self, at: QPointF) -> None:
        press, self._press = self._press, None
        scene = self.canvas.scene
        self.canvas.unsetCursor()
        if press is None or self._paints(press):
            return
        if press.is_drag and press.marker:
            if cell := scene.end_at(at) or self._end(press.marker):
                command = PlaceEndCommand(self._session, press.marker, cell, "drop")
                self._session.edits.run(command, press)
        elif press.is_left and not (press.is_drag or self._session.walk.maze):
            self._click(press, at)

    def _click(self, press: _Press, at: QPointF) -> None:
        scene, tools = self.canvas.scene, self._tools
        cell = scene.node_spot_at(at)
        if tools.quiz.is_on:
            if cell and scene.search:
                tools.quiz.make_guess(scene.search.maze.node_under(cell))
        elif self._inspects:
            if cell:
                tools.pin(cell)
        elif tools.places_ends and not (press.marker or press.chooses_pane):
            self._place(scene.document.next_end, at)

    def _marker_at(self, at: QPointF) -> End | None:
        return self.canvas.scene.marker_at(at) if self._tools.places_ends else None

    def hover(self, at: QPointF) -> None:
        scene, is_editing = self.canvas.scene, self._tools.is_painting
        marker = None if self._tools.cursor else self._marker_at(at)
        is_taken = marker or is_editing or self._inspects or self._session.walk.maze
        places_end = self._tools.places_ends and not is_taken
        target = scene.end_at(at) if places_end and not self._is_other_pane else None
        cursor = _Cursor.CrossCursor if is_editing else _Cursor.ArrowCursor
        self.canvas.setCursor(_Cursor.OpenHandCursor if marker else cursor)
        self._tools.set(
            ghost=target and (scene.document.next_end, target),
            pointed=scene.node_spot_at(at),
            brush_at=at if is_editing and not marker else None,
            lane=self.canvas.lane,
        )

    @property
    def _is_other_pane(self) -> bool:
        document = self._session.document
        is_race_of_rules = bool(document and document.is_race_of_rules)
        return is_race_of_rules and self.canvas.lane != self._tools.ruled_pane

    def _step_that_takes(self, search: Search, node: Node) -> int:
        step = min(self._session.playback.step, search.length)
        return min(int(search.trace.visits(step, side)[node]) for side in search.sides)

    def _paints(self, press: _Press) -> bool:
        return self._tools.is_painting and press.is_left and press.marker is None

    def _paint(self, press: _Press, at: QPointF) -> None:
        tools, scene, stroke = self._tools, self.canvas.scene, press.stroke
        tools.set(brush_at=at)
        place = _brush_place(scene, at, tools.radius + 1)
        if stroke and scene.document.strokes[-1:] == (stroke,):
            if dist(place, stroke.way[-1]) < 0.2:
                return
            press.stroke = replace(stroke, way=(*stroke.way, place))
        elif _is_near_maze(scene, at):
            stroke, ends = None, (*filter(None, scene.ends), *scene.document.more_exits)
            radius = 0 if tools.takes_cells else tools.radius
            press.stroke = Stroke(tools.cost, radius, (place,), ends, tools.takes_cells)
        else:
            return
        self._session.edits.run(PaintCommand(self._session, press.stroke, bool(stroke)), press)

    def offer_menu(self, at: QPointF) -> None:
        self.menu.clear()
        if not self._tools.places_ends:
            return
        if self.canvas.scene.point_at(at):
            self._offer_ends_and_steps(at)
        self.menu_offered.notify(self.menu, at)
        if not self.menu.isEmpty():
            self.menu.popup(self.canvas.mapToGlobal(at.toPoint()))

    def _offer_ends_and_steps(self, at: QPointF) -> None:
        scene = self.canvas.scene
        cell = scene.node_spot_at(at)
        self.menu.addAction(_("Start here"), partial(self._place, "start", at))
        self.menu.addAction(_("Exit here"), partial(self._place, "exit", at))
        self.menu.addSeparator()
        if cell and (search := scene.search) and search.maze.graph is scene.document.graph:
            node = search.maze.node_under(cell)
            for step, text in (
                (search.trace.first_added(node), _("Go to step {step:,}, which reached it")),
                (self._step_that_takes(search, node), _("Go to step {step:,}, which took it")),
            ):
                if step != NEVER:
                    seek = partial(self._session.playback.seek, step, None)
                    self.menu.addAction(text.format(step=step), seek)

    def _place(self, end: End, at: QPointF) -> None:
        scene = self.canvas.scene
        if cell := scene.end_at(at):
            self._tools.set(ghost=None)
            self._session.edits.run(PlaceEndCommand(self._session, end, cell))
        elif scene.point_at(at):
            self._say(_("<b>That is a wall.</b> Click on the floor."))

    @property
    def _inspects(self) -> bool:
        """With the inspector open a click picks a cell, unless an end has still to be placed."""
        scene = self.canvas.scene
        has_ends = scene.search is not None and scene.document.next_end == "start"
        return self._tools.panel == "inspector" and has_ends

    def _end(self, end: End) -> Point | None:
        return self._session.ends[end == "exit"]


def _is_near_maze(scene: Scene, at: QPointF) -> bool:
    blueprint = scene.document.blueprint
    bounds = scene.view.rect_of(0, 0, blueprint.width, blueprint.height)
    return bounds.adjusted(-6, -6, 6, 6).contains(at)


def _brush_place(scene: Scene, at: QPointF, beyond: int) -> tuple[float, float]:
    """Measured in cells, and at most that many beyond the maze."""
    (x, y), blueprint = scene.view.place_at(at), scene.document.blueprint
    width, height = blueprint.width, blueprint.height
    x, y = min(max(x, -beyond), width + beyond), min(max(y, -beyond), height + beyond)
    return round(x, 2), round(y, 2)
