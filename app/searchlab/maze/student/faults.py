"""Puts what went wrong in a student's code into one line, with the place."""

import linecache
import re
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from textwrap import shorten
from traceback import walk_tb

from searchlab.core.i18n import _
from searchlab.maze.model import Cell, MazeError
from searchlab.maze.student.loading import is_students

# How a dump of the stack begins when the process stopped itself. The last is faulthandler's word.
STALLED, SWOLLEN, _WAITED = "Stalled", "Memory", "Timeout"

Place = tuple[str, int]  # A file, and a line of it.


def of_exception(error: BaseException, file: Path) -> str:
    frames = list(walk_tb(error.__traceback__))
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    text = shorten(str(error), 200, placeholder="…")
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
        text = error.msg
    what = f"{type(error).__name__}: {text}".removesuffix(": ")
    if isinstance(error, MazeError):
        what = str(error)
    elif isinstance(error, SystemExit):
        what = _("it ended the program instead of returning a route")
    elif isinstance(error, MemoryError):
        what = _("it ran out of memory")
    elif isinstance(error, RecursionError):
        what = _("the recursion never ends (RecursionError)")
    elif frames and frames[-1][0].f_code is getattr(Cell.__setattr__, "__code__", None):
        what = _("a cell cannot be changed, so keep what you know of it in a dict or a set")
    elif isinstance(error, TypeError) and frames and frames[-1][0].f_code.co_name == "_find_path":
        what = _("it cannot be called as Class().find_path(maze, start, exit): {cause}")
        what = what.format(cause=text)
    return _placed(what, reversed(places), file)


def of_death(dump: str, status: int | None, file: Path) -> str:
    """From what faulthandler wrote as the process ended."""
    is_out_of_time = sys.platform != "win32" and status == -signal.SIGPROF
    if dump.startswith(STALLED) or is_out_of_time:
        what = _("stopped in what looks like an endless loop, as it reached no new cell")
    elif dump.startswith(_WAITED):
        what = _("stopped after a long wait, perhaps on an empty queue")
    elif dump.startswith(SWOLLEN):
        what = _("it ran out of memory")
    elif dump:
        what = _("Python crashed, which recursion that is too deep can cause")
    else:
        what = _("its process ended without an answer, with status {status}.").format(status=status)
    # faulthandler writes only ASCII, and escapes the rest.
    dump = re.sub(r"\\(x[89a-f][\da-f]|u[\da-f]{4}|U[\da-f]{8})", _unescape, dump)
    places = [(name, int(line)) for name, line in re.findall(r'File "(.+)", line (\d+)', dump)]
    return _placed(what, places, file)


def _placed(what: str, innermost_first: Iterable[Place], file: Path) -> str:
    for name, number in innermost_first:
        if is_students(Path(name), file):
            source = shorten(linecache.getline(name, number), 120, placeholder="…")
            linecache.clearcache()  # The student is about to change that line.
            message = _("{file}, line {number}: {what}, in: {source}")
            return message.format(
                file=Path(name).name, number=number, what=what.rstrip("."), source=source
            )
    return f"{file.name}: {what}"


def _unescape(match: re.Match[str]) -> str:
    return chr(int(match[1][1:], 16))
