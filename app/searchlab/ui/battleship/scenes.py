"""Decides what a board shows, from the state of its session."""

from searchlab.battleship.coach import best_salvo
from searchlab.battleship.game import NO_FLEET, Mode, Side
from searchlab.battleship.rules import Cell, Layout
from searchlab.battleship.sessions.analyst import Forecast
from searchlab.battleship.sessions.base import Session
from searchlab.battleship.turns import turns_of
from searchlab.ui.battleship.scene import BoardScene


def scene_of(session: Session, shooter: Side) -> BoardScene:
    """The board that `shooter` fires at."""
    game = session.shown
    position = game.position(shooter)
    is_finished = position.all_sunk or (game.mode == Mode.PLAY and game.winner is not None)
    is_at_dock = session.placing == shooter.other
    is_sea = shooter == Side.PLAYER and not is_at_dock
    # At the end the sea makes way for the ships, and the bot's last map stays.
    has_map = session.may_see_odds(shooter) and not (position.all_sunk or (is_finished and is_sea))
    forecast = session.forecast(shooter, position) if has_map else None
    ships = _visible_ships(session, shooter)
    return BoardScene(
        position,
        forecast.odds if forecast else None,
        counting=has_map and session.is_counting(shooter, position),
        ships=ships,
        sea=is_sea,
        all_numbers=game.mode != Mode.PLAY and shooter == game.mode.shooters[0] and not is_at_dock,
        best=_best(session, shooter, forecast) if forecast and not is_finished else (),
        outlined=() if is_finished else _outlined(session, shooter),
        ruled_out=_water_round(ships, game.rules.margin) if is_at_dock else frozenset(),
        finished=is_finished,
    )


def _visible_ships(session: Session, shooter: Side) -> Layout:
    owner = shooter.other
    if owner == Side.PLAYER or session.placing == owner or session.game.winner:
        return session.game.fleets.get(owner, NO_FLEET).ships
    return ()


def _best(session: Session, shooter: Side, forecast: Forecast) -> tuple[Cell, ...]:
    """Over the player's fleet, only a bot that has a map of its own shows where it will fire."""
    game = session.shown
    if session.placing or (shooter == Side.BOT and forecast.favourites is None):
        return ()
    shots = game.shots_due_from(shooter)
    if shots == 1 and forecast.favourites is not None:
        is_opening = game.mode == Mode.PLAY and not game.moves  # Let the first screen be calm.
        return () if is_opening else tuple(forecast.favourites)
    return tuple(best_salvo(game.position(shooter), forecast.odds, shots))


def _outlined(session: Session, shooter: Side) -> tuple[Cell, ...]:
    """The shot under review, or the bot's last turn."""
    if move := session.reviewed_move:
        return (move.shot.cell,) if move.shooter == shooter else ()
    turns = turns_of(session.shown, shooter)
    if shooter == Side.PLAYER or not turns:
        return ()
    return tuple(shot.cell for _number, shot in turns[-1])


def _water_round(ships: Layout, margin: int) -> frozenset[Cell]:
    zones = {cell for ship in ships for cell in ship.cells(margin)}
    return frozenset(zones.difference(*(ship.cells() for ship in ships)))
