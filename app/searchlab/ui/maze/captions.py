"""What the status line, the legend and the banner say about the session."""

import html
from functools import partial

from searchlab.core.i18n import _, ngettext
from searchlab.maze.document import Document
from searchlab.maze.model import cost_text
from searchlab.maze.session import MazeSession, Search
from searchlab.ui.maze import graph_view, shapes
from searchlab.ui.maze.overlay import route_ink
from searchlab.ui.widgets.status import Swatch


def status(session: MazeSession) -> str:
    document, search, step = session.document, session.search, session.playback.step
    if document is None:
        return _("Drop a maze here, or press <b>Open</b>.")
    if not (search and step):
        guess = "" if session.edits.undo_name else html.escape(document.builder.guess)
        prompt = _prompt(
            document, is_stopped=not (search or session.is_working), is_brief=bool(guess)
        )
        return f"{guess} {prompt}".strip()
    parts = [
        _("<b>{count:,}</b> visited").format(count=step),
        _("<b>{count:,}</b> in the queue").format(count=search.waiting[step]),
    ]
    if step >= search.solved_at or session.playback.finished:
        ms = search.stats.time_ms
        time = _("searched in {ms} ms").format(ms=f"{ms:,.0f}" if ms >= 10 else f"{ms:.2g}")
        parts = [_result(search), *parts, time]
    if document.next_end == "exit":
        parts.insert(0, _("<b>Now click the exit</b>"))
    return "  ·  ".join(parts)


def _prompt(document: Document, is_stopped: bool, is_brief: bool) -> str:
    if document.start is None:
        return _("<b>Click the start</b>, and then the exit.")
    if document.exit is None or document.next_end == "exit":
        return _("<b>Now click the exit.</b>")
    if is_stopped:
        return _("The search was stopped. Choose an algorithm to search again.")
    if is_brief:
        return _("Press <b>Play</b>.")
    if document.builder.graph and document.algorithm == "astar":
        return _(
            "Press <b>Play</b>. A graph gives A* nothing to guess from, so it acts as Dijkstra."
        )
    if document.is_picture or document.builder.graph:
        return _("Press <b>Play</b>, or click to choose another start and exit.")
    return _(
        "Press <b>Play</b>. Click to choose another start and exit, or drop your own maze here."
    )


def _result(search: Search) -> str:
    moves = search.stats.path_length
    if moves is None:
        return _("<b>No route</b>")
    return ngettext(
        "<b>Route found:</b> {moves:,} move, cost {cost}",
        "<b>Route found:</b> {moves:,} moves, cost {cost}",
        moves,
    ).format(moves=moves, cost=cost_text(search.stats.cost or 0))


def alert(session: MazeSession) -> str:
    """No route, or reasons to doubt the one that was found."""
    search = session.search
    if search is None:
        return ""
    sentences = list(search.stats.warnings)
    if session.playback.finished and not search.stats.found:
        sentences.insert(0, _("There is no route. All that the start can reach is shaded."))
        if session.picture and session.document and session.document.settings.stay_inside:
            sentences.append(_("If the maze has no outer wall, turn off “Stay inside”."))
    return " ".join(sentences)


def legend(session: MazeSession) -> list[tuple[Swatch, str]]:
    search, playback = session.search, session.playback
    entries: list[tuple[Swatch, str]] = []
    if search and playback.step:
        ink = route_ink(search) if search.route_colour else None  # The theme's may yet change.
        visited = partial(shapes.explored, dark=False if session.picture else None)
        is_graph = session.places is not None
        entries = [
            (graph_view.done if is_graph else visited, _("Visited")),
            (shapes.waiting, _("In the queue")),
        ]
        if not playback.finished:
            entries.append((partial(shapes.current, ink=ink), _("Current")))
        if playback.step >= search.solved_at:
            entries.append((partial(shapes.route, ink=ink), _("Route")))
    if session.built and (costs := session.built.layers.terrain_costs):
        span = "–".join(map(str, sorted(set(costs))))
        entries.append((shapes.terrain, _("Cost {costs}").format(costs=span)))
    return entries
