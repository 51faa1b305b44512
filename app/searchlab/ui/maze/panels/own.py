"""The panel for a student's own search: how it was understood, its verdict, and its prints."""

from functools import partial

from PySide6.QtGui import QShowEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from searchlab.core.i18n import _
from searchlab.maze.document import Origin
from searchlab.maze.explain import own_sentence
from searchlab.maze.session import MazeSession
from searchlab.maze.student import OwnAlgorithm, try_out
from searchlab.search.trace import NEVER
from searchlab.ui import theme
from searchlab.ui.maze.own_files import OwnFiles
from searchlab.ui.maze.panels.code_view import code_font
from searchlab.ui.maze.tools import Tools
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import STRETCH, Panel, column, row
from searchlab.ui.widgets.text import Label, Note, Paragraph


class OwnPanel(Panel):
    """Takes the inspector's place."""

    def __init__(self, tab: Tab, session: MazeSession, tools: Tools) -> None:
        super().__init__()
        self._tab, self._session, self._tools = tab, session, tools
        self.files = OwnFiles(tab, session, tools)
        self.choose = self.files.choose

        self.note, self.verdict, self.finding = Note(lines=3), Paragraph(), Paragraph()
        self.understood = Paragraph(muted=True)
        self.test = Button(_("Test it"), "check", self._try_out)
        self.test.setToolTip(
            _("Run it on hundreds of small mazes, and open the smallest that fails")
        )
        self.prints = _Prints()
        self.news = Paragraph()
        self.pick = Button(_("Choose…"), run=self._pick, look="link")
        self._file = Paragraph(muted=True)
        self.forget = Button(_("Unload"), run=self._forget, look="link")
        self.forget.setToolTip(_("Take this file’s searches out of SearchLab"))
        news_row, file_row = row(self.news, self.pick), row(self._file, self.forget)
        for each in (news_row, file_row):
            each.setStretch(0, 1)
        self.fill(
            column(
                self.note,
                news_row,
                row(Label(_("<b>Its answer</b>")), STRETCH, self.test),
                self.verdict,
                self.finding,
                self.understood,
                self.prints,
                file_row,
                gap=8,
            )
        )
        events = session.events
        for subject in (
            events.edited,
            events.searched,
            events.own_changed,
            session.playback,
            tools,
        ):
            subject.subscribe(self._on_changed)

    def showEvent(self, event: QShowEvent) -> None:
        self._on_changed()

    @property
    def _own(self) -> OwnAlgorithm | None:
        return self._session.own_by_key.get(self._tools.algorithm)

    @property
    def _origin(self) -> Origin | None:
        return self._session.document.origin if self._session.document else None

    def _on_changed(self) -> None:
        session, own, search = self._session, self._own, self._tools.search
        if not (own and self.isVisible()):
            return
        self._file.setText(_("{name} runs again whenever you save it.").format(name=own.path.name))
        new_names = ", ".join(each.label for each in session.new_owns)
        _show(self.news, new_names and _("New in your file: {names}.").format(names=new_names))
        self.pick.setVisible(bool(new_names))
        tested = session.finding
        is_about_this = tested and tested.own is own and tested.origin is self._origin
        _show(self.finding, tested.sentence if tested and is_about_this else "")
        if session.is_working:
            self.verdict.setText(_("Running…"))
        elif search and (attempt := search.attempt):
            step = min(session.playback.step, search.trace.steps)
            self.note.say(own_sentence(search, step))
            self.verdict.setText(attempt.fault or attempt.verdict)
            _show(self.understood, attempt.understanding.sentence)
            # What was printed after the last step that we saw belongs to the end of the search.
            is_at_end = session.playback.step >= search.length
            earlier = attempt.printed.between(0, step - 1)
            self.prints.show_step(
                earlier, attempt.printed.between(step, NEVER if is_at_end else step)
            )

    def _pick(self) -> None:
        if new := self._session.new_owns:
            self.files.play_one_of(new[0].path)

    def _forget(self) -> None:
        if own := self._own:
            self.files.forget(own.path)

    def _try_out(self) -> None:
        if own := self._own:
            done = partial(self._session.show_finding, own)
            self._tab.jobs.submit("own", partial(try_out, own), done, self._tab.report)


class _Prints(QPlainTextEdit):
    """All that was printed up to a step. That step's own lines are marked."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, placeholderText=_("What it prints shows here."))
        self.setAccessibleName(_("Prints"))
        self.setFont(code_font())
        self.setUndoRedoEnabled(False)
        self._earlier, self._now = "", ""

    def show_step(self, earlier: str, now: str) -> None:
        if (earlier, now) == (self._earlier, self._now):
            return
        shown = self._earlier + self._now
        self._earlier, self._now = earlier, now
        if not earlier.startswith(shown):
            self.clear()
            shown = ""
        # While playing, only the new lines are added: laying out all of them is too slow.
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText(earlier[len(shown) :])
        first = cursor.position()
        cursor.insertText(now)
        self.setTextCursor(cursor)
        cursor.setPosition(first, QTextCursor.MoveMode.KeepAnchor)
        marked = QTextEdit.ExtraSelection()
        marked.cursor = cursor
        marked.format.setBackground(theme.colour("tint"))
        marked.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections([marked] if now else [])


def _show(paragraph: Paragraph, text: str) -> None:
    paragraph.setText(text)
    paragraph.setVisible(bool(text))
