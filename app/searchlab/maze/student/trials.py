"""Tries a student's algorithm on hundreds of small mazes, for the smallest that beats it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.model import WALL, Maze, MazeError
from searchlab.maze.student.attempts import attempt
from searchlab.maze.student.child import Child
from searchlab.maze.student.loading import OwnAlgorithm
from searchlab.maze.student.process import StudentProcess
from searchlab.maze.student.verdicts import judge

LONGEST_SIDE = 8
WALL_SHARES = (0, 0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4)  # From open rooms to no way through.


@dataclass(frozen=True)
class Finding:
    maze: Maze | None  # The smallest on which it is wrong or not shortest; None if all pass.
    sentence: str
    tried: int


class _Flaw(NamedTuple):
    maze: Maze
    sentence: str
    is_fault: bool  # Rather than a legal route that is too long.


def try_out(own: OwnAlgorithm, progress: Progress) -> Finding:
    """If the file cannot be loaded there is nothing to try, and MazeError says why."""
    plain = _mazes(dearest=1)
    mazes = plain + _mazes(dearest=9)
    progress.begin(_("Testing {name}…").format(name=own.label), len(mazes))
    with StudentProcess(own, LONGEST_SIDE**2, progress) as process:
        process.prepare()
        flaw, tried = None, 0
        while not flaw and tried < len(mazes):
            flaw = _flaw(own, process, mazes[tried])
            tried += 1
            progress.advance()
        if not flaw:
            message = _("It is right and shortest on all {count} mazes, with terrain and without.")
            return Finding(None, message.format(count=tried), tried)
        flaw = _shrunk(own, process, flaw)
    if not process.has_died and attempt(own, flaw.maze, progress).is_shortest:
        message = _(
            "It solves this maze alone, but not after others. Does it keep something between "
            "searches, in a global, a class attribute or a default argument? {flaw}"
        )
    elif tried > len(plain):
        message = _("It is right on all {count} plain mazes, but not on this terrain. {flaw}")
    else:
        message = _("This is the smallest maze found that beats it. {flaw}")
    return Finding(flaw.maze, message.format(count=len(plain), flaw=flaw.sentence), tried)


def _flaw(own: OwnAlgorithm, process: StudentProcess, maze: Maze) -> _Flaw | None:
    try:
        route, _seconds, _visited = process.ask(Child.search, maze)
        verdict = judge(own, route, maze, Progress())
    except MazeError as error:
        return _Flaw(maze, str(error), True)
    return None if verdict.is_shortest else _Flaw(maze, verdict.sentence, False)


def _shrunk(own: OwnAlgorithm, process: StudentProcess, flaw: _Flaw) -> _Flaw:
    """Simplify the maze for as long as the same kind of flaw shows."""
    for maze in _simpler(flaw.maze):
        if process.has_died:
            break
        smaller = _flaw(own, process, maze)
        if smaller and smaller.is_fault == flaw.is_fault:
            return _shrunk(own, process, smaller)
    return flaw


def _simpler(maze: Maze) -> Iterator[Maze]:
    """The maze with one row or column less, or with one more cell of plain floor."""
    ends = np.array([maze.start_at, maze.exit_at])
    for axis, size in enumerate((maze.width, maze.height)):
        for line in np.setdiff1d(range(size), ends[:, axis]):
            moved = ends.copy()
            moved[:, axis] -= ends[:, axis] > line
            yield Maze.from_array(np.delete(maze.costs, line, 1 - axis), *map(tuple, moved))
    for y, x in np.argwhere(maze.costs != 1):
        costs = maze.costs.copy()
        costs[y, x] = 1
        yield Maze.from_array(costs, maze.start_at, maze.exit_at)


def _mazes(dearest: int) -> list[Maze]:
    """Always the same ones, smallest first."""
    rng = np.random.default_rng(dearest)
    sides = range(1, LONGEST_SIDE + 1)
    sizes = sorted(((w, h) for w in sides for h in sides if abs(w - h) < 3), key=np.prod)
    mazes = {}
    for width, height in sizes:
        for share in WALL_SHARES:
            costs = rng.integers(1, dearest + 1, (height, width))
            walls = rng.random(costs.shape) < share
            start, exit = map(tuple, rng.integers((width, height), size=(2, 2)).tolist())
            if rng.random() < 0.5:
                start, exit = (0, 0), (width - 1, height - 1)
            walls[start[::-1]] = walls[exit[::-1]] = False
            maze = Maze.from_array(np.where(walls, WALL, costs), start, exit)
            mazes[width, maze.costs.tobytes(), start, exit] = maze  # Tiny ones often repeat.
    return list(mazes.values())
