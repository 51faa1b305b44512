"""The student's own algorithm in the window: choosing its file, reloading it, and testing it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QTimer
from PySide6.QtGui import QCursor, QShowEvent
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from searchlab.core.errors import InputError
from searchlab.core.i18n import _, translated
from searchlab.core.playback import END
from searchlab.maze.document import Origin
from searchlab.maze.explain import own_sentence
from searchlab.maze.session import MazeSession
from searchlab.maze.session.commands import ChooseAlgorithmCommand
from searchlab.maze.settings import OWN
from searchlab.maze.student import OwnAlgorithm, classes_in, try_out
from searchlab.ui.actions import add_action
from searchlab.ui.files import ask_for_files, ask_for_target, save_file
from searchlab.ui.maze.panels.code_view import code_font
from searchlab.ui.maze.tools import Tools
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import STRETCH, Panel, column, row
from searchlab.ui.widgets.text import Label, Note, Paragraph

_SETTLE_MS = 200  # An editor may save a file in several writes.


class OwnPanel(Panel):
    """Takes the inspector's place. Code runs only from here, once the user has chosen its file."""

    def __init__(self, tab: Tab, session: MazeSession, tools: Tools) -> None:
        super().__init__()
        self._tab, self._session, self._tools = tab, session, tools
        self.choose = add_action(tab, "own_algorithm", self._ask_for_file)
        self.template = add_action(tab, "own_template", self._save_template)
        self.classes = QMenu(self)

        self._reload = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._reload.timeout.connect(self._on_saved)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(lambda _path: self._reload.start())

        self.note, self.verdict, self.finding = Note(lines=3), Paragraph(), Paragraph()
        self._file = Paragraph(muted=True)
        self.test = Button(_("Test it"), "check", self._try_out)
        self.test.setToolTip(
            _("Run it on hundreds of small mazes, and open the smallest that fails")
        )
        self.prints = QPlainTextEdit(readOnly=True, placeholderText=_("What it prints shows here."))
        self.prints.setAccessibleName(_("Prints"))
        self.prints.setFont(code_font())
        self._printed = ""
        self.fill(
            column(
                self.note,
                row(Label(_("<b>Its answer</b>")), STRETCH, self.test),
                self.verdict,
                self.finding,
                self.prints,
                self._file,
                gap=8,
            )
        )
        self.finding.hide()
        for subject in (
            session.events.edited,
            session.events.searched,
            session.events.own_changed,
            session.playback,
        ):
            subject.subscribe(self._on_changed)
        if session.own:
            self._watch(session.own.path)

    def open(self, path: Path) -> None:
        def use(name: str | None) -> None:
            session = self._session
            session.use_own(OwnAlgorithm(path, name))
            self._watch(path)
            if session.document and OWN not in session.document.algorithms:
                session.edits.run(ChooseAlgorithmCommand(session, OWN))
                session.playback.jump(END)
            if session.document:
                self._tools.set(lane=session.document.algorithms.index(OWN))
            self._tools.open("inspector")

        def listed(names: list[str]) -> None:
            if len(names) < 2:
                use(None)
                return
            self.classes.clear()
            self.classes.addAction(_("Which class?")).setEnabled(False)
            for name in names:
                self.classes.addAction(name, partial(use, name))
            self.classes.popup(QCursor.pos())

        def failed(error: Exception) -> None:
            if isinstance(error, InputError):  # The run shows the fault, and saving tries again.
                use(None)
            else:
                self._tab.report(error)

        self._tab.jobs.submit("own", partial(classes_in, OwnAlgorithm(path)), listed, failed)

    def showEvent(self, event: QShowEvent) -> None:
        self._on_changed()

    @property
    def _origin(self) -> Origin | None:
        return self._session.document.origin if self._session.document else None

    def _on_changed(self) -> None:
        own, search = self._session.own, self._tools.search
        if not (own and self.isVisible()):
            return
        self._file.setText(_("{name} runs again whenever you save it.").format(name=own.path.name))
        tested_on, sentence = self._session.finding or (None, "")
        self.finding.setText(sentence)
        self.finding.setVisible(bool(sentence) and tested_on is self._origin)
        if self._session.is_working:
            self.verdict.setText(_("Running…"))
        elif search and (attempt := search.attempt):
            self.note.say(
                own_sentence(search, min(self._session.playback.step, search.trace.steps))
            )
            self.verdict.setText(attempt.fault or attempt.verdict)
            if attempt.prints != self._printed:
                self._printed = attempt.prints
                self.prints.setPlainText(attempt.prints)

    def _ask_for_file(self) -> None:
        for path in ask_for_files(self, _("Your own algorithm"), "Python (*.py)"):
            self.open(path)

    def _save_template(self) -> None:
        suggestion = Path.home() / "my_algorithm"
        if target := ask_for_target(
            self, self.template.text(), suggestion, {"Python (*.py)": ".py"}
        ):
            template = translated("template.py").read_bytes()
            save_file(self._tab, target, lambda _progress: template, lambda: self.open(target.path))

    def _watch(self, path: Path) -> None:
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        self._watcher.addPaths([str(path), *map(str, sorted(path.parent.glob("*.py"))[:50])])

    def _on_saved(self) -> None:
        if own := self._session.own:
            self._watch(own.path)  # Editors replace a file, which ends the old watch.
            self._session.use_own(replace(own))  # A copy, so that old figures are not its own.

    def _try_out(self) -> None:
        if own := self._session.own:
            work = partial(try_out, own)
            self._tab.jobs.submit("own", work, self._session.show_finding, self._tab.report)
