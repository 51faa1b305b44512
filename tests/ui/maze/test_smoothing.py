import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from searchlab.ui.maze.drawing.smoothing import paint_smoothly
from searchlab.ui.maze.viewport import View

RED, GREEN, BLUE = 0xFFFF0000, 0xFF00FF00, 0xFF0000FF


class Canvas(QWidget):
    def __init__(self):
        super().__init__()
        self.pixels, self.colours = np.zeros((20, 20), np.uint8), [RED, GREEN]
        self.where = QRectF(0, 0, 30, 30)
        self.resize(60, 60)

    def paintEvent(self, event):
        view = View(scale=1.5, left=0, top=0, width=60, height=60)
        with QPainter(self) as painter:
            paint_smoothly(painter, view, self.where, self.pixels, self.colours)

    def seen_at(self, x, y):
        return self.grab().toImage().pixel(x, y)


def test_the_kept_image_follows_the_pixels_the_colours_and_the_place(qtbot):
    canvas = Canvas()
    qtbot.addWidget(canvas)
    assert canvas.seen_at(10, 10) == RED
    canvas.pixels[:] = 1
    assert canvas.seen_at(10, 10) == GREEN
    canvas.colours = [RED, BLUE]
    assert canvas.seen_at(10, 10) == BLUE != canvas.seen_at(40, 40)
    canvas.where.translate(30, 30)
    assert canvas.seen_at(40, 40) == BLUE != canvas.seen_at(10, 10)
