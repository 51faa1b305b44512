"""The `searchlab` command: runs a command or the window, and turns errors into an exit status."""

import errno
import sys
import traceback

from searchlab.cli.interrupt import INTERRUPTED, silence, watch_for_ctrl_c
from searchlab.cli.surroundings import supply_streams
from searchlab.core.errors import OUR_FAULT, InputError, memory_errors
from searchlab.core.i18n import _

BAD_INPUT, PIPE_CLOSED = 2, 141


def execute(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        with memory_errors():
            status = _run(arguments)
        print(end="", flush=True)  # There may be no standard output to flush.
    except InputError as error:
        print("searchlab:", *str(error).splitlines(), file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print("searchlab:", _("there is not enough memory for that."), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except (Exception, SystemExit) as error:
        return _status_after(error)
    return status


def _run(arguments: list[str]) -> int:
    """With nothing to parse, the window opens sooner without the parser."""
    if arguments:
        from searchlab.cli.commands import run_command

        return run_command(arguments)
    from searchlab.ui.launch import launch

    return launch(None)


def _status_after(error: BaseException) -> int:
    cause = error.__context__ if isinstance(error, SystemExit) else error  # rich exits by itself.
    code = cause.errno if isinstance(cause, OSError) else None
    if code == errno.EINVAL and _output_is_closed():  # Windows has no other word for it.
        code = errno.EPIPE
    if code in (errno.EPIPE, errno.ENOSPC):
        silence(sys.stdout)  # Python flushes once more as it exits, and would complain again.
        if code == errno.EPIPE:
            return PIPE_CLOSED
        print("searchlab:", _("the disk is full."), file=sys.stderr)
        return BAD_INPUT
    if isinstance(error, SystemExit):
        raise error
    traceback.print_exc()
    return OUR_FAULT


def _output_is_closed() -> bool:
    try:
        print(flush=True)
    except OSError:
        return True
    return False


def main() -> None:
    supply_streams()
    watch_for_ctrl_c()
    sys.exit(execute(sys.argv[1:]))
