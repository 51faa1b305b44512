"""The view of a grid of cells."""

from dataclasses import replace
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from searchlab.core.i18n import _
from searchlab.maze.document import End
from searchlab.maze.labels import label_text
from searchlab.maze.model import Point, nearest
from searchlab.search.trace import record_of, round_of
from searchlab.ui import theme
from searchlab.ui.maze.drawing import ground
from searchlab.ui.maze.drawing.figures import corner_box
from searchlab.ui.maze.drawing.overlay import SearchMarks, paint_current
from searchlab.ui.maze.drawing.rulers import paint_rulers
from searchlab.ui.maze.views.scene import Layer, Overlay, PanelName, Scene

_SNAP = 12  # Screen pixels from a click on a wall to the floor that it means.
_STRIDE = 8  # Screen pixels. The cursor skips smaller cells; zoom in to reach each one.


class GridScene(Scene):
    """Walls and terrain, over the shade of the visited cells."""

    panels: ClassVar[tuple[PanelName, ...]] = ("edit", "inspector")
    has_cells = True

    @classmethod
    def first_advice(cls) -> str:
        return _(
            "Press <b>Play</b>. Click to choose another start and exit, or drop your own maze here."
        )

    @property
    def layer(self) -> Layer | None:
        return SearchMarks(self.moment) if self.moment and self.step else None

    @property
    def size(self) -> tuple[int, int]:
        return self.document.blueprint.width, self.document.blueprint.height

    def box_of(self, point: Point) -> QRectF:
        return self.view.rect_of(*point, 1, 1)

    def point_at(self, at: QPointF) -> Point | None:
        (x, y), (width, height) = self.view.cell_at(at), self.size
        return (x, y) if 0 <= x < width and 0 <= y < height else None

    def floor_near(self, at: QPointF) -> Point | None:
        cell, grid = self.point_at(at), self.built.maze.pixels if self.built else None
        if not (cell and grid):
            return None
        if not grid.is_wall(cell):
            return cell
        x, y = self.view.place_at(at)
        return nearest(grid.costs, (x - 0.5, y - 0.5), _SNAP / self.view.scale + 0.5)

    def next_point(self, point: Point, right: int, down: int) -> Point:
        stride, (width, height) = (
            max(1, round(_STRIDE / self.view.scale)),
            self.size,
        )
        x, y = point[0] + right * stride, point[1] + down * stride
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)

    def name_of(self, point: Point) -> str:
        return "({}, {})".format(*point)

    def paint(self, painter: QPainter, overlay: Overlay | None) -> None:
        self._paint_ground(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if overlay and isinstance(marks := overlay[0], SearchMarks):
            self.paint_overlay(painter, overlay)
            paint_current(painter, replace(marks.moment, view=self.view))
        if self.view.scale >= self.view.labelled:
            paint_rulers(painter, self.view, self.size, self._marked_cell)

    def drawn_marker_box(self, point: Point, end: End) -> QRectF:
        moment = self.moment
        if moment and moment.step and moment.has_figures:
            search = moment.search
            record = record_of(search.trace, search.maze.node_under(point), moment.step)
            if record and label_text(search, record, moment.label, moment.step):
                return corner_box(moment.box_at(point), is_left=True)
        return self.marker_box(point, end)

    @property
    def _marked_cell(self) -> Point | None:
        moment = self.moment
        if self.inspected or moment is None or moment.current is None:
            return self.inspected
        return moment.search.maze.spot_of(moment.current)

    def _paint_ground(self, painter: QPainter) -> None:
        built = self.built
        if built and built.maze.grid and built.layers:
            bounds = self.view.rect_of(0, 0, built.maze.width, built.maze.height)
            painter.fillRect(bounds, theme.colour("floor"))
            self._paint_explored(painter, is_sheer=False)
            ground.paint_grid(painter, self.view, built.maze.grid, built.layers)

    def _paint_explored(self, painter: QPainter, is_sheer: bool) -> None:
        now = self.moment
        if now and now.step:
            for is_backward in now.search.sides:
                levels = now.search.explored(now.step, is_backward)
                steps = range(round_of(now.search.trace, now.step).after_step, now.step)
                ground.paint_explored(painter, self.view, levels, steps, is_sheer, is_backward)
