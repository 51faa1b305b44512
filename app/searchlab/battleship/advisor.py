"""The paper game: what each of the player's gestures does to the position.

People copy a position in any order, but the order of a position's shots has a meaning: a ship
sinks at the last of its cells. So each gesture also puts the shots in an order that can be true.
"""

from collections.abc import Iterable

from searchlab.battleship.candidates import places_for, wrecks
from searchlab.battleship.checking import WhichLength, checked_odds, first_misfit, with_lengths
from searchlab.battleship.notation import cell_name
from searchlab.battleship.odds import may_be_true
from searchlab.battleship.position import Position, Result, Shot, fire_at
from searchlab.battleship.rules import Announce, Cell, Ship
from searchlab.core.errors import InputError
from searchlab.core.i18n import _

__all__ = ["WhichLength", "checked_odds", "click", "erase", "record", "sink", "with_lengths"]


def record(position: Position, shot: Shot) -> Position:
    """Add an answer, or correct the one that its cell already has."""
    announce = position.rules.announce
    if announce == Announce.NOTHING and shot.result == Result.SUNK:
        raise _refusal(_("under these rules an answer is only a hit or a miss."))
    cells = [each.cell for each in position.shots]
    index = cells.index(shot.cell) if shot.cell in cells else len(cells)
    earlier, later = position.shots[:index], position.shots[index + 1 :]
    if announce == Announce.SINKING and not position.rules.may_touch:
        # These lengths were deduced, perhaps from the old answer.
        later = tuple(each._replace(length=None) for each in later)
    if shot.result == Result.SUNK:  # Any of the later hits may be a part of this ship.
        earlier, later = (*earlier, *later), ()
    draft = Position(position.rules, (*earlier, shot, *later))
    if not may_be_true(draft):
        joined = _joined_to_wrecks(position, shot) if shot.result == Result.HIT else []
        draft = next(filter(may_be_true, joined), draft)
    return with_lengths(_checked(draft, len(earlier) + 1), ask_about=[shot.cell])


def erase(position: Position, cell: Cell) -> Position:
    """Take a mark away. A wreck gets shorter if it can, and otherwise is afloat again."""
    if cell not in position.cells(*Result):
        return position
    index = position.cells(*Result).index(cell)
    draft = _without(position, [cell])
    for wreck in wrecks(position):
        if cell in wreck.cells():
            draft = _reopened(draft, wreck, Result.SUNK)
            if cell in wreck.cells()[1:-1] or not may_be_true(draft):
                draft = _reopened(draft, wreck, Result.HIT)
    return with_lengths(_checked(draft, index), ask_about=[])


def click(position: Position, cell: Cell, times: int = 1) -> Position:
    """Each click goes one step on: a miss, a hit, sunk. A step that cannot be true is skipped."""
    steps = [Result.MISS, Result.HIT, Result.SUNK]
    if position.rules.announce == Announce.NOTHING:
        steps.remove(Result.SUNK)
    marked = next((shot for shot in position.shots if shot.cell == cell), None)
    done = steps.index(marked.result) + 1 if marked else 0
    if done == len(steps) or (marked and any(cell in each.cells() for each in wrecks(position))):
        return position
    refusals = []
    for result in steps[min(done + times, len(steps)) - 1 :]:
        try:
            if result == Result.SUNK:
                return _sink_in_line(
                    position, Shot(cell, result, marked.length if marked else None)
                )
            return record(position, Shot(cell, result))
        except WhichLength:
            raise
        except InputError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def sink(position: Position, ship: Ship) -> Position:
    """Mark a whole ship as sunk, whatever marks its cells had."""
    rules = position.rules
    if not all(map(rules.on_board, ship.cells())):
        raise _refusal(_("the ship does not lie on the board."))
    if rules.announce != Announce.NOTHING and ship.length not in rules.fleet:
        raise _refusal(_("the fleet has no ship of length {length}.").format(length=ship.length))
    if ship in wrecks(position):
        return position
    hits = [cell for cell in position.struck if cell in ship.cells()]
    unhurt = [cell for cell in ship.cells() if cell not in hits]
    draft = _with_wreck(position, ship, [*hits, *unhurt][-1])
    if may_be_true(draft):
        return with_lengths(draft, ask_about=[])
    message = _("no ship that is still afloat can lie from {first} to {last}.")
    first, last = cell_name(ship.cells()[0]), cell_name(ship.cells()[-1])
    raise _refusal(message.format(first=first, last=last))


