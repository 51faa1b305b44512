"""Turns the arrow keys into MoveCommands while Walk is pressed."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from searchlab.maze.session.walk import MoveCommand
from searchlab.ui.maze.canvas import MazeCanvas

_Key = Qt.Key
_WAYS: dict[int, tuple[int, int]] = {
    _Key.Key_Up: (0, -1),
    _Key.Key_Right: (1, 0),
    _Key.Key_Down: (0, 1),
    _Key.Key_Left: (-1, 0),
    # The digits point as on a number pad, which also has the diagonals.
    **{_Key.Key_1 + key: (key % 3 - 1, 1 - key // 3) for key in range(9)},
}
_PICTURE_STRIDE = 6  # Screen pixels. A picture's pixels are too small to walk one by one.


class WalkKeys(QObject):
    """The keys of a walk, on one canvas."""

    def __init__(self, canvas: MazeCanvas) -> None:
        super().__init__(canvas)
        self._session, self._viewport = canvas.session, canvas.viewport
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        walk = self._session.walk
        if not (isinstance(event, QKeyEvent) and walk.maze):
            return False
        if event.key() == _Key.Key_Home:  # The timeline is there already, so it will not end us.
            walk.end()
        if event.key() not in _WAYS or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        if event.type() == QEvent.Type.KeyPress:
            document = self._session.document
            by_pixel = bool(document and document.is_picture and not walk.maze.placement)
            stride = round(_PICTURE_STRIDE / self._viewport.view.scale) if by_pixel else 1
            if cells := walk.ahead(_WAYS[event.key()], max(stride, 1)):
                walk.history.run(MoveCommand(walk, cells))
        event.accept()  # For ShortcutOverride, this wins the arrows from the timeline.
        return True
