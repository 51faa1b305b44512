"""What the legend and the key under the maze say that each mark and figure means."""

from collections.abc import Sequence
from functools import partial

from searchlab.core.i18n import _
from searchlab.maze.explain import uses_stack
from searchlab.maze.labels import label_in_force
from searchlab.maze.playable import Search
from searchlab.maze.session import MazeSession
from searchlab.ui.maze.drawing import shapes
from searchlab.ui.maze.drawing.moment import route_ink
from searchlab.ui.maze.tools import Tools
from searchlab.ui.widgets.status import Swatch


def key_line(session: MazeSession, tools: Tools, has_figures: bool, has_rulers: bool) -> str:
    """What the figures in the cells mean, and which number of a cell comes first."""
    search, parts = tools.search, []
    if search and has_figures and session.playback.step:
        meanings = {
            "f": "<b>f</b> = g + h",
            "g": _("<b>g</b> cost so far"),
            "h": _("<b>h</b> heuristic"),
            "order": _("order of expansion"),
        }
        if search.strategy and search.strategy.counts_moves:
            meanings["g"] = _("<b>g</b> moves so far")
        kinds = {label_in_force(each, tools.label) for each in session.searches}
        if len(kinds) > 1:
            parts.append(_("each shows the figure that it chooses by"))
        else:
            parts.append(meanings.get(label_in_force(search, tools.label), ""))
    if has_rulers:
        parts.append(_("cells are (column, row)"))
    return "  ·  ".join(filter(None, parts))


def legend(session: MazeSession, tools: Tools) -> list[tuple[Swatch, str]]:
    entries = _search_legend(session, tools, session.playback.step)
    if session.walk.has_arrived:
        entries = [(shapes.trail, _("Your walk")), (shapes.route, _("Best route"))]
    if tools.obstacle:
        marks = [(shapes.nearest, _("Nearest point")), (shapes.thin_wall, _("Thinnest wall"))]
        entries = [*(marks if tools.obstacle.opening else marks[:1]), *entries[:1]]
    return entries + _terrain_legend(session)


def scene_legend(session: MazeSession, tools: Tools, step: int) -> list[tuple[Swatch, str]]:
    """For an export, which may show any step, and shows no walk and no warning."""
    return _search_legend(session, tools, step) + _terrain_legend(session)


def _search_legend(session: MazeSession, tools: Tools, step: int) -> list[tuple[Swatch, str]]:
    search, searches = session.search, session.searches
    entries: list[tuple[Swatch, str]] = []
    if search and step and tools.scene_class:
        ink = route_ink(search) if search.route_colour else None  # The theme's may yet change.
        solved = [each for each in searches if step >= each.solved_at]
        visited = tools.scene_class.paint_visited
        entries = [(visited, _("Visited"))]
        if any(each.trace.has_two_sides for each in searches):
            entries.append((partial(visited, is_backward=True), _("From the exit")))
        if any(each.best for each in solved):  # It comes early: the last ones may not fit.
            entries.append((shapes.best_route, _("Best route")))
        if step < session.playback.length:
            if any(each.shows_waiting for each in searches):
                entries.append((shapes.waiting, _waiting_word(searches)))
            entries.append((partial(shapes.current, ink=ink), _("Current")))
        if solved:
            entries.append((partial(shapes.route, ink=ink), _("Route")))
    return entries


def _terrain_legend(session: MazeSession) -> list[tuple[Swatch, str]]:
    layers = session.built.layers if session.built else None
    if layers and (costs := layers.terrain_costs):
        span = "–".join(map(str, sorted(set(costs))))
        return [(shapes.terrain, _("Cost {costs}").format(costs=span))]
    return []


def _waiting_word(searches: Sequence[Search]) -> str:
    if all(each.attempt for each in searches):
        return _("Offered")
    if all(map(uses_stack, searches)):
        return _("On the stack")
    return _("Waiting") if any(map(uses_stack, searches)) else _("In the queue")
