"""The views of a picture: searched pixel by pixel, or in the cells that were found in it."""

from dataclasses import replace
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from searchlab.maze.document import End
from searchlab.maze.model import Maze, Point
from searchlab.maze.model.lattice import Lattice
from searchlab.maze.model.placement import Placement
from searchlab.search.trace import NO_NODE
from searchlab.ui.maze.drawing import ground, shapes
from searchlab.ui.maze.drawing.overlay import paint_current
from searchlab.ui.maze.drawing.rulers import paint_slanted_rulers
from searchlab.ui.maze.drawing.tiles import Tiles
from searchlab.ui.maze.views.grid import GridScene
from searchlab.ui.maze.views.scene import MIN_MARKER, Overlay, Scene

_LARGEST_MARKER = 40


class PictureScene(GridScene):
    """The search is drawn over the picture itself."""

    panels = ("edit", "inspector", "walls")

    @staticmethod
    def paint_visited(painter: QPainter, box: QRectF, is_backward: bool = False) -> None:
        shapes.explored(painter, box, dark=False, is_backward=is_backward)

    @classmethod
    def first_advice(cls) -> str:
        return Scene.first_advice()

    def end_at(self, at: QPointF) -> Point | None:
        return self.point_at(at)  # Any pixel will do: the floor follows from the clicks.

    def _paint_ground(self, painter: QPainter) -> None:
        self._paint_picture(painter)
        self._paint_explored(painter, is_sheer=True)
        self._paint_reading(painter)

    def _paint_picture(self, painter: QPainter) -> None:
        built, picture = self.built, self.opened.picture
        assert picture
        ground.paint_picture(painter, self.view, (built and built.mended) or picture)

    def _paint_reading(self, painter: QPainter) -> None:
        if self.built and self.built.layers and self.shows_reading:
            ground.paint_reading(painter, self.view, self.built.layers)

    def paint_markers(self, painter: QPainter) -> None:
        """Where an end is not at its click, a dashed line shows the step that was taken."""
        for click, end in zip(self.document.ends, self.ends, strict=True):
            if click and end and not self._is_at(click, end):
                shapes.step_taken(painter, self.view.centre_of(*click), self.view.centre_of(*end))
        super().paint_markers(painter)

    def _is_at(self, click: Point, end: Point) -> bool:
        return self.marker_box(end).contains(self.view.centre_of(*click))


class CellScene(PictureScene):
    """Its points are still pixels. A cell's point is the pixel at its centre."""

    @cached_property
    def maze(self) -> Maze:
        shown = self.search or self.built
        assert shown
        return shown.maze

    @property
    def placement(self) -> Placement:
        assert self.maze.placement
        return self.maze.placement

    @property
    def layer(self) -> Tiles | None:
        if not (self.built and self.built.layers):
            return None
        moment = self.moment if self.step else None
        return Tiles(self.placement, self.built.layers, self.view, self.pixel_ratio, moment)

    def box_of(self, point: Point) -> QRectF:
        side = self.placement.cell_width * self.view.scale
        return shapes.square(self.view.centre_of(*point), side)

    def marker_box(self, point: Point, end: End = "start") -> QRectF:
        box = self.box_of(point)
        return shapes.square(box.center(), min(max(MIN_MARKER, 0.6 * box.width()), _LARGEST_MARKER))

    def node_spot_at(self, at: QPointF) -> Point | None:
        return self._centre_near(self.point_at(at))

    def floor_near(self, at: QPointF) -> Point | None:
        centre = self._centre_near(super().floor_near(at))
        is_floor = centre and not self.maze.space.is_wall(self.maze.point_under(centre))
        return centre if is_floor else None

    def next_point(self, point: Point, right: int, down: int) -> Point:
        """The first other cell in that direction, even if a wall lies between."""
        here, stride = self._centre_near(point), max(1, round(self.placement.cell_width / 3))
        for distance in range(stride, max(self.size), stride) if right or down else ():
            centre = self._centre_near((point[0] + right * distance, point[1] + down * distance))
            if centre and centre != here:
                return centre
        return point

    def name_of(self, point: Point) -> str:
        return self.maze.space.name(self.maze.node_under(point))

    def paint(self, painter: QPainter, overlay: Overlay | None) -> None:
        self._paint_picture(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if overlay and isinstance(tiles := overlay[0], Tiles):
            self.paint_overlay(painter, overlay)
            if tiles.moment:
                paint_current(painter, replace(tiles.moment, view=self.view))
        self._paint_reading(painter)
        lattice = self.placement
        if (
            isinstance(lattice, Lattice)
            and lattice.cell_width * self.view.scale >= self.view.labelled
        ):
            paint_slanted_rulers(painter, self.view, lattice)

    def _centre_near(self, pixel: Point | None) -> Point | None:
        node = self.placement.node_at(pixel) if pixel else NO_NODE
        return None if node == NO_NODE else self.maze.spot_of(node)

    def _is_at(self, click: Point, end: Point) -> bool:
        assert self.maze.pixels
        is_in_cell = self._centre_near(click) == end and not self.maze.pixels.is_wall(click)
        return is_in_cell or super()._is_at(click, end)
