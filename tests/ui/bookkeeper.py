"""Watches the random driver from outside, and notices when the app loses the user's work."""

from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QMessageBox

from searchlab.battleship.saved import dump_game, load_game
from searchlab.core.work import Progress
from searchlab.maze.document import Origin, open_document
from searchlab.maze.session import MazeSession
from searchlab.ui import files
from searchlab.ui.battleship import tab as battleship_tab
from searchlab.ui.maze import saving
from tests.maze.graph_forms import everything_in

Button = QMessageBox.StandardButton
NOTHING = (), None
RECENT_SAVES = 10  # Keeping the maze of every save would hide a leak in the app.


class Bookkeeper:
    """It keeps its own list of the painting that is safe, and never asks the app for it."""

    def __init__(self, app, note):
        self._app, self._note = app, note
        self._opened, self._work = None, NOTHING
        self._safe = {NOTHING}  # Work that is in a file, or that the user chose to give up.
        self._asked_to_save = {}  # By the file's name without its suffix.
        self._warned_about = set()
        self._ask = saving._ask
        self.checked_saves = self.checked_paintings = 0

    @property
    def stand_ins(self):
        go_to = MazeSession._go_to

        def look_and_go_to(session, bookmark):
            self.look()  # The painting may have changed, even since the last action ended.
            go_to(session, bookmark)

        return [
            (MazeSession, "_go_to", look_and_go_to),
            (saving, "_ask", self._ask_and_listen),
            (saving, "save_file", self._save_and_check),
            (battleship_tab, "save_file", self._save_and_check),
        ]

    @property
    def _session(self):
        return self._app.window.tabs[0].session

    def look(self):
        """Painting may leave the screen only if it is safe."""
        session = self._session
        work = _work_in(session.document)
        if session.opened is not self._opened:
            self.checked_paintings += self._work != NOTHING
            if self._work not in self._safe:
                self._note(AssertionError("unsaved painting is gone"))
            self._safe.add(_work_in(session.opened and session.opened.first_document))
        self._opened, self._work = session.opened, work

    def expect_save(self, name):
        ships = self._app.window.tabs[1]
        game = ships.session.to_save if ships.pages else None
        self._asked_to_save[Path(name).stem] = self._session.document, game
        for old in list(self._asked_to_save)[:-RECENT_SAVES]:
            del self._asked_to_save[old]

    def _ask_and_listen(self, parent, text, answers):
        self.look()
        work, is_about_painting = self._work, Button.Discard in answers
        accepting = Button.Discard if is_about_painting else Button.Save
        go_on = answers[accepting]

        def accepted():
            if is_about_painting:
                self._safe.add(work)
            else:
                self._warned_about.update(each for each in self._asked_to_save if each in text)
            go_on()

        self._ask(parent, text, answers | {accepting: accepted})

    def _save_and_check(self, tab, target, make, then):
        path = target.path
        document, game = self._asked_to_save[path.stem]

        def saved():
            self.checked_saves += 1
            was_warned = path.stem in self._warned_about
            if tab.key == "battleship":
                assert dump_game(load_game(path.read_bytes())) == dump_game(game), (
                    f"{path.name} is another game"
                )
            elif path.suffix in (".json", ".txt"):
                _check_maze(path, document, was_warned)
            if tab.key == "maze" and (was_warned or path.suffix in (".json", ".txt")):
                self._safe.add(_work_in(document))
            then()

        files.save_file(tab, target, make, saved)


def _work_in(document):
    """The brush strokes, and the graph if it was changed."""
    if not document:
        return NOTHING
    return document.strokes, document.graph if document.is_edited else None


def _check_maze(path, document, was_warned):
    again = open_document(Origin.of(path), Progress())
    if path.suffix == ".json":
        for field in ("ends", "more_exits", "settings", "strokes"):
            assert getattr(again, field) == getattr(document, field), f"{path.name}: {field}"
        assert np.array_equal(again.blueprint.picture, document.blueprint.picture), path.name
    if document.graph:
        old, new = (everything_in(each.blueprint.maze) for each in (document, again))
        for part in ("lists", "h", "places"):
            assert old[part] == new[part], f"{path.name} has other {part}"
    elif not (was_warned or document.is_picture):
        old, new = document.build(Progress()), again.build(Progress())
        assert np.array_equal(old.grid.costs, new.grid.costs), f"{path.name} has other costs"
        assert np.array_equal(old.grid.moves, new.grid.moves), f"{path.name} has other walls"
