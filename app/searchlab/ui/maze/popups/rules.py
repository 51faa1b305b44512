"""The Rules pop-over. It shows only what applies to the algorithm, and changes apply at once."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from searchlab.core.i18n import _, number_text
from searchlab.maze.document import Document
from searchlab.maze.model import Maze
from searchlab.maze.model.directions import letters_of
from searchlab.maze.playable import Search
from searchlab.maze.session import MazeSession
from searchlab.maze.session.commands import (
    ChangeRulesCommand,
    RaceRulesCommand,
    ToggleDiagonalsCommand,
)
from searchlab.maze.settings import MAX_PANES, is_own
from searchlab.maze.titles import PRESET_RULES, PRESETS, followed, preset_of
from searchlab.search.rules import Rules
from searchlab.ui.maze.popups.order_editor import OrderEditor
from searchlab.ui.maze.tools import Tools
from searchlab.ui.widgets.buttons import Button, DropDown, Segmented
from searchlab.ui.widgets.layout import STRETCH, Divider, Popover, column, row
from searchlab.ui.widgets.slider import Slider
from searchlab.ui.widgets.switch import Switch
from searchlab.ui.widgets.text import Label, Paragraph

_MAX_TENTHS = 50  # Of the weight.
_CAVEAT_WIDTH = 220


class RulesPopover(Popover):
    """Each control sends a Command, and shows what the session then says."""

    def __init__(self, parent: QWidget, session: MazeSession, tools: Tools) -> None:
        super().__init__(parent)
        self._session, self._tools = session, tools
        panes = {lane: _("Pane {number}").format(number=lane + 1) for lane in range(MAX_PANES)}
        self.panes = Segmented(panes, lambda lane: tools.set(clicked_lane=lane))
        self.presets = Segmented({key: _(key) for key in PRESETS}, self._choose_preset)
        self.order = OrderEditor(partial(self._change, "order"))
        self.choices = {
            name: DropDown(labels, partial(self._change, name))
            for name, labels in _labels().items()
        }
        self.weight = Slider(_("Weight of the heuristic"), self._set_weight)
        self.weight.setFixedWidth(150)
        self._weight_text = Label()
        self._weight_text.setFixedWidth(40)
        self.switches = {
            "reopen": Switch(_("Reopen on a cheaper way"), partial(self._toggle, "reopen")),
            "past_goal": Switch(_("Go on past the exit"), partial(self._toggle, "past_goal")),
        }
        self.diagonal = Switch(_("Diagonal moves"), self._toggle_diagonals)
        self.caveat = Paragraph(muted=True)
        self.caveat.setFixedWidth(_CAVEAT_WIDTH)  # Or a long one would move the controls.
        self.race = Button(_("Race other rules"), "race", self._race)

        neighbours = column(Label(_("Neighbours")), Label(_("drag to reorder"), 12, "muted"), gap=0)
        self._arrows = _line(neighbours, self.order)
        weight = row(self.weight, self._weight_text)
        self._lines = {
            "order": self._choice_line("order", _("Neighbours")),
            "ties": self._choice_line("ties", _("Ties")),
            "dfs": self._choice_line("dfs", _("The stack")),
            "goal_test": self._choice_line("goal_test", _("The exit is tested")),
            "heuristic": self._choice_line("heuristic", _("Heuristic, h")),
            "weight": _line(Label(self.weight.accessibleName()), weight),
        }
        lines, self._dividers = list(self._lines.values()), [Divider() for _each in range(3)]
        footer = row(self.caveat, STRETCH, self.race)
        course = column(self.panes, self.presets, 4, self._arrows, *lines[:4], gap=4)
        heuristic = column(self._dividers[0], *lines[4:], self.switches["reopen"], gap=4)
        others = column(self._dividers[1], self.diagonal, self.switches["past_goal"], gap=4)
        layout = column(
            course, heuristic, others, self._dividers[2], footer, gap=4, margins=(16, 14, 16, 8)
        )
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # It follows its lines.
        self.setLayout(layout)
        for subject in (
            session.events.edited,
            session.events.built,
            session.events.searched,
            tools,
        ):
            subject.subscribe(self._on_changed)

    def open_under(self, button: QWidget) -> None:
        self._refresh()
        super().open_under(button)

    def _choice_line(self, name: str, text: str) -> QWidget:
        self.choices[name].setAccessibleDescription(text)
        return _line(Label(text), self.choices[name])

    @property
    def _rules(self) -> Rules:
        document = self._session.document
        return document.panes[self._tools.ruled_pane].rules if document else Rules()

    def _on_changed(self) -> None:
        if self.isVisible():
            self._refresh()

    def _refresh(self) -> None:
        document, built = self._session.document, self._session.built
        if document and built:
            self._show_lines(document, built.maze)
            self._show_values(document, built.maze)

    def _show_lines(self, document: Document, maze: Maze) -> None:
        names = set(followed(document.panes))
        if not maze.space.heuristic_choices():
            names -= {"heuristic", "weight"}
        if not (maze.grid or maze.graph):  # Cells along corridors have only one order.
            names.discard("order")
        if self._rules.past_goal and "past_goal" in names:
            names.discard("goal_test")
        for name, line in (self._lines | self.switches).items():
            line.setVisible(name in names and not (name == "order" and maze.grid))
        self._arrows.setVisible("order" in names and maze.grid is not None)
        self.diagonal.setVisible(maze.grid is not None)
        self._dividers[0].setVisible(bool(names & {"heuristic", "reopen"}))
        self._dividers[1].setVisible(bool(names) and bool(maze.grid or "past_goal" in names))
        self.presets.setVisible(bool(names))
        self.panes.setVisible(document.is_race_of_rules)
        for lane, button in self.panes.buttons.items():
            button.setVisible(lane < len(document.panes))
        is_full = document.is_race_of_rules and len(document.panes) == MAX_PANES
        self.race.setVisible(not is_own(document.algorithm) and not is_full)

    def _show_values(self, document: Document, maze: Maze) -> None:
        rules, space = self._rules, maze.space
        self.panes.show_value(self._tools.ruled_pane)
        self.presets.show_value(preset_of(rules, maze))
        self.order.show_order(letters_of(rules.order))
        self.choices["order"].show_value("name" if rules.order == "name" else "file")
        for name in ("ties", "dfs", "goal_test"):
            self.choices[name].show_value(getattr(rules, name))
        heuristics = space.heuristic_choices()
        self.choices["heuristic"].menu.set_labels(heuristics)
        if heuristics:
            usual = None if None in heuristics else "none"
            self.choices["heuristic"].show_value(
                rules.heuristic if rules.heuristic in heuristics else usual
            )
        self.weight.show_value(round(rules.weight * 10), 0, _MAX_TENTHS)
        self._weight_text.set_text(f"<b>×{number_text(rules.weight, 'g')}</b>")
        for name, switch in self.switches.items():
            switch.setChecked(getattr(rules, name))
        self.diagonal.setChecked(document.settings.diagonal)
        # Checking a graph's heuristic takes a search, so we ask about one that is done.
        search = self._session.search_in(self._tools.ruled_pane)
        self.caveat.setText(_promise(search) if search else "")

    def _choose_preset(self, key: str) -> None:
        self._send({name: getattr(PRESETS[key], name) for name in PRESET_RULES})

    def _change(self, name: str, value: object, gesture: object = None) -> None:
        self._send({name: value}, gesture)

    def _toggle(self, name: str) -> None:
        self._send({name: not getattr(self._rules, name)})

    def _set_weight(self, tenths: int, gesture: object) -> None:
        self._send({"weight": tenths / 10}, gesture)

    def _send(self, changes: dict[str, Any], gesture: object = None) -> None:
        session = self._session
        if session.document and replace(self._rules, **changes) != self._rules:
            session.edits.run(ChangeRulesCommand(session, changes, self._tools.ruled_pane), gesture)

    def _toggle_diagonals(self) -> None:
        if self._session.document:
            self._session.edits.run(ToggleDiagonalsCommand(self._session))

    def _race(self) -> None:
        if self._session.document:
            command = RaceRulesCommand(self._session, self._tools.ruled_pane)
            self._session.edits.run(command)
            self._tools.set(clicked_lane=len(command.after.panes) - 1)


def _labels() -> dict[str, Mapping[Any, str]]:
    """For each rule that is a choice, the names of its values."""
    return {
        "order": {"file": _("In file order"), "name": _("By name")},
        "ties": {
            "newest": _("Newest first"),
            "oldest": _("Oldest first"),
            "name": _("By name"),
            "h": _("Lowest h first"),
        },
        "dfs": {
            "stack": _("Last neighbour first"),
            "recursive": _("First neighbour first, as in recursion"),
            "once": _("Last first, and each pushed once"),
        },
        "goal_test": {"expansion": _("When taken"), "generation": _("When first seen")},
        "heuristic": {},  # Each space has its own.
    }


def _line(name: QWidget | QLayout, control: QWidget | QLayout) -> QWidget:
    line = QWidget()
    line.setLayout(row(name, STRETCH, control))
    line.setMinimumHeight(32)
    return line


def _promise(search: Search) -> str:
    strategy, maze = search.strategy, search.maze
    if not strategy:
        return _("Your code follows its own rules.")
    return strategy.objection(maze) or strategy.caveat(maze) or _("Finds the shortest route.")
