"""A student's code as a Bot, so that it can play wherever ours can."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Cell
from searchlab.battleship.student.child import BotChild
from searchlab.battleship.student.contents import CHOOSE
from searchlab.battleship.student.runner import new_process, runner_for, source_of
from searchlab.core.i18n import N_, _
from searchlab.core.work import Progress


@dataclass(frozen=True)
class OwnBot(Bot):
    """Only a name: making one runs no code."""

    path: Path
    member: str  # The name of the function or of the class.

    summary = N_("your own code")

    @cached_property
    def name(self) -> str:  # type: ignore[override]
        return f"{self.path}:{self.member}"

    @cached_property
    def title(self) -> str:  # type: ignore[override]
        """This is the user's own text, so it is not to be translated or read as markup."""
        return self.path.stem if self.member == CHOOSE else self.member

    def aim(self, position: Position, shots: int, rng: Random, progress: Progress) -> list[Cell]:
        """Waits for the student's process. A mistake in their code is an InputError."""
        seeds = [rng.getrandbits(32) for _shot in range(shots)]
        return runner_for(self.path, self.member).aim(position, seeds, progress)

    def favourites(self, position: Position, cells: list[Cell]) -> list[Cell]:
        """The student's code names only the cell that it fires at."""
        return self.aim(position, 1, Random(0), Progress())


def load_bots(path: Path, progress: Progress, member: str | None = None) -> list[OwnBot]:
    """The file's bots, or only the named one. If there is none, an InputError says why."""
    progress.begin(_("Loading {name}…").format(name=path.name))
    source_of(path)
    with new_process(path.resolve(), progress) as process:
        return [OwnBot(path, name) for name in process.ask(BotChild.names, member)]
