"""The ground of a board whose ships are seen: a tile for each cell, coloured by its chance."""

from PySide6.QtGui import QColor, QPainter

from searchlab.battleship.rules import Cell
from searchlab.ui import theme
from searchlab.ui.battleship import marks
from searchlab.ui.battleship.board_frame import BoardFrame
from searchlab.ui.battleship.heat import heat, mix
from searchlab.ui.battleship.scene import BoardScene


def paint_heat_map(painter: QPainter, frame: BoardFrame) -> None:
    for cell in frame.scene.position.rules.cells():
        colour = _tile_colour(frame.scene, cell)
        if frame.faded < 1:
            colour = mix(_tile_colour(frame.earlier, cell), colour, frame.faded)
        marks.fill(painter, marks.inset(frame.box(*cell), 1), colour, frame.pitch / 10)


def _tile_colour(scene: BoardScene, cell: Cell) -> QColor:
    if cell in scene.chances:
        return heat(scene.chances[cell])
    return theme.colour("explored_old" if cell in scene.possible else "water")
