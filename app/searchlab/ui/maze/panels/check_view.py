"""Check my answer: a box for an order of expansion or a route, which is marked as it is typed."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.lesson.checking import Marking, check_answer
from searchlab.maze.playable import Search
from searchlab.maze.session import MazeSession
from searchlab.maze.session.commands import ChangeRulesCommand
from searchlab.search.rules import RULE_NAMES
from searchlab.ui.maze.tools import Tools
from searchlab.ui.tab import Tab
from searchlab.ui.theme import colour
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import STRETCH, column, row
from searchlab.ui.widgets.text import Label


class CheckView(QWidget):
    """It moves the timeline to the first step that differs. The inspector then says why."""

    marked = Signal()

    def __init__(self, tab: Tab, session: MazeSession, tools: Tools) -> None:
        super().__init__()
        self._tab, self._session, self._tools = tab, session, tools
        self._marked: tuple[Search, Marking] | None = None
        self.text_box = QPlainTextEdit(tabChangesFocus=True)
        self.text_box.setAccessibleName(_("Your answer"))
        self.text_box.setPlaceholderText(_("Type or paste the order of expansion, or the route."))
        self.use_rules = Button(_("Use those rules"), "rules", self._use_rules)
        self.done = Button(_("Done"), "check", self.close_check)
        buttons = row(self.use_rules, STRETCH, self.done, gap=4)
        self.setLayout(column(Label(_("<b>Your answer</b>")), self.text_box, buttons, gap=4))
        self.text_box.textChanged.connect(self._check)
        session.events.searched.subscribe(self._check)
        session.events.opened.subscribe(self.text_box.clear)
        self.use_rules.hide()

    def marking_at(self, search: Search, step: int) -> Marking | None:
        """None once the user has stepped away from it."""
        marked, marking = self._marked or (None, None)
        is_shown = self._tools.is_checking and marked is search and marking and marking.step == step
        return marking if is_shown else None

    def open_check(self) -> None:
        self._tools.set(is_checking=True)
        self.text_box.setFocus()
        self._check()

    def close_check(self) -> None:
        self._tab.setFocus()
        self._tools.set(is_checking=False)

    def _check(self) -> None:
        search, text = self._tools.search, self.text_box.toPlainText()
        if not (self._tools.is_checking and search and search.strategy):
            return

        def work(progress: Progress) -> Marking | None:
            return check_answer(search, text, progress)

        self._tab.jobs.submit("check", work, partial(self._show, search), self._tab.report)

    def _show(self, search: Search, marking: Marking | None) -> None:
        self._marked = (search, marking) if marking else None
        self.use_rules.setVisible(bool(marking and marking.other_rules))
        self.text_box.setExtraSelections(self._underlining(marking) if marking else [])
        if marking and search is self._tools.search and self._tools.is_checking:
            self._session.playback.seek(marking.step, gesture=self)
        self.marked.emit()

    def _underlining(self, marking: Marking) -> list[QTextEdit.ExtraSelection]:
        if not (word := marking.wrong_word):
            return []
        text, cursor = self.text_box.toPlainText(), QTextCursor(self.text_box.document())
        # Qt counts a character beyond U+FFFF as two.
        first, last = (len(text[:end].encode("utf-16-le")) // 2 for end in (word.first, word.last))
        cursor.setPosition(first)
        cursor.setPosition(last, QTextCursor.MoveMode.KeepAnchor)
        look = QTextCharFormat()
        look.setBackground(colour("queue", 0.4))
        look.setFontUnderline(True)
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = cursor, look
        return [selection]

    def _use_rules(self) -> None:
        if self._marked and (rules := self._marked[1].other_rules):
            changes = {name: getattr(rules, name) for name in RULE_NAMES}
            pane = self._tools.inspected_pane
            self._session.edits.run(ChangeRulesCommand(self._session, changes, pane))
