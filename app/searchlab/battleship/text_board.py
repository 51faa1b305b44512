"""A position typed as a picture: one line for each row, and one mark for each cell."""

from collections import Counter

from searchlab.battleship.candidates import places_for
from searchlab.battleship.checking import first_misfit, with_lengths
from searchlab.battleship.odds import may_be_true
from searchlab.battleship.position import Position, Result, Shot, fire_at
from searchlab.battleship.rules import (
    MAX_SIDE,
    MIN_SIDE,
    NAMED_RULES,
    Announce,
    Cell,
    Layout,
    Rules,
)
from searchlab.battleship.text_grid import MARKS, Grid, find_grid
from searchlab.core.errors import InputError
from searchlab.core.i18n import _

MAX_CHARACTERS = 20_000
MAX_SPLITS = 5000  # Ways to split the sunk cells into ships.

Marks = dict[Cell, Result]


def looks_like_board(text: str) -> bool:
    """Mazes use some of the same symbols. In doubt, the text is a maze."""
    if len(text) > MAX_CHARACTERS:
        return False
    grid = find_grid(text)
    if not MIN_SIDE <= len(grid.rows) <= MAX_SIDE:
        return False
    symbols = Counter(symbol for row in grid.rows for symbol in row.symbols)
    results = Counter(MARKS[symbol] for symbol in symbols.elements() if symbol in MARKS)
    strange = symbols.total() - results.total()
    has_walls = results[Result.HIT] + results[Result.SUNK] > 0.4 * symbols.total()
    has_start = symbols["s"] == 1 and (strange or symbols["#"] or not results[Result.MISS])
    if grid.has_chances:
        return not strange and any(heading.isdecimal() for heading in grid.down)
    if has_walls or has_start or symbols.total() > MAX_SIDE * len(grid.rows):
        return False
    if grid.across and grid.down:  # Letters on both sides head the matrix of a graph.
        return strange <= 2 and not (grid.across[0].isalpha() and grid.down[0].isalpha())
    if strange or not results[None]:
        return False
    if grid.across or grid.down:
        return bool(results[Result.MISS] or results[Result.HIT])
    is_usual_size = any(rules.rows == len(grid.rows) for rules in NAMED_RULES.values())
    return bool(results[Result.MISS] or (results[Result.HIT] and is_usual_size))


def has_lettered_rows(text: str) -> bool:
    """A board is read as it is drawn. This tells how its owner names the cells."""
    return any(heading.isalpha() for heading in find_grid(text).down)


