"""The Battleship tab: the toolbar over the current mode's page, and opening and saving."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import msgspec
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from searchlab.battleship import notation
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.game import Game, Mode
from searchlab.battleship.record import Scorekeeper
from searchlab.battleship.rules import Rules
from searchlab.battleship.saved import FORMAT, dump_game, game_of, plain_game
from searchlab.battleship.sessions.base import Session
from searchlab.battleship.sessions.paper import PaperSession
from searchlab.battleship.sessions.play import PlaySession
from searchlab.battleship.sessions.watch import WatchSession
from searchlab.battleship.student import looks_like_bot
from searchlab.core.errors import InputError, naming
from searchlab.core.files import is_same_file, read_bytes
from searchlab.core.history import History
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.ui.actions import add_action
from searchlab.ui.battleship.reading import is_game, read_game, with_bot_beside
from searchlab.ui.battleship.rules_menu import RulesMenu
from searchlab.ui.battleship.toolbar import GameToolbar
from searchlab.ui.files import ask_for_target, save_file
from searchlab.ui.own_bot import open_bot
from searchlab.ui.state.preferences import Preferences
from searchlab.ui.tab import Memento, Tab
from searchlab.ui.widgets.banner import Banner
from searchlab.ui.widgets.layout import column

if TYPE_CHECKING:
    from searchlab.ui.battleship.pages.base import GamePage


class _Kept(msgspec.Struct):
    game: Any  # As in a saved game.
    hints: bool
    file: str | None
    has_own_score: bool | None = None  # None is from the first release, which kept no other.


class BattleshipTab(Tab):
    """Keeps one game for each way to play, and shows one of them."""

    key, icon = "battleship", "ship"

    def __init__(self, preferences: Preferences, old: "BattleshipTab | None" = None) -> None:
        super().__init__(old)
        self.title, self.new_label = _("Battleship"), _("New game")
        self._preferences = preferences
        notation.letter_rows(preferences.now.rows_lettered)
        self.pages: dict[Mode, GamePage] = {}  # Each is built when it is first wanted.
        self._stack = QStackedWidget()
        self._files: dict[tuple[Mode, int], Path] = {}  # Where games came from, by seed.
        self._shown: Game | None = None
        self._is_used = False  # A game that was only prepared is not worth keeping.
        rules = RulesMenu(self._choose_rules, self._letter_rows)
        self.toolbar = GameToolbar(self._choose_mode, rules)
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
        self._is_used = old._is_used

    @property
    def _sessions(self) -> list[Session]:
        """The one that is shown comes last."""
        pages = sorted(self.pages.values(), key=lambda page: page is self.page)
        return [page.session for page in pages]

    def prepare(self) -> None:
        if not self.pages:
            self._begin_if_empty()
            self._is_used = False

    def showEvent(self, event: QShowEvent) -> None:
        self._is_used = True
        self._begin_if_empty()

    def _begin_if_empty(self) -> None:
        if not self.pages:  # Not sooner, so that the window opens without waiting for this tab.
            self._show_mode(Mode.PLAY)

    @property
    def session(self) -> Session:
        self._begin_if_empty()
        return self.page.session

    @property
    def file_name(self) -> str:
        file = self._file_of(self._shown) if self._shown else None
        return file.name if file else ""

    def memento(self) -> Memento | None:
        def kept(session: Session) -> _Kept:
            game, file = session.played, self._file_of(session.game)
            has_own_score = game.earlier_wins is not None
            return _Kept(
                plain_game(game), session.hints, str(file) if file else None, has_own_score
            )

        games = [kept(session) for session in self._sessions]
        return Memento(msgspec.to_builtins(games)) if games and self._is_used else None

    def describe(self, memento: Memento) -> str:
        games = [game_of(kept.game) for kept in msgspec.convert(memento.state, list[_Kept])]
        return _("a game of Battleship") if any(game.moves for game in games) else ""

    def restore(self, memento: Memento, failed: Callable[[Exception], None]) -> None:
        for kept in msgspec.convert(memento.state, list[_Kept]):
            game = game_of(kept.game)
            if kept.file:
                self._files[game.mode, game.seed] = Path(kept.file)
            self._show_mode(game.mode)
            if isinstance(self.session, PlaySession) and kept.has_own_score is None:
                game = self.session.keeper.adopt(game)
                self.session.hints = kept.hints
            elif not kept.has_own_score:
                game = replace(game, earlier_wins=None)
            self.session.restore(game)
            if not self.page.isVisible():
                self.session.pause()

    def new(self, button: QWidget) -> None:
        self.session.new_game()

    def claims(self, head: bytes) -> bool:
        return is_game(head) or looks_like_bot(head)

    def file_filter(self) -> str:
        return _("Battleship games, boards and bots (*.json *.txt *.py)")

    def open(self, path: Path) -> None:
        def read(progress: Progress) -> Game:
            progress.begin(_("Opening {name}…").format(name=path.name))
            with naming(path.name):
                return with_bot_beside(read_game(read_bytes(path), rules, progress), path.parent)

        def opened(game: Game) -> None:
            self._note_file(game, path)
            self.open_game(game)

        rules = self.session.game.rules
        if path.suffix.lower() == ".py":
            open_bot(self, path, self._play_against)
        else:
            self.jobs.submit("open", read, opened, self.report)

    def paste(self, data: QMimeData) -> bool:
        """In the paper game any text is meant as a board, and is told what is wrong with it."""
        text = data.text().encode(errors="replace")
        if not (is_game(text) or (text and self.isVisible() and self.session.mode == Mode.PAPER)):
            return False
        self.wanted.emit()
        read = partial(read_game, text, self.session.game.rules)
        self.jobs.submit("open", read, self.open_game, self.page.report)
        return True

    def open_game(self, game: Game) -> None:
        self._show_mode(game.mode)
        self.session.open(game)

    def watch(self, game: Game) -> None:
        """Show a game from a tournament. Its bot has been run already, at the user's wish."""
        self.wanted.emit()
        self.open_game(game)
        self.session.trust(game.bot)

    def say(self, markup: str) -> None:
        self.page.status.say(markup)

    def _play_against(self, bot: Bot) -> None:
        if self.session.mode == Mode.PAPER:
            self._show_mode(Mode.WATCH)
        if isinstance(self.session, PlaySession | WatchSession):
            self.session.choose_bot(bot)

    def _ask_to_save(self) -> None:
        game = self.session.to_save
        file = self._file_of(game)
        suggestion = file or Path.home() / "battleship"
        kinds = {_("Battleship games (*.json)"): ".json"}
        if not (target := ask_for_target(self, _("Save"), suggestion, kinds)):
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

    def _choose_rules(self, rules: Rules) -> None:
        self.session.new_game(rules)

    def _letter_rows(self, rows_lettered: bool) -> None:
        self._preferences.change(rows_lettered=rows_lettered)
        notation.letter_rows(rows_lettered)
        self.session.notify()

    def _new_session(self, mode: Mode) -> Session:
        if mode == Mode.PAPER:
            return PaperSession(self.jobs, Random())
        if mode == Mode.WATCH:
            return WatchSession(self.jobs, Random())
        preferences = self._preferences
        keeper = Scorekeeper(preferences.now.record, lambda new: preferences.change(record=new))
        play = PlaySession(self.jobs, Random(), keeper)
        play.hints = preferences.now.hints
        return play

    def _add_page(self, session: Session) -> None:
        from searchlab.ui.battleship.pages import PAGES  # The window opens sooner without them.

        page = self.pages[session.mode] = PAGES[session.mode](session, self)
        self._stack.addWidget(page)
        self.toolbar.add_controls(session.mode, page.controls)
        session.subscribe(self._on_changed)
        self.banner.changed.connect(page.status.make_room)

    def _show_mode(self, mode: Mode) -> None:
        if mode not in self.pages:
            self._add_page(self._new_session(mode))
        self.page, self._is_used = self.pages[mode], True
        self.history = self.session.history
        self._stack.setCurrentWidget(self.page)
        self.toolbar.show_mode(mode)
        self.page.status.hold(self.banner)
        self.takes_keys = self.page
        if self.isVisible():
            self.setFocus()
        self._on_changed()

    def _on_changed(self) -> None:
        session, preferences = self.session, self._preferences
        rules = session.game.rules
        if session.played != self._shown:
            self._shown = session.played
            self.banner.hide()
        if rules.name is None and rules != preferences.now.custom_rules:
            preferences.change(custom_rules=rules)
        if session.mode == Mode.PLAY and session.hints != preferences.now.hints:
            preferences.change(hints=session.hints)
        now = preferences.now
        self.toolbar.rules.show_rules(rules, now.custom_rules, now.rows_lettered)
        self.changed.emit()


def _check_target(path: Path, original: Path | None) -> None:
    """A saved game may be saved over itself. A position that someone wrote may not."""
    if is_same_file(path, original) and FORMAT.encode() not in read_bytes(path):
        raise InputError(_("this is the position's own file. Choose another name."))
