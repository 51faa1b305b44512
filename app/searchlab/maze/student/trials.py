"""Tries a student's algorithm on hundreds of small mazes, for the smallest that beats it."""

from dataclasses import dataclass
from typing import NamedTuple

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.model import Maze, MazeError
from searchlab.maze.student.attempts import attempt
from searchlab.maze.student.cases import LONGEST_SIDE, simpler, small_graphs, small_mazes
from searchlab.maze.student.child import SearchChild
from searchlab.maze.student.loading import OwnAlgorithm
from searchlab.maze.student.process import SearchProcess
from searchlab.maze.student.verdicts import judge


@dataclass(frozen=True)
class Finding:
    """The result of trying a student's algorithm on all the small mazes."""

    maze: Maze | None  # The smallest on which it is wrong or not shortest; None if all pass.
    sentence: str
    tried: int


class _Flaw(NamedTuple):
    maze: Maze
    sentence: str
    is_fault: bool  # Rather than a legal route that is too long.


def try_out(own: OwnAlgorithm, progress: Progress) -> Finding:
    """If the file cannot be loaded there is nothing to try, and MazeError says why."""
    plain = small_mazes(highest_cost=1)
    graphs = small_graphs()
    mazes = plain + small_mazes(highest_cost=9) + graphs
    progress.begin(_("Testing {name}…").format(name=own.label), len(mazes))
    with SearchProcess(own, LONGEST_SIDE**2, progress) as process:
        takes_graphs = process.prepare().takes_graphs
        flaws: list[_Flaw] = []
        tried, asks_for_neighbours = 0, False
        for maze in mazes:
            is_unfit = maze in graphs and (flaws or not asks_for_neighbours)
            if is_unfit or (flaws and flaws[-1].is_fault):
                break
            flaws += filter(None, [_flaw(own, process, maze)])
            asks_for_neighbours |= takes_graphs and process.recorder.calls > 0
            tried += 1
            progress.advance()
        if not flaws:
            message = _("It is right and shortest on all {count} mazes, with terrain and without.")
            return Finding(None, message.format(count=tried), tried)
        # A wrong answer matters more than a long route.
        flaw = _shrunk(own, process, flaws[-1] if flaws[-1].is_fault else flaws[0])
    if not process.has_died and attempt(own, flaw.maze, progress).is_shortest:
        message = _(
            "It solves this maze alone, but not after others. Does it keep something between "
            "searches, in a global, a class attribute or a default argument? {flaw}"
        )
    elif flaws[0].maze in graphs:
        message = _(
            "It is right on every grid, but not on this graph, where the first way found to a "
            "vertex may not be the best. {flaw}"
        )
    elif flaws[0].maze not in plain:
        message = _("It is right on all {count} plain mazes, but not on this terrain. {flaw}")
    elif flaw.is_fault:
        message = _("This is the smallest maze found that beats it. {flaw}")
    else:
        message = _(
            "Its answer is legal on every maze tried, but not always the shortest. "
            "This is the smallest that shows it. {flaw}"
        )
    return Finding(flaw.maze, message.format(count=len(plain), flaw=flaw.sentence), tried)


def _flaw(own: OwnAlgorithm, process: SearchProcess, maze: Maze) -> _Flaw | None:
    try:
        result, _seconds = process.ask(SearchChild.search, maze)
        verdict = judge(own, result.route, maze, Progress())
    except MazeError as error:
        return _Flaw(maze, str(error), True)
    return None if verdict.is_shortest else _Flaw(maze, verdict.sentence, False)


def _shrunk(own: OwnAlgorithm, process: SearchProcess, flaw: _Flaw) -> _Flaw:
    """Simplify the maze for as long as the same kind of flaw shows."""
    for maze in simpler(flaw.maze.space, flaw.maze):
        if process.has_died:
            break
        smaller = _flaw(own, process, maze)
        if smaller and smaller.is_fault == flaw.is_fault:
            return _shrunk(own, process, smaller)
    return flaw
