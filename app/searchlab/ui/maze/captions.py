"""What the status line, the panes and the quiet line say about the session."""

import html

from searchlab.core.i18n import _, ngettext, number_text
from searchlab.maze.document import Document
from searchlab.maze.explain import read_out, uses_stack
from searchlab.maze.model import cost_text
from searchlab.maze.playable import Search
from searchlab.maze.session import MazeSession
from searchlab.maze.session.walk import Walk
from searchlab.maze.titles import followed, summary
from searchlab.ui.maze.tools import Tools


def status(session: MazeSession, tools: Tools) -> str:
    document, search, step = session.document, tools.search, session.playback.step
    if document is None:
        return _("Drop a maze here, or press <b>Open</b>.")
    if session.walk.maze:
        return _walk_status(session.walk)
    if (
        search
        and tools.inspected
        and not tools.is_presenting
        and search.maze.graph is document.graph
    ):
        return read_out(search, search.maze.node_under(tools.inspected), step)
    if not (search and step):
        is_as_opened = session.opened and document is session.opened.first_document
        note = document.blueprint.note if is_as_opened else ""
        remark = html.escape(note or _caveat(search) or _grid_note(search))
        is_stopped = not (search or session.is_working)
        return f"{remark} {_prompt(document, tools, is_stopped, bool(remark))}".strip()
    if document.is_race:
        return _race_status(list(session.searches), step)
    parts = [_("<b>{count:,}</b> visited").format(count=min(step, search.trace.steps))]
    if search.attempt:
        waiting = _("<b>{count:,}</b> offered")
    elif uses_stack(search):
        waiting = _("<b>{count:,}</b> on the stack")
    else:
        waiting = _("<b>{count:,}</b> in the queue")
    if search.shows_waiting:
        parts.append(waiting.format(count=search.waiting_at(step)))
    if step >= search.solved_at or session.playback.finished:
        ms = search.stats.time_ms
        time = _("searched in {ms} ms").format(ms=number_text(ms, ",.0f" if ms >= 10 else ".2g"))
        parts = [_result(search), *(parts[:1] if tools.panel else [*parts, time])]
    if document.next_end == "exit" and not tools.is_painting:
        parts.insert(0, _("<b>Now click the exit</b>"))
    return "  ·  ".join(parts)


def _grid_note(search: Search | None) -> str:
    grid = search.maze.grid if search and search.maze.placement else None
    return _("The picture is a grid of {size} cells.").format(size=grid.size_text) if grid else ""


def _caveat(search: Search | None) -> str:
    if not (search and search.strategy):
        return ""
    caveat = search.strategy.surprising_caveat(search.maze)
    is_in_rules_line = search.maze.graph and caveat == search.strategy.heuristic_remark(search.maze)
    return "" if is_in_rules_line else caveat


def _prompt(document: Document, tools: Tools, is_stopped: bool, is_brief: bool) -> str:
    if document.graph and not document.graph.size:
        return ""
    if document.start is None and not document.is_drawn:
        return _("To choose its ends, give it start and goal lines, or use the command line.")
    if document.start is None:
        return _("<b>Click the start</b>, and then the exit.")
    if document.exit is None or document.next_end == "exit":
        return _("<b>Now click the exit.</b>")
    if is_stopped:
        return _("The search was stopped. Choose an algorithm to search again.")
    if document.is_race_of_rules and not is_brief:
        return _("<b>Rules</b> changes the marked pane. Click the other pane to change that one.")
    if tools.quiz.is_on:
        return ""
    if is_brief or tools.panel or document.is_race or not tools.scene_class:
        return _("Press <b>Play</b>.")
    return tools.scene_class.first_advice()


def cursor_hint(document: Document, tools: Tools, name: str) -> str:
    if tools.is_painting:
        hint = _("Shift+arrows move, <b>Enter</b> or Ctrl+arrows paint")
    elif document.next_end == "start":
        hint = _("Shift+arrows move, <b>Enter</b> places the start")
    else:
        hint = _("Shift+arrows move, <b>Enter</b> places the exit")
    return f"<b>{html.escape(name)}</b>  ·  {hint}"


def _result(search: Search) -> str:
    moves = search.stats.path_length
    if moves is None:
        is_stopped = search.stats.failure or (search.attempt and search.attempt.fault)
        return _("<b>Stopped</b>") if is_stopped else _("<b>No route</b>")
    found = ngettext(
        "<b>Route found:</b> {moves:,} move, cost {cost}",
        "<b>Route found:</b> {moves:,} moves, cost {cost}",
        moves,
    ).format(moves=moves, cost=cost_text(search.stats.cost or 0))
    if search.best is None:
        return found
    return _("{found}, but <b>{best}</b> is possible").format(
        found=found, best=cost_text(search.best.cost or 0)
    )


