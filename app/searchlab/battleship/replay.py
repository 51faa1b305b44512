"""Checks the shots of a file by playing them again."""

from collections.abc import Sequence
from dataclasses import replace

from searchlab.battleship.game import Game, Mode, Move, Side
from searchlab.battleship.position import Result, Shot, answer
from searchlab.battleship.rules import Announce, Rules
from searchlab.core.errors import InputError, naming
from searchlab.core.i18n import _


def replay(game: Game, shots: Sequence[tuple[Side | None, Shot]]) -> Game:
    """The game after these shots. Where nobody is named, the side whose turn it is has fired."""
    shooter, salvo_size, earlier = game.turn, 0, 0
    for number, (named, shot) in enumerate(shots, 1):
        with naming(_("shot {number}").format(number=number)):
            if earlier == salvo_size:
                shooter, salvo_size = _next_salvo(game, named)
                earlier = 0
            if named not in (None, shooter):
                raise InputError(_("it is fired out of turn."))
            _check_form(game.rules, shot)
            _check_answer(game, shooter, shot)
        game = replace(game, moves=(*game.moves, Move(shooter, shot, earlier)))
        earlier += 1
    if earlier < salvo_size:
        raise InputError(_("the last salvo has too few shots."))
    return game


def _next_salvo(game: Game, named: Side | None) -> tuple[Side, int]:
    """Who fires, and how many shots. On paper, nobody keeps to turns."""
    if game.mode == Mode.PAPER:
        return named or Side.PLAYER, 1
    if game.winner:
        raise InputError(_("it is fired out of turn."))
    return game.turn, game.shots_due


def _check_form(rules: Rules, shot: Shot) -> None:
    cell, result, length = shot
    if not rules.on_board(cell):
        message = _("row {row}, column {col} is off the board. Both count from 0.")
        raise InputError(message.format(row=cell.row, col=cell.col))
    if rules.announce == Announce.NOTHING and (length or result == Result.SUNK):
        raise InputError(_("under these rules an answer is only a hit or a miss."))
    if rules.announce == Announce.SINKING and length and result != Result.SUNK:
        raise InputError(_("only a sinking shot has a length."))
    if length and result == Result.MISS:
        raise InputError(_("a miss has no length."))


def _check_answer(game: Game, shooter: Side, shot: Shot) -> None:
    position = game.position(shooter)
    if shot.cell in position.cells(*Result):
        raise InputError(_("that cell was shot before."))
    if game.mode == Mode.PAPER and shooter == Side.PLAYER:
        return  # With no fleet to replay against, only counting can tell.
    if not all(game.is_placed(owner) for owner in game.mode.owners):
        raise InputError(_("the fleets do not follow the rules."))
    if answer(game.fleets[shooter.other].ships, position, shot.cell) != shot:
        raise InputError(_("the answer does not agree with the fleet."))
