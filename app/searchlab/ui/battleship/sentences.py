"""What the tab says. Sentences may use <b>."""

import html

from searchlab.battleship.game import Mode, Side
from searchlab.battleship.notation import cell_name
from searchlab.battleship.odds import Odds
from searchlab.battleship.placement import BY_HAND
from searchlab.battleship.position import Position, Result, Shot
from searchlab.battleship.rules import Cell, Rules
from searchlab.battleship.session import Session
from searchlab.core.i18n import N_, _, ngettext, number_text

SIDES = {Side.PLAYER: N_("You"), Side.BOT: N_("Bot")}
RESULTS = {Result.MISS: N_("Miss"), Result.HIT: N_("Hit"), Result.SUNK: N_("Sunk")}
PLACEMENTS = {
    "uniform": (N_("Uniform"), N_("every layout is equally likely")),
    "edges": (N_("Edges"), N_("long ships packed along the edges")),
    "hard": (N_("Hard"), N_("of many fleets, the one that took a bot longest")),
    BY_HAND: (N_("By hand"), N_("drag and turn the ships")),
}


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def shot_name(shot: Shot) -> str:
    return f"{cell_name(shot.cell)} {_(RESULTS[shot.result]).lower()}"


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def short_number(number: int) -> str:
    if number < 10**6:
        return number_text(number)
    mantissa, exponent = number_text(number, ".1e").split("e")
    return f"{mantissa}×{power_of_ten(int(exponent))}"


def afloat(position: Position) -> str:
    ships = len(position.rules.fleet)
    text = ngettext(
        "<b>{left}</b> of {ships} ship afloat", "<b>{left}</b> of {ships} ships afloat", ships
    )
    return text.format(left=ships - len(position.cells(Result.SUNK)), ships=ships)


def layouts_left(odds: Odds | None) -> str:
    if odds is None:  # The count was cancelled, or no sample fitted.
        return _("no odds for this position")
    if odds.error is not None:
        text = _("<b>Estimate</b>, ±{error:.1f} points. {count} layouts")
        return text.format(error=100 * odds.error, count=short_number(odds.layouts))
    text = ngettext(
        "<b>{count}</b> layout still fits", "<b>{count}</b> layouts still fit", odds.layouts
    )
    return text.format(
        count=number_text(odds.layouts) if odds.layouts < 10**19 else short_number(odds.layouts)
    )


def rules_in_words(rules: Rules) -> str:
    touch = _("Ships may touch.") if rules.may_touch else _("Ships never touch, even at corners.")
    turns = _("A hit earns another shot.") if rules.extra_shot else _("Turns alternate.")
    return f"{touch} {turns}"


def status(session: Session) -> str:
    """What happened, and what to do next."""
    if session.reviewed is not None:
        return _review(session, session.reviewed)
    game = session.played
    position = game.position(game.turn)
    if game.winner:
        return _ending(game.mode, game.winner, len(game.position(game.winner).shots))
    if session.paused:
        return _("Counting has stopped.")
    if game.mode == Mode.WATCH:
        if not game.moves:
            return _("<b>Press Play</b> to watch the bot sink this fleet.")
    elif game.turn == Side.BOT:
        shooter, shot, _earlier = game.moves[-1]
        text = (
            _("<b>Bot: {shot}.</b> It fires again…")
            if shooter == Side.BOT
            else _("<b>{shot}.</b> The bot is aiming…")
        )
        return text.format(shot=shot_name(shot))
    odds = session.odds(position) if session.hints else None
    return f"{_lead(session)} {_advice(position, odds) if odds else ''}"


def _lead(session: Session) -> str:
    game = session.played
    if not game.moves:
        return _("<b>Call a shot.</b>") if game.mode == Mode.PAPER else _("<b>Click to fire.</b>")
    shooter, shot, _earlier = game.moves[-1]
    if game.mode != Mode.PLAY:
        return _("<b>{shot}.</b>").format(shot=shot_name(shot))
    if shooter == Side.BOT:
        return _("<b>Bot: {shot}. Your turn.</b>").format(shot=shot_name(shot))
    return _("<b>{result}! Fire again.</b>").format(result=_(RESULTS[shot.result]))


def _advice(position: Position, odds: Odds) -> str:
    best = odds.best(position)[0]
    text = _("The best shot is <b>{cell}</b>, at {chance}%.")
    return text.format(cell=cell_name(best), chance=_percent(odds, best))


def _ending(mode: Mode, winner: Side, shots: int) -> str:
    if mode != Mode.PLAY:
        text = ngettext("<b>All sunk</b> in {n} shot.", "<b>All sunk</b> in {n} shots.", shots)
    elif winner == Side.PLAYER:
        text = ngettext("<b>You won</b> in {n} shot!", "<b>You won</b> in {n} shots!", shots)
    else:
        text = ngettext(
            "<b>The bot won</b> in {n} shot.", "<b>The bot won</b> in {n} shots.", shots
        )
    return text.format(n=shots)


def _review(session: Session, number: int) -> str:
    shooter, shot, _earlier = session.game.moves[number]
    position = session.shown.position(shooter)
    before, after = session.odds(position), session.odds(position.after(shot))
    lead = _("<b>Shot {number}: {shot}.</b>").format(number=number + 1, shot=shot_name(shot))
    if not (before and after):
        return lead
    best = before.best(position)
    if shot.cell in best:
        choice = _("Its chance was <b>{chance}%</b>, and no cell had more.")
    else:
        choice = _("Its chance was <b>{chance}%</b>; the best, {best}, had {most}%.")
    choice = choice.format(
        chance=_percent(before, shot.cell, 1),
        best=cell_name(best[0]),
        most=_percent(before, best[0], 1),
    )
    if after.layouts == before.layouts:
        return f"{lead} {choice} {_('It ruled out no layout.')}"
    fall = _("Layouts fell by {share:.1%}, from {before} to {after}.").format(
        before=short_number(before.layouts),
        after=short_number(after.layouts),
        share=max(0, 1 - after.layouts / before.layouts),
    )
    return f"{lead} {choice} {fall}"


def _percent(odds: Odds, cell: Cell, decimals: int = 0) -> str:
    return html.escape(odds.percent(cell, decimals))
