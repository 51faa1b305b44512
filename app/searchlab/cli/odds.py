"""`searchlab odds`: the chance of a ship at each cell."""

from searchlab.battleship.advisor import checked_odds
from searchlab.battleship.notation import cell_name, column_name
from searchlab.battleship.odds import Odds
from searchlab.battleship.position import Position, Result
from searchlab.battleship.rules import Cell
from searchlab.battleship.saved import load_positions
from searchlab.battleship.text_board import MAX_CHARACTERS, read_board
from searchlab.battleship.text_grid import find_grid
from searchlab.cli.input import Flag, InputFile, name_of, read_input
from searchlab.cli.output import print_json
from searchlab.cli.progress import shown_progress
from searchlab.cli.rules_option import rules_of
from searchlab.core.errors import InputError, naming
from searchlab.core.files import open_text
from searchlab.core.i18n import _

_MARKS = {Result.MISS: "o", Result.HIT: "x", Result.SUNK: "#"}


def odds(file: InputFile, /, *, rules: str = "russian", json: Flag = False) -> None:
    """Print the chance of a ship at each cell of a Battleship position.

    Parameters
    ----------
    file
        A text board, or JSON: a position, a list of positions or a saved game. - reads standard
        input.
    rules
        The rules of a text board: a preset, or a file that holds a rules object.
    json
        Print the numbers of layouts as JSON.
    """
    with naming(name_of(file)), shown_progress() as progress:
        found = _positions(read_input(file), rules)
        if isinstance(found, Position):
            answers = [(found, _found_odds(found))]
        else:
            answers = []
            progress.begin(_("Counting layouts…"), len(found))
            for number, position in enumerate(found, 1):
                with naming(_("position {number}").format(number=number)):
                    answers.append((position, _found_odds(position)))
                progress.advance()
    if json:
        objects = [_as_object(*answer) for answer in answers]
        print_json(objects[0] if isinstance(found, Position) else objects)
    else:
        print(*(_as_text(*answer) for answer in answers), sep="\n\n")


def _positions(data: bytes, rules: str) -> Position | list[Position]:
    file = open_text(data)
    text = file.read(MAX_CHARACTERS + 1) if file else ""
    if text.lstrip().startswith(("{", "[")) or not find_grid(text).rows:
        return load_positions(data)
    return read_board(text, rules_of(rules))


def _found_odds(position: Position) -> Odds:
    odds = checked_odds(position)
    if not odds.layouts:
        raise InputError(_("no layout was found, though one may exist. So there are no odds."))
    return odds


def _as_object(position: Position, odds: Odds) -> dict[str, object]:
    best = odds.best(position)
    known = {"layouts": odds.layouts, "counts": odds.counts, "best": best, "exact": odds.exact}
    return known if odds.exact else known | {"error": odds.error}


def _as_text(position: Position, odds: Odds) -> str:
    rules = position.rules
    marks = {shot.cell: _MARKS[shot.result] for shot in position.shots}

    def entry(cell: Cell) -> str:
        return marks.get(cell) or (odds.percent(cell, 1) if odds.count(cell) else ".")

    lines = ["  " + "".join(f"{column_name(col):>6}" for col in range(rules.cols))]
    for row in range(rules.rows):
        lines.append(
            f"{row + 1:2}" + "".join(f"{entry(Cell(row, col)):>6}" for col in range(rules.cols))
        )
    lines += ["", _("Chance of a ship, %. o miss, x hit, # sunk, . ruled out.")]
    if odds.error is None:
        lines.append(_("Layouts that fit: {count:,}").format(count=odds.layouts))
    else:
        estimate = _("An estimate, good to {error:.1f} points. Layouts that fit: about {count:.2e}")
        lines.append(estimate.format(error=100 * odds.error, count=odds.layouts))
    if position.all_sunk:
        lines.append(_("The whole fleet is sunk."))
    else:
        best = odds.best(position)
        cells, chance = ", ".join(map(cell_name, best)), odds.percent(best[0], 1)
        lines.append(_("Best: {cells} ({chance}%)").format(cells=cells, chance=chance))
    return "\n".join(lines)
