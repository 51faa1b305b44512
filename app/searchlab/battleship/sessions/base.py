"""What the three ways to play share: a game, its history, its maps, and looking back."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.game import Game, Mode, Move, Side
from searchlab.battleship.notation import cell_name
from searchlab.battleship.odds import Odds
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Cell, Rules
from searchlab.battleship.sessions.analyst import Analyst, Forecast, Viewpoint
from searchlab.battleship.sessions.commands import ChangeCommand
from searchlab.battleship.sessions.dealing import deal
from searchlab.battleship.sessions.worklist import Task, Worklist
from searchlab.battleship.student import OwnBot
from searchlab.core.errors import InputError
from searchlab.core.history import History, Layered, Undoable
from searchlab.core.i18n import Words, _
from searchlab.core.observer import Event, Observable
from searchlab.core.work import Progress, Runner


class Session(Observable):
    """One game, which views observe and change through Commands."""

    mode: Mode

    def __init__(self, runner: Runner, rng: Random) -> None:
        super().__init__()
        self.runner, self.rng = runner, rng
        self.failed = Event[Exception]()
        self.game = deal(Game(self.mode), rng, Progress())
        self.reviewed: int | None = None  # The move that is being looked at.
        self.hints = True
        self.paused = True  # No work is started: the game is out of sight, or the user cancelled.
        self.dock_owner: Side | None = None  # Whose fleet the user asked to place by hand.
        self._trusted: set[Path] = set()  # The files of bots that the user has agreed to run.
        self._edits = History()
        self._worklist = Worklist(runner, self.mode, lambda: self.game, self._on_worked)
        self.history: Undoable = Layered(self._worklist, self._edits)
        self._analyst = Analyst(runner, self.mode, self._on_failed)
        self._analyst.subscribe(self._refresh)

    @property
    def played(self) -> Game:
        """The game as far as the log goes."""
        return self.game

    @property
    def to_save(self) -> Game:
        return self.played

    @property
    def shown(self) -> Game:
        """The game as the boards show it: in review, as it was when that shot was aimed."""
        if self.reviewed is None:
            return self.played
        return self.game.first(self.reviewed - self.game.moves[self.reviewed].earlier_in_salvo)

    @property
    def reviewed_move(self) -> Move | None:
        return None if self.reviewed is None else self.game.moves[self.reviewed]

    @property
    def is_busy(self) -> bool:
        return self._worklist.is_busy

    @property
    def placing(self) -> Side | None:
        """Whose fleet is at the dock. No shot is fired until that is over."""
        unfinished = (owner for owner in self.mode.owners if not self.game.is_placed(owner))
        return self.dock_owner or next(unfinished, None)

    @property
    def needs_consent(self) -> bool:
        """A saved game may name any Python file as its bot, so that is never run unasked."""
        return isinstance(self.game.bot, OwnBot) and self.game.bot.path not in self._trusted

    def may_see_odds(self, shooter: Side) -> bool:
        """With Hints off, even an earlier map would give away most of the present one."""
        return shooter == Side.BOT or self.hints or self.game.winner is not None

    def odds(self, position: Position) -> Odds | None:
        """The exact odds. None until they have been counted, or if an estimate found no layout."""
        forecast = self._analyst.forecast(Viewpoint(position))
        return forecast.odds if forecast else None

    def forecast(self, shooter: Side, position: Position) -> Forecast | None:
        """The bot's own map if it has one, and otherwise the exact odds."""
        return self._analyst.forecast(self._viewpoint(shooter, position))

    def is_counting(self, shooter: Side, position: Position) -> bool:
        return not (self.paused or self._analyst.knows(self._viewpoint(shooter, position)))

    def is_counting_odds(self, position: Position) -> bool:
        return not (self.paused or self._analyst.knows(Viewpoint(position)))

    def forget_observers(self) -> None:
        super().forget_observers()
        self.failed.forget_observers()

    def pause(self) -> None:
        self.paused = True

    def resume(self) -> None:
        self.paused = False
        self._refresh()

    def review(self, move: int | None) -> None:
        """Look back at a move. Past the last one, or None, returns to the game."""
        moves = len(self.played.moves)
        self.reviewed = None if move is None or max(move, 0) >= moves else max(move, 0)
        self.resume()

    def open_dock(self, owner: Side | None) -> None:
        self.dock_owner = owner
        self.resume()

    def new_game(self, rules: Rules | None = None, keep_fleet: bool = False) -> None:
        self._deal(lambda: _("new game"), rules, None, keep_fleet)

    def trust(self, bot: Bot) -> None:
        if isinstance(bot, OwnBot):
            self._trusted.add(bot.path)
        self.resume()

    def open(self, game: Game) -> None:
        """Undo goes back through its turns, and then to the game that was there."""
        self._take_over(game, can_go_back=True)

    def restore(self, game: Game) -> None:
        """Go on with the game of an earlier launch."""
        self._take_over(game, can_go_back=bool(self.played.moves))

    def change(self, name: Words, game: Game, gesture: object = None) -> None:
        self._edits.run(ChangeCommand(name, self._show, self.played, game), gesture)

    def work_out(
        self, name: Words, work: Callable[[Game, Progress], Game], cell: Cell | None = None
    ) -> None:
        """Make a change that may take time, after those that were asked for before it."""

        def labelled(game: Game, progress: Progress) -> Game:
            progress.begin(self._analyst.label(game.rules))
            return work(game, progress)

        def done(game: Game) -> None:
            if game != self.game:
                self.change(name, game)

        self._worklist.add(Task(labelled, done, name, cell))
        self.notify()

    def _deal(self, name: Words, rules: Rules | None, bot: Bot | None, keep_fleet: bool) -> None:
        def work(old: Game, progress: Progress) -> Game:
            game = replace(old, rules=rules or old.rules, bot=bot or old.bot)
            return deal(replace(game, bot=self._bot_for(game)), self.rng, progress, keep_fleet)

        self.dock_owner = None
        self.work_out(name, work)

    def _bot_for(self, game: Game) -> Bot:
        return game.bot

    def _take_over(self, game: Game, can_go_back: bool) -> None:
        stops = self._undo_stops(game)
        if can_go_back:
            opening = ChangeCommand(
                lambda: _("open a game"), self._show, self.played, game.first(stops[0])
            )
            self._edits.add(opening)
        else:
            self._edits.clear()
        for start, end in pairwise(stops):
            before, after = game.first(start), game.first(end)
            name = self._name_of_turn(game.moves[start].shot.cell)
            self._edits.add(ChangeCommand(name, self._show, before, after), self._gesture(before))
        self.dock_owner = None
        self._show(game)

    def _undo_stops(self, game: Game) -> list[int]:
        """The numbers of moves at which Undo may stop, from the first to all of them."""
        return game.salvo_bounds

    def _name_of_turn(self, cell: Cell) -> Words:
        return lambda: _("the turn from {cell}").format(cell=cell_name(cell))

    def _gesture(self, game: Game) -> object:
        """Changes from games with the same gesture are undone together."""
        return None

    def _viewpoint(self, shooter: Side, position: Position) -> Viewpoint:
        has_map = shooter == Side.BOT and self.mode != Mode.PAPER and self.game.bot.has_map
        return Viewpoint(position, self.game.bot if has_map else None)

    def _show(self, game: Game) -> None:
        self._worklist.interrupt()
        if self.dock_owner and game.position(self.dock_owner.other).shots:
            self.dock_owner = None
        self.game, self.reviewed = game, None
        self.resume()

    def _refresh(self) -> None:
        self.notify()
        if not self.paused:
            self._ask_for_maps()

    def _ask_for_maps(self) -> None:
        """First what the boards show. The earlier maps are for the review and the coach."""
        shown = [(side, self.shown.position(side)) for side in self.mode.shooters]
        earlier = []
        for side in self.mode.shooters:
            whole = self.game.position(side)
            earlier += [(side, whole.first(n)) for n in range(len(whole.shots), -1, -1)]
        self._analyst.want(self._viewpoints(shown), self._viewpoints(earlier))

    def _viewpoints(self, positions: list[tuple[Side, Position]]) -> list[Viewpoint]:
        return [
            viewpoint
            for side, position in positions
            for viewpoint in (self._viewpoint(side, position), Viewpoint(position))
        ]

    def _on_worked(self, errors: list[Exception]) -> None:
        for error in errors:
            self._on_failed(error)
        self._refresh()

    def _on_failed(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            self.paused = True  # Or the same work would start again at once.
        self.failed.notify(error)
        self.notify()