def _walk_status(walk: Walk) -> str:
    assert walk.maze
    moves, best = len(walk.trail) - 1, walk.shortest
    so_far = ngettext("<b>{moves:,}</b> move", "<b>{moves:,}</b> moves", moves).format(moves=moves)
    if not (walk.has_arrived and best):
        keys = _("Arrows walk, Esc stops")
        if walk.maze.grid and walk.maze.grid.diagonal:
            keys = _("Arrows walk, 1, 3, 7 and 9 go diagonally, Esc stops")
        return f"{keys}  ·  {so_far}"
    if walk.counts_moves:
        yours, least = float(moves), float(best.path_length or 0)
        message = _(
            "<b>You are out</b> in {moves}. The shortest route takes {least}: "
            "yours is {percent} longer."
        )
    else:
        yours, least = walk.cost, best.cost or 0
        message = _(
            "<b>You are out</b> at a cost of {yours}. The cheapest route costs {least}: "
            "yours costs {percent} more."
        )
    if yours <= least * (1 + 1e-5):
        return _("<b>You are out</b> in {moves}, and no route is better.").format(moves=so_far)
    percent = number_text(yours / least - 1, ",.0%") if yours / least >= 1.01 else "&lt;1%"
    return message.format(
        moves=so_far, yours=cost_text(yours), least=cost_text(least), percent=percent
    )


def pane_title(search: Search, racers: list[Search], step: int) -> str:
    stats, end = search.stats, search.finish
    if step < end:
        figures = _("{visited:,} visited, {waiting:,} waiting")
        figures = figures if search.shows_waiting else _("{visited:,} visited")
        state = figures.format(visited=step, waiting=search.waiting_at(step))
    elif stats.failure and not search.trace.steps:
        state = _("does not apply to this maze")
    elif stats.cost is None:
        state = _("{result} after step {step:,}").format(result=_result(search), step=end)
    else:
        rivals = [each.finish for each in racers if each is not search and each.stats.found]
        is_first = len(racers) > 1 and all(end < other for other in rivals)
        message = _("<b>first,</b> at step {step:,}") if is_first else _("at step {step:,}")
        route = ngettext(
            "{moves:,} move, cost {cost}", "{moves:,} moves, cost {cost}", stats.path_length or 0
        )
        figures = route.format(moves=stats.path_length, cost=cost_text(stats.cost))
        state = f"{figures} · {message.format(step=end)}"
    return f"<b>{html.escape(search.name)}</b>   {state}"


def _race_status(racers: list[Search], step: int) -> str:
    separator = "; " if any(", " in each.name for each in racers) else ", "

    def names(searches: list[Search]) -> str:
        return html.escape(separator.join(search.name for search in searches))

    done = [each for each in racers if each.solved_at <= step]
    if any(step < each.finish for each in racers):
        if not done:
            return _("All are searching.")
        return _("At the exit: <b>{names}</b>. The rest are still searching.").format(
            names=names(done)
        )
    if not done:
        return _("<b>No route</b>")
    fewest, cheapest = min(each.finish for each in done), min(each.stats.cost or 0 for each in done)
    return _("Visited the fewest: <b>{first}</b>. Cheapest route: <b>{best}</b>.").format(
        first=names([each for each in done if each.finish == fewest]),
        best=names([each for each in done if (each.stats.cost or 0) <= cheapest * (1 + 1e-5)]),
    )


def finishes(session: MazeSession) -> dict[str, int]:
    """Marks for the timeline of a race."""
    racers = session.searches
    return {each.name: each.finish for each in racers} if len(racers) > 1 else {}


def rules_line(session: MazeSession, tools: Tools) -> str:
    """The rules in force. On a graph, what is wrong with the heuristic comes first."""
    document, built = session.document, session.built
    if not (document and built):
        return ""
    names = followed(document.panes)
    if not names:
        return _("Your code follows its own rules.")
    in_force = document.panes[tools.ruled_pane].rules
    if tools.is_presenting and in_force.goal_test == "expansion":  # There is little room.
        names = [name for name in names if name != "goal_test"]
    rules = html.escape(summary(in_force, names, built.maze))
    searches = session.searches if document.graph else ()
    caveats = (each.strategy.heuristic_remark(each.maze) for each in searches if each.strategy)
    caveat = next(filter(None, caveats), "")
    return f"<b>{html.escape(caveat)}</b>  ·  {rules}" if caveat else rules
