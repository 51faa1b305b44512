"""Reads a list of fleets: the games of one opponent, in order."""

from collections.abc import Iterable
from itertools import combinations

import msgspec

from searchlab.battleship.rules import Layout, Rules, Ship
from searchlab.battleship.saved import parse_json
from searchlab.core.errors import InputError, naming
from searchlab.core.i18n import _


class _Ship(msgspec.Struct):
    row: int
    col: int
    length: int
    vertical: bool


def load_fleets(data: bytes, rules: Rules) -> tuple[Layout, ...]:
    found = parse_json(data)
    if not (isinstance(found, list) and found):
        raise InputError(_("this is not a list of fleets."))
    fleets = []
    for number, each in enumerate(found, 1):
        with naming(_("fleet {number}").format(number=number)):
            fleets.append(_layout_of(each))
            _check(fleets[-1], rules)
    return tuple(fleets)


def _layout_of(found: object) -> Layout:
    try:
        ships = msgspec.convert(found, list[_Ship])
    except msgspec.ValidationError as error:
        message = _("this is not a list of ships with row, col, length and vertical: {cause}")
        raise InputError(message.format(cause=error)) from error
    return tuple(Ship(ship.row, ship.col, ship.length, ship.vertical) for ship in ships)


def _check(layout: Layout, rules: Rules) -> None:
    lengths = tuple(sorted((ship.length for ship in layout), reverse=True))
    if lengths != rules.fleet:
        message = _("its ships have the lengths [{found}], but the rules need [{needed}].")
        raise InputError(message.format(found=_listed(lengths), needed=_listed(rules.fleet)))
    for number, ship in enumerate(layout, 1):
        if not all(rules.on_board(cell) for cell in ship.cells()):
            message = _("ship {number} does not fit on the board. Rows and columns count from 0.")
            raise InputError(message.format(number=number))
    for (one, this), (other, that) in combinations(enumerate(layout, 1), 2):
        if set(this.cells()) & set(that.cells()):
            raise InputError(_("ships {one} and {other} overlap.").format(one=one, other=other))
        if set(this.cells(rules.margin)) & set(that.cells()):
            message = _("ships {one} and {other} touch, which these rules do not allow.")
            raise InputError(message.format(one=one, other=other))


def _listed(lengths: Iterable[int]) -> str:
    return ", ".join(map(str, lengths))
