"""`searchlab tournament`: how many shots the bots need."""

import json as json_module
from contextlib import closing
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console
from rich.table import Column, Table

from searchlab.battleship.bots import BOTS
from searchlab.battleship.placement import PLACEMENTS
from searchlab.battleship.rules import NAMED_RULES
from searchlab.battleship.saved import one_of
from searchlab.cli.progress import with_progress
from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.experiments.tournament import MAX_GAMES, Standing, Tournament, standings


def tournament(
    *,
    rules: str = "russian",
    bot: Annotated[tuple[str, ...], Parameter(negative="", show_default=False)] = ("exact",),
    games: int = 100,
    placement: str = "uniform",
    seed: int = 0,
    json: Annotated[bool, Parameter(negative="")] = False,
) -> None:
    """Let bots sink the same fleets, and compare the shots that they need.

    Parameters
    ----------
    rules
        russian or classic.
    bot
        random, hunt, density, bisection or exact (the default). Repeat it to compare bots.
    games
        How many fleets each bot meets.
    placement
        How the fleets are hidden: uniform, edges or hard.
    seed
        The same seed gives the same games.
    json
        Print the figures as JSON.
    """
    if not 1 <= games <= MAX_GAMES:
        raise InputError(_("--games must be from 1 to {most:,}.").format(most=MAX_GAMES))
    bots = tuple(one_of(name, BOTS) for name in bot)
    named = NAMED_RULES[one_of(rules, NAMED_RULES)]
    contest = Tournament(named, bots, games, one_of(placement, PLACEMENTS), seed)
    with closing(contest.play()) as results:
        table = standings(bots, list(with_progress(results, _("Playing"), games)))
    if json:
        objects = [standing._asdict() for standing in table]
        print(json_module.dumps(objects if len(objects) > 1 else objects[0]))
    else:
        _print_table(table)


def _print_table(rows: list[Standing]) -> None:
    names = [_("Games"), _("Mean shots"), _("Median"), _("Worst")]
    if len(rows) > 1:
        names.append(_("Against {bot}").format(bot=rows[0].bot))
    table = Table(_("Bot"), *(Column(name, justify="right") for name in names), box=None)
    for row in rows:
        cells = [row.bot, str(row.games), f"{row.mean_shots:.2f}{_error(row.standard_error)}"]
        cells += [f"{row.median_shots:g}", str(row.worst_shots)]
        if row.difference is not None:
            cells.append(f"{row.difference:+.2f}{_error(row.difference_error)}")
        table.add_row(*cells)
    Console().print(table)
    if rows[0].standard_error is not None:
        print(_("± is one standard error."))


def _error(error: float | None) -> str:
    return "" if error is None else f" ± {error:.2f}"
