"""Inside the student's process. One thread runs their code, and the other watches it."""

import builtins
import faulthandler
import io
import os
import shutil
import signal
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from pathlib import Path
from time import process_time
from types import FrameType
from typing import Any, NamedTuple, NoReturn, TypeVar

from searchlab.core.i18n import _, set_language
from searchlab.core.student import faults

if sys.platform != "win32":
    from resource import RUSAGE_SELF, getrusage

T = TypeVar("T")

MAX_PRINTS = 50_000  # Bytes.
PRINTS, DUMP = "prints", "dump"  # Files in the folder that the parent lends.
STACK_BYTES = (255 if sys.platform == "win32" else 1024) * 2**20  # Windows allows no more.
PATIENCE = 10  # Code that waits uses no processor. It gets this many times as long, by the clock.


class Limits(NamedTuple):
    """How much time, memory and recursion a student's code may use."""

    seconds: float  # Of processor time, with no sign of progress.
    memory: int  # Bytes.
    depth: int  # Of recursion.


class Request(NamedTuple):
    """A call that the child wants its parent to make."""

    function: Callable[..., Any]
    arguments: tuple[object, ...]


class Child(ABC):
    """The parent sends a subclass's public method with its arguments, and gets the result."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._is_busy, self._runs = False, 0  # The limits hold only while it is busy.

    @abstractmethod
    def _fault_of(self, error: BaseException) -> str:
        """One line for the student."""

    def _work_done(self) -> int:
        """Whenever this number changes, the student's code gets its whole time again."""
        return 0

    def _note_print(self, offset: int, frame: FrameType) -> None:  # noqa: B027
        """The code in `frame` is about to print, after `offset` bytes of earlier prints."""

    def _ask_parent(self, function: Callable[..., T], *arguments: object) -> T:
        """For work of ours that the student's code needs. Its time does not count against them."""
        self._is_busy = False
        self._pipe.send(Request(function, arguments))
        result: T = self._pipe.recv()
        self._is_busy = True
        return result

    def _count_run(self) -> None:
        self._runs += 1

    def main(self, pipe: Connection, folder: Path, limits: Limits) -> None:
        self._pipe, self._limits = pipe, limits
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which kills us.
        _take_over_console(folder / PRINTS, self._note_print)
        dump = os.open(folder / DUMP, os.O_WRONLY)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGPROF, dump, chain=True)  # Then the signal ends us.
        usual = threading.stack_size(STACK_BYTES)
        threading.Thread(target=self._serve, args=(pipe, dump), daemon=True).start()
        threading.stack_size(usual)
        self._watch(dump)
        # The parent left without tidying. Windows deletes no file that is open.
        for file in 1, 2, dump:
            os.close(file)
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)

    def _serve(self, pipe: Connection, dump: int) -> None:
        faulthandler.enable(dump)  # From this thread, or it cannot report this stack's overflow.
        with suppress(EOFError, OSError):  # The parent has gone.
            while True:
                method, arguments, self._limits, language = pipe.recv()
                set_language(language)  # The parent's, which may not be the system's.
                self._runs += 1
                self._is_busy = True
                self._wind_timers(dump)
                sys.setrecursionlimit(self._limits.depth)
                try:
                    reply = method(self, *arguments), ""
                except BaseException as error:
                    reply = None, self._fault_of(error)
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
            signs = self._runs, self._work_done(), len(sys.modules)  # Imports can be slow.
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
    """It tells of each print, so that the print can be shown at its step."""

    def __init__(self, stream: int, note_print: Callable[[int, FrameType], None]) -> None:
        file = io.FileIO(stream, "w", closefd=False)
        super().__init__(file, "utf-8", "replace", write_through=True)
        self._note_print = note_print

    def write(self, text: str) -> int:
        self._note_print(os.fstat(self.fileno()).st_size, sys._getframe(1))
        return super().write(text)


def _take_over_console(prints: Path, note_print: Callable[[int, FrameType], None]) -> None:
    """Unbuffered, so that a crash loses nothing."""

    def refuse_input(prompt: object = "") -> NoReturn:
        raise EOFError(_("input() cannot be used, as there is nowhere to type"))

    file = os.open(prints, os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(file, stream)
    os.close(file)
    sys.stdout, sys.stderr = _Console(1, note_print), _Console(2, note_print)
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
