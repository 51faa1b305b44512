"""Makes new mazes. The same recipe always gives the same maze.

maze = generate(Recipe("wilson", width=45, height=25, seed=7, loops=0.1))
"""

from dataclasses import dataclass

import numpy as np

from searchlab.core.i18n import N_, _
from searchlab.core.work import Progress
from searchlab.maze.generators import fields, trees
from searchlab.maze.model import Maze, MazeError, check_size

MIN_SIDE = 5  # Two rooms and three walls.


@dataclass(frozen=True)
class Generator:
    """One method of making a maze, as the window and the command line describe it."""

    label: str
    summary: str
    is_tree: bool = True  # There is one way between any two cells, until loops are added.
    is_random: bool = True


# Each key names the function that does the work: a tree's is in `carving`, the rest in `fields`.
GENERATORS = {
    "backtracker": Generator(N_("Backtracker"), N_("Long winding corridors with few dead ends.")),
    "prim": Generator(N_("Prim"), N_("Grows out from one room, with many short dead ends.")),
    "kruskal": Generator(N_("Kruskal"), N_("Joins rooms at random, everywhere at once.")),
    "wilson": Generator(N_("Wilson"), N_("Every possible maze is equally likely.")),
    "division": Generator(N_("Recursive division"), N_("Long straight walls, each with one gap.")),
    "obstacles": Generator(
        N_("Obstacles"), N_("An open room with scattered blocks."), is_tree=False
    ),
    "terrain": Generator(
        N_("Terrain"), N_("Hills that cost 2 to 9, so the cheapest way bends."), is_tree=False
    ),
    "blank": Generator(
        N_("Blank"), N_("An empty room to draw in."), is_tree=False, is_random=False
    ),
}


@dataclass(frozen=True)
class Recipe:
    """All that is needed to make the same maze again."""

    method: str = "backtracker"  # A key of GENERATORS.
    width: int = 45
    height: int = 25
    seed: int = 0
    loops: float = 0.0  # The share of a tree's inner walls that is knocked through.
    has_outer_wall: bool = True  # A blank maze may do without, so that every cell can be drawn on.

    def __post_init__(self) -> None:
        if self.method not in GENERATORS:
            message = _("the method must be one of {names}, not {given!r}.")
            raise MazeError(message.format(names=", ".join(GENERATORS), given=self.method))
        if min(self.width, self.height) < MIN_SIDE:
            message = _("{width}×{height} is too small: each side must be at least {side}.")
            raise MazeError(message.format(width=self.width, height=self.height, side=MIN_SIDE))
        check_size(self.width, self.height)
        if self.seed < 0:
            raise MazeError(_("the seed must be 0 or more, not {given}.").format(given=self.seed))
        if not 0 <= self.loops <= 1:
            message = _("the share of loops must be from 0 to 1, not {given:g}.")
            raise MazeError(message.format(given=self.loops))

    @property
    def name(self) -> str:
        """Says all that is needed to make the maze again."""
        generator = GENERATORS[self.method]
        if not generator.is_random:
            name = _("{method} {width}×{height}")
        elif generator.is_tree and self.loops:
            name = _("{method} {width}×{height}, seed {seed}, {percent:g}% loops")
        else:
            name = _("{method} {width}×{height}, seed {seed}")
        return name.format(
            **vars(self) | {"method": _(generator.label), "percent": self.loops * 100}
        )


def generate(recipe: Recipe, progress: Progress | None = None) -> Maze:
    """A maze whose floor is all in one piece, with its ends far apart."""
    progress = progress or Progress()
    rng = np.random.default_rng(recipe.seed)
    width, height = recipe.width, recipe.height
    progress.begin(_("Making the maze…"))
    if GENERATORS[recipe.method].is_tree:
        costs = trees.grow(recipe.method, width, height, recipe.loops, rng, progress)
    elif recipe.method == "blank" and not recipe.has_outer_wall:
        costs = fields.blank(width, height, rng)
    else:
        costs = np.pad(getattr(fields, recipe.method)(width - 2, height - 2, rng), 1)
    progress.check()
    if recipe.method == "blank":  # From a corner, the route would hug the border and miss any wall.
        margin = max(width // 7, int(recipe.has_outer_wall))
        return Maze.from_array(costs, (margin, height // 2), (width - 1 - margin, height // 2))
    return Maze.from_array(costs, start=(1, 1), exit=(width - 2, height - 2))
