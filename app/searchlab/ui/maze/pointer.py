"""Turns clicks, drags and the wheel on a canvas into Commands and moves of the viewport."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu

from searchlab.core.i18n import _
from searchlab.maze.commands import PlaceEndCommand
from searchlab.maze.document import End
from searchlab.maze.model import Point, nearest
from searchlab.ui.maze.canvas import MazeCanvas
from searchlab.ui.maze.graph_view import vertex_box

_SNAP = 12  # Screen pixels.
_ZOOM_PER_NOTCH = 1.25
_Button, _Cursor, _Type = Qt.MouseButton, Qt.CursorShape, QEvent.Type


@dataclass
class _Press:
    """One press of a button, until its release. It is also the gesture of a drag."""

    at: QPointF
    marker: End | None
    may_click: bool
    is_drag: bool = False


class Pointer(QObject):
    refused = Signal(str)

    def __init__(self, canvas: MazeCanvas) -> None:
        super().__init__(canvas)
        self._canvas, self._session, self._viewport = canvas, canvas.session, canvas.viewport
        self._press: _Press | None = None
        self.menu = QMenu(canvas)
        canvas.setMouseTracking(True)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            if kind == _Type.MouseMove:
                self._on_move(event.position())
            elif kind == _Type.MouseButtonRelease:
                self._on_release(event.position())
            elif event.button() in (_Button.LeftButton, _Button.MiddleButton):
                is_left = event.button() == _Button.LeftButton
                marker = self._marker_at(event.position()) if is_left else None
                self._press = _Press(event.position(), marker, is_left and marker is None)
        elif isinstance(event, QWheelEvent):
            self._viewport.zoom(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), event.position())
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._viewport.zoom(1 + event.value(), event.position())
        elif isinstance(event, QContextMenuEvent):
            self._offer_ends(event)
        else:
            if kind == _Type.Leave:
                self._show_ghost(None)
            return False
        return True

    def _on_move(self, at: QPointF) -> None:
        press = self._press
        if press is None:
            on_marker = self._marker_at(at)
            self._canvas.setCursor(_Cursor.OpenHandCursor if on_marker else _Cursor.ArrowCursor)
            self._show_ghost(None if on_marker else self._target(at))
        elif press.is_drag or (at - press.at).manhattanLength() > QApplication.startDragDistance():
            press.is_drag = True
            self._canvas.setCursor(_Cursor.ClosedHandCursor)
            self._show_ghost(None)
            if press.marker is None:
                self._viewport.pan(at - press.at)
                press.at = at
            elif (cell := self._floor_near(at)) and cell != self._end(press.marker):
                command = PlaceEndCommand(self._session, press.marker, cell, "drag")
                self._session.edits.run(command, press)

    def _on_release(self, at: QPointF) -> None:
        press, self._press = self._press, None
        document = self._session.document
        self._canvas.unsetCursor()
        if not (press and document):
            return
        if press.is_drag and press.marker:
            if cell := self._target(at) or self._end(press.marker):
                command = PlaceEndCommand(self._session, press.marker, cell, "drop")
                self._session.edits.run(command, press)
        elif press.may_click and not press.is_drag:
            self._place(document.next_end, at)

    def _offer_ends(self, event: QContextMenuEvent) -> None:
        at = QPointF(event.pos())
        if self._cell_at(at):
            self.menu.clear()
            self.menu.addAction(_("Start here"), partial(self._place, "start", at))
            self.menu.addAction(_("Exit here"), partial(self._place, "exit", at))
            self.menu.popup(event.globalPos())

    def _place(self, end: End, at: QPointF) -> None:
        if self._session.is_opening:
            return  # The click would land on the maze that is about to go.
        if cell := self._target(at):
            self._show_ghost(None)
            self._session.edits.run(PlaceEndCommand(self._session, end, cell))
        elif self._cell_at(at):
            self.refused.emit(_("<b>That is a wall.</b> Click on the floor."))

    def _target(self, at: QPointF) -> Point | None:
        """A picture takes any pixel: what is floor there follows from the clicks."""
        document = self._session.document
        return self._cell_at(at) if document and document.is_picture else self._floor_near(at)

    def _floor_near(self, at: QPointF) -> Point | None:
        cell, built, view = self._cell_at(at), self._session.built, self._viewport.view
        if not (cell and built):
            return None
        exact = (at.x() - view.left) / view.scale - 0.5, (at.y() - view.top) / view.scale - 0.5
        floor = built.maze.costs
        return cell if floor[cell[::-1]] else nearest(floor, exact, _SNAP / view.scale + 0.5)

    def _cell_at(self, at: QPointF) -> Point | None:
        view, places = self._viewport.view, self._session.places
        maze = self._session.document and self._session.document.builder
        if maze and maze.graph:
            boxes = (
                {}
                if places is None
                else {v: vertex_box(view, places, v) for v in maze.graph.vertices}
            )
            near = (v for v, box in boxes.items() if box.adjusted(-8, -8, 8, 8).contains(at))
            return next(((vertex, 0) for vertex in near), None)
        x, y = view.cell_at(at)
        return (x, y) if maze and 0 <= x < maze.width and 0 <= y < maze.height else None

    def _marker_at(self, at: QPointF) -> End | None:
        end: End
        for end in ("exit", "start"):  # The exit is drawn on top.
            if (cell := self._end(end)) and self._canvas.marker_box(cell).contains(at):
                return end
        return None

    def _end(self, end: End) -> Point | None:
        return self._session.ends[end == "exit"]

    def _show_ghost(self, cell: Point | None) -> None:
        document = self._session.document
        ghost = (document.next_end, cell) if document and cell else None
        if ghost != self._canvas.ghost:
            self._canvas.ghost = ghost
            self._canvas.update()
