"""One search at one step, as one view shows it."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from searchlab.maze.labels import LabelKind
from searchlab.maze.model import Nodes, Point
from searchlab.maze.playable import Search
from searchlab.maze.strategy import NO_ROUTE
from searchlab.search.entry import Node
from searchlab.ui.maze.drawing.shapes import square
from searchlab.ui.maze.viewport import View
from searchlab.ui.theme import colour

_LARGEST_ON_PICTURE = 64  # Screen pixels. A corridor may be far wider than its figure need be.


@dataclass(frozen=True)
class Moment:
    """All that the marks of a search depend on."""

    search: Search
    step: int
    view: View
    pixel_ratio: float
    is_dark: bool
    inspected: Point | None
    label: LabelKind

    @property
    def cell_side(self) -> float:
        """In screen pixels."""
        placement = self.search.maze.placement
        return self.view.scale * (placement.cell_width if placement else 1)

    @property
    def has_figures(self) -> bool:
        return self.label != "none" and self.cell_side >= self.view.labelled

    @property
    def visible(self) -> tuple[slice, slice]:
        """The rows and the columns of spots that are on screen."""
        assert self.search.maze.pixels
        return self.view.visible(self.search.maze.pixels.costs.shape)

    @property
    def is_solved(self) -> bool:
        return self.step >= self.search.solved_at

    @property
    def has_ended(self) -> bool:
        """Then nothing waits for its turn any more, and so nothing is marked as waiting."""
        return self.step >= self.search.length

    @property
    def current(self) -> Node | None:
        trace = self.search.trace
        return int(trace.order[self.step - 1]) if 0 < self.step < trace.steps else None

    @property
    def route(self) -> Nodes:
        """The route that was found, or else the way to the current node."""
        if self.is_solved:
            return self.search.stats.route
        return NO_ROUTE if self.current is None else self.search.trace.way_of(self.step)

    @property
    def inspected_way(self) -> Nodes:
        if self.inspected is None:
            return NO_ROUTE
        return self.search.trace.way_to(self.search.maze.node_under(self.inspected), self.step)

    def box_at(self, spot: Point) -> QRectF:
        """Where the marks of the cell at this spot go."""
        side = self.cell_side
        if self.search.maze.placement:
            side = min(side, _LARGEST_ON_PICTURE)
        return square(self.view.centre_of(*spot), side)


def route_ink(search: Search) -> QColor:
    return QColor(*search.route_colour) if search.route_colour else colour("route")
