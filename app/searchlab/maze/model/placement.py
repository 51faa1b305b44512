"""Where the cells that were found in a picture lie on it."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.model.basics import Point
from searchlab.search.entry import Node
from searchlab.search.trace import NO_NODE, Nodes


class Placement(ABC):
    """Turns nodes into pixels of the picture, and back."""

    @property
    @abstractmethod
    def cell_width(self) -> float:
        """The usual distance between two cells, in pixels."""

    @abstractmethod
    def centres_of(self, nodes: Nodes) -> Nodes:
        """A row of (x, y) for each node."""

    @abstractmethod
    def line_of(self, way: Nodes) -> NDArray[np.float64]:
        """The pixels to draw a line through, as rows of (x, y) that need not be whole numbers."""

    @abstractmethod
    def nodes_at(self, xs: NDArray[Any], ys: NDArray[Any]) -> Nodes:
        """The node at each point, or NO_NODE. The first pixel's centre is at 0.5, 0.5."""

    @abstractmethod
    def nearest_node(self, pixel: Point) -> Node:
        """For a pixel that is in no cell."""

    def node_at(self, pixel: Point) -> Node:
        """The node at this pixel, or NO_NODE."""
        x, y = pixel
        return int(self.nodes_at(np.array([x + 0.5]), np.array([y + 0.5]))[0])

    def node_near(self, pixel: Point) -> Node:
        node = self.node_at(pixel)
        return self.nearest_node(pixel) if node == NO_NODE else node
