"""Holds the panels, and shows the one that is open."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from searchlab.maze.model import Point
from searchlab.maze.session import MazeSession
from searchlab.maze.settings import is_own
from searchlab.ui.maze.exports import Exports
from searchlab.ui.maze.panels.edit import EditPanel
from searchlab.ui.maze.panels.graph import GraphPanel
from searchlab.ui.maze.panels.inspector import Inspector
from searchlab.ui.maze.panels.own import OwnPanel
from searchlab.ui.maze.panels.walls import WallsPanel
from searchlab.ui.maze.tools import Tools
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.layout import row

_WIDTH, _PRESENTED_WIDTH, _WIDEST = 352, 300, 900


class SidePanels(QWidget):
    """Shows the panel that the Tools name, and hides the others. The user may make it wider."""

    def __init__(
        self,
        tab: Tab,
        session: MazeSession,
        tools: Tools,
        save: QAction,
        exports: Exports,
        reveal: Callable[[Point], object],
    ) -> None:
        super().__init__()
        self._tab, self._tools = tab, tools
        self.walls, self.editor = WallsPanel(session), EditPanel(session, tools, save)
        self.inspector = Inspector(tab, session, tools, exports, reveal)
        self.own = OwnPanel(tab, session, tools)
        self.graph = GraphPanel(tab, session, tools, save)
        self.panels = self.walls, self.editor, self.graph, self.inspector, self.own
        self.setLayout(row(*self.panels, gap=0))
        for panel in self.panels:
            panel.setMinimumWidth(0)
            panel.setMaximumWidth(_WIDEST)
            panel.hide()
        for subject in (session.events.edited, tools):
            subject.subscribe(self.show_open_panel)

    def show_open_panel(self) -> None:
        inspector = self.own if is_own(self._tools.algorithm) else self.inspector
        editor = self.editor if self._tools.is_painting else self.graph
        by_name = {"walls": self.walls, "edit": editor, "inspector": inspector, None: None}
        for panel in sorted(self.panels, key=QWidget.isHidden):  # Hiding first: two would not fit.
            is_open = panel is by_name[self._tools.panel]
            focused = QApplication.focusWidget()
            if not is_open and focused and panel.isAncestorOf(focused):
                self._tab.setFocus()  # Qt would pass the keys to whatever button comes next.
            panel.setVisible(is_open)
        self.setMinimumWidth(_PRESENTED_WIDTH if self._tools.is_presenting else _WIDTH)
        self.setMaximumWidth(_PRESENTED_WIDTH if self._tools.is_presenting else _WIDEST)
        if self.isHidden() != (self._tools.panel is None):
            self.setVisible(self._tools.panel is not None)
            if isinstance(splitter := self.parentWidget(), QSplitter):
                splitter.refresh()  # At once, or the next click would land on the old layout.

    def sizeHint(self) -> QSize:
        return QSize(_WIDTH, 0)
