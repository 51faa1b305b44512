"""Tells whether a maze is still the one that was measured, without reading it again."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from searchlab.maze.document import Document
from searchlab.maze.model import Point
from searchlab.maze.session import MazeSession
from searchlab.maze.settings import Settings
from searchlab.search.rules import Rules

Stamp = tuple[int, int] | None


@dataclass(frozen=True)
class Version:
    """Those of the user's choices on a maze that change its figures."""

    start: Point | None
    exit: Point | None
    settings: Settings
    work: object  # Painting, or the edits of a graph.
    has_passing_changes: bool
    rules: Rules
    saved_rules: Rules | None  # Without them, a file is searched under the rules of the open maze.

    @classmethod
    def of(cls, document: Document) -> Self:
        saved = document.blueprint.choices
        as_saved = document.with_saved_panes(saved.panes, saved.chosen) if saved else None
        return cls(
            start=document.start,
            exit=document.exit,
            settings=document.settings,
            work=document.work,
            has_passing_changes=_has_passing_changes(document),
            rules=compared_rules(document),
            saved_rules=compared_rules(as_saved) if as_saved else None,
        )

    def holds_for_closed(self, file: Path, session: MazeSession) -> bool:
        """Whether `MazeSession.last_used` would give this again, for a file that is not open."""
        rules = self.saved_rules or compared_rules(session.document)
        read_again = replace(self, rules=rules, **session.last_choices(file))
        return read_again == self and not self.has_passing_changes


def _has_passing_changes(document: Document) -> bool:
    """Such changes are gone once another maze is opened."""
    saved, maze = document.blueprint.choices, document.blueprint.maze
    if document.is_edited or document.strokes != (saved.strokes if saved else ()):
        return True
    if maze is None:  # The session remembers the ends and the settings of a picture.
        return False
    chosen = document.start, document.exits, document.settings
    if saved:
        return chosen != (saved.start, saved.exits, saved.settings)
    return chosen != (maze.start_at, maze.exits, Settings())


def compared_rules(document: Document | None) -> Rules:
    """Compare always stops at the exit, so "Go on past the exit" changes no figure."""
    return replace(document.rules, past_goal=False) if document else Rules()


def stamp_of(file: Path) -> Stamp:
    """It changes when the file is written."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
