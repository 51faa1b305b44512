"""The `searchlab` command: finds the sub-command, and turns errors into an exit status."""

import os
import sys
import traceback
from importlib.metadata import version
from pathlib import Path

from cyclopts import App, CycloptsError

from searchlab.core.errors import InputError
from searchlab.core.i18n import _

BAD_INPUT, OUR_FAULT, INTERRUPTED, PIPE_CLOSED = 2, 3, 130, 141

app = App(
    name="searchlab",
    version=lambda: version("searchlab"),
    help=_("Watch search algorithms solve mazes, and play Battleship against exact odds."),
    help_epilogue=_(
        "With no command, the window opens. "
        "Exit status: 0 done, 1 no route, 2 bad input, 3 a fault in SearchLab."
    ),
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
    from searchlab.ui.app import run

    return run(file)


def execute(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        status = app(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except (InputError, CycloptsError) as error:
        print("searchlab:", *str(error).splitlines(), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except Exception:
        traceback.print_exc()
        return OUR_FAULT
    return status or 0


def main() -> None:
    sys.exit(execute(sys.argv[1:]))
