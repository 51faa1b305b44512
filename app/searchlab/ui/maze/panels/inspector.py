"""The side panel that says why: the step in words, the frontier, and the answer or the code."""

import html
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from searchlab.core.i18n import _
from searchlab.maze import explain
from searchlab.maze.answer_lines import RouteLine, route_at
from searchlab.maze.lesson.checking import Marking
from searchlab.maze.model import Point
from searchlab.maze.playable import Search
from searchlab.maze.session import MazeSession
from searchlab.maze.session.quiz import MOST_LISTED, Guess
from searchlab.search.lines import listing
from searchlab.search.trace import Record
from searchlab.ui.lagging import Lagging
from searchlab.ui.maze.exports import Exports
from searchlab.ui.maze.panels.answer_view import AnswerView, unbroken
from searchlab.ui.maze.panels.check_view import CheckView
from searchlab.ui.maze.panels.code_view import LINE_HEIGHT, CodeView
from searchlab.ui.maze.panels.frontier_list import FrontierList
from searchlab.ui.maze.panels.score_view import ScoreView
from searchlab.ui.maze.tools import Tools
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button, Segmented
from searchlab.ui.widgets.layout import STRETCH, Panel, column, row, scrolling
from searchlab.ui.widgets.text import Note

_PAUSE = 0.08  # Seconds. In a large search the words change no faster, as nobody could read them.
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
    frontier, is_real_step = trace.frontier(step, MOST_LISTED), 0 < step <= trace.steps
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
        exports: Exports,
        reveal: Callable[[Point], object],
    ) -> None:
        super().__init__()
        self._session, self._tools = session, tools
        self._state = Lagging(self, _state_at, self._on_changed, tab.report, _PAUSE)
        self._shown: object = None  # All that the panel's contents depended on, when last shown.

        self.note, self.frontier = Note(lines=5), FrontierList(tools, exports.steps, reveal)
        self.queue, self.heading = self.frontier.table, self.frontier.heading
        note = scrolling(self.note)  # A long sentence scrolls, so that nothing below it moves.
        note.setFixedHeight(self.note.minimumHeight())
        halves = {False: _("Answer"), True: _("Code")}
        self.halves = Segmented(halves, lambda shows_code: tools.set(shows_code=shows_code))
        self.halves.buttons[True].setToolTip(_("The marked lines have just run"))
        self.answer, self.code = AnswerView(tab), CodeView()
        self.check, self.score = CheckView(tab, session, tools), ScoreView(tools.quiz)
        self.check_button = Button(_("Check my answer…"), "check", self.check.open_check)
        buttons = row(
            self.check_button,
            STRETCH,
            Button.of(exports.print, "print", exports.print.text()),
            gap=0,
        )
        answer_page, self._lower = QWidget(), QStackedWidget()
        answer_page.setLayout(column(scrolling(self.answer), buttons, gap=0))
        for page in (answer_page, scrolling(self.code), self.check):
            self._lower.addWidget(page)
        self._lower.setFixedHeight(_CODE_LINES * LINE_HEIGHT)
        layout = column(note, self.frontier, self.halves, self._lower, self.score, gap=4)
        layout.setStretchFactor(self.frontier, 1)
        self.fill(layout)
        self.check.marked.connect(self._on_changed)
        for subject in (session.events.searched, session.playback, tools, tools.quiz):
            subject.subscribe(self._on_changed)

    def showEvent(self, event: QShowEvent) -> None:
        self._on_changed()

    def _on_changed(self) -> None:
        tools, search = self._tools, self._tools.search
        self._show_lower_half()
        if not (search and search.strategy and self.isVisible()):
            self._state.forget()
            self._show_nothing()
            return
        wanted = search, min(self._session.playback.step, search.length)
        if made := self._state.get(wanted, search.is_large):
            (search, step), state = made
            marking, quiz = self.check.marking_at(search, step), tools.quiz
            modes = tools.shows_code, tools.is_checking, tools.is_presenting, quiz.is_on
            if (shown := (search, step, marking, quiz.guess, modes)) != self._shown:
                self._shown = shown
                self._show(search, step, state, marking)
        self.frontier.show_marks()

    def _show_lower_half(self) -> None:
        tools = self._tools
        is_shown = not (tools.quiz.is_on or tools.is_presenting)
        self.halves.show_value(tools.shows_code)
        self._lower.setCurrentIndex(1 if tools.shows_code else 2 if tools.is_checking else 0)
        for each in (self.halves, self._lower):
            each.setVisible(is_shown)
        self.score.setVisible(tools.quiz.is_on)

    def _show_nothing(self) -> None:
        self._shown = None
        self.frontier.show_nothing()
        self.answer.show_nothing()
        self.code.show_lines([], frozenset())
        self.note.say("" if self._session.is_working else _("Click a start and an exit first."))

    def _show(self, search: Search, step: int, state: _State, marking: Marking | None) -> None:
        assert search.strategy
        sentences, is_wrong = state.sentences, False
        if self._tools.quiz.is_on:
            sentences, is_wrong = _quiz_sentences(search, step, state, self._tools.quiz.guess)
        elif marking:
            sentences, is_wrong = marking.sentences, marking.is_right is False
        words = unbroken(" ".join(sentences))
        if len(self._session.searches) > 1:
            words = f"<b>{html.escape(search.name)}.</b> {words}"
        self.note.say(words, is_wrong)
        self.frontier.show_frontier(search, step, state.frontier, state.improved)
        if self.code.isVisible():
            lines = listing(search.strategy.algorithm, search.strategy.rules)
            self.code.show_lines(lines, state.lines_run)
        elif self.answer.isVisible():
            self.answer.show_answer(search, step, state.route)


def _quiz_sentences(
    search: Search, step: int, state: _State, guess: Guess | None
) -> tuple[list[str], bool]:
    """What to say, and whether it is about a wrong guess."""
    if search.maze.graph:
        prompt = _("<b>Click the vertex that comes next.</b>")
    else:
        prompt = _("<b>Click the cell that comes next.</b>")
    if guess and guess.objection:
        wrong = _("<b>Not {node}.</b>").format(node=explain.name_in(search, guess.node))
        return [wrong, guess.objection, _("Try again.")], True
    sentences = [_("<b>Right.</b>")] if guess else []
    sentences += state.sentences if step else []
    return [*sentences, prompt] if step < search.trace.steps else sentences, False
