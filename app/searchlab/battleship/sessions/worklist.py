"""Changes that take time wait in line, so that nothing the user asks for is lost."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from searchlab.battleship.game import Game
from searchlab.battleship.rules import Cell
from searchlab.core.errors import InputError
from searchlab.core.i18n import Words, spoken
from searchlab.core.work import Progress, Runner


class Task(NamedTuple):
    """`work` runs in the background, and `done` gets its result."""

    work: Callable[[Game, Progress], Any]
    done: Callable[[Any], None]
    name: Words | None = None  # For Undo.
    cell: Cell | None = None  # The one that it is about.


class Worklist:
    """Runs one task at a time, each on the game as the one before left it.

    Undo takes back the newest task that has a name, before it has had any effect.
    """

    redo_name = None

    def __init__(
        self,
        runner: Runner,
        kind: str,
        game: Callable[[], Game],
        emptied: Callable[[list[Exception]], None],
    ) -> None:
        """`emptied` gets the errors at the end, so that no later change wipes their message."""
        self._runner, self._kind, self._game, self._emptied = runner, kind, game, emptied
        self._tasks: deque[Task] = deque()
        self._errors: list[Exception] = []
        self.is_finishing = False  # A task is handing in its result.

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    @property
    def undo_name(self) -> str | None:
        name = self._tasks[-1].name if self._tasks else None
        return spoken(name) if name else None

    @property
    def cells(self) -> list[Cell]:
        return [task.cell for task in self._tasks if task.cell]

    def add(self, task: Task) -> None:
        self._tasks.append(task)
        if len(self._tasks) == 1 and not self.is_finishing:
            self._go_on()

    def undo(self) -> None:
        self._tasks.pop()
        if not self._tasks:
            self._runner.drop(self._kind)
            self._go_on()

    def redo(self) -> None:
        """A task that was taken back is gone."""

    def interrupt(self) -> None:
        """The game has changed. Unless a task changed it, the tasks no longer apply."""
        if not self.is_finishing:
            self._tasks.clear()
            self._errors.clear()
            self._runner.drop(self._kind)

    def _go_on(self) -> None:
        if self._tasks:
            work = partial(self._tasks[0].work, self._game())
            self._runner.submit(self._kind, work, self._on_done, self._on_failed)
        else:
            errors, self._errors = self._errors, []
            self._emptied(errors)

    def _on_done(self, result: object) -> None:
        self.is_finishing = True
        try:
            self._tasks.popleft().done(result)
        finally:
            self.is_finishing = False
        self._go_on()

    def _on_failed(self, error: Exception) -> None:
        self._errors.append(error)
        if isinstance(error, InputError):
            self._tasks.popleft()
        else:  # The user cancelled, or there is a fault.
            self._tasks.clear()
        self._go_on()
