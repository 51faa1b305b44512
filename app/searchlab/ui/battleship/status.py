"""What the status line says: what happened, and what to do next. It may use <b>."""

import html

from searchlab.battleship.coach import best_salvo, judge_salvo
from searchlab.battleship.game import Game, Mode, Side
from searchlab.battleship.notation import cell_name
from searchlab.battleship.odds import Odds
from searchlab.battleship.position import Result, Shot
from searchlab.battleship.rules import Cell
from searchlab.battleship.sessions.base import Session
from searchlab.battleship.sessions.play import PlaySession
from searchlab.battleship.student import OwnBot
from searchlab.battleship.turns import in_short, turns_of
from searchlab.core.i18n import _, ngettext
from searchlab.ui.battleship.figures import short_number
from searchlab.ui.battleship.sentences import RESULTS, listed, shot_name


def status(session: Session) -> str:
    game = session.played
    if session.reviewed is not None:
        return _review(session, session.reviewed)
    if session.placing:
        return _placing(game, session.placing)
    if game.winner:
        return _ending(session, game.winner)
    if session.needs_consent and isinstance(game.bot, OwnBot):
        text = _("<b>The bot is a Python file.</b> Run it only if you trust it: {path}")
        return text.format(path=html.escape(str(game.bot.path)))
    if session.paused:
        return _("<b>The game has stopped.</b>")
    if isinstance(session, PlaySession):
        return _play(session)
    return _watch(game) if game.mode == Mode.WATCH else _paper(session)


def percent(odds: Odds, cell: Cell, decimals: int = 0) -> str:
    return html.escape(odds.percent(cell, decimals))


def _placing(game: Game, owner: Side) -> str:
    missing = len(game.rules.missing_from(game.fleets[owner].ships))
    lead = _("<b>All ships are placed.</b>")
    if missing:
        lead = ngettext("<b>{n} ship to place.</b>", "<b>{n} ships to place.</b>", missing)
    advice = _("Click a ship to turn it, or drag it off the board to take it back.")
    return f"{lead.format(n=missing)} {advice}"


def _play(session: PlaySession) -> str:
    game = session.game
    is_bots = bool(game.moves) and game.moves[-1].shooter == Side.BOT
    if game.turn == Side.BOT:
        if is_bots:
            return _("<b>The bot fires again.</b> It {deeds}.").format(deeds=_bots_deeds(game))
        return f"{_answers(game)} {_('The bot is aiming…')}"
    left = game.shots_due - len(session.aimed)
    if game.rules.salvo and left > 0:
        text = ngettext("<b>Choose {n} cell.</b>", "<b>Choose {n} cells.</b>", left)
        lead = text.format(n=left)
    elif not game.moves:
        hint = _("The discs grow with the chance of a ship.") if session.hints else ""
        return f"{_('<b>Fire at the blue water.</b>')} {hint} {_advice(session)}"
    else:
        lead = _("<b>Your turn.</b>") if is_bots else _("<b>Fire again.</b>")
    if not game.moves:
        return f"{lead} {_('The answers come after the whole salvo.')} {_advice(session)}"
    if is_bots:
        turn = _("The bot {deeds}.").format(deeds=_bots_deeds(game))
        return f"{lead} {turn} {_advice(session)}"
    return f"{_answers(game)} {lead} {_advice(session)}"


def _bots_deeds(game: Game) -> str:
    """All that the bot did in its latest turn."""
    turn = [shot for _number, shot in in_short(game, Side.BOT, turns_of(game, Side.BOT)[-1])]
    lengths = [str(shot.length) for shot in turn if shot.result == Result.SUNK]
    deeds = []
    if lengths:
        many = len(lengths) > 1
        text = _("sank your ships of length {n}") if many else _("sank your ship of length {n}")
        deeds.append(text.format(n=listed(lengths)))
    if hits := _cells(turn, Result.HIT):
        deeds.append(_("hit {cells}").format(cells=", ".join(hits)))
    if misses := _cells(turn, Result.MISS):
        if len(misses) > 2:
            text = ngettext("missed {n} time", "missed {n} times", len(misses))
            deeds.append(text.format(n=len(misses)))
        else:
            deeds.append(_("missed at {cells}").format(cells=", ".join(misses)))
    return listed(deeds)


def _cells(shots: list[Shot], result: Result) -> list[str]:
    return [cell_name(shot.cell) for shot in shots if shot.result == result]


