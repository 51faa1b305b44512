"""What the three ways to play share: a game, its history, its odds, and looking back."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from searchlab.battleship.analyst import Analyst
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.commands import ChangeGameCommand
from searchlab.battleship.game import Fleet, Game, Mode, Move, Side
from searchlab.battleship.odds import Odds
from searchlab.battleship.placement import BY_HAND, PLACEMENTS
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Rules, Ship
from searchlab.core.errors import InputError
from searchlab.core.history import History, Undoable
from searchlab.core.i18n import N_, Words, _
from searchlab.core.observer import Event, Observable
from searchlab.core.work import Progress, Runner


class Session(Observable):
    """One game, which views observe and change through Commands."""

    mode: Mode

    def __init__(self, runner: Runner, rng: Random) -> None:
        super().__init__()
        self._runner, self._rng = runner, rng
        self.failed = Event[Exception]()
        self._edits = History()
        self.history: Undoable = self._edits
        self.game = _deal(Game(self.mode), rng, Progress())
        self.reviewed: int | None = None  # The move that is being looked at.
        self.hints = True
        self.busy = False  # A change to the game is being worked out.
        self.paused = True  # No work is started: the game is out of sight, or the user cancelled.
        self._analyst = Analyst(runner, self.mode, self._on_failed)
        self._analyst.subscribe(self._refresh)

    @property
    def played(self) -> Game:
        """The game as far as the log goes."""
        return self.game

    @property
    def shown(self) -> Game:
        """The game as the boards show it: in review, just before the reviewed shot."""
        return self.played if self.reviewed is None else self.game.first(self.reviewed)

    @property
    def reviewed_move(self) -> Move | None:
        return None if self.reviewed is None else self.game.moves[self.reviewed]

    @property
    def can_arrange(self) -> bool:
        return bool(self.game.fleets) and not self.played.moves

    def odds(self, position: Position) -> Odds | None:
        """None until they have been counted, or if an estimate found no layout."""
        odds = self._analyst.odds(position)
        return odds if odds and odds.layouts else None

    def is_counting(self, position: Position) -> bool:
        return self._analyst.odds(position) is None and not self.paused

    def forget_observers(self) -> None:
        super().forget_observers()
        self.failed.forget_observers()

    def toggle_hints(self) -> None:
        self.hints = not self.hints
        self.notify()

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

    def new_game(self, rules: Rules | None = None) -> None:
        game = replace(self.game, rules=rules or self.game.rules, earlier_wins=self.game.score)
        self._work_out(lambda: _("new game"), lambda progress: _deal(game, self._rng, progress))

    def open(self, game: Game) -> None:
        self._change(lambda: _("open a game"), game)

    def restore(self, game: Game, hints: bool) -> None:
        """Go on with an earlier game. If it replaces a game in progress, that can be undone."""
        self.hints = hints
        if self.played.moves:
            self.open(game)
        else:
            self._edits.clear()
            self._show(game)

    def choose_bot(self, bot: Bot) -> None:
        if bot != self.game.bot:
            self._change(lambda: _("choose the bot"), replace(self.game, bot=bot))

    def shuffle(self, owner: Side, placement: str | None = None) -> None:
        game = self.game

        def work(progress: Progress) -> Game:
            fleet = _hide(
                game.rules, placement or game.fleets[owner].placement, self._rng, progress
            )
            return game.with_fleet(owner, fleet)

        if self.can_arrange:
            self._work_out(lambda: _("shuffle the fleet"), work)

    def move_ship(self, owner: Side, ship: Ship, moved: Ship) -> bool:
        """False if the rules do not let the ship lie there."""
        ships = tuple(moved if each == ship else each for each in self.game.fleets[owner].ships)
        if not (self.can_arrange and self.game.rules.allows(ships)):
            return False
        if moved != ship:
            name = N_("move a ship") if moved.vertical == ship.vertical else N_("turn a ship")
            self._change(lambda: _(name), self.game.with_fleet(owner, Fleet(ships, BY_HAND)))
        return True

    def _change(self, name: Words, game: Game, gesture: object = None) -> None:
        self._edits.run(ChangeGameCommand(name, self._show, self.game, game), gesture)

    def _work_out(
        self, name: Words, work: Callable[[Progress], Game], gesture: object = None
    ) -> None:
        """Make a change that may take time. Any other change in the meantime replaces it."""

        def labelled(progress: Progress) -> Game:
            progress.begin(self._analyst.label(self.game.rules))
            return work(progress)

        def failed(error: Exception) -> None:
            self.busy = False
            self._on_failed(error)

        self.busy = True
        self._runner.submit(
            self.mode, labelled, lambda game: self._change(name, game, gesture), failed
        )

    def _show(self, game: Game) -> None:
        self._runner.drop(self.mode)
        self.game, self.reviewed, self.busy = game, None, False
        self.resume()

    def _refresh(self) -> None:
        self.notify()
        if not self.paused:
            sides = self.mode.shooters
            now = [self.shown.position(side) for side in sides]
            whole = [self.game.position(side) for side in sides]
            earlier = [each.first(n) for each in whole for n in range(len(each.shots), -1, -1)]
            self._analyst.want(now + earlier)

    def _on_failed(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            self.paused = True  # Or the same work would start again at once.
        self.failed.notify(error)
        self.notify()


def _deal(game: Game, rng: Random, progress: Progress) -> Game:
    """A new game like this one, with fleets hidden in the same ways."""
    ways = {owner: fleet.placement for owner, fleet in game.fleets.items()}
    if not game.mode.owners:
        _hide(game.rules, "uniform", rng, progress)  # Only to refuse a fleet that cannot fit.
    fleets = {o: _hide(game.rules, ways.get(o, "uniform"), rng, progress) for o in game.mode.owners}
    return replace(game, seed=rng.getrandbits(32), fleets=fleets, moves=())


def _hide(rules: Rules, placement: str, rng: Random, progress: Progress) -> Fleet:
    placement = "uniform" if placement == BY_HAND else placement
    return Fleet(PLACEMENTS[placement](rules, rng, progress), placement)
