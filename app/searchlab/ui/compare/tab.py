"""The Compare tab. All that is in it is built after the window has opened."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from searchlab.battleship.student import looks_like_bot
from searchlab.core.errors import InputError
from searchlab.core.history import History
from searchlab.core.i18n import _
from searchlab.ui.maze.tab import MazeTab
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.layout import column

if TYPE_CHECKING:
    from searchlab.ui.compare.bench import Bench
    from searchlab.ui.compare.lab import Lab

_MOST_READ = 100_000  # Bytes. More would take too long on the UI thread.


class CompareTab(Tab):
    """Holds the Lab, and the Bench that shows it."""

    game_wanted = Signal(object)  # A finished Game, for the Battleship tab to show.

    icon, new_icon = "compare", "save"
    keeps_files = True
    history: History

    def __init__(self, maze_tab: MazeTab, old: "CompareTab | None" = None) -> None:
        super().__init__(old)
        self.title, self.new_label = _("Compare"), _("Save report")
        self._maze_tab = maze_tab
        self.history = old.history if old else History()
        self._lab: Lab | None = old._lab if old else None
        if self._lab:
            self._lab.forget_observers()

    @cached_property
    def bench(self) -> "Bench":
        from searchlab.ui.compare.bench import Bench
        from searchlab.ui.compare.lab import Lab

        self._lab = self._lab or Lab(self._maze_tab.session, self.history)
        bench = Bench(self, self._maze_tab, self._lab)
        bench.bots.game_wanted.connect(self.game_wanted)
        self.setLayout(column(bench, margins=(12, 10, 12, 12)))
        self.setFocusProxy(bench)
        return bench

    def prepare(self) -> None:
        self.bench.ensurePolished()

    def showEvent(self, event: QShowEvent) -> None:
        self.bench.setFocus()

    def new(self, button: QWidget) -> None:
        self.bench.ask_to_save()

    def file_filter(self) -> str:
        return self._maze_tab.file_filter()

    def open(self, path: Path) -> None:
        if _holds_a_bot(path):
            self.bench.show_page(self.bench.bots)
            self.bench.bots.open(path)
            return
        self.bench.show_page(self.bench.mazes)
        try:
            self.bench.mazes.open(path)
        except InputError as error:
            self.report(error)


def _holds_a_bot(path: Path) -> bool:
    if path.suffix.lower() == ".py":
        with suppress(OSError), path.open("rb") as file:  # The page will say what is wrong.
            return looks_like_bot(file.read(_MOST_READ))
    return False
