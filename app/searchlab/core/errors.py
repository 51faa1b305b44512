"""Errors that are the input's fault, and so deserve a message rather than a traceback."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager

from searchlab.core.i18n import _

OUR_FAULT = 3  # The exit status after any other error.


class InputError(Exception):
    """Bad input. The message is one line, written for the user, and names the cause."""


@contextmanager
def naming(source: object, kind: type[InputError] = InputError) -> Iterator[None]:
    """Put a file's name in front of any InputError, so that inner code need not know it."""
    try:
        yield
    except InputError as error:
        raise kind(f"{source}: {error}") from error


def cause_of(error: OSError) -> str:
    """The system's own words are English, so the commonest causes have ours."""
    causes: dict[int | None, str] = {
        errno.EACCES: _("Permission denied"),
        errno.ENOENT: _("No such file or directory"),
        errno.ENOSPC: _("No space left on device"),
        errno.EROFS: _("Read-only file system"),
    }
    return causes.get(error.errno) or str(error.strerror)


@contextmanager
def memory_errors() -> Iterator[None]:
    """OpenCV has an error of its own for running out of memory. Raise Python's in its place."""
    try:
        yield
    except Exception as error:
        if type(error).__module__ == "cv2" and re.search("Insufficient mem|bad.alloc", str(error)):
            raise MemoryError from error
        raise
