"""Battleship as JSON: positions, which scripts write, and saved games."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from searchlab.battleship.bots import BOTS
from searchlab.battleship.game import Fleet, Game, Mode, Move, Side
from searchlab.battleship.placement import BY_HAND, PLACEMENTS
from searchlab.battleship.position import Position, Result, Shot
from searchlab.battleship.rules import MAX_SIDE, NAMED_RULES, Announce, Cell, Rules, Ship
from searchlab.core.errors import InputError, naming
from searchlab.core.files import MB, check_bytes, decode_json, open_text
from searchlab.core.i18n import _

FORMAT, VERSION = "searchlab-battleship", 1
MAX_BYTES, MAX_POSITIONS = 32 * MB, 10_000

T = TypeVar("T")
_Length = Annotated[int, Meta(ge=1, le=MAX_SIDE)]


class _Rules(Struct, forbid_unknown_fields=True):
    rows: int
    cols: int
    fleet: tuple[int, ...]
    may_touch: bool = False
    extra_shot: bool = False
    salvo: bool = False
    announce: Announce = Announce.SINKING


class _Shot(Struct, omit_defaults=True, forbid_unknown_fields=True):
    row: int
    col: int
    result: Result
    length: _Length | None = None
    by: Side | None = None  # In a saved game.


class _Position(Struct):
    rules: str | _Rules
    shots: list[_Shot]


class _Ship(Struct):
    row: int
    col: int
    length: _Length
    vertical: bool


class _Fleet(Struct):
    placement: str
    ships: list[_Ship]


class _Game(Struct):
    format: str
    version: int
    mode: Mode
    rules: str | _Rules
    bot: str
    seed: int
    earlier_wins: dict[Side, Annotated[int, Meta(ge=0)]]
    fleets: dict[Side, _Fleet]
    shots: list[_Shot]


def dump_game(game: Game) -> bytes:
    return msgspec.json.format(msgspec.json.encode(plain_game(game)), indent=1) + b"\n"


def plain_game(game: Game) -> Any:
    """The saved game as lists and dicts, which `game_of` reads."""
    fleets = {
        owner: _Fleet(fleet.placement, [_Ship(*ship) for ship in fleet.ships])
        for owner, fleet in game.fleets.items()
    }
    shots = [_Shot(*shot.cell, shot.result, shot.length, by) for by, shot, _earlier in game.moves]
    rules = game.rules.name or _Rules(**vars(game.rules))
    wins = dict(game.earlier_wins)
    saved = _Game(FORMAT, VERSION, game.mode, rules, game.bot.name, game.seed, wins, fleets, shots)
    return msgspec.to_builtins(saved)


def load_game(data: bytes) -> Game:
    """A saved game; or one position, as a game on paper."""
    found = parse_json(data)
    if isinstance(found, list):
        raise InputError(_("this is a list of positions. The window opens one at a time."))
    return game_of(found)


def load_positions(data: bytes) -> Position | list[Position]:
    """One position or a list. Of a saved game: what the player knows, or the watched bot."""

    def position(found: object) -> Position:
        game = game_of(found)
        return game.position(game.mode.shooters[0])

    found = parse_json(data)
    if not isinstance(found, list):
        return position(found)
    positions = []
    for number, each in enumerate(found, 1):
        with naming(_("position {number}").format(number=number)):
            positions.append(position(each))
    return positions


def load_rules(data: bytes) -> Rules:
    """A rules object, or the rules of a position or of a saved game."""
    found = parse_json(data)
    if isinstance(found, dict):
        found = found.get("rules", found)
    try:
        return _rules(msgspec.convert(found, str | _Rules))
    except msgspec.ValidationError as error:
        raise InputError(_("this is not a rules object: {cause}").format(cause=error)) from error


def parse_json(data: bytes) -> Any:
    check_bytes(len(data), MAX_BYTES)
    text = file.read() if (file := open_text(data)) else None
    if text is None:
        raise InputError(_("this is not a text file."))
    text = text.lower()  # No name or value depends on its case.
    if text.count('"rules"') > MAX_POSITIONS:
        raise InputError(_("the list is over the limit of {:,} positions.").format(MAX_POSITIONS))
    try:
        return decode_json(text)
    except msgspec.DecodeError as error:
        raise InputError(_("this is not valid JSON: {cause}").format(cause=error)) from error


def _convert(found: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(found, kind)
    except msgspec.ValidationError as error:
        message = _("this is not a Battleship position or game: {cause}")
        raise InputError(message.format(cause=error)) from error


def game_of(found: object) -> Game:
    if not (isinstance(found, dict) and "format" in found):
        plain = _convert(found, _Position)
        return _replay(Game(Mode.PAPER, _rules(plain.rules)), plain.shots)
    if found["format"] != FORMAT:
        raise InputError(_("this is not a saved game of Battleship."))
    if found.get("version", VERSION) != VERSION:
        message = _(
            "the game is saved in version {found!r} of the format; this SearchLab reads {ours}."
        )
        raise InputError(message.format(found=found["version"], ours=VERSION))
    saved = _convert(found, _Game)
    rules = _rules(saved.rules)
    fleets = {
        owner: Fleet(
            tuple(Ship(*msgspec.structs.astuple(ship)) for ship in fleet.ships),
            one_of(fleet.placement, [*PLACEMENTS, BY_HAND]),
        )
        for owner, fleet in saved.fleets.items()
    }
    if set(fleets) != set(saved.mode.owners) or not all(
        rules.allows(f.ships) for f in fleets.values()
    ):
        raise InputError(_("the fleets do not follow the rules."))
    game = Game(saved.mode, rules, BOTS[one_of(saved.bot, BOTS)], saved.seed, fleets)
    return _replay(replace(game, earlier_wins=saved.earlier_wins), saved.shots)


def _rules(found: str | _Rules) -> Rules:
    if isinstance(found, str):
        return NAMED_RULES[one_of(found, NAMED_RULES)]
    return Rules(**msgspec.structs.asdict(found))


def one_of(name: str, names: Collection[str]) -> str:
    """The name in lower case, if it is known."""
    if name.lower() not in names:
        raise InputError(
            _("{name!r} is not one of {names}.").format(name=name, names=", ".join(names))
        )
    return name.lower()


def _replay(game: Game, shots: list[_Shot]) -> Game:
    for number, saved in enumerate(shots, 1):
        shot = Shot(Cell(saved.row, saved.col), saved.result, saved.length)
        move = Move(saved.by or game.turn, shot)
        with naming(_("shot {number}").format(number=number)):
            _check(game, move)
        game = replace(game, moves=(*game.moves, move))
    return game


def _check(game: Game, move: Move) -> None:
    cell, result, length = move.shot
    if not game.rules.on_board(cell):
        message = _("row {row}, column {col} is off the board. Both count from 0.")
        raise InputError(message.format(row=cell.row, col=cell.col))
    announce = game.rules.announce
    if announce == Announce.NOTHING and (length or result == Result.SUNK):
        raise InputError(_("under these rules an answer is only a hit or a miss."))
    if announce == Announce.SINKING and length and result != Result.SUNK:
        raise InputError(_("only a sinking shot has a length."))
    if length and result == Result.MISS:
        raise InputError(_("a miss has no length."))
    if move.shooter != game.turn or (game.fleets and game.winner):
        raise InputError(_("it is fired out of turn."))
    if cell in game.position(game.turn).cells(*Result):
        raise InputError(_("that cell was shot before."))
    if game.fleets and game.fire(cell).moves[-1] != move:
        raise InputError(_("the answer does not agree with the fleet."))
