"""A maze is a few arrays; a Cell is a small value made on demand."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import sqrt
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from searchlab.core.errors import InputError
from searchlab.core.i18n import _, number_text

T = TypeVar("T")
Point = tuple[int, int]  # x, y, from 0 at the top left
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Nodes = NDArray[np.int32]  # node = y * width + x

WALL = 0  # In `costs`; anything else is the cost of entering the cell.
MAX_SIDE = 16384
# The neighbour order: up, right, down, left, and then the diagonals, clockwise from up-right.
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
DIRECTIONS = (*SIDES, (1, -1), (1, 1), (-1, 1), (-1, -1))
# With diagonals, a search weighs its steps so. A floating √2 would defeat the rule for ties.
STRAIGHT, SLANTED = 408, 577
_OPEN = [[way for bit, way in enumerate(DIRECTIONS) if moves >> bit & 1] for moves in range(256)]


class MazeError(InputError):
    """The maze cannot be read or searched. The message names the cause."""


@dataclass(frozen=True, order=True, slots=True)
class Cell:
    x: int
    y: int
    is_wall: bool = field(default=False, compare=False)
    is_start: bool = field(default=False, compare=False)
    is_exit: bool = field(default=False, compare=False)

    def is_passable(self) -> bool:
        return not self.is_wall


@dataclass(frozen=True, eq=False, repr=False)
class Maze:
    costs: Bytes  # costs[y, x]
    moves: Bytes  # Bit d of moves[y, x] is set if DIRECTIONS[d] is open from there.
    start_at: Point | None = None
    exit_at: Point | None = None
    more_exits: tuple[Point, ...] = ()  # Of all the exits, the nearest counts.
    diagonal: bool = False
    # Walls between cells: cell (x, y) is thin_walls[2y + 1, 2x + 1], with its walls round it.
    thin_walls: Mask | None = None
    colours: Bytes | None = None  # If given, a step also costs the colour difference across it.
    outside: Mask | None = None  # The floor of a picture that was walled off as not the maze's.
    is_crisp: bool = False  # Read from a picture of two colours, which leaves nothing to tune.
    warnings: tuple[str, ...] = ()

    @classmethod
    def from_array(
        cls, costs: ArrayLike, start: Point | None = None, exit: Point | None = None
    ) -> Self:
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
        return cls(table, _open_moves(table != WALL)).with_ends(start, exit)

    @classmethod
    def from_thin_walls(cls, walls: Mask) -> Self:
        height, width = walls.shape[0] // 2, walls.shape[1] // 2
        maze = cls.from_array(np.ones((height, width), np.uint8))
        for bit, (dx, dy) in enumerate(SIDES):
            closed = walls[1 + dy :: 2, 1 + dx :: 2][:height, :width]
            maze.moves[closed] &= ~np.uint8(1 << bit)
        return replace(maze, thin_walls=walls)

    def with_ends(
        self, start: Point | None, exit: Point | None, more_exits: Sequence[Point] = ()
    ) -> Self:
        for point, message in (
            (start, _("the start {x},{y} is in a wall.")),
            *((each, _("the exit {x},{y} is in a wall.")) for each in (exit, *more_exits)),
        ):
            check_ends(start, point, self.width, self.height)
            if point is not None and self.costs[point[1], point[0]] == WALL:
                raise MazeError(message.format(x=point[0], y=point[1]))
        more = tuple(more_exits)
        return replace(self, start_at=_plain(start), exit_at=_plain(exit), more_exits=more)

    def with_diagonals(self) -> Self:
        """A diagonal move cuts no corner: both ways round it must be open."""
        moves = self.moves.copy()
        for first, second in ((0, 1), (1, 2), (2, 3), (3, 0)):
            one_way, other_way = (
                self.moves >> a & _shifted(self.moves, *SIDES[a]) >> b & 1
                for a, b in ((first, second), (second, first))
            )
            moves |= (one_way & other_way) << len(SIDES) + first
        return replace(self, moves=moves, diagonal=True)

    def thin_wall_pixels(self, xs: NDArray[Any], ys: NDArray[Any], thickness: float) -> Mask:
        """Which points of the grid `xs` by `ys`, measured in cells, lie on a thin wall."""
        assert self.thin_walls is not None

        def indices(places: NDArray[Any], cells: int) -> NDArray[Any]:
            cell, part = np.divmod(places + thickness / 2, 1)
            return np.asarray(2 * cell + (part >= thickness), int).clip(0, 2 * cells)

        rows, columns = indices(ys, self.height), indices(xs, self.width)
        return self.thin_walls.take(rows, axis=0).take(columns, axis=1)

    @property
    def exits(self) -> tuple[Point, ...]:
        return (self.exit_at, *self.more_exits) if self.exit_at else ()

    @property
    def exit_nodes(self) -> list[int]:
        return [self.node_at(point) for point in self.exits]

    @property
    def offsets(self) -> list[int]:
        """What a move in each direction adds to a node."""
        return [self.node_at(way) for way in (DIRECTIONS if self.diagonal else SIDES)]

    @property
    def unit(self) -> int:
        return STRAIGHT if self.diagonal else 1

    @cached_property
    def floor_cells(self) -> int:
        return int(np.count_nonzero(self.costs))

    @cached_property
    def cheapest(self) -> float:
        """No straight move costs less,"""
        return 1 if self.dearest == 1 else int((self.costs - np.uint8(1)).min()) + 1  # 0 wraps.

    @cached_property
    def dearest(self) -> float:
        """and none more."""
        return int(self.costs.max()) + (0 if self.colours is None else 3 * 255)

    @property
    def width(self) -> int:
        return int(self.costs.shape[1])

    @property
    def height(self) -> int:
        return int(self.costs.shape[0])

    @property
    def start(self) -> Cell | None:
        return self._cell(*self.start_at) if self.start_at else None

    @property
    def exit(self) -> Cell | None:
        return self._cell(*self.exit_at) if self.exit_at else None

    @property
    def cells(self) -> Sequence[Sequence[Cell]]:
        """`cells[y][x]`."""
        return _Lazy(self.height, lambda y: _Lazy(self.width, lambda x: self._cell(x, y)))

    def get_cell(self, x: int, y: int) -> Cell | None:
        """None beyond the edge."""
        return self._cell(x, y) if 0 <= x < self.width and 0 <= y < self.height else None

    def get_neighbors(self, cell: Cell) -> list[Cell]:
        """The cells one move away: up, right, down, left, and then any diagonals."""
        x, y = cell.x, cell.y
        return [self._cell(x + dx, y + dy) for dx, dy in _OPEN[self.moves.item(y, x)]]

    def cost(self, a: Cell, b: Cell) -> float:
        """The cost of the move from `a` to its neighbour `b`."""
        cost: int = self.costs.item(b.y, b.x)
        if self.colours is not None:
            cost += int(np.abs(self.colours[b.y, b.x].astype(int) - self.colours[a.y, a.x]).sum())
        return cost * sqrt(2) if a.x != b.x and a.y != b.y else cost

    def weight(self, a: Cell, b: Cell) -> float:
        """The cost as a search counts it: in whole parts of `unit`."""
        cost = self.cost(a, b)
        return round(cost / sqrt(2)) * SLANTED if a.x != b.x and a.y != b.y else cost * self.unit

    def steps(self, node: int) -> Iterable[tuple[int, float]]:
        """The neighbours of a node, in order, each with the weight of the move."""
        cell = Cell(*self.point_of(node))
        return [(self.node_at((n.x, n.y)), self.weight(cell, n)) for n in self.get_neighbors(cell)]

    def weights(self, froms: Nodes, tos: Nodes, exact: bool = False) -> NDArray[Any]:
        """`weight` for many moves at once, or `cost` if exact."""
        costs = self.costs.ravel()[tos].astype(np.int64)
        if self.colours is not None:
            colours = self.colours.reshape(-1, 3)
            costs += np.abs(colours[tos].astype(np.int64) - colours[froms]).sum(axis=1)
        if not self.diagonal:
            return costs
        is_straight = (tos // self.width == froms // self.width) | (abs(tos - froms) == self.width)
        return costs * np.where(is_straight, *((1, sqrt(2)) if exact else (STRAIGHT, SLANTED)))

    def route_cost(self, route: NDArray[Any]) -> float:
        """For rows of (x, y)."""
        nodes = route[:, 1] * self.width + route[:, 0]
        cost: float = self.weights(nodes[:-1], nodes[1:], exact=True).sum(keepdims=True).item()
        return cost

    def node_at(self, point: Point) -> int:
        return point[1] * self.width + point[0]

    def point_of(self, node: int) -> Point:
        return node % self.width, node // self.width

    def __repr__(self) -> str:
        return f"<Maze {self.width}×{self.height} from {self.start_at} to {self.exit_at}>"

    def _cell(self, x: int, y: int) -> Cell:
        is_exit = (x, y) == self.exit_at or (x, y) in self.more_exits
        return Cell(x, y, self.costs.item(y, x) == WALL, (x, y) == self.start_at, is_exit)


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        message = _("{width}×{height} is over the limit of {side}×{side}.")
        raise MazeError(message.format(width=width, height=height, side=MAX_SIDE))


def check_ends(start: Point | None, exit: Point | None, width: int, height: int) -> None:
    for point, message in (
        (start, _("the start {x},{y} is outside the maze, which runs from 0,0 to {last}.")),
        (exit, _("the exit {x},{y} is outside the maze, which runs from 0,0 to {last}.")),
    ):
        if point is not None and not (0 <= point[0] < width and 0 <= point[1] < height):
            last = f"{width - 1},{height - 1}"
            raise MazeError(message.format(x=point[0], y=point[1], last=last))


def cost_text(cost: float) -> str:
    return number_text(round(cost, 2), ",.15g")


def nearest(allowed: NDArray[Any], point: tuple[float, float], reach: float) -> Point | None:
    """The cell nearest to `point`, within `reach`, at which `allowed` is not zero."""
    x, y = point
    left, top = max(0, int(x - reach)), max(0, int(y - reach))
    ys, xs = np.nonzero(allowed[top : int(y + reach) + 1, left : int(x + reach) + 1])
    distances = np.hypot(xs + left - x, ys + top - y)
    if not len(distances) or distances.min() > reach:
        return None
    best = distances.argmin()
    return int(xs[best] + left), int(ys[best] + top)


def _plain(point: Point | None) -> Point | None:
    return None if point is None else (int(point[0]), int(point[1]))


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


class _Lazy(Sequence[T], Generic[T]):
    """A list whose items are made when asked for: a picture has millions of cells."""

    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        self._indices, self._make = range(length), make

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self._make(i) for i in self._indices[index]]
        return self._make(self._indices[index])
