"""What the user should know about a reading. Only a real doubt about this route is worth saying."""

from collections.abc import Iterator

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.model import Point
from searchlab.maze.model.notice import Notice
from searchlab.maze.settings import Settings
from searchlab.maze.vision.contrast import FAINT
from searchlab.maze.vision.crossings import find_crossings
from searchlab.maze.vision.entries import Entry, find_entries
from searchlab.maze.vision.outline import Outline, no_outline
from searchlab.maze.vision.pixels import box_around, long_floor
from searchlab.maze.vision.plan import STRICTEST, FloorPlan, Strictness, make_plan, read_at
from searchlab.maze.vision.sketch import Sketch

_PATTERN = 4  # So many faint marks across one route are ruled lines or texture, and no walls.


def about_ends(
    start: Point | None, exit: Point | None, entries: list[Entry], plan: FloorPlan
) -> Iterator[Notice]:
    """A click that leads to an obvious way in needs no notice, however far it was moved."""
    texts = []
    if start:
        no_way = _("There is no way into the maze from the start.")
        guess = _("The start is not in a corridor, so the way in from it is a guess.")
        texts.append((start, no_way, guess))
    if exit:
        no_way = _("There is no way into the maze from the exit.")
        guess = _("The exit is not in a corridor, so the way in from it is a guess.")
        texts.append((exit, no_way, guess))
    for (click, no_way, guess), entry, end in zip(texts, entries, plan.ends, strict=True):
        if end is None:
            yield Notice(no_way, click)
        elif entry.is_guess:
            yield Notice(guess, click)


def about_route(
    sketch: Sketch,
    outline: Outline,
    entries: list[Entry],
    plan: FloorPlan,
    settings: Settings,
    progress: Progress,
) -> Iterator[Notice]:
    if len(entries) < 2 or None in plan.ends:
        return
    if sketch.is_floor_a_guess:
        yield Notice(_("Walls and floor may be swapped. Put the start and the exit in corridors."))

    is_lenient = not sketch.is_crisp and plan.strictness.level > STRICTEST.level
    lacks_outer_wall = not outline.has_outer_wall and outline.beyond.any()
    if not (is_lenient or lacks_outer_wall):
        return  # In a huge picture, even finding whether there is a route takes long.
    if plan.joins_ends():
        if outline.is_guess:
            yield Notice(_("The maze seems to have no outer wall, so the route may go round it."))
        if is_lenient and (notice := _likeliest_wall(sketch, outline, entries, plan)):
            yield notice
    elif lacks_outer_wall:
        everywhere = no_outline(sketch)
        entries = find_entries(sketch, everywhere)
        if make_plan(sketch, everywhere.beyond, entries, settings, progress).joins_ends():
            text = _("The maze has no outer wall, and a way round it joins the start and the exit.")
            yield Notice(text, remedy="allow_outside")


def _likeliest_wall(
    sketch: Sketch, outline: Outline, entries: list[Entry], plan: FloorPlan
) -> Notice | None:
    """Of the marks and cracks that the route must pass, the one that may well be a wall."""
    start, exit = plan.ends
    assert start and exit

    def crossings(strictness: Strictness) -> list[Point]:
        floor = read_at(sketch, outline.beyond, entries, strictness).floor & plan.floor
        return find_crossings(long_floor(floor, sketch.corridor / 2), plan.floor, start, exit)

    mended = plan.strictness._replace(mends_cracks=True)
    if mended != plan.strictness and (cracks := crossings(mended)):
        text = _("The route squeezes through a gap that may be a break in a wall.")
        return Notice(text, sketch.in_picture(cracks[0]), "close_gap")

    spots = crossings(STRICTEST)
    if not spots or (len(spots) >= _PATTERN and plan.strictness.level <= FAINT):
        return None
    spot = max(spots, key=lambda spot: int(sketch.contrast[box_around(spot, 1)].max()))
    if sketch.items is not None and sketch.items[box_around(spot, sketch.corridor / 4)].any():
        text = _("The route crosses a coloured mark that may be a wall.")
    else:
        text = _("The route crosses marks that may be faint walls.")
    return Notice(text, sketch.in_picture(spot), "close_gap")
