"""Where the rows and columns of a grid lie on a picture of it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.model.grid import Grid


@dataclass(frozen=True, eq=False)
class Lattice:
    """A grid, and the perspective in which its picture shows it."""

    grid: Grid
    # It takes (x, y, 1) in cells to the same in pixels. In both, the first one's centre is at
    # 0.5, 0.5. A thin wall's middle lies on a whole number.
    matrix: NDArray[np.float64]
