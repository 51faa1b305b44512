"""The rows under the maze: the quiet line, the status line, the legend and the zoom."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from searchlab.core.i18n import _
from searchlab.maze.labels import LABEL_KINDS, label_choices, label_in_force
from searchlab.maze.session import MazeSession
from searchlab.maze.session.commands import ChooseStepCommand
from searchlab.maze.settings import StepKind
from searchlab.ui.actions import add_action, tooltip
from searchlab.ui.jobs import Jobs
from searchlab.ui.maze import captions, legend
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
        self._session, self._tools, self._viewport = session, tools, viewport
        self._said: object = None
        self.rules, self.status, self.legend = (
            _RulesLine(open_rules),
            StatusLine(jobs),
            Legend(),
        )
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
        names = {kind: kind for kind in LABEL_KINDS} | {"order": _("Order"), "none": _("None")}
        self.labels = Segmented(names, lambda kind: tools.set(label=kind), margin=2, look="tight")
        labels_key = add_action(self, "labels", tools.next_label)
        self.labels.setToolTip(tooltip(labels_key))
        self._zoom = QWidget()
        self._zoom.setLayout(row(*buttons, gap=6))
        lower = row(6, self.status, self.legend, self.labels, self._step_choice, self._zoom, gap=6)
        self.status.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.legend.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        lower.setStretchFactor(self.legend, 1)
        # A message borrows the row of the rules, so it covers nothing, and nothing moves.
        self.banner, self._rules_row, self.key = Banner(), QWidget(), Label("", 13, "muted")
        self._rules_row.setLayout(row(6, self.rules, STRETCH, self.key, 6, gap=6))
        for each in (self.banner, self._rules_row):
            each.setMinimumHeight(_QUIET_LINE)
        self.setLayout(column(self._rules_row, self.banner, lower, gap=2))
        self.banner.changed.connect(self._on_banner_changed)
        events = session.events
        for subject in (events.built, session.playback, session.walk, tools, tools.quiz):
            subject.subscribe(self._on_changed)
        for subject in (events.edited, events.built, events.searched, tools):
            subject.subscribe(self._on_rules_changed)
        events.searched.subscribe(self.legend.update)  # The route may have a new colour.
        events.searched.subscribe(self._on_changed)
        viewport.subscribe(self._show_labels)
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
        self._step_choice.setVisible(
            bool(document and document.is_picture and not self._tools.is_presenting)
        )
        for each in (self.rules, self._zoom):  # Present has the rules above the maze.
            each.setVisible(not self._tools.is_presenting)
        self.step_by.show_value("cell" if document and document.steps_by_cell else "pixel")
        self.rules.set_text(captions.rules_line(self._session, self._tools))

    def _on_changed(self) -> None:
        # A passing remark, such as "Saved", stays until there is something new to say.
        caption, cursor = captions.status(self._session, self._tools), self._tools.cursor
        if (caption, cursor) != self._said:
            self._said = caption, cursor
            self.status.say(caption)
        self.legend.set_entries(legend.legend(self._session, self._tools))
        self._show_labels()

    def _show_labels(self) -> None:
        """The choice shows while figures fit. On a picture there is no room, and L chooses."""
        session, tools = self._session, self._tools
        search, document, maze = (
            tools.search,
            session.document,
            session.built and session.built.maze,
        )
        width = maze.placement.cell_width if maze and maze.placement else 1
        has_room = width * self._viewport.view.scale >= self._viewport.view.labelled
        is_graph = bool(document and document.graph and document.is_drawn)
        has_choice = bool(search and document and not (document.is_picture or tools.is_presenting))
        self.labels.setVisible(has_choice and (has_room or is_graph) and not session.walk.maze)
        if search:
            self.labels.show_value(label_in_force(search, tools.label))
            for kind, button in self.labels.buttons.items():
                button.setVisible(kind in label_choices(search))
        has_figures, has_rulers = has_room and not is_graph, bool(has_room and maze and maze.grid)
        self.key.set_text(legend.key_line(session, tools, has_figures, has_rulers))
