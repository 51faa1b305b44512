"""One opened maze, and the Command that puts another in its place."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from searchlab.core.history import History
from searchlab.core.i18n import _
from searchlab.maze.document import Document
from searchlab.maze.overview import Levels, means

# Undo keeps earlier mazes in memory. It always keeps the last one, and more within these limits.
MAX_KEPT_MAZES = 5
MAX_KEPT_CELLS = 20_000_000


@dataclass(eq=False)
class Opened:
    """What stays the same while a maze is edited, and what of it is safe in a file."""

    first_document: Document
    picture: Levels | None
    saved_work: object  # The `work` of the Document that a file has, or None if no file has any.
    saved_as: Path | None = None  # The file that it was last saved in, which now names it.

    @classmethod
    def of(cls, document: Document) -> Self:
        """This is slow for a large picture, so call it on a worker."""
        picture = document.blueprint.picture
        choices = document.blueprint.choices
        as_saved = replace(document, strokes=choices.strokes if choices else (), is_edited=False)
        return cls(document, None if picture is None else means(picture), as_saved.work)


class Bookmark(NamedTuple):
    """A maze, and where the user was in it."""

    opened: Opened
    document: Document
    position: int


@dataclass(frozen=True, eq=False)
class OpenCommand:
    """Open and New maze. Undo brings back the maze before, with its painting and its history."""

    go_to: Callable[[Bookmark], None]
    before: Bookmark
    after: Bookmark

    @property
    def name(self) -> str:
        return _("open {name}").format(name=self.after.document.origin.name)

    def execute(self) -> None:
        self.go_to(self.after)

    def undo(self) -> None:
        self.go_to(self.before)


def forget_old_mazes(history: History) -> None:
    openings = [command for command in history.done if isinstance(command, OpenCommand)]
    cells = 0
    for kept, command in enumerate(openings):
        blueprint = command.before.document.blueprint
        cells += blueprint.width * blueprint.height
        if kept > 0 and (kept == MAX_KEPT_MAZES or cells > MAX_KEPT_CELLS):
            history.forget_up_to(command)
            return
