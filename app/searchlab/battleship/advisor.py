"""Answers that come from a person: can they be true, and what do they leave unsaid?"""

from bisect import bisect_left

from searchlab.battleship.candidates import candidates_for, open_cells
from searchlab.battleship.notation import cell_name
from searchlab.battleship.odds import Odds, odds_for
from searchlab.battleship.position import Position, Result, Shot
from searchlab.battleship.rules import Cell
from searchlab.core.errors import InputError
from searchlab.core.i18n import _


class WhichLength(InputError):
    """A ship sank, and ships of several lengths would fit."""

    def __init__(self, cell: Cell, lengths: list[int]) -> None:
        super().__init__(_("How long was the ship?"))
        self.cell, self.lengths = cell, lengths


def checked_odds(position: Position) -> Odds:
    """The odds; or an InputError about the first answer that no layout fits."""
    odds = odds_for(position)
    if not odds.layouts:
        count, reason = _first_misfit(position)
        if count:
            reason = _("no layout fits shot {number}: {reason}").format(number=count, reason=reason)
        raise InputError(reason)
    return odds


def record(position: Position, shot: Shot) -> Position:
    """Add an answer, or correct the one that its cell already has."""
    cells = [each.cell for each in position.shots]
    index = cells.index(shot.cell) if shot.cell in cells else len(cells)
    return _replace(position, index, [shot])


def erase(position: Position, cell: Cell) -> Position:
    return _replace(position, [shot.cell for shot in position.shots].index(cell), [])


def _replace(position: Position, index: int, new: list[Shot]) -> Position:
    later = position.shots[index + 1 :]
    if not position.rules.may_touch:  # These lengths were deduced, perhaps from the old answer.
        later = tuple(shot._replace(length=None) for shot in later)
    draft = Position(position.rules, (*position.shots[:index], *new, *later))
    if not odds_for(draft).layouts:
        count, reason = _first_misfit(draft)
        if count > index + len(new):
            message = _("a later answer, at {cell}, would then be wrong: {reason}")
            reason = message.format(cell=cell_name(draft.shots[count - 1].cell), reason=reason)
        raise InputError(_("That cannot be right: {reason}").format(reason=reason))
    return with_lengths(draft, ask_about=[shot.cell for shot in new])


def with_lengths(position: Position, ask_about: list[Cell]) -> Position:
    """Fill in each sunk ship's length where it follows from the answers."""
    shots = list(position.shots)

    def fits(index: int, length: int) -> bool:
        told = (*shots[:index], shots[index]._replace(length=length), *shots[index + 1 :])
        return odds_for(Position(position.rules, told)).layouts > 0

    for index, shot in enumerate(position.shots):
        if shot.result == Result.SUNK and shot.length is None:
            known = [s.length for s in candidates_for(position).settled if shot.cell in s.cells()]
            lengths = known or [n for n in sorted(set(position.rules.fleet)) if fits(index, n)]
            if len(lengths) == 1:
                shots[index] = shot._replace(length=lengths[0])
            elif lengths and shot.cell in ask_about:
                raise WhichLength(shot.cell, lengths)
    return Position(position.rules, tuple(shots))


def _first_misfit(position: Position) -> tuple[int, str]:
    """After how many shots the last layout is gone, and why."""
    counts = range(len(position.shots) + 1)
    count = bisect_left(counts, True, key=lambda n: not odds_for(position.first(n)).layouts)
    if not count:
        return 0, _("no way was found to fit this fleet on the board.")
    shot = position.shots[count - 1]
    reason = _reason(position.first(count - 1), shot)
    if not odds_for(position.first(count)).exact:
        reason = _("the layouts are too many to count, and no sample had this answer at {cell}.")
    return count, reason.format(cell=cell_name(shot.cell), length=shot.length)


def _reason(before: Position, shot: Shot) -> str:
    row, col = shot.cell
    if shot.result == Result.MISS:
        return _("every layout that is left has a ship at {cell}.")
    if not odds_for(before).count(shot.cell):
        corner = any(abs(row - r) == abs(col - c) == 1 for r, c in before.struck)
        if not before.rules.may_touch and (corner or shot.cell not in open_cells(before)):
            return _("a ship at {cell} would touch another.")
        return _("no ship that is still afloat can lie at {cell}.")
    if shot.result == Result.HIT:
        return _("a ship at {cell} has no other cell left, so a hit there sinks it.")
    if shot.length:
        return _("no ship of length {length} can sink at {cell}.")
    return _("no ship that is still afloat would be finished by a hit at {cell}.")
