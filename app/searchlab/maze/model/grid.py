"""A grid is a few arrays. Its node number is y * width + x."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from math import sqrt
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from searchlab.core.i18n import _
from searchlab.maze.model.basics import WALL, Bytes, Mask, MazeError, Point, check_ends, check_size
from searchlab.maze.model.directions import (
    ARROWS,
    DIAGONAL,
    DIRECTIONS,
    SIDES,
    STRAIGHT,
    direction_numbers,
    letters_of,
)
from searchlab.maze.model.heuristics import HEURISTICS, GridHeuristic, usual_heuristic
from searchlab.maze.model.space import MazeSpace
from searchlab.search.entry import Node
from searchlab.search.problem import Heuristic, no_heuristic
from searchlab.search.rules import HeuristicName, Rules
from searchlab.search.trace import Nodes

_MOST_COLOUR_CHANGE = 3 * 255


@dataclass(frozen=True, eq=False, repr=False)
class Grid(MazeSpace):
    """Cells in rows and columns. A move costs what it costs to enter the cell."""

    costs: Bytes  # costs[y, x]
    moves: Bytes  # Bit d of moves[y, x] is set if DIRECTIONS[d] is open from there.
    diagonal: bool = False
    # Walls between cells: cell (x, y) is thin_walls[2y + 1, 2x + 1], with its walls round it.
    thin_walls: Mask | None = None
    colours: Bytes | None = None  # If given, a move also costs the colour difference across it.
    outside: Mask | None = None  # The floor of a picture that was walled off as not the maze's.
    is_crisp: bool = False  # Read from a picture of two colours, which leaves nothing to tune.
    corridor: float = 1  # The usual width of a picture's corridors, in pixels.

    @classmethod
    def from_costs(cls, costs: ArrayLike) -> Self:
        """`costs[y, x]` is 0 for a wall, or 1 to 255 to enter the cell."""
        try:
            rows = [np.asarray(row) for row in costs] if isinstance(costs, list) else costs
            given = np.asarray(rows)  # A whole list of lists at once would stall the window.
        except ValueError as error:
            raise MazeError(_("the rows of costs differ in length.")) from error
        if given.ndim != 2 or given.size == 0 or given.dtype.kind not in "biuf":
            raise MazeError(_("the costs must be a two-dimensional array of numbers."))
        check_size(given.shape[1], given.shape[0])
        with np.errstate(invalid="ignore"):
            table = given.astype(np.uint8, order="C")
        if not np.array_equal(table, given):
            raise MazeError(_("every cost must be a whole number from 0 to 255."))
        return cls(table, _open_moves(table != WALL))

    @classmethod
    def from_thin_walls(cls, walls: Mask) -> Self:
        height, width = walls.shape[0] // 2, walls.shape[1] // 2
        grid = cls.from_costs(np.ones((height, width), np.uint8))
        for bit, (dx, dy) in enumerate(SIDES):
            is_closed = walls[1 + dy :: 2, 1 + dx :: 2][:height, :width]
            grid.moves[is_closed] &= ~np.uint8(1 << bit)
        return replace(grid, thin_walls=walls)

    def with_diagonals(self) -> Self:
        """A diagonal move cuts no corner: both ways round it must be open."""

        def are_open(first: int, then: int) -> Bytes:
            moves_from_there = _shifted(self.moves, *SIDES[first])
            return np.asarray((self.moves >> first) & (moves_from_there >> then) & 1, np.uint8)

        moves = self.moves.copy()
        for bit, (a, b) in enumerate(((0, 1), (1, 2), (2, 3), (3, 0)), len(SIDES)):
            moves |= (are_open(a, b) & are_open(b, a)) << bit
        return replace(self, moves=moves, diagonal=True)

    def thin_wall_pixels(self, xs: NDArray[Any], ys: NDArray[Any], thickness: float) -> Mask:
        """Which points of the grid `xs` by `ys`, measured in cells, lie on a thin wall."""
        assert self.thin_walls is not None

        def indices(places: NDArray[Any], cells: int) -> NDArray[Any]:
            cell, part = np.divmod(places + thickness / 2, 1)
            return np.asarray(2 * cell + (part >= thickness), int).clip(0, 2 * cells)

        rows, columns = indices(ys, self.height), indices(xs, self.width)
        return self.thin_walls.take(rows, axis=0).take(columns, axis=1)

    def neighbours(self, node: Node, order: str) -> list[tuple[Node, float]]:
        moves = _move_table(order, self.width, self.unit)[self.moves.item(node)]
        return [
            (node + offset, length * self._entry_cost(node, node + offset))
            for offset, length in moves
        ]

    def predecessors(self, node: Node, order: str) -> list[tuple[Node, float]]:
        moves = _move_table(order, self.width, self.unit)[self.moves.item(node)]
        return [
            (node + offset, length * self._entry_cost(node + offset, node))
            for offset, length in moves
        ]

    def name_rank(self, node: Node) -> int:
        return node  # Reading order.

    def heuristic(self, goals: Sequence[Node], rules: Rules) -> Heuristic:
        name = rules.heuristic or usual_heuristic(self.diagonal)
        if name == "none":
            return no_heuristic
        if name != "octile":
            across_a_corner = 2.0 * self.unit
        else:
            across_a_corner = DIAGONAL if self.diagonal else sqrt(2)
        scale = float(rules.weight * self.lowest_cost)
        xs, ys = zip(*map(self.point_of, goals), strict=True)
        box = min(xs), min(ys), max(xs), max(ys)
        is_euclidean = name == "euclidean"
        return GridHeuristic(
            self.width, scale * self.unit, scale * across_a_corner, is_euclidean, *box
        )

    def heuristic_flaw(self, goals: Sequence[Node], rules: Rules) -> str:
        if rules.heuristic == "none":
            return ""
        if rules.weight > 1:
            return _("With a weight over 1, A* may miss the shortest route.")
        if rules.heuristic == "manhattan" and self.diagonal and rules.weight > 0.707:
            return _("Manhattan overestimates diagonal moves, so A* may miss the shortest route.")
        return ""

    def order_text(self, order: str) -> str:
        arrows = " ".join(ARROWS[letter] for letter in letters_of(order))
        return _("neighbours {arrows}").format(arrows=arrows)

    def heuristic_text(self, rules: Rules) -> str:
        return _(HEURISTICS[rules.heuristic or usual_heuristic(self.diagonal)])

    def heuristic_choices(self) -> dict[HeuristicName | None, str]:
        usual = usual_heuristic(self.diagonal)
        return {None if name == usual else name: _(label) for name, label in HEURISTICS.items()}

    @cached_property
    def width(self) -> int:
        return int(self.costs.shape[1])

    @cached_property
    def height(self) -> int:
        return int(self.costs.shape[0])

    @property
    def size(self) -> int:
        return self.costs.size

    @cached_property
    def floor_size(self) -> int:
        return int(np.count_nonzero(self.costs))

    @property
    def size_text(self) -> str:
        return f"{self.width} × {self.height}"

    @cached_property
    def unit(self) -> int:
        return STRAIGHT if self.diagonal else 1

    @cached_property
    def lowest_cost(self) -> int:
        """No move along a row or a column costs less."""
        if self.highest_cost == 1:
            return 1
        less_one = self.costs - np.uint8(1)  # A wall's 0 wraps round to 255, and so drops out.
        return int(less_one.min()) + 1

    @cached_property
    def highest_cost(self) -> int:
        """No move along a row or a column costs more."""
        return int(self.costs.max()) + (0 if self.colours is None else _MOST_COLOUR_CHANGE)

    @property
    def has_equal_costs(self) -> bool:
        return self.lowest_cost == self.highest_cost and not self.diagonal

    @property
    def is_weighted(self) -> bool:
        return self.highest_cost > 1 or self.diagonal

    @property
    def has_only_costs(self) -> bool:
        return self.floor_size == self.size and self.lowest_cost < self.highest_cost

    @property
    def is_pixel_maze(self) -> bool:
        """Of a picture: each pixel is one cell of the maze, and there is no margin."""
        return self.corridor < 1.5 and self.outside is None

    def cost(self, a: Node, b: Node) -> float:
        (ax, ay), (bx, by) = self.point_of(a), self.point_of(b)
        cost = self._entry_cost(a, b)
        return cost * sqrt(2) if ax != bx and ay != by else cost

    def move_costs(self, froms: Nodes, tos: Nodes, in_units: bool = False) -> NDArray[Any]:
        costs = self.costs.ravel()[tos].astype(np.int64)
        if self.colours is not None:
            colours = self.colours.reshape(-1, 3)
            costs += np.abs(colours[tos].astype(np.int64) - colours[froms]).sum(axis=1)
        if not self.diagonal:
            return costs
        is_straight = (tos // self.width == froms // self.width) | (abs(tos - froms) == self.width)
        lengths = (STRAIGHT, DIAGONAL) if in_units else (1, sqrt(2))
        return costs * np.where(is_straight, *lengths)

    def line_between(self, a: Node, b: Node) -> Sequence[Node]:
        (ax, ay), (bx, by) = self.point_of(a), self.point_of(b)
        across, down = abs(bx - ax), abs(by - ay)
        is_line = across == down or across == 0 or down == 0
        if a == b or not is_line:
            return [b]
        offset = (b - a) // max(across, down)
        return range(a + offset, b + offset, offset)

    def drawn_line(self, way: Nodes) -> Nodes:
        """A way with the cells that its jumps pass. Most ways have no jump."""
        gaps = np.abs(np.diff(way))
        is_move = (gaps <= 1) | (np.abs(gaps - self.width) <= 1)
        if is_move.all():
            return way
        lines = (self.line_between(a, b) for a, b in pairwise(way.tolist()))
        return np.array([way[0], *chain.from_iterable(lines)], np.int32)

    @property
    def node_word(self) -> str:
        return _("Cell")

    @property
    def path_headings(self) -> list[str]:
        return ["x", "y"]

    def name(self, node: Node) -> str:
        return "({}, {})".format(*self.point_of(node))

    def short_name(self, node: Node) -> str:
        return "{},{}".format(*self.point_of(node))

    def parse_point(self, text: str) -> Point:
        return parse_xy(text)

    def path_of(self, nodes: Nodes) -> Nodes:
        points = np.empty((len(nodes), 2), np.int32)
        points[:, 1] = nodes // self.width
        points[:, 0] = nodes - points[:, 1] * self.width
        return points

    def table_of(self, values: list[Any]) -> list[Any]:
        return [values[first : first + self.width] for first in range(0, self.size, self.width)]

    def node_at(self, point: Point) -> Node:
        return point[1] * self.width + point[0]

    def point_of(self, node: Node) -> Point:
        return node % self.width, node // self.width

    def check_ends(self, start: Point | None, exit: Point | None) -> None:
        check_ends(start, exit, self.width, self.height)
        if start and self.is_wall(start):
            raise MazeError(_("the start {x},{y} is in a wall.").format(x=start[0], y=start[1]))
        if exit and self.is_wall(exit):
            raise MazeError(_("the exit {x},{y} is in a wall.").format(x=exit[0], y=exit[1]))

    def is_wall(self, point: Point) -> bool:
        return bool(self.costs.item(point[1], point[0]) == WALL)

    def _entry_cost(self, a: Node, b: Node) -> int:
        cost: int = self.costs.item(b)
        if self.colours is not None:
            for channel in range(3):
                cost += abs(self.colours.item(3 * b + channel) - self.colours.item(3 * a + channel))
        return cost


def parse_xy(text: str) -> Point:
    try:
        x, y = map(int, text.split(","))
    except ValueError:
        raise ValueError(_("two whole numbers, like 3,5")) from None
    return x, y


@lru_cache(16)
def _move_table(order: str, width: int, unit: int) -> list[list[tuple[int, int]]]:
    """For each value of a cell's moves: what each open move adds to the node, and its length."""
    table = []
    for moves in range(256):
        directions = [DIRECTIONS[bit] for bit in direction_numbers(order) if moves >> bit & 1]
        table.append([(dy * width + dx, DIAGONAL if dx and dy else unit) for dx, dy in directions])
    return table


def _open_moves(floor: Mask) -> Bytes:
    moves = np.zeros(floor.shape, np.uint8)
    for bit, (dx, dy) in enumerate(SIDES):
        moves |= _shifted(floor.view(np.uint8), dx, dy) * np.uint8(1 << bit)
    moves *= floor
    return moves


def _shifted(values: Bytes, dx: int, dy: int) -> Bytes:
    """For each cell, the value of its neighbour in that direction; 0 beyond the edge."""
    height, width = values.shape
    return np.pad(values, 1)[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]
