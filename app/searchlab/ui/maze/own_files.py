"""The student's files in the window: choosing one, loading its searches, and watching it."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFileDialog, QMenu

from searchlab.core.errors import InputError
from searchlab.core.i18n import _, translated
from searchlab.core.work import Progress
from searchlab.maze.session import MazeSession
from searchlab.maze.session.commands import PlayOwnCommand, label_of
from searchlab.maze.settings import MAX_PANES
from searchlab.maze.student import Contents, OwnAlgorithm, classes_in, contents_of
from searchlab.ui.actions import add_action
from searchlab.ui.files import ask_for_target, save_file
from searchlab.ui.maze.popups.code_question import ask_about_code
from searchlab.ui.maze.tools import Tools
from searchlab.ui.state.preferences import Preferences
from searchlab.ui.tab import Tab

_SETTLE_MS = 200  # An editor may save a file in several writes.
_MOST_WATCHED = 50  # Files of one folder.


class OwnFiles(QObject):
    """Code runs only from here, once the user has chosen its file."""

    def __init__(self, tab: Tab, session: MazeSession, tools: Tools) -> None:
        super().__init__(tab)
        self._tab, self._session, self._tools = tab, session, tools
        self.preferences = Preferences()  # The app gives us its own.
        self.choose = add_action(tab, "own_algorithm", self._ask_for_file)
        self.template = add_action(tab, "own_template", self._save_template)
        self.menu = QMenu(tab)

        self._saved: set[Path] = set()  # Their searches have not been listed since.
        self._reload = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._reload.timeout.connect(self._on_saved)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._on_file_changed)
        session.events.own_changed.subscribe(self._watch)
        self._watch()

    @property
    def last_file(self) -> Path | None:
        """The one that was chosen last, perhaps before a restart, unless it is loaded."""
        name = self.preferences.now.own_file
        return Path(name) if name and Path(name) not in self._paths else None

    def take(self, path: Path, open_as_maze: Callable[[], object]) -> None:
        """For a Python file that was dropped or opened, and so may hold a maze instead."""

        def decide(contents: Contents) -> None:
            run = partial(self.open, path)
            if contents == "maze":
                open_as_maze()
            elif contents == "algorithm":
                run()
            else:
                both = partial(self.open, path, open_as_maze) if contents == "both" else None
                ask_about_code(self._tab, path.name, open_as_maze, run, both)

        self._tab.jobs.submit("own", partial(contents_of, path), decide, self._tab.report)

    def open(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        """Load the file's searches and play one. `then` follows once that one is chosen."""
        path = path.absolute()

        def listed(names: list[str]) -> None:
            self._session.use_file(path, names)
            self.preferences.change(own_file=str(path))
            self.play_one_of(path, then)

        self._tab.jobs.submit("own", partial(_names_in, path), listed, self._tab.report)

    def play_one_of(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        """If the file has several searches, the user chooses."""

        def play(keys: Sequence[str]) -> None:
            self._play(keys)
            then()

        keys = [key for key, own in self._session.own_by_key.items() if own.path == path]
        if len(keys) == 1:
            play(keys)
            return
        self.menu.clear()
        self.menu.addAction(_("Which search?")).setEnabled(False)
        for key in keys:
            self.menu.addAction(label_of(key, self._session), partial(play, [key]))
        if len(keys) <= MAX_PANES:
            self.menu.addSeparator()
            self.menu.addAction(_("Race them"), partial(play, keys))
        self.menu.popup(QCursor.pos())

    def forget(self, path: Path) -> None:
        if self.preferences.now.own_file == str(path):
            self.preferences.change(own_file=None)
        self._session.forget_file(path)

    @property
    def _paths(self) -> set[Path]:
        return {own.path for own in self._session.owns}

    def _play(self, keys: Sequence[str]) -> None:
        session = self._session
        session.new_owns = ()
        if session.document:
            command = PlayOwnCommand(session, keys)
            if command.after.panes != session.document.panes:
                session.edits.run(command)
            self._tools.set(lane=command.after.algorithms.index(keys[0]))
        self._tools.open("inspector")

    def _ask_for_file(self) -> None:
        last = self.preferences.now.own_file
        folder = str(Path(last).parent) if last else ""
        name, _kind = QFileDialog.getOpenFileName(
            self._tab, _("Your own algorithm"), folder, "Python (*.py)"
        )
        if name:
            self.open(Path(name))

    def _save_template(self) -> None:
        suggestion = Path.home() / "my_algorithm"
        if target := ask_for_target(
            self._tab, self.template.text(), suggestion, {"Python (*.py)": ".py"}
        ):
            template = translated("template.py").read_bytes()
            save_file(self._tab, target, lambda _progress: template, lambda: self.open(target.path))

    def _watch(self) -> None:
        """The files beside a search are watched too, since it may import them."""
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        for path in self._paths:
            neighbours = sorted(path.parent.glob("*.py"))[:_MOST_WATCHED]
            self._watcher.addPaths([str(path), *map(str, neighbours)])

    def _on_file_changed(self, name: str) -> None:
        self._saved.add(Path(name))
        self._reload.start()

    def _on_saved(self) -> None:
        self._watch()  # Editors replace a file, which ends the old watch.
        paths = self._saved & self._paths

        def list_again(progress: Progress) -> dict[Path, list[str]]:
            return {path: _names_in(path, progress) for path in paths}

        def listed(names: dict[Path, list[str]]) -> None:
            self._saved -= paths
            self._session.reload_files(names)
            if new := self._session.new_owns:
                message = _("New in your file: <b>{names}</b>. Choose it under More.")
                labels = ", ".join(own.label for own in new)
                self._tab.say(message.format(names=html.escape(labels)))

        self._tab.jobs.submit("own-saved", list_again, listed, self._tab.report)


def _names_in(path: Path, progress: Progress) -> list[str]:
    try:
        return classes_in(OwnAlgorithm(path), progress)
    except InputError:
        return []  # The run shows the fault, and saving the file tries again.
