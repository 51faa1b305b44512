"""Arranging one side's fleet, before the first shot at it."""

from dataclasses import dataclass

from searchlab.battleship.game import NO_FLEET, Fleet, Game, Mode, Side
from searchlab.battleship.placement import BY_HAND, complete
from searchlab.battleship.rules import Layout, Ship
from searchlab.battleship.sessions.base import Session
from searchlab.battleship.sessions.dealing import hide
from searchlab.core.i18n import N_, _
from searchlab.core.work import Progress


@dataclass(frozen=True)
class Placing:
    """Every change to the fleet is a Command of the session."""

    session: Session
    owner: Side

    @property
    def fleet(self) -> Fleet:
        return self.session.game.fleets.get(self.owner, NO_FLEET)

    @property
    def is_allowed(self) -> bool:
        """On paper, the player may place their own fleet late, if nobody has fired at it."""
        game = self.session.played
        if self.owner not in game.mode.owners or self.session.reviewed is not None:
            return False
        return not (game.position(Side.BOT).shots if game.mode == Mode.PAPER else game.moves)

    def shuffle(self, placement: str | None = None) -> None:
        def work(game: Game, progress: Progress) -> Game:
            fleet = hide(game.rules, placement or self.fleet.placement, self.session.rng, progress)
            return game.with_fleet(self.owner, fleet)

        if self.is_allowed:
            self.session.work_out(lambda: _("shuffle the fleet"), work)

    def clear(self) -> None:
        self._change(N_("clear the board"), ())

    def fits(self, ship: Ship | None, moved: Ship) -> bool:
        return self.session.game.rules.allows_part(self._after_moving(ship, moved))

    def move(self, ship: Ship | None, moved: Ship | None) -> bool:
        """None stands for the dock. False if the rules do not let the ship lie there."""
        if not self.is_allowed or (moved and not self.fits(ship, moved)):
            return False
        if ship is None:
            name = N_("place a ship")
        elif moved is None:
            name = N_("take a ship back")
        else:
            name = N_("move a ship") if moved.vertical == ship.vertical else N_("turn a ship")
        self._change(name, self._after_moving(ship, moved))
        return True

    def finish(self) -> None:
        """Place the ships that are still at the dock, and leave it."""

        def work(game: Game, progress: Progress) -> Game:
            ships = complete(game.rules, game.fleets[self.owner].ships, self.session.rng, progress)
            return game.with_fleet(self.owner, Fleet(ships, BY_HAND))

        if not self.session.game.is_placed(self.owner):
            self.session.work_out(lambda: _("place the rest"), work)
        self.session.open_dock(None)

    def _after_moving(self, ship: Ship | None, moved: Ship | None) -> Layout:
        ships = [moved if each == ship else each for each in self.fleet.ships]
        if ship is None:
            ships.append(moved)
        return tuple(each for each in ships if each)

    def _change(self, name: str, ships: Layout) -> None:
        if self.is_allowed and ships != self.fleet.ships:
            game = self.session.played.with_fleet(self.owner, Fleet(ships, BY_HAND))
            if not game.is_placed(self.owner):
                self.session.dock_owner = self.owner  # It stays open for the last ship too.
            self.session.change(lambda: _(name), game)
