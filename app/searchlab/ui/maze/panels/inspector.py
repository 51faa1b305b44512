"""The side panel that says why: the step in words, the frontier, and the answer or the code."""

import html
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from searchlab.core.i18n import _, number_text
from searchlab.maze import explain
from searchlab.maze.answer_lines import RouteLine, route_at
from searchlab.maze.model import Point
from searchlab.maze.playable import Search
from searchlab.maze.session import MazeSession
from searchlab.search.lines import listing
from searchlab.search.trace import Record
from searchlab.ui.lagging import Lagging
from searchlab.ui.maze.panels.answer_view import AnswerView, unbroken
from searchlab.ui.maze.panels.code_view import LINE_HEIGHT, CodeView
from searchlab.ui.maze.tools import Tools
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button, Segmented
from searchlab.ui.widgets.layout import STRETCH, Panel, column, row, scrolling
from searchlab.ui.widgets.table import ROW_HEIGHT, Bold, Column, Table
from searchlab.ui.widgets.text import Label, Note

MAX_ROWS = 1000
_CODE_LINES = 11  # In view at once.


class _State(NamedTuple):
    """All that is shown of one step. For a large maze a worker prepares it."""

    frontier: list[Record]
    sentences: list[str]
    improved: set[int]  # The nodes to which this step found a better way.
    route: RouteLine
    lines_run: frozenset[int]


def _state_at(moment: tuple[Search, int]) -> _State:
    search, step = moment
    trace = search.trace
    frontier, is_real_step = trace.frontier(step, MAX_ROWS), 0 < step <= trace.steps
    return _State(
        frontier,
        explain.sentences(search, step, frontier),
        {now.node for now, _before in trace.step(step).improved} if is_real_step else set(),
        route_at(search, step),
        trace.lines(step) if is_real_step else frozenset(),
    )


