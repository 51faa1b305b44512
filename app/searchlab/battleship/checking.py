"""Answers that come from a person: can they be true, and what do they leave unsaid?

An answer is refused only when it is proven that no layout fits it.
"""

from bisect import bisect_left

from searchlab.battleship.candidates import candidates_for, open_cells
from searchlab.battleship.notation import cell_name
from searchlab.battleship.odds import Odds, may_be_true, odds_for
from searchlab.battleship.position import Position, Result, Shot
from searchlab.battleship.rules import Announce, Cell
from searchlab.core.errors import InputError
from searchlab.core.i18n import _


class WhichLength(InputError):
    """The answer tells the length of the ship, and several lengths would fit."""

    def __init__(self, cell: Cell, result: Result, lengths: list[int]) -> None:
        super().__init__(_("How long was the ship?"))
        self.cell, self.result, self.lengths = cell, result, lengths


def checked_odds(position: Position) -> Odds:
    """The odds; or an InputError about the first answer that no layout fits.

    An estimate may have found no layout, which proves nothing and so is no error.
    """
    odds = odds_for(position)
    if odds.impossible:
        count, reason = first_misfit(position)
        if count:
            reason = _("no layout fits shot {number}: {reason}").format(number=count, reason=reason)
        raise InputError(reason)
    return odds


def with_lengths(position: Position, ask_about: list[Cell]) -> Position:
    """Fill in each length that the rules announce, where it follows from the answers."""
    rules, shots = position.rules, list(position.shots)
    with_length = [Result.SUNK]
    if rules.announce == Announce.EVERY_HIT:
        with_length.append(Result.HIT)

    def fits(index: int, length: int) -> bool:
        told = (*shots[:index], shots[index]._replace(length=length), *shots[index + 1 :])
        return may_be_true(Position(rules, told))

    for index, shot in enumerate(position.shots):
        if shot.result in with_length and shot.length is None:
            known = [s.length for s in candidates_for(position).settled if shot.cell in s.cells()]
            lengths = known or [n for n in sorted(set(rules.fleet)) if fits(index, n)]
            if len(lengths) == 1:
                shots[index] = shot._replace(length=lengths[0])
            elif lengths and shot.cell in ask_about:
                raise WhichLength(shot.cell, shot.result, lengths)
    return Position(rules, tuple(shots))


def first_misfit(position: Position) -> tuple[int, str]:
    """After how many shots the last layout is gone, and why."""
    counts = range(len(position.shots) + 1)
    count = bisect_left(counts, True, key=lambda n: not may_be_true(position.first(n)))
    if not count:
        return 0, _("no way was found to fit this fleet on the board.")
    shot = position.shots[count - 1]
    reason = _reason(position.first(count - 1), shot)
    return count, reason.format(cell=cell_name(shot.cell), length=shot.length)


def _reason(before: Position, shot: Shot) -> str:
    if shot.result == Result.MISS:
        return _("every layout that is left has a ship at {cell}.")
    can_hit = may_be_true(before.after(Shot(shot.cell, Result.HIT)))
    can_sink = may_be_true(before.after(Shot(shot.cell, Result.SUNK)))
    if not (can_hit or can_sink):
        row, col = shot.cell
        corner = any(abs(row - r) == abs(col - c) == 1 for r, c in before.struck)
        if not before.rules.may_touch and (corner or shot.cell not in open_cells(before)):
            return _("a ship at {cell} would touch another.")
        return _("no ship that is still afloat can lie at {cell}.")
    if shot.result == Result.HIT:
        if can_hit:
            return _("no ship of length {length} can be hit at {cell} and stay afloat.")
        return _("a ship at {cell} has no other cell left, so a hit there sinks it.")
    if shot.length:
        return _("no ship of length {length} can sink at {cell}.")
    return _("no ship that is still afloat would be finished by a hit at {cell}.")
