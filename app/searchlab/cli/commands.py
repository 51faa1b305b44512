"""The table of sub-commands, and the parsing of a command line."""

from pathlib import Path

from cyclopts import App, CycloptsError

from searchlab.cli.wording import Help, complaint
from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.core.resources import installed_version

app = App(
    name="searchlab",
    version=installed_version,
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


def run_command(arguments: list[str]) -> int:
    try:
        return app(arguments, exit_on_error=False, print_error=False) or 0
    except CycloptsError as error:
        raise InputError(complaint(error)) from error
