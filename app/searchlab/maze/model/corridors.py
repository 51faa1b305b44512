"""The cells of a picture that is no regular grid: places along its corridors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchlab.core.i18n import _, ngettext
from searchlab.maze.model.basics import MazeError, Point
from searchlab.maze.model.graph import Graph
from searchlab.maze.model.grid import parse_xy
from searchlab.search.entry import Node
from searchlab.search.problem import Heuristic, no_heuristic
from searchlab.search.rules import HeuristicName, Rules
from searchlab.search.trace import NO_NODE, Nodes


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Corridors(Graph):
    """A cell is named by the pixel at its centre, and a move costs its length in pixels.

    The cells are numbered in reading order, and so are each cell's neighbours.
    """

    centres: Sequence[Point]
    picture_size: tuple[int, int]

    def name_rank(self, node: Node) -> int:
        return node

    def heuristic(self, goals: Sequence[Node], rules: Rules) -> Heuristic:
        if rules.heuristic == "none":
            return no_heuristic
        centres, weight = self.centres, 1 if rules.weight == 1 else rules.weight
        exits = [centres[goal] for goal in goals]
        # It is rounded down and lengths are rounded up, so it never overestimates.
        return lambda node: weight * int(min(dist(centres[node], exit) for exit in exits))

    def heuristic_flaw(self, goals: Sequence[Node], rules: Rules) -> str:
        if rules.heuristic != "none" and rules.weight > 1:
            return _("With a weight over 1, A* may miss the shortest route.")
        return ""

    def missing_heuristic(self, rules: Rules) -> str:
        return ""

    def order_text(self, order: str) -> str:
        return _("neighbours in reading order")

    def heuristic_text(self, rules: Rules) -> str:
        return _("no heuristic") if rules.heuristic == "none" else _("h is the straight line")

    def heuristic_choices(self) -> dict[HeuristicName | None, str]:
        return {None: _("Straight line"), "none": _("No heuristic")}

    @property
    def size_text(self) -> str:
        return ngettext("{count:,} cell", "{count:,} cells", self.size).format(count=self.size)

    @property
    def node_word(self) -> str:
        return _("Cell")

    @property
    def path_headings(self) -> list[str]:
        return ["x", "y"]

    def name(self, node: Node) -> str:
        return "({}, {})".format(*self.centres[node])

    def short_name(self, node: Node) -> str:
        return "{},{}".format(*self.centres[node])

    @property
    def end_word(self) -> str:
        return "X,Y"

    def parse_point(self, text: str) -> Point:
        return parse_xy(text)

    def path_of(self, nodes: Nodes) -> NDArray[Any]:
        return self._centre_rows[nodes]

    # A point is a pixel. One that is not the centre of a cell counts as a wall.

    @property
    def width(self) -> int:
        return self.picture_size[0]

    @property
    def height(self) -> int:
        return self.picture_size[1]

    def node_at(self, point: Point) -> Node:
        return self._nodes_by_centre.get(point, NO_NODE)

    def point_of(self, node: Node) -> Point:
        return self.centres[node]

    def is_wall(self, point: Point) -> bool:
        return self.node_at(point) == NO_NODE

    def check_ends(self, start: Point | None, exit: Point | None) -> None:
        for x, y in filter(None, (start, exit)):
            if self.is_wall((x, y)):
                raise MazeError(_("{x},{y} is not the centre of a cell.").format(x=x, y=y))

    @cached_property
    def _centre_rows(self) -> Nodes:
        return np.array(self.centres, np.int32).reshape(-1, 2)

    @cached_property
    def _nodes_by_centre(self) -> dict[Point, Node]:
        return {centre: node for node, centre in enumerate(self.centres)}
