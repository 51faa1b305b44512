"""The mazes to experiment on. Each is loaded only when its turn comes."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from glob import glob
from pathlib import Path
from typing import Self

from searchlab.core.errors import InputError, cause_of
from searchlab.core.i18n import Words, _, spoken
from searchlab.core.resources import resource
from searchlab.core.work import Progress
from searchlab.maze.document import Document
from searchlab.maze.model import Bytes, Maze
from searchlab.search.rules import Rules

STANDARD = [
    resource(f"mazes/{name}.txt") for name in ("simple", "dead-ends", "empty", "no-exit", "terrain")
]
Opener = Callable[[Progress], Document]
_NOT_MAZES = (".md", ".html", ".py", ".scen")


@dataclass(frozen=True)
class Loaded:
    """A maze that is ready to be searched."""

    maze: Maze
    picture: Bytes | None = None
    rules: Rules = field(default_factory=Rules)


@dataclass(frozen=True, eq=False)
class Subject:
    """A maze that takes part in an experiment."""

    title: Words
    load: Callable[[Progress], Loaded]
    file: Path | None = None
    open: Opener | None = None  # For the Maze tab.

    @property
    def name(self) -> str:
        return spoken(self.title)

    @classmethod
    def of(cls, title: Words, open: Opener, file: Path | None = None) -> Self:
        def load(progress: Progress) -> Loaded:
            try:
                document = open(progress)
            except InputError as error:  # Whoever loads it says its name, which is fuller.
                raise InputError(str(error.__cause__ or error)) from error
            if not all(document.ends):
                raise InputError(_("double-click it to place its start and exit."))
            return Loaded(document.build(progress), document.blueprint.picture, document.rules)

        return cls(title, load, file, open)


def files_in(path: Path) -> list[Path]:
    """The files of a folder that may be mazes, those that match a pattern, or the file itself."""
    if not os.path.lexists(path) and any(wildcard in str(path) for wildcard in "*?"):
        # Windows' shells leave patterns to the program. Brackets in a name are only brackets.
        matches = sorted(glob(str(path).replace("[", "[[]")))  # noqa: PTH207 - it may be absolute.
        if not matches:
            raise InputError(_("no file matches this pattern."))
        return [file for match in matches for file in files_in(Path(match))]
    try:
        if not path.is_dir():
            return [path]
        files = [file for file in path.iterdir() if file.is_file() and file.name[0] != "."]
    except OSError as error:
        raise InputError(_("cannot be read: {cause}.").format(cause=cause_of(error))) from error
    if not (mazes := sorted(file for file in files if file.suffix.lower() not in _NOT_MAZES)):
        raise InputError(_("there are no mazes in this folder."))
    return mazes


def short_names(files: Sequence[Path]) -> list[str]:
    """Each file's name, with as many of its folders as tell it from the others."""
    endings = [list(_endings(file)) for file in files]
    uses = Counter(ending for each in endings for ending in each)
    names = (next((e for e in each if uses[e] == 1), each[-1]) for each in endings)
    return [printable(name) for name in names]


def printable(text: str) -> str:
    """A file's name may hold line breaks, and bytes that are no text at all."""
    return "".join(char if char.isprintable() else " " if char.isspace() else "�" for char in text)


def _endings(file: Path) -> Iterable[str]:
    parts = file.absolute().parts
    return (Path(*parts[-count:]).as_posix() for count in range(1, len(parts) + 1))
