"""Rows of numbers or of characters, with pairs of numbers as the ends."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from searchlab.core.i18n import _
from searchlab.maze.answers import point_of
from searchlab.maze.model import WALL, Grid, Maze, Nodes, Point
from searchlab.maze.model.directions import SIDES
from searchlab.maze.student.shapes.base import Given, Listener, Shape

Symbol = float | str
_COST = None  # In place of a symbol for the floor: each cell holds what it costs to enter.
_OnRead = Callable[[int, int], None]  # It gets the row and the column.


class Symbols(NamedTuple):
    """What the cells of the grid hold."""

    wall: Symbol
    floor: Symbol | None
    marks: tuple[Symbol, Symbol] | None = None  # Of the start and the exit.


@dataclass(frozen=True)
class GridShape(Shape):
    """Only a grid can be given so."""

    is_grid = True

    symbols: Symbols
    is_row_first: bool
    is_array: bool  # Of numpy, and not a list of lists.
    is_square: bool  # Filled up with walls, for code that takes len(grid) for both sides.

    def objection(self, maze: Maze) -> str:
        if maze.graph:
            return _("it searches a grid, and this is a graph. Open a grid or a picture.")
        if not maze.grid:
            return _("it searches a grid, and the cells of this picture form none. Choose Pixels.")
        return ""

    def give(self, maze: Maze, listener: Listener | None) -> Given:
        assert maze.grid
        has_thin_walls = maze.grid.thin_walls is not None
        shown = _with_thick_walls(maze) if has_thin_walls else maze
        table = self._table(shown)
        space: object = table if self.is_array else table.tolist()
        if listener:
            on_read = _reader(maze.grid, table.shape, listener)
            space = _WatchedArray.of(table, on_read) if self.is_array else _watched(table, on_read)
        kind = _GivenWithThickWalls if has_thin_walls else Given
        return kind(shown, space, self._turned, self._point_of, (len(table), len(table[0])))

    @property
    def description(self) -> str:
        wall, floor, marks = self.symbols
        if floor is _COST:
            cells = _("{grid}, in which {wall} is a wall and any other number is a cost.")
        else:
            cells = _("{grid}, in which {wall} is a wall and {floor} is floor.")
        grid = _("a numpy array") if self.is_array else _("a list of rows")
        sentences = [cells.format(grid=grid, wall=repr(wall), floor=repr(floor))]
        if marks:
            message = _("The start is marked {start}, and the exit {exit}.")
            sentences.append(message.format(start=repr(marks[0]), exit=repr(marks[1])))
        if self.is_square:
            sentences.append(_("It needs a square, so walls are added."))
        sentences.append(
            _("A cell is (row, column).") if self.is_row_first else _("A cell is (x, y).")
        )
        return " ".join(sentences)

    @property
    def step_sentence(self) -> str:
        return _(
            "The first look at a cell is a step, so you see the order of discovery, "
            "not of expansion."
        )

    def _turned(self, point: Point) -> Point:
        return (point[1], point[0]) if self.is_row_first else point

    def _point_of(self, value: Any) -> Point | None:
        if hasattr(value, "row") and hasattr(value, "col"):
            return point_of((value.col, value.row))
        point = point_of(value)
        return point and self._turned(point)

    def _table(self, maze: Maze) -> NDArray[Any]:
        assert maze.grid and maze.start_at and maze.exit_at
        wall, floor, marks = self.symbols
        costs = maze.grid.costs.astype(int)
        if self.is_square:
            side = max(costs.shape)
            costs = np.pad(costs, ((0, side - maze.height), (0, side - maze.width)))
        table = np.where(costs == WALL, wall, costs if floor is _COST else floor)
        if marks:
            table[maze.start_at[::-1]], table[maze.exit_at[::-1]] = marks
        return table


def grid_shapes(constants: set[object]) -> list[Shape]:
    """`constants` are those of the student's file."""
    both, all_symbols = (False, True), list(_likely_symbols(constants))
    return [
        GridShape(symbols, is_row_first, is_array, is_square)
        for is_square, is_array, symbols, is_row_first in product(
            both, both, all_symbols, (True, False)
        )
    ]