class Inspector(Panel):
    """An Observer of the playback. It only reads the Trace, and never runs a search."""

    def __init__(
        self,
        tab: Tab,
        session: MazeSession,
        tools: Tools,
        export: QAction,
        reveal: Callable[[Point], object],
    ) -> None:
        super().__init__()
        self._session, self._tools, self._reveal = session, tools, reveal
        self._state = Lagging(self, _state_at, self._on_changed, tab.report)
        self._shown: tuple[Search, int, bool] | None = None
        self._nodes: list[int] = []  # Of the rows.

        self.note, self.queue = Note(lines=4), Table(_("Frontier"))
        note = scrolling(self.note)  # A long sentence scrolls, so that nothing below it moves.
        note.setFixedHeight(self.note.minimumHeight())
        self.heading, self._order = Label(), Label(pixels=13, ink="muted")
        self._key = Label(pixels=12, ink="muted")
        self.queue.setMinimumHeight(4 * ROW_HEIGHT)
        self.queue.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        halves = {False: _("Answer"), True: _("Code")}
        self.halves = Segmented(halves, lambda shows_code: tools.set(shows_code=shows_code))
        self.halves.buttons[True].setToolTip(_("The marked lines have just run"))
        self.answer, self.code, self._lower = AnswerView(tab), CodeView(), QStackedWidget()
        self._lower.addWidget(scrolling(self.answer))
        self._lower.addWidget(scrolling(self.code))
        self._lower.setFixedHeight(_CODE_LINES * LINE_HEIGHT)
        heading = row(self.heading, self._order, STRETCH, Button.of(export, "save"), gap=8)
        layout = column(note, heading, self.queue, self._key, self.halves, 4, self._lower, gap=2)
        layout.setStretchFactor(self.queue, 1)
        self.fill(layout)
        self.queue.pointed.connect(self._on_row_pointed)
        self.queue.chosen.connect(self._on_row_chosen)
        for subject in (session.events.searched, session.playback, tools):
            subject.subscribe(self._on_changed)

    def showEvent(self, event: QShowEvent) -> None:
        self._on_changed()

    def _on_changed(self) -> None:
        search, shows_code = self._tools.search, self._tools.shows_code
        self.halves.show_value(shows_code)
        self._lower.setCurrentIndex(int(shows_code))
        if not (search and search.strategy and self.isVisible()):
            self._state.forget()
            self._show_nothing()
            return
        wanted = search, min(self._session.playback.step, search.length)
        made = self._state.get(wanted, search.is_large)
        if made and (*made[0], shows_code) != self._shown:
            self._shown = *made[0], shows_code
            self._show(*made[0], made[1])
        points = dict.fromkeys(filter(None, (self._tools.pointed, self._tools.pinned)))
        nodes = map(search.maze.node_under, points)
        rows = [self._nodes.index(node) for node in nodes if node in self._nodes]
        self.queue.mark(rows, reveal=not self.queue.underMouse())

    def _show_nothing(self) -> None:
        self._shown, self._nodes = None, []
        self.queue.show_rows(0, lambda _row: ())
        for label in (self.heading, self._order, self._key):
            label.set_text("")
        self.answer.show_nothing()
        self.code.show_lines([], frozenset())
        self.note.say("" if self._session.is_working else _("Click a start and an exit first."))

    def _show(self, search: Search, step: int, state: _State) -> None:
        assert search.strategy
        words = unbroken(" ".join(state.sentences))
        if len(self._session.searches) > 1:
            words = f"<b>{html.escape(search.name)}.</b> {words}"
        self.note.say(words)
        self._show_heading(search, step, len(state.frontier))
        self._show_frontier(search, step, state)
        if self._tools.shows_code:
            lines = listing(search.strategy.algorithm, search.strategy.rules)
            self.code.show_lines(lines, state.lines_run)
        else:
            self.answer.show_answer(search, step, state.route)

    def _show_heading(self, search: Search, step: int, listed: int) -> None:
        assert search.strategy
        ordering, waiting = search.trace.ordering, search.waiting_at(step)
        name = _(explain.WORDS[ordering].name) if ordering else _("Frontier")
        self.heading.set_text(f"<b>{name}:</b> {number_text(waiting)}")
        self._order.set_text(explain.serving_order(search, step) if ordering else "")
        key = [_("The first {count:,}").format(count=listed)] if waiting > listed else []
        if not search.strategy.counts_moves:
            meanings = {"g": _("g cost so far"), "h": _("h heuristic"), "f": _("f their sum")}
            key += [meanings[name] for name in explain.figure_names(search)]
        self._key.set_text(" · ".join(key))

    def _show_frontier(self, search: Search, step: int, state: _State) -> None:
        assert search.strategy
        space, names = search.maze.space, explain.figure_names(search)
        titles = [_("Moves")] if search.strategy.counts_moves else names
        has_long_figures = space.size > 10_000 or space.unit > 1 or len(titles) == 1
        figure_columns = [Column(title, True, 66 if has_long_figures else 54) for title in titles]
        self.queue.show_columns([Column(space.node_word), *figure_columns])

        def texts(row: int) -> list[str]:
            record = state.frontier[row]
            tags = [_("next")] if row == 0 and step < search.trace.steps else []
            if record.node in state.improved and record.added_at == step:
                tags.append(_("moved") if explain.uses_stack(search) else _("cheaper"))
            elif 0 < step == record.added_at:
                tags.append(_("new"))
            if record.is_backward:
                tags.append(_("from the exit"))
            figures = explain.figures(search, record)
            shown = [
                Bold(figures[name]) if name == search.trace.ordering else figures[name]
                for name in names
            ]
            return [f"{space.name(record.node)}   {', '.join(tags)}", *shown]

        self._nodes = [record.node for record in state.frontier]
        self.queue.show_rows(len(state.frontier), texts)

    def _point_in(self, row: int) -> Point:
        assert self._shown
        return self._shown[0].maze.spot_of(self._nodes[row])

    def _on_row_pointed(self, row: int) -> None:
        self._tools.set(pointed=self._point_in(row) if row >= 0 else None)

    def _on_row_chosen(self, row: int) -> None:
        self._tools.pin(point := self._point_in(row))
        self._reveal(point)
