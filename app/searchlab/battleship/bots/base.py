"""The Strategy pattern: each bot is one way to choose a shot. A bot never sees the fleet."""

from abc import ABC, abstractmethod
from random import Random

from searchlab.battleship.candidates import open_cells
from searchlab.battleship.odds import Odds
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Cell, Layout, Rules
from searchlab.core.work import Progress

WHOLE = 10**12  # Stands for all the layouts, on a map whose chances are not plain counts.


class Bot(ABC):
    """A subclass says which cells it likes best, and one of those is chosen at random.

    A bot never changes. One that learns gives a new bot after each game.
    """

    name: str  # In files and on the command line.
    title: str
    summary: str
    placement = "uniform"  # How it hides its own fleet.
    has_map = False  # Whether `own_map` gives one.

    def aim(self, position: Position, shots: int, rng: Random, progress: Progress) -> list[Cell]:
        """The next shot, or all the shots of a salvo."""
        cells = open_cells(position)
        chosen = []
        for _shot in range(shots):
            progress.check()
            chosen.append(rng.choice(self.favourites(position, cells)))
            cells.remove(chosen[-1])
        return chosen

    @abstractmethod
    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        """Of the cells that are open to fire at, those that this bot likes best."""

    def own_map(self, position: Position) -> Odds | None:
        """The chances that this bot goes by. None if it uses no map."""
        return None

    def after_game(self, rules: Rules, layout: Layout) -> "Bot":
        """The bot for the next game, now that the game is over and the fleet has been shown."""
        return self
