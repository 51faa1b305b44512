"""The cells of a picture as tiles over it, with the search on them. Safe to make on any thread."""

from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from searchlab.maze.model import Nodes
from searchlab.maze.model.placement import Placement
from searchlab.maze.overview import Layers
from searchlab.search.trace import NO_NODE, round_of
from searchlab.ui.images import blank, image_of
from searchlab.ui.maze.drawing import ground
from searchlab.ui.maze.drawing.moment import Moment
from searchlab.ui.maze.drawing.overlay import SearchMarks
from searchlab.ui.maze.viewport import View

_BORDERED, _DOTTED = 9, 14  # From so many screen pixels a cell, they get borders and centres.
_FEW_CELLS = 1000  # So many are drawn within a frame.
_MOST_PIXELS = 1_500_000  # A sharper screen gets tiles of this many, or a frame would take long.
# A picture's colours owe nothing to the theme, and grey shows on any of them.
_BORDER, _CENTRE = QColor(128, 128, 136, 110), QColor(118, 118, 126, 220)
_JOINT = QColor(255, 255, 255, 210)
_Mode = QPainter.CompositionMode


class _Sheet(NamedTuple):
    """What stays the same from step to step, until the view moves."""

    key: object
    nodes: Nodes  # Those that are on the screen.
    indices: NDArray[Any]  # For each pixel of the sheet, which of those it shows.
    where: QRectF
    outlines: QImage  # The borders and the centres.
    joints: QImage  # The borders as they show between visited cells.
    walls: QImage


_SHEETS = WeakKeyDictionary[Placement, _Sheet]()


@dataclass(frozen=True)
class Tiles:
    """All that the image depends on."""

    placement: Placement
    layers: Layers
    view: View
    pixel_ratio: float
    moment: Moment | None

    @property
    def is_slow(self) -> bool:
        has_many = self.moment is not None and self.moment.search.maze.space.size > _FEW_CELLS
        return self._known_sheet is None or has_many

    def render(self) -> QImage:
        sheet = self._known_sheet or self._make_sheet()
        _SHEETS[self.placement] = sheet
        image = blank(self.view.width, self.view.height, self.pixel_ratio)
        with QPainter(image) as painter:
            if self.moment:
                _paint_visited(painter, sheet, self.moment)
            painter.setCompositionMode(_Mode.CompositionMode_SourceAtop)  # On the tiles only.
            painter.drawImage(0, 0, sheet.joints)
            painter.setCompositionMode(_Mode.CompositionMode_DestinationOver)
            painter.drawImage(0, 0, sheet.outlines)
            painter.setCompositionMode(_Mode.CompositionMode_DestinationOut)
            painter.drawImage(0, 0, sheet.walls)
            if self.moment:
                painter.setCompositionMode(_Mode.CompositionMode_SourceOver)
                SearchMarks(self.moment).paint(painter)
        return image

    def paint(self, painter: QPainter) -> None:
        painter.drawImage(0, 0, self.render())

    @property
    def _key(self) -> object:
        return self.layers, self.view, self.pixel_ratio

    @property
    def _known_sheet(self) -> _Sheet | None:
        sheet = _SHEETS.get(self.placement)
        return sheet if sheet and sheet.key == self._key else None

    def _make_sheet(self) -> _Sheet:
        view, (height, width) = self.view, self.layers.walls[0].shape
        screen = QRectF(0, 0, view.width, view.height)
        where = QRectF(view.rect_of(0, 0, width, height).intersected(screen).toRect())
        area = max(where.width() * where.height(), 1)
        density = min(self.pixel_ratio, (_MOST_PIXELS / area) ** 0.5)

        def in_picture(first: float, length: float) -> NDArray[Any]:
            count = max(round(length * density), 1)
            on_screen = first + (np.arange(count, dtype=np.float32) + 0.5) * length / count
            return on_screen / view.scale

        xs = in_picture(where.left() - view.left, where.width())
        ys = in_picture(where.top() - view.top, where.height())
        cells = self.placement.nodes_at(xs[None], ys[:, None])
        nodes, indices = np.unique(cells, return_inverse=True)
        walls = blank(view.width, view.height, self.pixel_ratio)
        with QPainter(walls) as painter:
            ground.paint_all_but_floor(painter, view, self.layers)
        outlines, joints = (self._borders(cells, where, ink) for ink in (_BORDER, _JOINT))
        self._paint_centres(outlines, nodes[nodes != NO_NODE])
        indices = indices.reshape(cells.shape)
        return _Sheet(self._key, nodes, indices, where, outlines, joints, walls)

    @property
    def _cell_side(self) -> float:
        return self.placement.cell_width * self.view.scale

    def _borders(self, cells: Nodes, where: QRectF, ink: QColor) -> QImage:
        image = blank(self.view.width, self.view.height, self.pixel_ratio)
        if self._cell_side >= _BORDERED:
            borders = np.zeros(cells.shape, np.bool_)
            borders[1:] = cells[1:] != cells[:-1]
            borders[:, 1:] |= cells[:, 1:] != cells[:, :-1]
            with QPainter(image) as painter:
                painter.drawImage(where, image_of(borders.view(np.uint8), [0, ink.rgba()]))
        return image

    def _paint_centres(self, image: QImage, nodes: Nodes) -> None:
        if self._cell_side < _DOTTED:
            return
        radius = min(0.6 + self._cell_side / 28, 2.5)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(_CENTRE)
            for x, y in self.placement.centres_of(nodes).tolist():
                painter.drawEllipse(self.view.centre_of(x, y), radius, radius)


def _paint_visited(painter: QPainter, sheet: _Sheet, moment: Moment) -> None:
    trace, step = moment.search.trace, moment.step
    steps = range(round_of(trace, step).after_step, step)
    for is_backward in moment.search.sides:
        expanded_at = trace.visits(step, is_backward)[sheet.nodes]
        shades, colours = ground.shades_of(expanded_at, steps, True, is_backward)
        shades[sheet.nodes == NO_NODE] = ground.UNVISITED
        painter.drawImage(sheet.where, image_of(shades.take(sheet.indices), colours))