def read_board(text: str, rules: Rules) -> Position:
    """The position under these rules; or, if their board has another size, under a preset."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(_("this text is too long to be a Battleship board."))
    grid = find_grid(text)
    marks = _marks(grid)
    rules = _rules_for(len(grid.rows), len(grid.rows[0].symbols), rules)
    if rules.announce == Announce.NOTHING:
        marks |= dict.fromkeys(_cells(marks, Result.SUNK), Result.HIT)
        position = _mark_by_mark(rules, marks)
    elif not rules.may_touch:
        position = _ships_apart(rules, marks)
    elif grid.has_chances:
        position = _mark_by_mark(rules, marks)
    else:
        position = _ships_touching(rules, marks)
    if not may_be_true(position):
        message = _("no layout fits this board: {reason}")
        raise InputError(message.format(reason=first_misfit(position)[1]))
    return with_lengths(position, ask_about=[])


def _marks(grid: Grid) -> Marks:
    if not grid.rows:
        raise InputError(_("no Battleship board was found in this text."))
    widths = Counter(len(row.symbols) for row in grid.rows)
    width = widths.most_common(1)[0][0]
    if grid.across and grid.across[0].isalpha():
        width = len(grid.across)
    marks = {}
    for row, (line, symbols) in enumerate(grid.rows):
        for col, symbol in enumerate(symbols):
            if symbol not in MARKS:
                message = _(
                    "line {line}: {symbol!r} is not a mark. "
                    "Write . for unknown, o for a miss, x for a hit and # for sunk."
                )
                raise InputError(message.format(line=line, symbol=symbol))
            if result := MARKS[symbol]:
                marks[Cell(row, col)] = result
        if len(symbols) != width:
            message = _("line {line}: the number of cells is {found}, but should be {width}.")
            raise InputError(message.format(line=line, found=len(symbols), width=width))
    return marks


def _rules_for(rows: int, cols: int, current: Rules) -> Rules:
    for rules in (current, *NAMED_RULES.values()):
        if (rules.rows, rules.cols) == (rows, cols):
            return rules
    message = _(
        "the board is {rows}×{cols}, and no preset has that size. Choose custom rules for it first."
    )
    raise InputError(message.format(rows=rows, cols=cols))


def _cells(marks: Marks, *results: Result) -> list[Cell]:
    return [cell for cell, result in marks.items() if result in results]


def _mark_by_mark(rules: Rules, marks: Marks) -> Position:
    """Each sunk mark is the shot that sank a ship. These come last, so that any hit may be its."""
    shots = (Shot(cell, result) for result in Result for cell in _cells(marks, result))
    return Position(rules, tuple(shots))


def _ships_apart(rules: Rules, marks: Marks) -> Position:
    """Struck cells side by side are one ship. It is sunk if one of them says so, or if it must."""
    position = Position(rules, tuple(Shot(c, Result.MISS) for c in _cells(marks, Result.MISS)))
    groups = _groups(_cells(marks, Result.HIT, Result.SUNK))
    sunk = set(_cells(marks, Result.SUNK))
    for *hits, last in sorted(groups, key=lambda group: (sunk.isdisjoint(group), -len(group))):
        for cell in hits:
            position = position.after(Shot(cell, Result.HIT))
        afloat = position.after(Shot(last, Result.HIT))
        if sunk.isdisjoint([*hits, last]) and may_be_true(afloat):
            position = afloat
        else:
            position = position.after(Shot(last, Result.SUNK))
    return position


def _groups(cells: list[Cell]) -> list[list[Cell]]:
    """Cells that are joined by their sides. They must come in reading order."""
    groups: list[list[Cell]] = []
    for cell in cells:
        before = {(cell.row - 1, cell.col), (cell.row, cell.col - 1)}
        if group := next((each for each in groups if before.intersection(each)), None):
            group.append(cell)
        else:
            groups.append([cell])
    return groups


def _ships_touching(rules: Rules, marks: Marks) -> Position:
    """The sunk marks are whole ships, as few as can be. Failing that, each is a sinking shot."""
    sunk = frozenset(_cells(marks, Result.SUNK))
    rest = _mark_by_mark(rules, {c: result for c, result in marks.items() if c not in sunk})
    by_lengths = _splits(sunk, rules)
    readings: dict[tuple[int, ...], Position] = {}
    for lengths in sorted(by_lengths, key=len):
        if any(len(found) < len(lengths) for found in readings):
            break
        split = by_lengths[lengths]
        wrecks = fire_at(split, Position(rules), (cell for ship in split for cell in ship.cells()))
        if may_be_true(position := Position(rules, (*wrecks.shots, *rest.shots))):
            readings[lengths] = position
    if len(readings) > 1:
        one, other, *_more = ("+".join(map(str, lengths)) for lengths in readings)
        message = _("the sunk ships touch, and their lengths may be {one} or {other}.")
        raise InputError(message.format(one=one, other=other) + " " + _advice())
    return next(iter(readings.values()), _mark_by_mark(rules, marks))


def _splits(cells: frozenset[Cell], rules: Rules) -> dict[tuple[int, ...], Layout]:
    """The ways to cover just these cells with some of the fleet: one for each list of lengths."""
    ships = [ship for ship in places_for(rules).ships if cells.issuperset(ship.cells())]
    ways: dict[tuple[frozenset[Cell], tuple[int, ...]], Layout] = {(cells, ()): ()}
    for cell in sorted(cells):
        starting = [ship for ship in ships if ship.cells()[0] == cell]
        for left, lengths in [way for way in ways if cell in way[0]]:
            split = ways.pop((left, lengths))
            for ship in starting:
                is_spare = lengths.count(ship.length) < rules.fleet.count(ship.length)
                if is_spare and left.issuperset(ship.cells()):
                    longer = tuple(sorted((*lengths, ship.length)))
                    ways[left.difference(ship.cells()), longer] = (*split, ship)
        if len(ways) > MAX_SPLITS:
            raise InputError(_("too many sunk ships touch to tell them apart.") + " " + _advice())
    return {lengths: split for (_left, lengths), split in ways.items()}


def _advice() -> str:
    return _("Write # only at the last shot of each ship, and x at its other cells.")
