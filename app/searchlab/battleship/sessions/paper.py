"""Advice for a game that is played on paper."""

from collections.abc import Callable

from searchlab.battleship import advisor
from searchlab.battleship.game import Game, Mode, Side
from searchlab.battleship.notation import cell_name
from searchlab.battleship.position import Position, Shot, fire_at
from searchlab.battleship.rules import Cell, Ship
from searchlab.battleship.sessions.base import Session
from searchlab.core.errors import InputError
from searchlab.core.i18n import N_, Words, _
from searchlab.core.work import Progress

_ANSWER = N_("the answer at {cell}")


class PaperSession(Session):
    """The player enters the opponent's answers, and is told what to answer to their shots.

    An answer may be refused, or lead to `advisor.WhichLength`. Then nothing changes.
    """

    mode = Mode.PAPER

    @property
    def placing(self) -> Side | None:
        """The player's own fleet may stay on the paper."""
        return self.dock_owner

    @property
    def waiting_cells(self) -> list[Cell]:
        """Those whose answers are still being checked."""
        return self._worklist.cells

    def enter(self, shot: Shot) -> None:
        """Add an answer, or correct one."""
        self._revise(_ANSWER, shot.cell, lambda now: advisor.record(now, shot))

    def click(self, cell: Cell, times: int) -> None:
        self._revise(_ANSWER, cell, lambda now: advisor.click(now, cell, times))

    def sink(self, ship: Ship) -> None:
        self._revise(N_("the ship at {cell}"), ship.cells()[0], lambda now: advisor.sink(now, ship))

    def erase(self, cell: Cell) -> None:
        self._revise(N_("erase {cell}"), cell, lambda now: advisor.erase(now, cell))

    def toggle_opponents_shot(self, cell: Cell) -> None:
        """Add a shot at the player's own fleet, or take it away."""

        def work(game: Game, _progress: Progress) -> Game:
            _check_on_board(game, cell)
            if not game.is_placed(Side.PLAYER):
                raise InputError(_("Place your fleet first."))
            cells = [shot.cell for shot in game.position(Side.BOT).shots]
            if cell in cells:
                cells.remove(cell)
            else:
                cells.append(cell)
            position = fire_at(game.fleets[Side.PLAYER].ships, Position(game.rules), cells)
            return game.with_position(Side.BOT, position)

        self.work_out(_at(N_("the opponent’s shot at {cell}"), cell), work)

    def _revise(self, action: str, cell: Cell, revise: Callable[[Position], Position]) -> None:
        def work(game: Game, _progress: Progress) -> Game:
            _check_on_board(game, cell)
            return game.with_position(Side.PLAYER, revise(game.position(Side.PLAYER)))

        self.work_out(_at(action, cell), work, cell)

    def _name_of_turn(self, cell: Cell) -> Words:
        return _at(_ANSWER, cell)


def _check_on_board(game: Game, cell: Cell) -> None:
    """A mark may wait in line behind a new game, whose board is smaller."""
    if not game.rules.on_board(cell):
        raise InputError(_("{cell} is not on this board.").format(cell=cell_name(cell)))


def _at(action: str, cell: Cell) -> Words:
    """The name of an action on one cell."""
    return lambda: _(action).format(cell=cell_name(cell))
