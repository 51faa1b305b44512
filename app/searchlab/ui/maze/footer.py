"""The rows under the maze: the quiet line, the status line, the legend and the zoom."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from searchlab.core.i18n import _
from searchlab.maze.session import MazeSession
from searchlab.maze.session.commands import ChooseStepCommand
from searchlab.maze.settings import StepKind
from searchlab.ui.actions import add_action
from searchlab.ui.jobs import Jobs
from searchlab.ui.maze import captions
from searchlab.ui.maze.tools import Tools
from searchlab.ui.maze.viewport import Viewport
from searchlab.ui.widgets.banner import Banner
from searchlab.ui.widgets.buttons import Button, Segmented
from searchlab.ui.widgets.layout import STRETCH, column, row
from searchlab.ui.widgets.status import Legend, StatusLine
from searchlab.ui.widgets.text import Label

_ZOOM_STEP = 1.5
_QUIET_LINE = 28  # Its height.


class _RulesLine(Label):
    """A quiet line. A click on it opens the rules."""

    def __init__(self, open_rules: Callable[[], object]) -> None:
        super().__init__(pixels=13, ink="muted")
        self._open_rules = open_rules
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._open_rules()


class Footer(QWidget):
    """It observes the session, and `captions.py` gives it the words."""

    def __init__(
        self,
        session: MazeSession,
        tools: Tools,
        viewport: Viewport,
        jobs: Jobs,
        open_rules: Callable[[], object],
    ) -> None:
        super().__init__()
        self._session, self._tools = session, tools
        self._said: object = None
        self.rules, self.status, self.legend = _RulesLine(open_rules), StatusLine(jobs), Legend()
        zoom_out = add_action(self, "zoom_out", partial(viewport.zoom, 1 / _ZOOM_STEP))
        fit = add_action(self, "fit", viewport.fit)
        zoom_in = add_action(self, "zoom_in", partial(viewport.zoom, _ZOOM_STEP))
        buttons = Button.of(zoom_out, "minus"), Button.of(fit, "fit"), Button.of(zoom_in, "plus")
        labels: dict[StepKind, str] = {"cell": _("Cells"), "pixel": _("Pixels")}
        self.step_by = Segmented(labels, self._choose_step, margin=2)
        self.step_by.buttons["cell"].setToolTip(_("One step takes a cell, about a corridor wide"))
        self.step_by.buttons["pixel"].setToolTip(_("One step takes a pixel"))
        self._step_choice = QWidget()
        self._step_choice.setLayout(row(Label(_("Step by"), 13, "muted"), self.step_by, gap=6))
        lower = row(6, self.status, self.legend, self._step_choice, *buttons, gap=6)
        self.status.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.legend.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        lower.setStretchFactor(self.legend, 1)
        # A message borrows the row of the rules, so it covers nothing, and nothing moves.
        self.banner, self._rules_row = Banner(), QWidget()
        self._rules_row.setLayout(row(6, self.rules, STRETCH, gap=6))
        for each in (self.banner, self._rules_row):
            each.setMinimumHeight(_QUIET_LINE)
        self.setLayout(column(self._rules_row, self.banner, lower, gap=2))
        self.banner.changed.connect(self._on_banner_changed)
        events = session.events
        for subject in (events.built, session.playback, session.walk, tools):
            subject.subscribe(self._on_changed)
        for subject in (events.edited, events.built, events.searched, tools):
            subject.subscribe(self._on_rules_changed)
        events.searched.subscribe(self.legend.update)  # The route may have a new colour.
        events.searched.subscribe(self._on_changed)
        self._on_changed()
        self._on_rules_changed()

    def _on_banner_changed(self) -> None:
        self._rules_row.setVisible(self.banner.isHidden())

    def _choose_step(self, step: StepKind) -> None:
        session, document = self._session, self._session.document
        if document and document.steps_by_cell != (step == "cell"):
            session.edits.run(ChooseStepCommand(session, step))

    def _on_rules_changed(self) -> None:
        document = self._session.document
        self._step_choice.setVisible(bool(document and document.is_picture))
        self.step_by.show_value("cell" if document and document.steps_by_cell else "pixel")
        self.rules.set_text(captions.rules_line(self._session, self._tools))

    def _on_changed(self) -> None:
        # A passing remark, such as "Saved", stays until there is something new to say.
        caption, cursor = captions.status(self._session, self._tools), self._tools.cursor
        if (caption, cursor) != self._said:
            self._said = caption, cursor
            self.status.say(caption)
        self.legend.set_entries(captions.legend(self._session, self._tools))
