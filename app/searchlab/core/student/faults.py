"""Puts what went wrong in a student's code into one line, with the place."""

import linecache
import re
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from textwrap import shorten
from traceback import walk_tb

from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.core.student.loading import is_students

# How a dump of the stack begins when the process stopped itself. The last is faulthandler's word.
STALLED, SWOLLEN, _WAITED = "Stalled", "Memory", "Timeout"

Place = tuple[str, int]  # A file, and a line of it.


class WrongAnswer(InputError):
    """The student's code ran well, but what it returned at `place` cannot be used."""

    def __init__(self, message: str, place: Place) -> None:
        super().__init__(message)
        self.place = place


def of_exception(error: BaseException, file: Path, what: str = "") -> str:
    """The caller gives `what` if it has better words for this error."""
    places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    if isinstance(error, WrongAnswer):
        places.append(error.place)
    return _placed(what or _in_words(error), reversed(places), file)


def text_of(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return error.msg
    return shorten(str(error), 200, placeholder="…")


def _in_words(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return _("it ran out of memory")
    if isinstance(error, RecursionError):
        return _("the recursion never ends (RecursionError)")
    return f"{type(error).__name__}: {text_of(error)}".removesuffix(": ")


def of_death(dump: str, status: int | None, file: Path, when_stalled: str) -> str:
    """From what faulthandler wrote as the process ended."""
    is_out_of_time = sys.platform != "win32" and status == -signal.SIGPROF
    if dump.startswith(STALLED) or is_out_of_time:
        what = when_stalled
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