def _answers(game: Game) -> str:
    """To the latest shot, or salvo."""
    shots = [move.shot for move in game.last_salvo]
    if len(shots) > 1:
        shots = [shot for shot in shots if shot.result != Result.MISS]
    if not shots:
        return _("<b>The whole salvo missed.</b>")
    return f"<b>{', '.join(map(shot_name, shots))}.</b>"


def _advice(session: Session) -> str:
    game = session.played
    position = game.position(Side.PLAYER)
    odds = session.odds(position) if session.hints else None
    if not odds or not (best := best_salvo(position, odds, game.shots_due)):
        return ""
    if game.shots_due > 1:
        cells = ", ".join(map(cell_name, best))
        return _("Your best shots are <b>{cells}</b>.").format(cells=cells)
    if odds.exact:
        text = _("Your best shot is <b>{cell}</b>, at {chance}%.")
    else:
        text = _("Your best shot seems to be <b>{cell}</b>, at about {chance}%.")
    return text.format(cell=cell_name(best[0]), chance=percent(odds, best[0]))


def _watch(game: Game) -> str:
    if not game.moves:
        return _("<b>Press Play</b> to watch the bot sink this fleet.")
    return _answers(game)


def _paper(session: Session) -> str:
    game = session.played
    if not game.moves:
        return f"{_('<b>Call a shot,</b> and mark the answer.')} {_advice(session)}"
    if game.moves[-1].shooter == Side.PLAYER:
        return f"{_answers(game)} {_advice(session)}"
    cell, result, length = game.moves[-1].shot
    if length:
        text = _("Your answer to {cell}: <b>{result}, length {length}.</b>")
    else:
        text = _("Your answer to {cell}: <b>{result}.</b>")
    answer = text.format(cell=cell_name(cell), result=_(RESULTS[result]), length=length)
    return f"{answer} {_advice(session)}"


def _ending(session: Session, winner: Side) -> str:
    game = session.played
    if isinstance(session, PlaySession):
        is_won = winner == Side.PLAYER
        lead = _("<b>You sank the last ship.</b>") if is_won else _("<b>Your fleet is sunk.</b>")
        verdict = session.verdict(Side.PLAYER)
        has_badges = verdict is not None and bool(verdict.costliest)
        return f"{lead} {_('Click a numbered shot to review it.') if has_badges else ''}"
    if game.mode == Mode.PAPER and winner == Side.BOT:
        return _("<b>Your fleet is sunk.</b>")
    shots = len(game.position(winner).shots)
    text = ngettext("<b>All sunk</b> in {n} shot.", "<b>All sunk</b> in {n} shots.", shots)
    return text.format(n=shots)


def _review(session: Session, number: int) -> str:
    game, move = session.game, session.game.moves[number]
    position = session.shown.position(move.shooter)
    lead = f"<b>{shot_name(move.shot)}.</b>"
    forecast = session.forecast(move.shooter, position)
    if not session.may_see_odds(move.shooter):
        return f"{lead} {_('Turn on Hints, or finish the game, to see its chance.')}"
    if not forecast:
        return lead
    start = number - move.earlier_in_salvo
    end = next(bound for bound in game.salvo_bounds if bound > start)
    choice = judge_salvo(game, range(start, end), position, forecast.odds)[move.earlier_in_salvo]
    if choice.best == choice.cell and end - start > 1:
        text = _("Its chance was <b>{chance}%</b>, one of the best.")
    elif choice.best == choice.cell:
        text = _("Its chance was <b>{chance}%</b>, and no cell had more.")
    else:
        text = _("Its chance was <b>{chance}%</b>, and {best} had {most}%.")
    judged = text.format(
        chance=percent(forecast.odds, choice.cell, 1),
        best=cell_name(choice.best),
        most=percent(forecast.odds, choice.best, 1),
    )
    return f"{lead} {judged} {_fall(session, number)}"


def _fall(session: Session, number: int) -> str:
    """How many layouts one shot ruled out."""
    move = session.game.moves[number]
    position = session.game.first(number).position(move.shooter)
    before, after = session.odds(position), session.odds(position.after(move.shot))
    if not (before and after):
        return ""
    if after.layouts == before.layouts:
        return _("It ruled out no layout.")
    text = _("Layouts fell from {before} to {after}.")
    return text.format(before=short_number(before.layouts), after=short_number(after.layouts))
