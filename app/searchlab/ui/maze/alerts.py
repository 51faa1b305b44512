"""Keeps the quiet line in step with the search: no route, a warning, or a fault in own code."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from searchlab.core.i18n import N_, _
from searchlab.maze.document import Document
from searchlab.maze.model import Maze, Point
from searchlab.maze.model.notice import Notice
from searchlab.maze.picture.remedies import Obstacle, closing_stroke
from searchlab.maze.session import MazeSession
from searchlab.maze.session.commands import ChangeReadingCommand, RemedyCommand
from searchlab.ui.maze.tools import Tools
from searchlab.ui.widgets.banner import Banner


class _Alert(NamedTuple):
    """What the quiet line says, and what is marked on the picture while it does."""

    text: str = ""
    notices: tuple[Notice, ...] = ()
    obstacle: Obstacle | None = None


class Alerts:
    """Each is shown once, when it arises, so that the user may close it."""

    def __init__(self, session: MazeSession, tools: Tools, banner: Banner) -> None:
        self._session, self._tools, self._banner = session, tools, banner
        self._alert = _Alert()
        self._opened = session.opened
        for subject in (session.events.edited, session.events.searched, session.playback, tools):
            subject.subscribe(self._on_changed)
        banner.changed.connect(self._show_marks)

    def _on_changed(self) -> None:
        session, banner = self._session, self._banner
        is_another_maze = self._opened and session.opened is not self._opened
        self._opened = session.opened
        if is_another_maze:
            self._alert = _Alert()
            banner.hide()
        if (alert := _alert(session, self._tools)) == self._alert:
            return
        self._alert = alert
        if alert.text and session.document:
            banner.show_message(alert.text, *self._remedy(session.document))
        else:
            banner.hide()

    def _show_marks(self) -> None:
        alert = self._alert if self._banner.message == self._alert.text else _Alert()
        spots = tuple(notice.spot for notice in alert.notices if notice.spot)
        self._tools.set(doubtful_spots=spots, obstacle=alert.obstacle)

    def _remedy(self, document: Document) -> tuple[str, Callable[[], object] | None]:
        """The one action that fits best, and what it is called."""
        session, alert = self._session, self._alert
        if document.blueprint.may_be:
            as_matrix = replace(document.origin, format=document.blueprint.may_be)
            return _("Read it as a matrix"), partial(session.open_origin, as_matrix)
        if any(notice.remedy == "allow_outside" for notice in alert.notices):
            return _("Allow the outside"), self._allow_outside
        if alert.obstacle and (opening := alert.obstacle.opening):
            return _("Open that wall"), lambda: session.edits.run(RemedyCommand(session, opening))
        for notice in alert.notices:
            if notice.remedy == "close_gap" and notice.spot and session.search:
                return _("Make it a wall"), partial(self._close, session.search.maze, notice.spot)
        if alert.notices or alert.obstacle:
            return _("Show walls"), partial(self._tools.open, "walls")
        return "", None

    def _allow_outside(self) -> None:
        session = self._session
        assert session.document
        settings = replace(session.document.settings, stay_inside=False)
        session.edits.run(ChangeReadingCommand(session, N_("allow the outside"), settings))

    def _close(self, maze: Maze, spot: Point) -> None:
        self._session.edits.run(RemedyCommand(self._session, closing_stroke(maze, spot)))


def _alert(session: MazeSession, tools: Tools) -> _Alert:
    document, searches = session.document, session.searches
    if not document:
        return _Alert()
    is_drawing_graph = tools.panel == "edit" and document.graph  # It need not be whole yet.
    sentences = [each.attempt.fault for each in searches if each.attempt and each.attempt.fault]
    sentences += dict.fromkeys(each.stats.failure for each in searches if each.stats.failure)
    ours = [each for each in searches if each.strategy and not each.stats.failure]
    stuck = [each for each in ours if not each.stats.found] if session.playback.finished else []
    obstacle = stuck[0].obstacle if stuck else None
    if stuck and not is_drawing_graph:
        sentences.append(_("There is no route."))
        if obstacle and obstacle.opening:
            sentences.append(_("The ring marks the thinnest wall in the way."))
        elif all(each.strategy and "past_goal" in each.strategy.follows for each in ours):
            sentences.append(_("All that the start can reach is shaded."))
    warnings = document.blueprint.maze.warnings if document.blueprint.maze else ()
    sentences += dict.fromkeys(chain(warnings, *(each.stats.warnings for each in searches)))
    if document.blueprint.may_be and session.opened and document is session.opened.first_document:
        sentences.append(_("This was read as a grid, but it may be a graph’s adjacency matrix."))
    return _Alert(" ".join(sentences), searches[0].maze.notices if searches else (), obstacle)
