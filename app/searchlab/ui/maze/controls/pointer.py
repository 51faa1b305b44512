"""Turns clicks, drags and the wheel on a canvas into Commands and moves of the viewport."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import dist

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu

from searchlab.core.i18n import _
from searchlab.maze.commands import PaintCommand, PlaceEndCommand
from searchlab.maze.document import End
from searchlab.maze.model import Point
from searchlab.maze.search.trace import NEVER
from searchlab.maze.strokes import Stroke
from searchlab.ui.maze.canvas import MazeCanvas
from searchlab.ui.maze.controls import hits

_ZOOM_PER_NOTCH = 1.25
_Button, _Cursor, _Type = Qt.MouseButton, Qt.CursorShape, QEvent.Type


@dataclass
class _Press:
    """One press of a button, until its release. It is also the gesture of a drag."""

    at: QPointF
    marker: End | None
    is_left: bool
    is_drag: bool = False
    stroke: Stroke | None = None


class Pointer(QObject):
    def __init__(self, canvas: MazeCanvas, say: Callable[[str], object]) -> None:
        super().__init__(canvas)
        self.canvas, self._session, self._viewport = canvas, canvas.session, canvas.viewport
        self._tools, self._say = canvas.tools, say
        self._press: _Press | None = None
        self.menu = QMenu(canvas)
        canvas.setMouseTracking(True)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _Type.Leave and not self._tools.cursor:
            self._tools.set(ghost=None, pointed=None, brush_at=None)
        if not event.isInputEvent() or not self.canvas.algorithm:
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
            for at in way:
                self._on_move(at)
            self._on_release(way[-1])

    def _on_press(self, at: QPointF, is_left: bool) -> None:
        if not self._session.is_opening:  # It would land on the maze that is about to go.
            marker = hits.marker_at(self.canvas.scene, at) if is_left else None
            self._press = press = _Press(at, marker, is_left)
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
            elif (cell := hits.floor_near(scene, at)) and cell != self._end(press.marker):
                command = PlaceEndCommand(self._session, press.marker, cell, "drag")
                self._session.edits.run(command, press)

    def _on_release(self, at: QPointF) -> None:
        press, self._press = self._press, None
        scene = self.canvas.scene
        self.canvas.unsetCursor()
        if press is None or self._paints(press):
            return
        if press.is_drag and press.marker:
            if cell := hits.target(scene, at) or self._end(press.marker):
                command = PlaceEndCommand(self._session, press.marker, cell, "drop")
                self._session.edits.run(command, press)
        elif press.is_left and not (press.is_drag or press.marker or self._session.walk.maze):
            if cell := self._reached_at(at):
                self._tools.pin(cell)
            else:
                self._place(scene.document.next_end, at)

    def hover(self, at: QPointF) -> None:
        scene, is_editing = self.canvas.scene, self._tools.panel == "edit"
        marker = None if self._tools.cursor else hits.marker_at(scene, at)
        places_end = not (marker or is_editing or self._reached_at(at) or self._session.walk.maze)
        target = hits.target(scene, at) if places_end else None
        cursor = _Cursor.CrossCursor if is_editing else _Cursor.ArrowCursor
        self.canvas.setCursor(_Cursor.OpenHandCursor if marker else cursor)
        self._tools.set(
            ghost=target and (scene.document.next_end, target),
            pointed=hits.cell_at(scene, at),
            brush_at=at if is_editing and not marker else None,
            lane=self.canvas.algorithm,
        )

    def _paints(self, press: _Press) -> bool:
        return self._tools.panel == "edit" and press.is_left and press.marker is None

    def _paint(self, press: _Press, at: QPointF) -> None:
        tools, scene, stroke = self._tools, self.canvas.scene, press.stroke
        tools.set(brush_at=at)
        place = hits.place_at(scene, at, tools.radius + 1)
        if stroke and scene.document.strokes[-1:] == (stroke,):
            if dist(place, stroke.way[-1]) < 0.2:
                return
            press.stroke = replace(stroke, way=(*stroke.way, place))
        elif hits.is_within(scene, at, 6):
            stroke, ends = None, (*filter(None, scene.ends), *scene.document.more_exits)
            press.stroke = Stroke(tools.cost, tools.radius, (place,), ends)
        else:
            return
        self._session.edits.run(PaintCommand(self._session, press.stroke, bool(stroke)), press)

    def offer_menu(self, at: QPointF) -> None:
        scene = self.canvas.scene
        if not (cell := hits.cell_at(scene, at)):
            return
        self.menu.clear()
        self.menu.addAction(_("Start here"), partial(self._place, "start", at))
        self.menu.addAction(_("Exit here"), partial(self._place, "exit", at))
        self.menu.addSeparator()
        if search := scene.search:
            node = search.maze.node_at(cell)
            for step, text in (
                (search.trace.first_offer(node), _("Go to step {step:,}, which reached it")),
                (int(search.trace.closed[node]), _("Go to step {step:,}, which took it")),
            ):
                if step != NEVER:
                    seek = partial(self._session.playback.seek, step, None)
                    self.menu.addAction(text.format(step=step), seek)
        self.menu.popup(self.canvas.mapToGlobal(at.toPoint()))

    def _place(self, end: End, at: QPointF) -> None:
        scene = self.canvas.scene
        if cell := hits.target(scene, at):
            self._tools.set(ghost=None)
            self._session.edits.run(PlaceEndCommand(self._session, end, cell))
        elif hits.cell_at(scene, at):
            self._say(_("<b>That is a wall.</b> Click on the floor."))

    def _reached_at(self, at: QPointF) -> Point | None:
        """With the inspector open, a click on a cell that the search has reached picks it."""
        scene = self.canvas.scene
        cell, search = hits.cell_at(scene, at), scene.search
        if not (cell and search and self._tools.panel == "inspector"):
            return None
        return cell if search.trace.first_offer(search.maze.node_at(cell)) <= scene.step else None

    def _end(self, end: End) -> Point | None:
        return self._session.ends[end == "exit"]
