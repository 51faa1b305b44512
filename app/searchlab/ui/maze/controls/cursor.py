"""A cursor that does from the keyboard what the pointer does with the mouse."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from searchlab.maze.model import Point
from searchlab.ui.actions import BY_TAB, add_action, add_arrows
from searchlab.ui.maze import captions
from searchlab.ui.maze.controls.pointer import Pointer

_DOWN: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_TAB = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)  # Their release comes to the widget that they led to.


class CursorKeys(QObject):
    """Moves the cursor, and hands its clicks to the Pointer of the pane that has the focus."""

    def __init__(
        self, owner: QWidget, pointers: Sequence[Pointer], say: Callable[[str], object]
    ) -> None:
        super().__init__(owner)
        self._pointers, self._say = pointers, say
        canvas = pointers[0].canvas
        self._session, self._viewport, self._tools = canvas.session, canvas.viewport, canvas.tools
        add_arrows(owner, "move_cursor", self._move)
        add_action(owner, "click", self._click)
        add_action(owner, "right_click", self._offer_menu)
        add_arrows(owner, "paint", partial(self._move, paints=True))
        for pointer in pointers:
            pointer.canvas.installEventFilter(self)
        self._viewport.subscribe(self._hover)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Whoever tabs to the maze, or tries Up or Down, is shown the cursor and its keys."""
        if isinstance(event, QKeyEvent) and self._pointer.canvas.hasFocus():
            if event.type() == QEvent.Type.KeyPress and event.key() in _DOWN:
                self._on_up_or_down(_DOWN[event.key()])
            elif event.type() == QEvent.Type.KeyRelease and event.key() in _TAB:
                self._move(0, 0)
        elif isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() in BY_TAB:
            self._tools.put_away()
        return False

    def _on_up_or_down(self, down: int) -> None:
        if self._tools.quiz.is_on:
            self._tools.put_away()
            self._tools.quiz.choose(down)
        else:
            self._move(0, down)

    @property
    def _pointer(self) -> Pointer:
        """In a race, Tab chooses the pane."""
        return next((each for each in self._pointers if each.canvas.hasFocus()), self._pointers[0])

    def _move(self, right: int, down: int, paints: bool = False) -> None:
        """The first press only shows the cursor."""
        session, old = self._session, self._tools.cursor
        if session.walk.maze or not (session.document and session.document.is_drawn):
            return
        scene = self._pointer.canvas.scene
        cell = scene.next_point(old, right, down) if old else self._tools.last_cursor
        self._pointer.canvas.setFocus()
        self._tools.set(cursor=cell, last_cursor=cell)
        self._viewport.reveal(self._centre(cell))
        if paints and old and self._tools.is_painting:
            self._pointer.drag(self._centre(old), self._centre(cell))
        self._hover()
        if not self._tools.inspected:
            self._say(captions.cursor_hint(session.document, self._tools, scene.name_of(cell)))

    def _hover(self) -> None:
        if self._tools.cursor and self._pointer.canvas.is_used:
            self._pointer.hover(self._centre(self._tools.cursor))

    def _click(self) -> None:
        quiz = self._tools.quiz
        if self._tools.cursor:
            self._pointer.drag(self._centre(self._tools.cursor))
        elif quiz.is_on and quiz.chosen is not None:
            quiz.make_guess(quiz.chosen)
        elif quiz.is_on:
            quiz.choose(1)
        else:
            self._move(0, 0)

    def _offer_menu(self) -> None:
        self._move(0, 0)
        if self._tools.cursor:
            self._pointer.offer_menu(self._centre(self._tools.cursor))

    def _centre(self, cell: Point) -> QPointF:
        return self._pointer.canvas.scene.box_of(cell).center()
