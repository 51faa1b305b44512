"""What the user should know about a reading. Only a real doubt about this route is worth saying."""

from collections.abc import Iterator

import numpy as np

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.model.notice import Notice
from searchlab.maze.settings import Settings
from searchlab.maze.vision.contrast import FAINT
from searchlab.maze.vision.crossings import find_crossings
from searchlab.maze.vision.entries import Entry
from searchlab.maze.vision.outline import Outline
from searchlab.maze.vision.pixels import box_around, long_floor
from searchlab.maze.vision.plan import STRICTEST, FloorPlan, make_plan, read_at
from searchlab.maze.vision.sketch import Sketch

_PATTERN = 4  # So many faint marks across one route are ruled lines or texture, and no walls.


def find_notices(
    sketch: Sketch,
    outline: Outline,
    entries: list[Entry],
    plan: FloorPlan,
    settings: Settings,
    progress: Progress,
) -> Iterator[Notice]:
    """The notices, with their spots in the sketch's pixels."""
    yield from _about_ends(sketch, entries, plan)
    if len(entries) < 2 or None in plan.ends:
        return
    if sketch.is_floor_a_guess:
        yield Notice(_("Walls and floor may be swapped. Put the start in a corridor."))
    if not sketch.is_crisp and plan.strictness.level > STRICTEST.level and plan.joins_ends():
        yield from _about_route(sketch, outline, entries, plan)
    if outline.is_guess and plan.joins_ends():
        yield Notice(_("The maze seems to have no outer wall, so the route may go round it."))
    if not outline.has_outer_wall and outline.beyond.any() and not plan.joins_ends():
        nothing = np.zeros_like(outline.beyond)
        if make_plan(sketch, nothing, entries, settings, progress).joins_ends():
            text = _("The maze has no outer wall, and a way round it joins the start and the exit.")
            yield Notice(text, remedy="allow_outside")


def _about_ends(sketch: Sketch, entries: list[Entry], plan: FloorPlan) -> Iterator[Notice]:
    no_way = (
        _("There is no way into the maze from the start."),
        _("There is no way into the maze from the exit."),
    )
    guessed = (
        _("The start is not in a corridor, so the way in from it is a guess."),
        _("The exit is not in a corridor, so the way in from it is a guess."),
    )
    for index, click in enumerate(sketch.clicks):
        if plan.ends[index] is None:
            yield Notice(no_way[index], click)
        elif entries[index].is_guess:
            yield Notice(guessed[index], click)


def _about_route(
    sketch: Sketch, outline: Outline, entries: list[Entry], plan: FloorPlan
) -> Iterator[Notice]:
    """The likeliest wall among the marks and cracks that the route must pass."""
    start, exit = plan.ends
    assert start and exit
    strictest = read_at(sketch, outline.beyond, entries, STRICTEST)
    sure = long_floor(strictest.floor & plan.floor, sketch.corridor / 2)
    spots = find_crossings(sure, plan.floor, start, exit)
    if not spots or (len(spots) >= _PATTERN and plan.strictness.level <= FAINT):
        return
    if not plan.strictness.mends_cracks:
        mended = read_at(
            sketch, outline.beyond, entries, plan.strictness._replace(mends_cracks=True)
        )
        for spot in find_crossings(mended.floor & plan.floor, plan.floor, start, exit)[:1]:
            text = _("The route squeezes through a gap that may be a break in a wall.")
            yield Notice(text, spot, "close_gap")
            return
    spot = max(spots, key=lambda spot: sketch.contrast[spot[::-1]])
    if sketch.items is not None and sketch.items[box_around(spot, sketch.corridor / 4)].any():
        yield Notice(_("The route crosses a coloured mark that may be a wall."), spot, "close_gap")
    else:
        yield Notice(_("The route crosses marks that may be faint walls."), spot, "close_gap")
