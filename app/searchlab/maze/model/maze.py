"""A space with its ends, as scripts and students' code see it: made of Cells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from searchlab.maze.model.basics import Point
from searchlab.maze.model.corridors import Corridors
from searchlab.maze.model.graph import Graph
from searchlab.maze.model.grid import Grid
from searchlab.maze.model.notice import Notice
from searchlab.maze.model.placement import Placement
from searchlab.maze.model.space import MazeSpace
from searchlab.search.entry import Node
from searchlab.search.rules import Rules
from searchlab.search.trace import NO_NODE, Nodes

T = TypeVar("T")


@dataclass(frozen=True, order=True, slots=True)
class Cell:
    """One place in a maze. Two cells are equal if their x and y are."""

    x: int
    y: int
    is_wall: bool = field(default=False, compare=False)
    is_start: bool = field(default=False, compare=False)
    is_exit: bool = field(default=False, compare=False)

    def is_passable(self) -> bool:
        return not self.is_wall


class OnPicture(NamedTuple):
    """What ties a maze of cells to the picture that they were found in."""

    placement: Placement
    pixels: Grid  # The same maze, with a cell for each pixel.
    leads: tuple[list[Point], ...] = ()  # From each click to the centre of its cell.


@dataclass(frozen=True, eq=False, repr=False)
class Maze:
    """A grid or a graph, with a start and an exit. In a graph, vertex v is the cell (v, 0)."""

    space: MazeSpace
    start_at: Point | None = None
    exit_at: Point | None = None
    more_exits: tuple[Point, ...] = ()  # Of all the exits, the nearest counts.
    warnings: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()  # Those of the warnings that come from reading a picture.
    on_picture: OnPicture | None = None

    @classmethod
    def from_array(
        cls, costs: ArrayLike, start: Point | None = None, exit: Point | None = None
    ) -> Self:
        """`costs[y][x]` is 0 for a wall, or 1 to 255 to enter the cell."""
        return cls(Grid.from_costs(costs)).with_ends(start, exit)

    def with_ends(
        self, start: Point | None, exit: Point | None, more_exits: Sequence[Point] = ()
    ) -> Self:
        for each in (exit, *more_exits):
            self.space.check_ends(start, each)
        more = tuple(more_exits)
        return replace(self, start_at=_plain(start), exit_at=_plain(exit), more_exits=more)

    def with_diagonals(self) -> Self:
        return replace(self, space=self.space.with_diagonals())

    @property
    def grid(self) -> Grid | None:
        """For what only a grid offers, such as painting, walking and jumping."""
        return self.space if isinstance(self.space, Grid) else None

    @property
    def graph(self) -> Graph | None:
        """For what only a graph offers, such as names, direction and places."""
        space = self.space
        return space if isinstance(space, Graph) and not isinstance(space, Corridors) else None

    @property
    def placement(self) -> Placement | None:
        return self.on_picture.placement if self.on_picture else None

    @property
    def pixels(self) -> Grid | None:
        """The grid that has a cell for each spot."""
        return self.on_picture.pixels if self.on_picture else self.grid

    @property
    def exits(self) -> tuple[Point, ...]:
        return (self.exit_at, *self.more_exits) if self.exit_at else ()

    @property
    def exit_nodes(self) -> list[Node]:
        return [self.space.node_at(point) for point in self.exits]

    @property
    def width(self) -> int:
        return self.space.width

    @property
    def height(self) -> int:
        return self.space.height

    @property
    def start(self) -> Cell | None:
        return self._cell(self.start_at) if self.start_at else None

    @property
    def exit(self) -> Cell | None:
        return self._cell(self.exit_at) if self.exit_at else None

    @property
    def cells(self) -> Sequence[Sequence[Cell]]:
        """`cells[y][x]`."""
        return _Lazy(self.height, lambda y: _Lazy(self.width, lambda x: self._cell((x, y))))

    def get_cell(self, x: int, y: int) -> Cell | None:
        """None beyond the edge."""
        return self._cell((x, y)) if 0 <= x < self.width and 0 <= y < self.height else None

    def get_neighbors(self, cell: Cell) -> list[Cell]:
        """The cells one move away: up, right, down, left, and then any diagonals."""
        node = self.node_of(cell)
        if node == NO_NODE:
            return []
        return [self.cell_of(near) for near, _cost in self.space.neighbours(node, Rules.order)]

    def cost(self, a: Cell, b: Cell) -> float:
        """The cost of the move from `a` to its neighbour `b`."""
        return self.space.cost(self.node_of(a), self.node_of(b))

    def node_of(self, cell: Cell) -> Node:
        if not (0 <= cell.x < self.space.width and 0 <= cell.y < self.space.height):
            raise IndexError(f"{cell.x},{cell.y}")
        return self.space.node_at((cell.x, cell.y))

    def cell_of(self, node: Node) -> Cell:
        return self._cell(self.space.point_of(node))

    # A spot is what a click gives. On a picture it is a pixel, whatever the cells are.

    def spot_of(self, node: Node) -> Point:
        if not self.placement:
            return self.space.point_of(node)
        x, y = self.placement.centres_of(np.array([node], np.int32))[0].tolist()
        return x, y

    def node_under(self, spot: Point) -> Node:
        return self.placement.node_near(spot) if self.placement else self.space.node_at(spot)

    def point_under(self, spot: Point) -> Point:
        return self.space.point_of(self.node_under(spot)) if self.placement else spot

    @property
    def end_spots(self) -> tuple[Point | None, Point | None]:
        ends = self.start_at, self.exit_at
        start, exit = (end and self.spot_of(self.space.node_at(end)) for end in ends)
        return start, exit

    def path_of(self, nodes: Nodes) -> NDArray[Any]:
        """As scripts get them: rows of (x, y), or the names of vertices."""
        return self.placement.centres_of(nodes) if self.placement else self.space.path_of(nodes)

    def line_of(self, way: Nodes) -> NDArray[Any]:
        """The spots to draw a way through. A graph's diagram has lines of its own."""
        if self.placement:
            return self.placement.line_of(way)
        return self.space.path_of(self.grid.drawn_line(way) if self.grid else way)

    def line_between_clicks(self, route: Nodes) -> Nodes:
        """`line_of` in whole numbers, with the leads from the clicks at its two ends."""
        line = self.line_of(route).round().astype(np.int32)
        if not (self.on_picture and len(route)):
            return line
        first, last = self.on_picture.leads
        line = np.concatenate((first, line, last[::-1])).astype(np.int32)
        return np.asarray(line[np.diff(line, axis=0, prepend=-1).any(axis=1)])

    def __repr__(self) -> str:
        return f"<Maze {self.space.size_text} from {self.start_at} to {self.exit_at}>"

    def _cell(self, point: Point) -> Cell:
        is_exit = point == self.exit_at or point in self.more_exits
        return Cell(*point, self.space.is_wall(point), point == self.start_at, is_exit)


def _plain(point: Point | None) -> Point | None:
    return None if point is None else (int(point[0]), int(point[1]))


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
