"""Battleship as JSON: positions, which scripts write, and saved games."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from searchlab.battleship.bots import BOTS
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.bots.expert import ExpertBot
from searchlab.battleship.bots.memory import Memory
from searchlab.battleship.game import NO_FLEET, Fleet, Game, Mode, Side
from searchlab.battleship.placement import BY_HAND, PLACEMENTS
from searchlab.battleship.position import Position, Result, Shot
from searchlab.battleship.replay import replay
from searchlab.battleship.rules import MAX_SIDE, NAMED_RULES, Announce, Cell, Rules, Ship
from searchlab.battleship.student import OwnBot
from searchlab.core.errors import InputError, naming
from searchlab.core.files import MB, check_bytes, decode_json, open_text
from searchlab.core.i18n import _

FORMAT, VERSION = "searchlab-battleship", 2
MAX_BYTES, MAX_POSITIONS = 32 * MB, 10_000

T = TypeVar("T")
_OWN_BOT = re.compile(r'("own_bot"\s*:\s*"(?:[^"\\]|\\.)*")')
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


class _Game(Struct, omit_defaults=True):
    format: str
    version: int
    mode: Mode
    rules: str | _Rules
    bot: str
    seed: int
    earlier_wins: dict[Side, Annotated[int, Meta(ge=0)]]
    fleets: dict[Side, _Fleet]
    shots: list[_Shot]
    memory: Memory | None = None  # The Expert's, as the game began.
    own_bot: str | None = None  # A student's file and a name in it, with a colon between.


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
    wins = dict(game.earlier_wins or {})
    bot = game.bot
    saved = _Game(FORMAT, VERSION, game.mode, rules, bot.name, game.seed, wins, fleets, shots)
    if isinstance(bot, ExpertBot):
        saved.memory = bot.memory
    if isinstance(bot, OwnBot):
        saved.own_bot = f"{bot.path}:{bot.member}"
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
    text = _lower_case(text)
    if text.count('"rules"') > MAX_POSITIONS:
        raise InputError(_("the list is over the limit of {:,} positions.").format(MAX_POSITIONS))
    try:
        return decode_json(text)
    except msgspec.DecodeError as error:
        raise InputError(_("this is not valid JSON: {cause}").format(cause=error)) from error


def _lower_case(text: str) -> str:
    """No name or value depends on its case, except the path of a student's bot."""
    parts = _OWN_BOT.split(text)
    parts[::2] = [part.lower() for part in parts[::2]]
    return "".join(parts)


def _convert(found: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(found, kind)
    except msgspec.ValidationError as error:
        message = _("this is not a Battleship position or game: {cause}")
        raise InputError(message.format(cause=error)) from error


def game_of(found: object) -> Game:
    if not (isinstance(found, dict) and "format" in found):
        plain = _convert(found, _Position)
        return _replay(
            Game(Mode.PAPER, _rules(plain.rules), fleets={Side.PLAYER: NO_FLEET}), plain.shots
        )
    if found["format"] != FORMAT:
        raise InputError(_("this is not a saved game of Battleship."))
    if found.get("version", VERSION) not in range(1, VERSION + 1):
        message = _(
            "the game is saved in version {found!r}, and this SearchLab reads up to {ours}."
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
    if saved.mode == Mode.PAPER:  # In version 1 it has no fleet.
        fleets.setdefault(Side.PLAYER, NO_FLEET)
    are_legal = all(rules.allows_part(fleet.ships) for fleet in fleets.values())
    if set(fleets) != set(saved.mode.owners) or not are_legal:
        raise InputError(_("the fleets do not follow the rules."))
    game = Game(saved.mode, rules, _bot(saved, rules), saved.seed, fleets)
    return _replay(replace(game, earlier_wins=saved.earlier_wins), saved.shots)


def _bot(saved: _Game, rules: Rules) -> Bot:
    """Nothing is run here, not even a student's file."""
    if saved.own_bot:
        path, _colon, member = saved.own_bot.rpartition(":")
        return OwnBot(Path(path), member)
    bot = BOTS[one_of(saved.bot, BOTS)]
    if isinstance(bot, ExpertBot) and saved.memory:
        if not saved.memory.fits(rules):
            raise InputError(_("what the Expert remembers does not follow the rules."))
        return ExpertBot(saved.memory)
    return bot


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
    return replay(game, [(s.by, Shot(Cell(s.row, s.col), s.result, s.length)) for s in shots])
