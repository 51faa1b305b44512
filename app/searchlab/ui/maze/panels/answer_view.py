"""The inspector's Answer: "Expanded: …" and "Route: …", each with a button that copies it."""

import html
import re
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.answer_lines import RouteLine, expanded_text, route_text
from searchlab.maze.playable import Search
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import STRETCH, Divider, column, row
from searchlab.ui.widgets.text import Label

_LETTERS_SHOWN = 90  # Of each line. Copying gives all of it.


class AnswerView(QWidget):
    """Both lines follow the timeline."""

    def __init__(self, tab: Tab) -> None:
        super().__init__()
        self._tab = tab
        self._shown: tuple[Search, int, RouteLine] | None = None
        self.expanded, self.route = _wrapping_label(), _wrapping_label()
        self.remark = Label(pixels=13, ink="muted")
        self.copy_expanded = _copy_button(_("Copy the order of expansion"), self._copy_expanded)
        self.copy_route = _copy_button(_("Copy the route"), self._copy_route)
        upper = _beside(column(self.expanded), self.copy_expanded)
        lower = _beside(column(self.route, self.remark, gap=0), self.copy_route)
        self.setLayout(column(upper, Divider(), lower, STRETCH, gap=4))

    def show_answer(self, search: Search, step: int, route: RouteLine) -> None:
        self._shown = search, step, route
        a_name = search.maze.space.name(search.maze.exit_nodes[0])
        count = max(_LETTERS_SHOWN // (len(a_name) + 2), 4)
        expanded = unbroken(html.escape(expanded_text(search, step, count)))
        self.expanded.setText(_("<b>Expanded:</b> {nodes}").format(nodes=expanded))
        nodes = unbroken(html.escape(route_text(search, route.nodes, count)))
        self.route.setText(_("<b>Route:</b> {nodes}").format(nodes=nodes))
        self.remark.set_text(route.remark)
        self.copy_expanded.setEnabled(bool(expanded))
        self.copy_route.setEnabled(bool(nodes))

    def show_nothing(self) -> None:
        if self._shown:
            self._shown = None
            self.expanded.clear()
            self.route.clear()
            self.remark.set_text("")

    def _copy_expanded(self) -> None:
        if self._shown:
            search, step, _route = self._shown
            self._copy(lambda: expanded_text(search, step))

    def _copy_route(self) -> None:
        if self._shown:
            search, _step, route = self._shown
            self._copy(lambda: route_text(search, route.nodes))

    def _copy(self, text: Callable[[], str]) -> None:
        """On a picture it has millions of names, so a worker writes it."""

        def work(progress: Progress) -> str:
            progress.begin(_("Copying…"))
            return text()

        def done(whole: str) -> None:
            QGuiApplication.clipboard().setText(whole)
            self._tab.say(_("Copied."))

        self._tab.jobs.submit("copy", work, done, self._tab.report)


def _wrapping_label() -> QLabel:
    label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    label.setAlignment(Qt.AlignmentFlag.AlignTop)
    label.setContentsMargins(0, 5, 0, 0)
    return label


def _copy_button(name: str, run: Callable[[], object]) -> Button:
    button = Button(icon="copy", run=run, look="segment")
    button.setAccessibleName(name)
    button.setToolTip(name)
    return button


def _beside(text: QLayout, button: Button) -> QLayout:
    layout = row(text, button, gap=2)
    layout.setStretch(0, 1)
    layout.setAlignment(button, Qt.AlignmentFlag.AlignTop)
    return layout


def unbroken(text: str) -> str:
    """So that no line ends inside "(3, 5)" or "f = 7"."""
    text = re.sub(r"(\(\d+,) ", "\\1\N{NO-BREAK SPACE}", text)
    return text.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
