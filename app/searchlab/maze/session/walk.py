"""Walking the maze by hand."""

from math import atan2, degrees

import numpy as np

from searchlab.core.history import History
from searchlab.core.i18n import _
from searchlab.core.observer import Observable
from searchlab.maze.model import Maze, Nodes, Point
from searchlab.maze.solver import SearchStats
from searchlab.search.entry import Node
from searchlab.search.rules import Rules

_WIDEST_TURN = 70  # Degrees between an arrow key and the corridor that it means.


class Walk(Observable):
    """Where the user has walked so far."""

    def __init__(self) -> None:
        super().__init__()
        self.history = History()
        self.maze: Maze | None = None  # None while nobody walks.
        self.trail: Nodes = np.empty(0, np.int32)
        self.shortest: SearchStats | None = None  # What the walk is compared with.
        self.counts_moves = True  # Rather than costs.

    @property
    def node(self) -> Node:
        return int(self.trail[-1])

    @property
    def place(self) -> Point:
        """The spot at which the walker stands."""
        assert self.maze
        return self.maze.spot_of(self.node)

    @property
    def has_arrived(self) -> bool:
        return self.maze is not None and self.node in self.maze.exit_nodes

    def begin(self, maze: Maze, counts_moves: bool) -> None:
        assert maze.start_at
        self.history.clear()
        self.maze, self.shortest, self.counts_moves = maze, None, counts_moves
        self.show(np.array([maze.space.node_at(maze.start_at)], np.int32))

    @property
    def cost(self) -> float:
        assert self.maze
        return self.maze.space.route_cost(self.trail)

    def end(self) -> None:
        if self.maze:
            self.maze = self.shortest = None
            self.history.clear()
            self.notify()

    def show(self, trail: Nodes) -> None:
        self.trail = trail
        self.notify()

    def compare_with(self, shortest: SearchStats) -> None:
        self.shortest = shortest
        self.notify()

    def ahead(self, direction: Point, stride: int) -> list[Node]:
        """Up to `stride` cells that way: a wall or the exit stops the walker sooner."""
        nodes = [self.node]
        while self.maze and len(nodes) <= stride and nodes[-1] not in self.maze.exit_nodes:
            if (near := _neighbour_towards(self.maze, nodes[-1], direction)) is None:
                break
            nodes.append(near)
        return nodes[1:]


def _neighbour_towards(maze: Maze, node: Node, direction: Point) -> Node | None:
    """In a grid it must lie exactly that way. In a bent corridor, roughly that way will do."""
    x, y = maze.space.point_of(node)

    def degrees_off(near: Node) -> float:
        near_x, near_y = maze.space.point_of(near)
        if not maze.grid:  # What counts is where the corridor leaves this cell.
            line = maze.line_of(np.array([node, near], np.int32))
            near_x, near_y = line[len(line) // 2]
        turn = atan2(near_y - y, near_x - x) - atan2(direction[1], direction[0])
        return abs((degrees(turn) + 180) % 360 - 180)

    limit = 1 if maze.grid else _WIDEST_TURN
    nodes = [near for near, _cost in maze.space.neighbours(node, Rules.order)]
    return min((near for near in nodes if degrees_off(near) < limit), key=degrees_off, default=None)


class MoveCommand:
    """One key press of a walk. Undo takes the walker back."""

    def __init__(self, walk: Walk, nodes: list[Node]) -> None:
        assert walk.maze
        x, y = walk.maze.space.point_of(nodes[-1])
        self.name = lambda: _("walk to {0}, {1}").format(x, y)
        self._walk = walk
        self._length, self._nodes = len(walk.trail), np.array(nodes, np.int32)

    def execute(self) -> None:
        self._walk.show(np.concatenate((self._walk.trail[: self._length], self._nodes)))

    def undo(self) -> None:
        self._walk.show(self._walk.trail[: self._length])
