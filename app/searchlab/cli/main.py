"""The `searchlab` command: finds the sub-command, and turns errors into an exit status."""

import errno
import sys
import traceback
from pathlib import Path

from cyclopts import App, CycloptsError

from searchlab.cli.interrupt import INTERRUPTED, silence, watch_for_ctrl_c
from searchlab.cli.surroundings import supply_streams
from searchlab.cli.wording import Help, complaint
from searchlab.core.errors import OUR_FAULT, InputError, memory_errors
from searchlab.core.i18n import _

BAD_INPUT, PIPE_CLOSED = 2, 141


def _version() -> str:
    from importlib.metadata import version

    return version("searchlab")


app = App(
    name="searchlab",
    version=_version,
    help=_("Watch search algorithms solve mazes, and play Battleship against exact odds."),
    help_epilogue=_(
        "With no command, the window opens. "
        "Exit status: 0 done, 1 no route, 2 bad input, 3 a fault in SearchLab."
    ),
    help_formatter=Help(),
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)
# Named, not imported, so that opening the window loads none of them.
app.command(
    "searchlab.cli.solve:solve", name="solve", help=_("Find the route through a maze or a graph.")
)
app.command("searchlab.cli.generate:generate", name="generate", help=_("Make a new maze."))
app.command("searchlab.cli.compare:compare", name="compare", help=_("Compare the algorithms."))
app.command("searchlab.cli.odds:odds", name="odds", help=_("Give a Battleship position's odds."))
app.command("searchlab.cli.tournament:tournament", name="tournament", help=_("Compare the bots."))


@app.default
def open_window(file: Path | None = None, /) -> int:
    """Open the window.

    Parameters
    ----------
    file
        A file to open in the window.
    """
    from searchlab.ui.launch import launch

    return launch(file)


def execute(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        with memory_errors():
            status = app(arguments, exit_on_error=False, print_error=False)
        print(end="", flush=True)  # There may be no standard output to flush.
    except (InputError, CycloptsError) as error:
        print("searchlab:", *complaint(error).splitlines(), file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print("searchlab:", _("there is not enough memory for that."), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except (Exception, SystemExit) as error:
        return _status_after(error)
    return status or 0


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
