"""The Battleship tab: the toolbar over the current mode's page, and opening and saving."""

import html
import re
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QFileDialog, QStackedWidget, QWidget

from searchlab.battleship.advisor import checked_odds, with_lengths
from searchlab.battleship.game import Game, Mode, Side
from searchlab.battleship.saved import dump_game, load_game
from searchlab.battleship.session import Session
from searchlab.core.errors import InputError, naming
from searchlab.core.files import read_bytes, write_bytes
from searchlab.core.history import History
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.ui.actions import add_action
from searchlab.ui.battleship import sentences
from searchlab.ui.battleship.pages import PAGES, Page
from searchlab.ui.battleship.toolbar import Toolbar
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.banner import Banner
from searchlab.ui.widgets.layout import column


class BattleshipTab(Tab):
    icon = "ship"

    def __init__(self) -> None:
        super().__init__()
        self.title, self.new_label = _("Battleship"), _("New game")
        self.pages: dict[Mode, Page] = {}  # Each is built when first wanted, and keeps its game.
        self._stack = QStackedWidget()
        self._names: dict[tuple[Mode, int], str] = {}  # The files that games came from, by seed.
        self._shown: Game | None = None
        self.toolbar = Toolbar(
            self._choose_mode,
            lambda rules: self.session.new_game(rules),
            lambda bot: self.session.choose_bot(bot),
        )
        self.setLayout(column(self.toolbar, self._stack, margins=(12, 10, 12, 12)))
        self.banner = Banner(self._stack)
        save = QKeySequence.StandardKey.Save
        self.menu_actions.append(add_action(self, _("Save the game…"), save, self._ask_to_save))
        self.history = History()  # Until there is a page.

    def showEvent(self, event: QShowEvent) -> None:
        if not self.pages:  # Not sooner, so that the window opens without waiting for this tab.
            self._show_mode(Mode.PLAY)

    @property
    def session(self) -> Session:
        return self.page.session

    @property
    def file_name(self) -> str:
        return self._names.get((self._shown.mode, self._shown.seed), "") if self._shown else ""

    def new(self, button: QWidget) -> None:
        self.session.new_game()

    def claims(self, head: bytes) -> bool:
        text = head.replace(b"\0", b"").lower()  # So UTF-16 reads as ASCII.
        return bool(re.search(rb'"searchlab-battleship"|"(rules|shots)"\s*:', text))

    def file_filter(self) -> str:
        return _("Battleship games (*.json)")

    def open(self, path: Path) -> None:
        def opened(game: Game) -> None:
            self._names[game.mode, game.seed] = path.name
            self._show_mode(game.mode)
            self.session.open(game)

        self.jobs.submit("open", partial(_read_game, path), opened, self.report)

    def save(self, path: Path) -> None:
        game = self.session.played

        def work(_progress: Progress) -> None:
            with naming(path.name):
                write_bytes(path, dump_game(game))

        def saved(_nothing: None) -> None:
            self._names[game.mode, game.seed] = path.name
            self.page.status.say(_("Saved <b>{name}</b>.").format(name=html.escape(path.name)))
            self.changed.emit()

        self.jobs.submit("save", work, saved, self.report)

    def _ask_to_save(self) -> None:
        suggested = self.file_name or "battleship.json"
        name, _filter = QFileDialog.getSaveFileName(self, _("Save"), suggested, self.file_filter())
        if name:
            self.save(Path(name))

    def _choose_mode(self, mode: Mode) -> None:
        rules, is_new = self.session.game.rules, mode not in self.pages
        self._show_mode(mode)
        if is_new and rules != self.session.game.rules:
            self.session.new_game(rules)

    def _show_mode(self, mode: Mode) -> None:
        if mode not in self.pages:
            self.pages[mode] = PAGES[mode](self.jobs, self._on_error)
            self._stack.addWidget(self.pages[mode])
            self.pages[mode].session.subscribe(self._on_changed)
        self.page = self.pages[mode]
        self.history = self.session.history
        self._stack.setCurrentWidget(self.page)
        self.setFocusProxy(self.page)
        if self.isVisible():
            self.setFocus()
        self._on_changed()

    def _on_changed(self) -> None:
        if self.session.played != self._shown:
            self._shown = self.session.played
            self.banner.hide()
            self.toolbar.show_game(self._shown)
        self.changed.emit()

    def _on_error(self, error: Exception) -> None:
        is_refusal = isinstance(error, InputError)
        self.report(InputError(sentences.capitalised(str(error))) if is_refusal else error)


def _read_game(path: Path, progress: Progress) -> Game:
    progress.begin(_("Opening {name}…").format(name=path.name))
    with naming(path.name):
        game = load_game(read_bytes(path))
        if game.mode != Mode.PAPER:
            return game
        position = game.position(Side.PLAYER)
        checked_odds(position)  # With no fleet to replay against, only counting can tell.
        return game.with_position(with_lengths(position, ask_about=[]))
