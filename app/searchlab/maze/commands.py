"""Every change to the open maze. Stepping and seeking are in `core.playback`."""

from dataclasses import replace
from typing import Literal

from searchlab.core.i18n import _
from searchlab.core.playback import END, SeekCommand
from searchlab.maze.document import Document, End
from searchlab.maze.model import Point
from searchlab.maze.search.strategies import STRATEGIES
from searchlab.maze.session import MazeSession
from searchlab.maze.settings import Settings


class EditCommand:
    """Swaps one Document for another. Undo also brings back the place on the timeline."""

    def __init__(self, session: MazeSession, name: str, after: Document) -> None:
        self.name = name
        self._session = session
        self._before, self._after = _open_document(session), after
        self._position_before = session.playback.position
        has_moved = session.playback.history.undo_name is not None
        self._moved_from = session.position_after_edit if has_moved else self._position_before
        # A timeline at its end stays there, so that the route follows the change.
        self._position_after = END if self._position_before == END else 0
        self._plays = self._is_draft = False

    def execute(self) -> None:
        self._session.show(self._after, self._position_after, self._plays, self._is_draft)

    def undo(self) -> None:
        self._session.show(self._before, self._moved_from)
        if self._moved_from != self._position_before:
            # The steps that led up to this edit come back as one, so that they too can be undone.
            playback = self._session.playback
            playback.history.run(
                SeekCommand(playback, self._position_before, _("jump on the timeline"))
            )


class PlaceEndCommand(EditCommand):
    def __init__(
        self,
        session: MazeSession,
        end: End,
        point: Point,
        how: Literal["click", "drag", "drop"] = "click",
    ) -> None:
        document = _open_document(session)
        if end == "start":
            name, after = _("move the start"), replace(document, start=point)
        else:
            name, after = _("move the exit"), replace(document, exit=point, more_exits=())
        if how == "click":
            after = replace(after, next_end="exit" if end == "start" else "start")
        super().__init__(session, name, after)
        self._is_draft = how == "drag"
        if how != "click":
            self._position_after = END
        elif all(after.ends) and (end == "exit" or document.start is None):
            self._position_after, self._plays = 0, True


class ChooseAlgorithmCommand(EditCommand):
    def __init__(self, session: MazeSession, algorithm: str) -> None:
        name = _("choose {algorithm}").format(algorithm=_(STRATEGIES[algorithm].label))
        super().__init__(session, name, replace(_open_document(session), algorithm=algorithm))


class ChangeSettingsCommand(EditCommand):
    def __init__(
        self, session: MazeSession, name: str, settings: Settings, shows_result: bool = True
    ) -> None:
        super().__init__(session, name, replace(_open_document(session), settings=settings))
        self._is_draft = True  # The slider sends many, and each result is worth showing.
        if shows_result:
            self._position_after = END


def _open_document(session: MazeSession) -> Document:
    assert session.document, "no control offers an edit before a maze is open"
    return session.document
