"""Inside the student's process. One thread runs their code, and the other watches it."""

import builtins
import faulthandler
import io
import os
import shutil
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from pathlib import Path
from time import perf_counter, process_time
from typing import Any, NamedTuple, NoReturn

from searchlab.core.i18n import _, language, set_language
from searchlab.core.timing import RESOLVED_SECONDS
from searchlab.maze.model import Maze, Nodes
from searchlab.maze.student import faults
from searchlab.maze.student.calls import Call, OwnSearch, Result, Understanding
from searchlab.maze.student.loading import Script
from searchlab.maze.student.recorder import MAX_PRINTS, CallRecorder
from searchlab.maze.student.searches import Searches

if sys.platform != "win32":
    from resource import RUSAGE_SELF, getrusage

PRINTS, DUMP = "prints", "dump"  # Files in the folder that the parent lends.
STACK_BYTES = (255 if sys.platform == "win32" else 1024) * 2**20  # Windows allows no more.
PATIENCE = 10  # Code that waits uses no processor. It gets this many times as long, by the clock.


class Limits(NamedTuple):
    """How much time, memory and recursion a student's code may use."""

    seconds: float  # Of processor time, with no sign of progress.
    memory: int  # Bytes.
    depth: int  # Of recursion.


class Child:
    """The parent sends one of the public methods with its arguments, and gets the result."""

    _searches: Searches
    _search: OwnSearch

    def __init__(self, file: Path, recorder: CallRecorder, folder: Path, limits: Limits) -> None:
        self._file, self._recorder, self._folder, self._limits = file, recorder, folder, limits
        self._is_busy, self._runs = False, 0
        self._language = language()  # The parent's, which may not be the system's.

    def load(self) -> None:
        self._searches = Searches(Script(self._file), self._count_run)

    def names(self) -> list[str]:
        return self._searches.names()

    def choose(self, name: str | None) -> Understanding:
        self._search = self._searches.choose(name)
        return self._search.understanding

    def search(self, maze: Maze) -> tuple[Result, float]:
        """The answer, and the seconds that it took with recording."""
        self._recorder.begin(maze)
        call, answer, seconds = self._run(maze, self._recorder)
        return call.read(answer), seconds

    def time(self, maze: Maze, repeats: int) -> tuple[Nodes, list[float]]:
        """The last run's route, and the seconds of each. A quick run is the mean of many."""
        samples = []
        for _repeat in range(repeats):
            runs: list[float] = []
            began = perf_counter()
            while not runs or perf_counter() - began < RESOLVED_SECONDS:
                call, answer, seconds = self._run(maze, None)
                runs.append(seconds)
            samples.append(sum(runs) / len(runs))
        return call.read(answer).route, samples

    def _run(self, maze: Maze, recorder: CallRecorder | None) -> tuple[Call, Any, float]:
        """A large maze takes a while to prepare, and a long route to check. Neither is theirs."""
        self._is_busy = False
        call = self._search.prepare(maze, recorder)
        self._count_run()
        self._is_busy = True
        began = perf_counter()
        answer = call.run()
        seconds = perf_counter() - began
        self._is_busy = False
        return call, answer, seconds

    def _count_run(self) -> None:
        self._runs += 1

    def main(self, pipe: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which kills us.
        set_language(self._language)
        _take_over_console(self._folder / PRINTS, self._recorder)
        dump = os.open(self._folder / DUMP, os.O_WRONLY)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGPROF, dump, chain=True)  # Then the signal ends us.
        usual = threading.stack_size(STACK_BYTES)
        threading.Thread(target=self._serve, args=(pipe, dump), daemon=True).start()
        threading.stack_size(usual)
        self._watch(dump)
        shutil.rmtree(self._folder, ignore_errors=True)  # The parent left without tidying.
        os._exit(0)

    def _serve(self, pipe: Connection, dump: int) -> None:
        faulthandler.enable(dump)  # From this thread, or it cannot report this stack's overflow.
        with suppress(EOFError, OSError):  # The parent has gone.
            while True:
                method, arguments, self._limits = pipe.recv()
                self._runs += 1
                self._is_busy = True
                self._wind_timers(dump)
                sys.setrecursionlimit(self._limits.depth)
                try:
                    reply = method(self, *arguments), ""
                except BaseException as error:
                    reply = None, faults.of_exception(error, self._file)
                self._is_busy = False
                with suppress(Exception):  # They may have put anything there.
                    sys.stdout.flush()
                pipe.send(reply)

    def _watch(self, dump: int) -> None:
        """Until the parent has gone, end this process if it stalls or swells."""
        parent, memory_before = parent_process(), _peak_memory()
        assert parent is not None
        last_signs, since = None, process_time()
        while parent.is_alive():
            signs = self._runs, self._recorder.reached, len(sys.modules)  # Imports can be slow.
            if signs != last_signs or not self._is_busy:
                last_signs, since = signs, process_time()
                self._wind_timers(dump)
            if process_time() - since > self._limits.seconds:
                _stop(faults.STALLED, dump)
            if _peak_memory() - memory_before > min(self._limits.memory, _spare_memory()):
                _stop(faults.SWOLLEN, dump)
            with suppress(OSError):
                if os.fstat(1).st_size > MAX_PRINTS:
                    os.ftruncate(1, MAX_PRINTS + 1)  # The odd byte shows that there was more.
            parent.join(0.05)

    def _wind_timers(self, dump: int) -> None:
        """A loop inside C code gives the watching thread no turn. These timers need none."""
        faulthandler.dump_traceback_later(self._limits.seconds * PATIENCE, file=dump, exit=True)
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, self._limits.seconds + 1)


def _stop(reason: str, dump: int) -> NoReturn:
    os.write(dump, f"{reason}\n".encode())
    faulthandler.dump_traceback(dump)
    os._exit(1)


class _Console(io.TextIOWrapper):
    """It tells the recorder of each print, so that the print can be shown at its step."""

    def __init__(self, stream: int, recorder: CallRecorder) -> None:
        file = io.FileIO(stream, "w", closefd=False)
        super().__init__(file, "utf-8", "replace", write_through=True)
        self._recorder = recorder

    def write(self, text: str) -> int:
        self._recorder.note_print(os.fstat(self.fileno()).st_size, sys._getframe(1))
        return super().write(text)


def _take_over_console(prints: Path, recorder: CallRecorder) -> None:
    """Unbuffered, so that a crash loses nothing."""

    def refuse_input(prompt: object = "") -> NoReturn:
        raise EOFError(_("input() cannot be used, as there is nowhere to type"))

    file = os.open(prints, os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(file, stream)
    sys.stdout, sys.stderr = _Console(1, recorder), _Console(2, recorder)
    builtins.input = refuse_input


def _peak_memory() -> int:
    if sys.platform == "win32":
        return 0  # There, only the time limit bounds it.
    with suppress(OSError, StopIteration), Path("/proc/self/status").open("rb") as status:
        # On Linux, the peak that getrusage gives starts from the parent's.
        return next(int(line.split()[1]) for line in status if line.startswith(b"VmHWM")) * 1024
    return getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _spare_memory() -> int:
    """Half of the machine's."""
    if sys.platform == "win32":
        return 0
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