def _likely_symbols(constants: set[object]) -> Iterator[Symbols]:
    def in_file(*symbols: Symbol) -> list[Symbol]:
        return [symbol for symbol in symbols if symbol in constants]

    yield from (Symbols(1, 0), Symbols(0, _COST), Symbols(0, 1))
    walls = ["#", *in_file(*"Xx*+W%@█1B0")]
    floors = [".", *in_file(*" 0O_-1")]
    texts = [Symbols(wall, floor) for wall, floor in product(walls, floors) if wall != floor]
    yield from texts
    yield from (Symbols(-1, _COST), Symbols(-1, 0), Symbols(inf, _COST))
    yield from (Symbols(wall, 0) for wall in in_file(100, 255))  # Of robots' maps and pictures.
    for start, exit in product(in_file(*"SsAOP") or ["S"], in_file(*"EeGgFBXTD*")):
        unused = (each for each in texts if not {start, exit} & {each.wall, each.floor})
        yield from (each._replace(marks=(start, exit)) for each in unused)
    for exit in in_file(2, 3, 9):
        for wall, floor in ((1, 0), (0, 1)):
            yield Symbols(wall, floor, (floor, exit))
            yield Symbols(wall, floor, (3 if exit == 2 else 2, exit))


# A table cannot hold a wall between two cells. So such a grid is given at twice its size:
# the cell (x, y) is then at (2x + 1, 2y + 1), and the walls are cells of their own.


def _with_thick_walls(maze: Maze) -> Maze:
    def doubled(point: Point) -> Point:
        return 2 * point[0] + 1, 2 * point[1] + 1

    assert maze.grid and maze.start_at
    costs = np.zeros((2 * maze.height + 1, 2 * maze.width + 1), np.uint8)
    costs[1::2, 1::2] = maze.grid.costs
    for bit, (right, down) in enumerate(SIDES):
        ys, xs = np.nonzero(maze.grid.moves >> bit & 1)
        costs[2 * ys + 1 + down, 2 * xs + 1 + right] = 1
    exit, *more_exits = map(doubled, maze.exits)
    return Maze.from_array(costs).with_ends(doubled(maze.start_at), exit, more_exits)


class _GivenWithThickWalls(Given):
    def nodes_of(self, route: Nodes) -> Nodes:
        ys, xs = np.divmod(route, self.maze.width)
        nodes = (ys // 2 * (self.maze.width // 2) + xs // 2)[(xs % 2 == 1) & (ys % 2 == 1)]
        is_another_cell = np.diff(nodes, prepend=-1) != 0  # It may step out of a cell and back.
        return np.asarray(nodes[is_another_cell], np.int32)


def _reader(grid: Grid, shape: tuple[int, ...], listener: Listener) -> _OnRead:
    def on_read(row: int, column: int) -> None:
        y, x = row % shape[0], column % shape[1]  # Python counts -1 from the end.
        if grid.thin_walls is not None:
            if x % 2 == 0 or y % 2 == 0:
                return
            y, x = y // 2, x // 2
        if x < grid.width and y < grid.height and not grid.is_wall((x, y)):
            listener(grid.node_at((x, y)))

    return on_read


def _watched(table: NDArray[Any], on_read: _OnRead) -> list[list[Symbol]]:
    return [_WatchedRow.of(row.tolist(), partial(on_read, y)) for y, row in enumerate(table)]


class _WatchedRow(list[Symbol]):
    _on_read: Callable[[int], None]

    @classmethod
    def of(cls, values: list[Symbol], on_read: Callable[[int], None]) -> list[Symbol]:
        row = cls(values)
        row._on_read = on_read
        return row

    def __getitem__(self, index: Any) -> Any:
        value: Any = super().__getitem__(index)
        if not isinstance(index, slice):
            self._on_read(int(index))
        elif index == slice(None):  # Code that writes into the grid often copies its rows first.
            return self.of(value, self._on_read)
        return value

    def copy(self) -> Any:
        return self[:]


class _WatchedArray(np.ndarray[Any, Any]):
    _on_read: Callable[..., None] | None = None  # Arrays that are made from it are not watched.

    @classmethod
    def of(cls, values: NDArray[Any], on_read: Callable[..., None]) -> NDArray[Any]:
        array = values.view(cls)
        array._on_read = on_read
        return array

    def __getitem__(self, index: Any) -> Any:
        value = super().__getitem__(index)
        indices = index if isinstance(index, tuple) else (index,)
        if self._on_read and all(isinstance(each, int | np.integer) for each in indices):
            if len(indices) < self.ndim:
                return self.of(value, partial(self._on_read, *map(int, indices)))
            self._on_read(*map(int, indices))
        return value

    def copy(self, order: Any = "C") -> Any:
        copied = super().copy(order)
        copied._on_read = self._on_read
        return copied
