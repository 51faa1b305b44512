"""`searchlab tournament`: how many shots the bots need."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from searchlab.battleship.bots import BOTS
from searchlab.battleship.placement import PLACEMENTS
from searchlab.battleship.rules import NAMED_RULES
from searchlab.battleship.saved import one_of
from searchlab.cli.input import Flag
from searchlab.cli.output import print_json, print_table
from searchlab.cli.progress import shown_progress
from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.experiments.reporting.folder import prepare
from searchlab.experiments.reporting.report import save_bot_report
from searchlab.experiments.reporting.tables import bot_table
from searchlab.experiments.tournament import MAX_GAMES, Tournament, standings

_BOTS = Parameter(
    help=_("{names}. Repeat it to compare bots; by default, exact.").format(names=", ".join(BOTS)),
    negative=(),
    show_default=False,
)


def tournament(
    *,
    rules: str = "russian",
    bot: Annotated[tuple[str, ...], _BOTS] = ("exact",),
    games: int = 100,
    placement: str = "uniform",
    seed: int = 0,
    report: Path | None = None,
    json: Flag = False,
) -> None:
    """Let bots sink the same fleets, and compare the shots that they need.

    Parameters
    ----------
    rules
        russian or classic.
    games
        How many fleets each bot meets.
    placement
        How the fleets are hidden: uniform, edges or hard.
    seed
        The same seed gives the same games.
    report
        Write a web page, a sheet and the charts into this folder.
    json
        Print the figures as JSON.
    """
    if not 1 <= games <= MAX_GAMES:
        raise InputError(_("--games must be from 1 to {most:,}.").format(most=MAX_GAMES))
    bots = tuple(one_of(name, BOTS) for name in bot)
    named = NAMED_RULES[one_of(rules, NAMED_RULES)]
    contest = Tournament(named, bots, games, one_of(placement, PLACEMENTS), seed)
    if report:
        prepare(report)
    with shown_progress() as progress:
        played = contest.run(progress)
        if report:
            save_bot_report(contest, played, report, progress)
    table = standings(bots, played)
    if json:
        objects = [standing._asdict() for standing in table]
        print_json(objects if len(objects) > 1 else objects[0])
    else:
        print_table(bot_table(table))
        if games > 1:
            print(_("± is one standard error."))
