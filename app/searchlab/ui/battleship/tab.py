"""The Battleship tab: the toolbar over the current mode's page, and opening and saving."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from searchlab.battleship.advisor import checked_odds, with_lengths
from searchlab.battleship.game import Game, Mode, Side
from searchlab.battleship.saved import FORMAT, dump_game, game_of, load_game, plain_game
from searchlab.battleship.session import Session
from searchlab.core.errors import InputError, naming
from searchlab.core.files import is_same_file, read_bytes
from searchlab.core.history import History
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.ui.actions import add_action
from searchlab.ui.battleship import sentences
from searchlab.ui.battleship.pages import PAGES, GamePage, new_session
from searchlab.ui.battleship.toolbar import GameToolbar
from searchlab.ui.files import ask_for_target, save_file
from searchlab.ui.tab import Memento, Tab
from searchlab.ui.widgets.banner import Banner
from searchlab.ui.widgets.layout import column


class _Kept(msgspec.Struct):
    game: Any  # As in a saved game.
    hints: bool
    file: str | None


class BattleshipTab(Tab):
    """Keeps one game for each way to play, and shows one of them."""

    key, icon = "battleship", "ship"

    def __init__(self, old: "BattleshipTab | None" = None) -> None:
        super().__init__(old)
        self.title, self.new_label = _("Battleship"), _("New game")
        self.pages: dict[
            Mode, GamePage
        ] = {}  # Each is built when first wanted, and keeps its game.
        self._stack = QStackedWidget()
        self._files: dict[tuple[Mode, int], Path] = {}  # Where games came from, by seed.
        self._shown: Game | None = None
        self.toolbar = GameToolbar(
            self._choose_mode,
            lambda rules: self.session.new_game(rules),
            lambda bot: self.session.choose_bot(bot),
        )
        self.setLayout(column(self.toolbar, self._stack, margins=(12, 10, 12, 12)))
        self.banner = Banner(self)  # It moves to the status card of the page that is shown.
        add_action(self, "save_game", self._ask_to_save)
        self.history = History()  # Until there is a page.
        if old:
            self._take_games_from(old)

    def _take_games_from(self, old: "BattleshipTab") -> None:
        self._files = old._files
        for session in old._sessions:
            session.forget_observers()
            self._add_page(session)
            self._show_mode(session.mode)

    @property
    def _sessions(self) -> list[Session]:
        """The one that is shown comes last."""
        pages = sorted(self.pages.values(), key=lambda page: page is self.page)
        return [page.session for page in pages]

    def showEvent(self, event: QShowEvent) -> None:
        if not self.pages:  # Not sooner, so that the window opens without waiting for this tab.
            self._show_mode(Mode.PLAY)

    @property
    def session(self) -> Session:
        return self.page.session

    @property
    def file_name(self) -> str:
        file = self._file_of(self._shown) if self._shown else None
        return file.name if file else ""

    def memento(self) -> Memento | None:
        def kept(session: Session) -> _Kept:
            file = self._file_of(session.game)
            return _Kept(plain_game(session.played), session.hints, str(file) if file else None)

        games = [kept(session) for session in self._sessions]
        return Memento(msgspec.to_builtins(games)) if games else None

    def describe(self, memento: Memento) -> str:
        games = [game_of(kept.game) for kept in msgspec.convert(memento.state, list[_Kept])]
        return _("a game of Battleship") if any(game.moves for game in games) else ""

    def restore(self, memento: Memento, failed: Callable[[Exception], None]) -> None:
        for kept in msgspec.convert(memento.state, list[_Kept]):
            game = game_of(kept.game)
            if kept.file:
                self._files[game.mode, game.seed] = Path(kept.file)
            self._show_mode(game.mode)
            self.session.restore(game, kept.hints)
            if not self.page.isVisible():
                self.session.pause()

    def new(self, button: QWidget) -> None:
        self.session.new_game()

    def claims(self, head: bytes) -> bool:
        text = head.replace(b"\0", b"").lower()  # So UTF-16 reads as ASCII.
        if named := re.search(rb'"format"\s*:\s*"searchlab-(\w+)"', text):
            return named[1] == b"battleship"
        return bool(re.search(rb'"(rules|shots)"\s*:', text))

    def file_filter(self) -> str:
        return _("Battleship games (*.json)")

    def open(self, path: Path) -> None:
        def opened(game: Game) -> None:
            self._note_file(game, path)
            self._show_mode(game.mode)
            self.session.open(game)

        self.jobs.submit("open", partial(_read_game, path), opened, self.report)

    def say(self, markup: str) -> None:
        self.page.status.say(markup)

    def _ask_to_save(self) -> None:
        game = self.session.played
        file = self._file_of(game)
        suggestion = file or Path.home() / "battleship"
        if not (
            target := ask_for_target(self, _("Save"), suggestion, {self.file_filter(): ".json"})
        ):
            return

        def make(_progress: Progress) -> bytes:
            with naming(target.path.name):
                _check_target(target.path, file)
            return dump_game(game)

        save_file(self, target, make, partial(self._note_file, game, target.path))

    def _file_of(self, game: Game) -> Path | None:
        return self._files.get((game.mode, game.seed))

    def _note_file(self, game: Game, path: Path) -> None:
        self._files[game.mode, game.seed] = path.absolute()
        self.used_file.emit(path)
        self.changed.emit()

    def _choose_mode(self, mode: Mode) -> None:
        rules, is_new = self.session.game.rules, mode not in self.pages
        self._show_mode(mode)
        if is_new and rules != self.session.game.rules:
            self.session.new_game(rules)

    def _add_page(self, session: Session) -> None:
        page = self.pages[session.mode] = PAGES[session.mode](session, self.jobs, self._on_error)
        self._stack.addWidget(page)
        session.subscribe(self._on_changed)
        self.banner.changed.connect(page.status.make_room)

    def _show_mode(self, mode: Mode) -> None:
        if mode not in self.pages:
            self._add_page(new_session(mode, self.jobs))
        self.page = self.pages[mode]
        self.history = self.session.history
        self._stack.setCurrentWidget(self.page)
        self.page.status.hold(self.banner)
        self.takes_keys = self.page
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


def _check_target(path: Path, original: Path | None) -> None:
    """A saved game may be saved over itself. A position that someone wrote may not."""
    if is_same_file(path, original) and FORMAT.encode() not in read_bytes(path):
        raise InputError(_("this is the position's own file. Choose another name."))
