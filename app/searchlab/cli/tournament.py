"""`searchlab tournament`: how many shots the bots need, and how many matches they win."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from searchlab.battleship.bots import BOTS
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.placement import PLACEMENTS
from searchlab.battleship.rules import NAMED_RULES
from searchlab.battleship.saved import one_of
from searchlab.battleship.student import load_bots
from searchlab.cli.input import Flag, InputFile, name_of, read_input
from searchlab.cli.output import print_json, print_table
from searchlab.cli.progress import shown_progress
from searchlab.cli.rules_option import rules_of
from searchlab.core.errors import InputError, naming
from searchlab.core.i18n import _
from searchlab.core.student.loading import split_name
from searchlab.core.work import Progress
from searchlab.experiments.fleets import load_fleets
from searchlab.experiments.reporting.bot_report import save_bot_report
from searchlab.experiments.reporting.folder import prepare
from searchlab.experiments.reporting.tables import bot_table, match_table
from searchlab.experiments.standings import standings
from searchlab.experiments.tournament import MAX_GAMES, Results, Tournament

_USUAL_GAMES = 100
_BOTS = Parameter(
    help=_(
        "{names}, or your own FILE.py[:NAME]. Repeat it to compare bots; by default, exact."
    ).format(names=", ".join(BOTS)),
    negative=(),
    show_default=False,
)
_RULES = Parameter(
    help=_("{names}, or a JSON file that holds a rules object.").format(
        names=", ".join(NAMED_RULES)
    )
)


def tournament(
    *,
    rules: Annotated[str, _RULES] = "russian",
    bot: Annotated[tuple[str, ...], _BOTS] = ("exact",),
    games: int | None = None,
    placement: str | None = None,
    fleets: InputFile | None = None,
    no_memory: Flag = False,
    seed: int = 0,
    report: Path | None = None,
    json: Flag = False,
) -> None:
    """Let bots sink the same fleets, and play whole matches against each other.

    Parameters
    ----------
    games
        How many fleets each bot meets. By default, 100, or all those of --fleets.
    placement
        How the fleets are hidden: uniform, edges, hard or packed. By default, uniform.
    fleets
        A JSON list of one opponent's fleets. A bot that learns sees each after its game.
    no_memory
        No bot learns from the fleets.
    seed
        The same seed gives the same games.
    report
        Write a web page, a sheet and the charts into this folder.
    json
        Print the figures as JSON.
    """
    if games is not None and not 1 <= games <= MAX_GAMES:
        raise InputError(_("--games must be from 1 to {most:,}.").format(most=MAX_GAMES))
    if fleets and placement:
        raise InputError(_("give either --fleets or --placement, not both."))
    bots = tuple(each for text in bot for each in _bots_of(text))
    hiding = one_of("uniform" if placement is None else placement, PLACEMENTS)
    contest = Tournament(rules_of(rules), bots, games or _USUAL_GAMES, hiding, seed)
    if fleets:
        contest = replace(_with_fleets(contest, fleets, games), has_memory=not no_memory)
    if report:
        prepare(report)
    with shown_progress() as progress:
        results = contest.run(progress)
        if report:
            save_bot_report(results, report, progress)
    if json:
        objects = [standing._asdict() for standing in standings(results)]
        print_json(objects if len(objects) > 1 else objects[0])
    else:
        _print_tables(results)


def _bots_of(text: str) -> Sequence[Bot]:
    """A file without a name stands for all the bots in it."""
    file, member = split_name(text)
    if file.suffix.lower() == ".py":
        return load_bots(file, Progress(), member)
    return [BOTS[one_of(text, BOTS)]]


def _with_fleets(contest: Tournament, file: Path, games: int | None) -> Tournament:
    with naming(name_of(file)):
        fleets = load_fleets(read_input(file), contest.rules)[: games or MAX_GAMES]
    if games and games > len(fleets):
        note = _("{file} has too few fleets for --games, so all {count:,} are played.")
        print(note.format(file=name_of(file), count=len(fleets)), file=sys.stderr)
    return replace(contest, games=len(fleets), fleets=fleets)


def _print_tables(results: Results) -> None:
    print_table(bot_table(results))
    if len(results.contest.bots) > 2:  # With two bots, the first table has said it all.
        print()
        print_table(match_table(results))
    if results.contest.games > 1:
        print(_("± is one standard error."))