def _sink_in_line(position: Position, shot: Shot) -> Position:
    """Sink the line of hits through the cell. If no one line is the ship, only mark the cell."""
    if position.rules.may_touch and position.rules.announce == Announce.SINKING:
        wounds = {shot.cell, *position.cells(Result.HIT)}
        wounds.difference_update(*(wreck.cells() for wreck in wrecks(position)))
        lines = _ships_through(position, shot.cell, wounds)
        whole = [a for a in lines if not any(set(a.cells()) < set(b.cells()) for b in lines)]
        drafts = (_with_wreck(position, ship, shot.cell) for ship in whole)
        if len(possible := list(filter(may_be_true, drafts))) == 1:
            return with_lengths(possible[0], ask_about=[])
    return record(position, shot)


def _with_wreck(position: Position, ship: Ship, last: Cell) -> Position:
    """The position in which just this ship sank, at its cell `last`."""
    rules = position.rules
    for wreck in wrecks(position):
        if not set(wreck.cells()).isdisjoint(ship.cells()):
            position = _reopened(position, wreck, Result.HIT)
    hits = [cell for cell in ship.cells() if cell != last]
    answers = fire_at((ship,), Position(rules), [*hits, last]).shots
    others = _ships_through(position, last, {*position.cells(*Result), *ship.cells()})
    if rules.may_touch and any(each != ship and each.length == ship.length for each in others):
        # Before all other shots, nothing else can be taken for a part of this ship.
        return Position(rules, (*answers, *_without(position, ship.cells()).shots))
    kept = (
        shot for shot in position.shots if shot.cell not in ship.cells() or shot in answers[:-1]
    )
    shots = dict.fromkeys([*kept, *answers])
    return Position(rules, tuple(shots))


def _joined_to_wrecks(position: Position, hit: Shot) -> list[Position]:
    """The ways to read a hit as a part of a ship whose sinking was entered too early."""
    position, drafts = _without(position, [hit.cell]), []
    for wreck in wrecks(position):
        if any(hit.cell.distance(cell) == 1 for cell in wreck.cells()):
            shots = _reopened(position, wreck, Result.SUNK).shots
            (sinking,) = (s for s in shots if s.result == Result.SUNK and s.cell in wreck.cells())
            others = (shot for shot in shots if shot != sinking)
            drafts.append(Position(position.rules, (*others, hit, sinking)))
    return drafts


def _reopened(position: Position, wreck: Ship, result: Result) -> Position:
    """The wreck's sinking shot becomes this result, and its length is open again."""
    is_told = position.rules.announce == Announce.EVERY_HIT
    shots = (
        Shot(shot.cell, result, shot.length if is_told else None)
        if shot.result == Result.SUNK and shot.cell in wreck.cells()
        else shot
        for shot in position.shots
    )
    return Position(position.rules, tuple(shots))


def _ships_through(position: Position, cell: Cell, within: set[Cell]) -> list[Ship]:
    ships = places_for(position.rules).ships
    return [ship for ship in ships if cell in ship.cells() and within.issuperset(ship.cells())]


def _without(position: Position, cells: Iterable[Cell]) -> Position:
    gone = set(cells)
    return Position(position.rules, tuple(s for s in position.shots if s.cell not in gone))


def _checked(draft: Position, entered: int) -> Position:
    """The draft, if it may be true. The shots after the first `entered` are older answers."""
    if may_be_true(draft):
        return draft
    count, reason = first_misfit(draft)
    if count > entered:
        message = _("a later answer, at {cell}, would then be wrong: {reason}")
        reason = message.format(cell=cell_name(draft.shots[count - 1].cell), reason=reason)
    raise _refusal(reason)


def _refusal(reason: str) -> InputError:
    return InputError(_("That cannot be right: {reason}").format(reason=reason))
