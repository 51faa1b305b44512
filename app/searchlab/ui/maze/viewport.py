"""Which part of the maze is on screen. It lives outside the canvas, so that views can share it."""

from dataclasses import dataclass, replace
from math import ceil, floor

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from searchlab.core.observer import Observable
from searchlab.maze.diagram import Diagram
from searchlab.maze.model import Point

MARGIN = 10  # Room for a marker that stands in a door.
_MAX_SCALE = 96
RULER = 22  # The room that the numbers of rows and columns take.
_SMALLEST_LABELLED = 24  # Pixels a cell.
_MOST_LABELLED_ROWS = 24  # More figures than that would be a wall of numbers.


@dataclass(frozen=True)
class View:
    """Turns cells into spots of the screen, and back."""

    scale: float = 1  # Screen pixels a cell.
    left: float = 0  # Where on screen the maze begins.
    top: float = 0
    width: int = 1  # Of the canvas.
    height: int = 1

    @property
    def labelled(self) -> float:
        """From this many pixels a cell, cells show figures, and a grid has rulers."""
        return max(_SMALLEST_LABELLED, self.height / _MOST_LABELLED_ROWS)

    def place_at(self, at: QPointF) -> tuple[float, float]:
        """A spot of the screen, measured in cells."""
        return (at.x() - self.left) / self.scale, (at.y() - self.top) / self.scale

    def cell_at(self, at: QPointF) -> Point:
        x, y = self.place_at(at)
        return floor(x), floor(y)

    def centre_of(self, x: float, y: float) -> QPointF:
        return self.rect_of(x, y, 1, 1).center()

    def rect_of(self, x: float, y: float, columns: float, rows: float) -> QRectF:
        scale = self.scale
        return QRectF(self.left + x * scale, self.top + y * scale, columns * scale, rows * scale)

    def visible(self, shape: tuple[int, ...], block: int = 1) -> tuple[slice, slice]:
        """The rows and columns on screen, of an array whose items are `block` cells wide."""
        size = self.scale * block

        def span(origin: float, room: int, count: int) -> slice:
            first = min(max(0, floor(-origin / size)), count)
            return slice(first, min(max(first, ceil((room - origin) / size)), count))

        return span(self.top, self.height, shape[0]), span(self.left, self.width, shape[1])


class Viewport(Observable):
    """The zoom and the pan."""

    def __init__(self) -> None:
        super().__init__()
        self.view = View()
        self._columns = self._rows = 1
        self._is_fitted, self._is_grid = True, False

    def show_maze(self, columns: int, rows: int, is_grid: bool) -> None:
        self._columns, self._rows, self._is_grid = columns, rows, is_grid
        self.fit()

    def show_diagram(self, new: Diagram, old: Diagram | None) -> None:
        """After an edit, the vertices that have places of their own stay where they are."""
        view, (self._columns, self._rows) = self.view, new.size
        self._is_grid = False
        if not (old and new.graph.places):
            self.fit()
            return
        per_unit = view.scale / old.cell  # Pixels for each unit of the graph's own page.
        left = view.left + (new.corner[0] - old.corner[0]) * per_unit
        top = view.top + (new.corner[1] - old.corner[1]) * per_unit
        screen = view.width, view.height

        def all_show(diagram: Diagram, corner: tuple[float, float]) -> bool:
            spots = diagram.spots * diagram.cell * per_unit + corner
            return bool(((spots >= -1) & (spots <= np.add(screen, 1))).all())

        if all_show(old, (view.left, view.top)) and not all_show(new, (left, top)):
            self.fit()
        else:
            self._move(per_unit * new.cell, left, top)

    def resize(self, width: int, height: int) -> None:
        old, self.view = self.view, replace(self.view, width=width, height=height)
        if self._is_fitted:
            self.fit()
        else:
            self.pan(QPointF(width - old.width, height - old.height) / 2)

    def fit(self) -> None:
        view, scale = self.view, self._fitting_scale()
        ruler = RULER if self._is_grid and scale >= view.labelled else 0
        left = (view.width + ruler - self._columns * scale) / 2
        self._move(scale, left, (view.height + ruler - self._rows * scale) / 2)
        self._is_fitted = True

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        view = self.view
        if about is None:
            about = QPointF(view.width / 2, view.height / 2)
        scale = min(max(view.scale * factor, self._fitting_scale() / 2), _MAX_SCALE)
        corner = about + (QPointF(view.left, view.top) - about) * (scale / view.scale)
        self._move(scale, corner.x(), corner.y())

    def pan(self, by: QPointF) -> None:
        self._move(self.view.scale, self.view.left + by.x(), self.view.top + by.y())

    def reveal(self, at: QPointF) -> None:
        """Pan, if need be, to bring this point of the screen well into view."""
        screen = QRectF(0, 0, self.view.width, self.view.height)
        if not (self._is_fitted or screen.adjusted(40, 40, -40, -40).contains(at)):
            self.pan(screen.center() - at)

    @property
    def height_on_screen(self) -> float:
        return self._rows * self.view.scale

    @property
    def aspect(self) -> float:
        return self._columns / self._rows

    def _fitting_scale(self) -> float:
        scale = self._scale_leaving(2 * MARGIN)
        if self._is_grid and scale >= self.view.labelled:
            return max(self._scale_leaving(MARGIN + RULER), ceil(self.view.labelled) - 1)
        return scale

    def _scale_leaving(self, room: int) -> float:
        across = max(self.view.width - room, 1) / self._columns
        down = max(self.view.height - room, 1) / self._rows
        scale = min(across, down, _MAX_SCALE)
        return floor(scale) if scale >= 8 else scale  # Whole pixels keep the cells even.

    def _move(self, scale: float, left: float, top: float) -> None:
        """Some of the maze always stays in sight."""
        view, keep = self.view, 4 * MARGIN
        left = min(max(left, keep - self._columns * scale), view.width - keep)
        top = min(max(top, keep - self._rows * scale), view.height - keep)
        self.view = replace(view, scale=scale, left=round(left), top=round(top))
        self._is_fitted = False
        self.notify()
