"""What lies on a board, be it sea or heat map: ships, shots, and the chances as numbers."""

from PySide6.QtGui import QPainter

from searchlab.battleship.position import Result, Shot
from searchlab.battleship.rules import Ship
from searchlab.ui import theme
from searchlab.ui.battleship import marks
from searchlab.ui.battleship.board_frame import BoardFrame
from searchlab.ui.battleship.heat import heat, ink_on
from searchlab.ui.battleship.hulls import paint_ship

_PITCH_FOR_PERCENT_SIGN = 36
_PITCH_FOR_NUMBERS = 14


def paint_pieces(painter: QPainter, frame: BoardFrame) -> None:
    _paint_ruled_out(painter, frame)
    _paint_ships(painter, frame)
    for shot in frame.scene.position.shots:
        if shot.cell not in frame.scene.wrecks:  # A wreck has crosses of its own.
            _paint_shot(painter, frame, shot)
        if shot.cell in frame.new_shots:
            _paint_ripple(painter, frame, shot)
    if frame.pitch >= _PITCH_FOR_NUMBERS:
        _paint_numbers(painter, frame)


def _paint_ruled_out(painter: QPainter, frame: BoardFrame) -> None:
    scene = frame.scene
    if scene.sea and scene.finished:
        return
    fired = scene.position.cells(*Result)
    radius, colour = max(1.1, frame.pitch * 0.036), theme.colour("miss", 0.45)
    for cell in set(scene.position.rules.cells()).difference(scene.possible, fired):
        marks.dot(painter, frame.box(*cell).center(), radius, colour)


def _paint_ships(painter: QPainter, frame: BoardFrame) -> None:
    scene = frame.scene
    covered = frame.numbered.union(scene.position.struck)
    for ship in dict.fromkeys(scene.afloat.values()):
        bare = [place for place, cell in enumerate(ship.cells()) if cell in covered]
        paint_ship(painter, frame.ship_box(ship), ship.length, ship.vertical, "afloat", bare)
    for ship in dict.fromkeys(scene.wrecks.values()):
        if frame.new_shots.isdisjoint(ship.cells()):
            paint_ship(painter, frame.ship_box(ship), ship.length, ship.vertical, "wreck")
        else:
            _paint_going_down(painter, frame, ship)


def _paint_going_down(painter: QPainter, frame: BoardFrame, ship: Ship) -> None:
    """The hits fade away as the wreck appears."""
    painter.setOpacity(frame.splashed)
    paint_ship(painter, frame.ship_box(ship), ship.length, ship.vertical, "wreck")
    painter.setOpacity(1 - frame.splashed)
    for cell in ship.cells():
        marks.burst(painter, frame.box(*cell))
    painter.setOpacity(1)


def _paint_shot(painter: QPainter, frame: BoardFrame, shot: Shot) -> None:
    box = frame.box(*shot.cell)
    if shot.cell in frame.new_shots:
        box = marks.square(box.center(), frame.pitch * frame.splashed)
    if shot.result == Result.HIT:
        marks.burst(painter, box, shot.length)
    elif shot.result == Result.SUNK:
        marks.sinking(painter, box, shot.length)
    elif frame.scene.sea and frame.scene.finished:
        marks.miss(painter, box, "foam", 0.78)
    else:
        marks.miss(painter, box)


def _paint_ripple(painter: QPainter, frame: BoardFrame, shot: Shot) -> None:
    splash = "foam" if frame.scene.sea else "miss"
    line = marks.pen(splash if shot.result == Result.MISS else "burst", 3, 1 - frame.splashed)
    radius = frame.pitch * (0.1 + 0.8 * frame.splashed)
    marks.ring(painter, frame.box(*shot.cell).center(), radius, line)


def _paint_numbers(painter: QPainter, frame: BoardFrame) -> None:
    scene, pitch = frame.scene, frame.pitch
    if scene.odds is None:
        return
    pixels = min(max(pitch * 0.32, 12), pitch * 0.52, 20)
    for cell in frame.numbered:
        number, on_hull = scene.odds.percent(cell), cell in scene.afloat
        is_long = len(number) > 2  # "100" and ">99" need more room.
        has_sign = pitch >= _PITCH_FOR_PERCENT_SIGN + (4 if is_long else 0)
        text, size = number + ("%" if has_sign else ""), pixels * (0.9 if is_long else 1)
        ink = ink_on(theme.colour("ship") if on_hull else heat(scene.chances[cell]))
        marks.write(painter, frame.box(*cell), text, ink, size, bold=cell in scene.best)
