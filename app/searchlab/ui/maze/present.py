"""Present: the Maze tab on the whole screen, large enough for the back of a hall."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from searchlab.core.i18n import _
from searchlab.maze.session import MazeSession
from searchlab.maze.session.commands import ChooseAlgorithmCommand, label_of
from searchlab.maze.strategies import STRATEGIES
from searchlab.ui.actions import add_action
from searchlab.ui.maze import captions
from searchlab.ui.maze.tools import Tools
from searchlab.ui.maze.views.scene import PanelName
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button, DropDown
from searchlab.ui.widgets.layout import STRETCH, column, row
from searchlab.ui.widgets.magnifier import Magnifier
from searchlab.ui.widgets.text import Label


class Presentation:
    """Moves the tab's content into a Magnifier and back. Its own controls show only meanwhile."""

    def __init__(self, tab: Tab, session: MazeSession, tools: Tools) -> None:
        self._tab, self._session, self._tools = tab, session, tools
        self._panel_before: PanelName | None = None
        self.content, self.magnifier = QWidget(), Magnifier()
        self.action = add_action(tab, "present", self._toggle)
        labels = {key: _(strategy.label) for key, strategy in STRATEGIES.items()}
        self.algorithm = DropDown(labels, self._choose)
        self.algorithm.menu.setWindowFlag(Qt.WindowType.BypassGraphicsProxyWidget)
        self.leave = Button(_("Leave"), "close", self.end)
        self.leave.setToolTip(_("Leave Present (Esc)"))
        self.rules = Label(pixels=13, ink="muted")
        self.heading = QWidget()  # It stands in for the toolbar.
        self.heading.setLayout(row(self.algorithm, self.rules, STRETCH))
        playback = session.playback
        add_action(self.heading, "clicker_back", lambda: playback.step_by(-playback.stride))
        add_action(self.heading, "clicker_forward", lambda: playback.step_by(playback.stride))
        self._layout = column(self.content, self.magnifier, gap=0)
        tab.setLayout(self._layout)
        self.magnifier.hide()
        self.magnifier.magnified.connect(self._on_magnified)
        for subject in (session.events.edited, session.events.searched, tools):
            subject.subscribe(self._on_changed)
        self._on_changed()

    def begin(self) -> None:
        tools, document = self._tools, self._session.document
        if tools.is_presenting or not document:
            return
        self._panel_before = tools.panel
        self._session.walk.end()
        tools.put_away()
        tools.set(is_presenting=True, is_checking=False)
        tools.open("inspector" if "inspector" in tools.panels and not document.is_race else None)
        self.magnifier.show()
        self.magnifier.take(self.content)
        self._tab.presenting.emit(True)
        self.magnifier.setFocus()
        self._tab.pass_keys_on()

    def end(self) -> None:
        tools = self._tools
        if not tools.is_presenting:
            return
        self.magnifier.release()
        self._layout.addWidget(self.content)
        self.magnifier.hide()
        self.content.show()
        tools.set(is_presenting=False, magnified=1.0)
        if not tools.quiz.is_on:
            tools.open(self._panel_before if self._panel_before in tools.panels else None)
        self._tab.presenting.emit(False)
        self._tab.setFocus()

    def _toggle(self) -> None:
        if self._tools.is_presenting:
            self.end()
        else:
            self.begin()

    def _choose(self, algorithm: str) -> None:
        document = self._session.document
        if document and document.algorithms != (algorithm,):
            self._session.edits.run(ChooseAlgorithmCommand(self._session, algorithm))

    def _on_magnified(self, zoom: float) -> None:
        self._tools.set(magnified=zoom)
        self.algorithm.menu.setStyleSheet(f"QMenu {{ font-size: {round(14 * zoom)}px; }}")

    def _on_changed(self) -> None:
        document = self._session.document
        for each in (self.heading, self.leave):
            each.setVisible(self._tools.is_presenting)
        if document and self._tools.is_presenting:
            self.rules.set_text(captions.rules_line(self._session, self._tools))
            self.algorithm.setVisible(not document.is_race)
            if document.algorithm in STRATEGIES:
                self.algorithm.show_value(document.algorithm)
            else:
                self.algorithm.setText(label_of(document.algorithm, self._session))
