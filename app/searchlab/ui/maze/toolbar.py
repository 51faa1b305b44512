"""The row above the maze: the algorithms, Rules and Race, a PDF's pages, Walk, and the panels."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from searchlab.core.i18n import _
from searchlab.maze.document import Document
from searchlab.maze.session import MazeSession
from searchlab.maze.session.commands import (
    ChooseAlgorithmCommand,
    EndRaceCommand,
    StartRaceCommand,
    has_no_room,
    label_of,
)
from searchlab.maze.strategies import CLASSIC, STRATEGIES
from searchlab.ui.actions import add_action, allow
from searchlab.ui.maze.own_files import OwnFiles
from searchlab.ui.maze.popups.more import MoreList
from searchlab.ui.maze.popups.rules import RulesPopover
from searchlab.ui.maze.tools import Tools
from searchlab.ui.maze.views.scene import PanelName
from searchlab.ui.widgets.buttons import Button, Choice, Segmented
from searchlab.ui.widgets.layout import STRETCH, row
from searchlab.ui.widgets.text import Label

_LONGEST_LABEL = 14  # Letters of a student's name for a search.


class Toolbar(QWidget):
    """Its buttons send Commands, and are ticked by what the session then says."""

    def __init__(
        self, session: MazeSession, tools: Tools, own_files: OwnFiles, say: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._session, self._tools, self._say = session, tools, say
        self.algorithms = Segmented(
            {key: _(STRATEGIES[key].label) for key in CLASSIC}, self._choose
        )
        for key, button in self.algorithms.buttons.items():
            button.setToolTip(_(STRATEGIES[key].summary))
        self.further = MoreList(self, session, self._choose, own_files)
        self.more: Choice = Choice(
            _("More"), "down", lambda: self.further.open_under(self.algorithms), "segment"
        )
        self.more.setToolTip(_("More algorithms, and your own"))
        self.algorithms.add(self.more)
        self.rules_popover = RulesPopover(self, session, tools)
        self.rules = Choice(_("Rules"), "rules", self.open_rules)
        self.rules.setToolTip(_("Follow the rules of your course"))
        self.rules_popover.closed.connect(lambda: self.rules.setChecked(False))
        self.race = Choice(_("Race"), "race", self._toggle_race)
        self.race.setToolTip(_("Race two to four algorithms side by side"))
        self.walk = Choice(_("Walk"), "walk", self._toggle_walk)
        self.walk.setToolTip(_("Walk the maze yourself, with the arrow keys"))

        self.panels: dict[PanelName, Choice] = {}
        described: dict[PanelName, tuple[str, str]] = {
            "edit": (_("Edit"), _("Paint walls and terrain, or change a graph")),
            "inspector": (
                _("Inspector"),
                _("See the frontier, the answer and the code, and why each step is taken"),
            ),
            "walls": (_("Walls"), _("Show what was taken for a wall, and change it")),
        }
        for panel, (text, tip) in described.items():
            self.panels[panel] = Choice(text, panel, partial(tools.toggle, panel))
            self.panels[panel].setToolTip(tip)

        self.pages, self._page = QWidget(), Label()
        previous = add_action(self.pages, "previous_page", partial(self._turn, -1))
        following = add_action(self.pages, "next_page", partial(self._turn, 1))
        arrows = Button.of(previous, "back"), Button.of(following, "forward")
        self.pages.setLayout(row(arrows[0], self._page, arrows[1], gap=0))

        right = self.pages, self.walk, *self.panels.values()
        self._buttons = row(self.rules, self.race, STRETCH, *right, gap=4)
        self._row = row(gap=4)
        self._row.addWidget(self.algorithms, 0, Qt.AlignmentFlag.AlignLeft)
        self._row.addLayout(self._buttons, 1)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._shrinking = self.walk, self.race, *self.panels.values(), self.rules
        for each in self._shrinking:
            each.let_shrink()
        events = session.events
        for subject in (events.edited, events.built, events.own_changed, session.walk, tools):
            subject.subscribe(self._on_changed)
        self._on_changed()

    def open_rules(self) -> None:
        if self._session.built:
            self.rules.setChecked(True)
            self.rules_popover.open_under(self.algorithms)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def minimumSizeHint(self) -> QSize:
        width = max(self.algorithms.minimumSizeHint().width(), self._buttons.minimumSize().width())
        return QSize(width, super().minimumSizeHint().height())

    def _fit(self) -> None:
        """Where the row is tight, one button after another keeps only its icon.

        If even that is too wide, the algorithms get a row of their own.
        """
        shown = [button for button in self._shrinking if not button.isHidden()]
        gap = self._row.spacing()
        room = self.width() - gap * (len(shown) - 1)
        if not self.pages.isHidden():
            room -= self.pages.sizeHint().width() + gap
        beside_algorithms = room - self.algorithms.sizeHint().width() - gap
        if sum(button.minimumWidth() for button in shown) <= beside_algorithms:
            self._row.setDirection(QBoxLayout.Direction.LeftToRight)
            room = beside_algorithms
        else:
            self._row.setDirection(QBoxLayout.Direction.TopToBottom)
        needed = sum(button.full_width for button in shown)
        for button in shown:
            is_tight = needed > room
            button.set_compact(is_tight)
            if is_tight:
                needed -= button.full_width - button.minimumWidth()

    def _on_changed(self) -> None:
        session, document, scene = self._session, self._session.document, self._tools.scene_class
        for panel, button in self.panels.items():
            button.setVisible(panel in self._tools.panels)
            button.setChecked(panel == self._tools.panel)
        self.walk.setVisible(scene is None or scene.has_cells)
        self.walk.setChecked(session.walk.maze is not None)
        self.walk.setEnabled(bool(document and all(document.ends)))
        self.pages.setVisible(bool(document and document.blueprint.pages > 1))
        if document:
            self._show_algorithms(document)
            page, pages = document.origin.page, document.blueprint.pages
            self._page.set_text(_("Page <b>{page}</b> of {pages}").format(page=page, pages=pages))
            allow(self.pages, earlier_page=page > 1, later_page=page < pages)
        self._fit()

    def _show_algorithms(self, document: Document) -> None:
        has_ticks = document.is_race and not document.is_race_of_rules
        for key, button in self.algorithms.buttons.items():
            button.setChecked(key in document.algorithms)
            button.set_icon("check" if has_ticks and button.isChecked() else "")
        further = [key for key in dict.fromkeys(document.algorithms) if key not in CLASSIC]
        label = label_of(further[0], self._session) if further else _("More")
        if len(label) > _LONGEST_LABEL:
            label = label[: _LONGEST_LABEL - 1] + "…"
        self.more.setText(f"{label} +{len(further) - 1}" if len(further) > 1 else label)
        self.more.setChecked(bool(further))
        self.race.setChecked(document.is_race)

    def _choose(self, algorithm: str) -> None:
        session, document = self._session, self._session.document
        if document and has_no_room(document) and algorithm not in document.algorithms:
            self._say(_("<b>A race has room for four.</b> Click one of them to withdraw it first."))
        elif document and not (session.search and set(document.algorithms) == {algorithm}):
            session.edits.run(ChooseAlgorithmCommand(session, algorithm))

    def _toggle_race(self) -> None:
        session, document = self._session, self._session.document
        if document and document.is_race:
            session.edits.run(EndRaceCommand(session, self._tools.ruled_pane))
        elif document:
            session.edits.run(StartRaceCommand(session))

    def _toggle_walk(self) -> None:
        if self._session.walk.maze:
            self._session.walk.end()
        else:
            self._tools.open(None)
            self._session.begin_walk()

    def _turn(self, pages: int) -> None:
        if document := self._session.document:
            self._session.open_origin(replace(document.origin, page=document.origin.page + pages))
