"""What the report of a tournament says."""

from pathlib import Path

from searchlab.battleship.rules import Announce, Rules
from searchlab.core.i18n import _
from searchlab.core.sheet import sheet_bytes
from searchlab.core.work import Progress
from searchlab.experiments.names import bot_names
from searchlab.experiments.reporting.charts import bot_charts
from searchlab.experiments.reporting.findings import bot_finding
from searchlab.experiments.reporting.folder import Report
from searchlab.experiments.reporting.report import machine
from searchlab.experiments.reporting.tables import bot_table, match_table
from searchlab.experiments.tournament import Results, Tournament


def save_bot_report(results: Results, folder: Path, progress: Progress) -> Path:
    contest = results.contest
    report = Report(_("Battleship bots compared"))
    report.paragraph(machine())
    report.heading(_("Results"))
    report.paragraph(bot_finding(results))
    report.table(bot_table(results))
    progress.begin(_("Drawing the charts…"))
    report.charts(bot_charts(results))
    if results.wins:
        report.heading(_("Matches"))
        report.paragraph(_on_matches(contest))
        report.table(match_table(results))
    report.heading(_("Method"))
    errors = _(
        "± is one standard error. One bot is called better only if it leads by more "
        "than two of them, over at least 10 games."
    )
    report.bullets([*_on_rules(contest.rules), _on_fleets(contest), errors])
    games = zip(range(1, contest.games + 1), *results.shots, strict=True)
    heading = ["game", *(bot.name for bot in contest.bots)]
    report.files["results.csv"] = sheet_bytes([heading, *map(list, games)])
    return report.save(folder, [], progress)


def _on_rules(rules: Rules) -> list[str]:
    board = _("The board is {cols}×{rows}, and the ships have lengths {fleet}.")
    lines = [
        board.format(cols=rules.cols, rows=rules.rows, fleet=" ".join(map(str, rules.fleet))),
        _("Ships may touch.") if rules.may_touch else _("Ships keep apart."),
    ]
    if rules.extra_shot:
        lines.append(_("A hit earns another turn."))
    if rules.salvo:
        lines.append(_("A turn has a shot for each of the bot’s own ships that is afloat."))
    if rules.announce == Announce.NOTHING:
        lines.append(_("An answer is only a hit or a miss."))
    if rules.announce == Announce.EVERY_HIT:
        lines.append(_("Every hit tells the length of its ship."))
    return lines


def _on_fleets(contest: Tournament) -> str:
    if not contest.fleets:
        text = _("Every bot met the same fleets: placement {placement}, seed {seed}.")
    elif contest.has_memory:
        text = _("The fleets came from a file, and each was shown after its game: seed {seed}.")
    else:
        text = _("The fleets came from a file, and no bot remembered them: seed {seed}.")
    return text.format(placement=contest.placement, seed=contest.seed)


def _on_matches(contest: Tournament) -> str:
    sentences = [
        _(
            "Every two bots played as many matches as there were games, and took turns to start. "
            "In a match, each bot fires at the other’s fleet."
        )
    ]
    for name, bot in zip(bot_names(contest.bots), contest.bots, strict=True):
        if placement := contest.own_placement(bot):
            text = _("The {bot} bot hid its fleet in its own way: {placement}.")
            sentences.append(text.format(bot=name, placement=placement))
    return " ".join(sentences)
