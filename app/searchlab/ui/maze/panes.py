"""One canvas, or in a race up to four of it, with one viewport and one timeline."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from searchlab.maze.session import MazeSession
from searchlab.maze.settings import MAX_PANES
from searchlab.ui.maze import captions
from searchlab.ui.maze.canvas import MazeCanvas
from searchlab.ui.maze.tools import Tools
from searchlab.ui.maze.viewport import MARGIN, RULER, Viewport
from searchlab.ui.theme import colour
from searchlab.ui.widgets.layout import column
from searchlab.ui.widgets.text import Label

_TITLE_HEIGHT, _INDENT = 21, 8


class _Title(Label):
    """The line above a pane. It is marked if Rules changes this pane, and a click makes it so."""

    def __init__(self, choose: Callable[[], object]) -> None:
        super().__init__(pixels=13)
        self._choose, self._is_marked = choose, False

    def set_marked(self, is_marked: bool) -> None:
        if is_marked != self._is_marked:
            self._is_marked = is_marked
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_marked:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), colour("tint"))
                painter.fillRect(0, 0, 3, self.height(), colour("accent"))
        super().paintEvent(event)


class Panes(QWidget):
    """Lays out the canvases, each under its title."""

    def __init__(
        self,
        session: MazeSession,
        viewport: Viewport,
        tools: Tools,
        report: Callable[[Exception], None],
    ) -> None:
        super().__init__()
        self._session, self._viewport, self._tools = session, viewport, tools
        lanes = range(MAX_PANES)
        self.canvases = [MazeCanvas(session, viewport, tools, report, lane) for lane in lanes]
        self.titles = [_Title(partial(tools.set, clicked_lane=lane)) for lane in lanes]
        self._panes = [QWidget(self) for _lane in lanes]
        for pane, title, canvas in zip(self._panes, self.titles, self.canvases, strict=True):
            pane.setLayout(column(canvas))
            title.setParent(pane)  # It is in no layout, since it follows the top of the maze.
            pane.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self._shown, self.columns = 0, 1
        self.setMinimumSize(240, 160)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        session.events.edited.subscribe(self._arrange)
        session.playback.subscribe(self._on_step)
        viewport.subscribe(self._on_step)
        tools.subscribe(self._on_step)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        count = len(self._session.document.algorithms) if self._session.document else 1

        def maze_height(columns: int) -> float:
            across = self.width() / columns / self._viewport.aspect
            return min(across, self.height() / (count // columns) - _TITLE_HEIGHT)

        # The panes go whichever way leaves no hole and shows the maze largest.
        columns = max({3: (3, 1), 4: (2,)}.get(count, (count, 1)), key=maze_height)
        if (count, columns) != (self._shown, self.columns):
            self._shown, self.columns = count, columns
            for lane, (pane, title) in enumerate(zip(self._panes, self.titles, strict=True)):
                self._grid.removeWidget(pane)
                if lane < count:
                    self._grid.addWidget(pane, *divmod(lane, columns))
                pane.setVisible(lane < count)
                title.setVisible(count > 1)
                if layout := pane.layout():
                    layout.setContentsMargins(0, _TITLE_HEIGHT if count > 1 else 0, 0, 0)
        self._on_step()

    def _on_step(self) -> None:
        searches, step = self._session.searches, self._session.playback.step
        document = self._session.document
        is_race_of_rules = bool(document and document.is_race_of_rules)
        for title, canvas in zip(self.titles, self.canvases, strict=True):
            if self._shown > 1 and (search := self._session.search_in(canvas.lane)):
                title.set_text(captions.pane_title(search, list(searches), step))
                title.set_marked(is_race_of_rules and canvas.lane == self._tools.ruled_pane)
                self._place_title(title, canvas)

    def _place_title(self, title: _Title, canvas: MazeCanvas) -> None:
        """Just above the maze and its ruler, and as far to its left edge as the words allow."""
        view = self._viewport.view
        width = min(title.sizeHint().width() + _INDENT, canvas.width())
        left = min(max(int(view.left) - _INDENT, 0), canvas.width() - width)
        room = RULER if view.scale >= view.labelled else MARGIN
        title.setContentsMargins(_INDENT, 0, 0, 0)
        title.setGeometry(left, max(int(view.top) - room, 0), width, _TITLE_HEIGHT)
        title.raise_()
