"""The mistakes that only a search can make."""

from pathlib import Path
from traceback import walk_tb

from searchlab.core.i18n import _
from searchlab.core.student import faults
from searchlab.maze.model import Cell


def of_exception(error: BaseException, file: Path) -> str:
    codes = [frame.f_code for frame, _line in walk_tb(error.__traceback__)]
    what = ""
    if isinstance(error, SystemExit):
        what = _("it ended the program instead of returning a route")
    elif codes and codes[-1] is getattr(Cell.__setattr__, "__code__", None):
        what = _("a cell cannot be changed, so keep what you know of it in a dict or a set")
    elif isinstance(error, TypeError) and codes and codes[-1].co_name == "_find_path":
        what = _("it cannot be called as Class().find_path(maze, start, exit): {cause}")
        what = what.format(cause=faults.text_of(error))
    return faults.of_exception(error, file, what)
