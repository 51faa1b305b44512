"""Keeps a bot's process alive between shots, and works out which game a shot belongs to.

A bot is given only a position, but the student's code may remember things. So we write down what
each game was asked. If a position continues none of them, as after Undo, a new game is started
and asked the same questions again, with the same random numbers.
"""

import atexit
import sys
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from threading import Lock

from searchlab.battleship.candidates import open_cells
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Cell
from searchlab.battleship.student.child import BotChild
from searchlab.battleship.student.view import Question
from searchlab.core.errors import naming
from searchlab.core.files import read_bytes
from searchlab.core.student.child import Limits
from searchlab.core.student.process import StudentProcess
from searchlab.core.work import Progress

LIMITS = Limits(seconds=3, memory=2**30, depth=50_000)  # The time is for one shot.
_GAMES_KEPT = 6


@dataclass(eq=False)
class _Log:
    """One game: the questions so far, each with the cell that was fired at."""

    number: int
    shots: list[tuple[Question, Cell]] = field(default_factory=list)
    is_alive: bool = False  # Whether the process holds a bot that was asked exactly these.

    def shared_with(self, position: Position) -> int:
        """For how many shots this game went the same way as `position`."""
        shared = 0
        for (question, cell), shot in zip(self.shots, position.shots, strict=False):
            known = len(question.position.shots)
            if cell != shot.cell or question.position != position.first(known):
                break
            shared += 1
        return shared

    def goes_on_with(self, position: Position) -> bool:
        is_as_long = len(self.shots) == len(position.shots)
        return self.is_alive and is_as_long and self.shared_with(position) == len(self.shots)


class Runner:
    """Runs one bot of one file, for any number of games and threads."""

    def __init__(self, file: Path, member: str) -> None:
        self._file, self._member = file, member
        self._lock, self._numbers = Lock(), count()
        self._logs: list[_Log] = []  # The one that was played last comes first.
        self._process: StudentProcess | None = None
        self._source, self._bytes_printed = b"", 0

    def aim(self, position: Position, seeds: list[int], progress: Progress) -> list[Cell]:
        """One shot for each seed."""
        progress.check()
        while not self._lock.acquire(timeout=0.05):
            progress.check()
        try:
            return self._aim(self._running(progress), position, seeds)
        except BaseException:  # The process may still be at work, or its bot half changed.
            self._pass_on_prints()
            self.stop()
            raise
        finally:
            self._pass_on_prints()
            self._lock.release()

    def stop(self) -> None:
        """The next shot starts the process again."""
        process, self._process = self._process, None
        if process:
            process.close()
        for log in self._logs:
            log.is_alive = False

    def _running(self, progress: Progress) -> StudentProcess:
        source = source_of(self._file)
        if source != self._source:
            self.stop()
        if self._process is None:
            self._source, self._bytes_printed = source, 0
            self._process = new_process(self._file, progress).__enter__()
        self._process.progress = progress
        return self._process

    def _aim(self, process: StudentProcess, position: Position, seeds: list[int]) -> list[Cell]:
        log = next((each for each in self._logs if each.goes_on_with(position)), None)
        log = log or self._begin(process, position, seeds[0])
        self._logs = [log, *(each for each in self._logs if each is not log)]
        aimed: list[Cell] = []
        for seed in seeds:
            question = Question(position, tuple(aimed), seed)
            aimed.append(process.ask(BotChild.choose, log.number, question, _open_to(question)))
            log.shots.append((question, aimed[-1]))
        return aimed

    def _begin(self, process: StudentProcess, position: Position, seed: int) -> _Log:
        """A new game, which has been led through the shots of `position`."""
        past = self._past_of(position)
        others = self._logs[: _GAMES_KEPT - 1]
        log = _Log(next(self._numbers), past, is_alive=True)
        alive = [each.number for each in others if each.is_alive]
        first_seed = past[0][0].seed if past else seed
        process.ask(BotChild.begin, log.number, self._member, first_seed, alive)
        for question, _cell in past:
            process.ask(BotChild.replay, log.number, question, _open_to(question))
        self._logs = others
        return log

    def _past_of(self, position: Position) -> list[tuple[Question, Cell]]:
        """The questions that led here. Those of a game that was loaded can only be guessed."""
        pasts = (log.shots[: log.shared_with(position)] for log in self._logs)
        past = max(pasts, key=len, default=[])
        salvo_size = len(position.rules.fleet) if position.rules.salvo else 1
        cells = [shot.cell for shot in position.shots]
        for index in range(len(past), len(cells)):
            known = index - index % salvo_size
            question = Question(position.first(known), tuple(cells[known:index]), seed=index)
            past.append((question, cells[index]))
        return past

    def _pass_on_prints(self) -> None:
        """To standard error, so that they do not mix with a command's results."""
        if self._process and (data := self._process.printed_bytes(self._bytes_printed)):
            self._bytes_printed += len(data)
            print(data.decode(errors="replace"), end="", file=sys.stderr, flush=True)


def _open_to(question: Question) -> list[Cell]:
    return [cell for cell in open_cells(question.position) if cell not in question.aimed]


def source_of(file: Path) -> bytes:
    with naming(file.name):
        return read_bytes(file)


def new_process(file: Path, progress: Progress) -> StudentProcess:
    return StudentProcess(BotChild(file), LIMITS, progress)


_runners: dict[tuple[Path, str], Runner] = {}


def runner_for(path: Path, member: str) -> Runner:
    key = path.resolve(), member
    return _runners.setdefault(key, Runner(*key))


@atexit.register
def stop_bots() -> None:
    """End the processes of all the student's bots, and forget their games."""
    while _runners:
        _key, runner = _runners.popitem()
        runner.stop()
