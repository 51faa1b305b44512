"""A maze is a few arrays; a Cell is a small value made on demand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from searchlab.core.errors import InputError
from searchlab.core.i18n import _

T = TypeVar("T")
Point = tuple[int, int]  # x, y, from 0 at the top left
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

WALL = 0  # In `costs`; anything else is the cost of entering the cell.
MAX_SIDE = 16384
DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # Up, right, down, left: the neighbour order.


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
    colours: Bytes | None = None  # If given, a step also costs the colour difference across it.
    outside: Mask | None = None  # The floor of a picture that was walled off as not the maze's.
    warnings: tuple[str, ...] = ()

    @classmethod
    def from_array(
        cls, costs: ArrayLike, start: Point | None = None, exit: Point | None = None
    ) -> Self:
        """`costs[y, x]` is 0 for a wall, or 1 to 255 to enter the cell."""
        try:
            given = np.asarray(costs)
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

    def with_ends(self, start: Point | None, exit: Point | None) -> Self:
        check_ends(start, exit, self.width, self.height)
        for point, message in (
            (start, _("the start {x},{y} is in a wall.")),
            (exit, _("the exit {x},{y} is in a wall.")),
        ):
            if point is not None and self.costs[point[1], point[0]] == WALL:
                raise MazeError(message.format(x=point[0], y=point[1]))
        return replace(self, start_at=_plain(start), exit_at=_plain(exit))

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
        """The cells one move away: up, right, down, left."""
        moves = int(self.moves[cell.y, cell.x])
        return [
            self._cell(cell.x + dx, cell.y + dy)
            for bit, (dx, dy) in enumerate(DIRECTIONS)
            if moves >> bit & 1
        ]

    def cost(self, a: Cell, b: Cell) -> int:
        """The cost of the move from `a` to its neighbour `b`."""
        return self.route_cost(np.array([(a.x, a.y), (b.x, b.y)]))

    def route_cost(self, route: NDArray[np.integer[Any]]) -> int:
        x, y = route.T
        total = int(self.costs[y[1:], x[1:]].sum(dtype=np.int64))
        if self.colours is not None:
            total += int(np.abs(np.diff(self.colours[y, x].astype(np.int64), axis=0)).sum())
        return total

    def __repr__(self) -> str:
        return f"<Maze {self.width}×{self.height} from {self.start_at} to {self.exit_at}>"

    def _cell(self, x: int, y: int) -> Cell:
        is_wall = bool(self.costs[y, x] == WALL)
        return Cell(x, y, is_wall, (x, y) == self.start_at, (x, y) == self.exit_at)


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
    height, width = floor.shape
    padded = np.pad(floor, 1).view(np.uint8)
    moves = np.zeros((height, width), np.uint8)
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        moves |= padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] * np.uint8(1 << bit)
    moves *= floor
    return moves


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
