import ctypes.util
import sys
from dataclasses import replace

import pytest

from searchlab.core.errors import InputError
from searchlab.core.work import Progress
from searchlab.maze.builders import read_blueprint
from searchlab.maze.builders.base import Source
from searchlab.maze.document import Origin, open_document
from searchlab.maze.playable import run_searches
from searchlab.maze.settings import Pane
from searchlab.search.rules import Rules


def blueprint_of(data, **options):
    return read_blueprint(Source(data, **options))


def maze_of(data, walls=None):
    """The maze in a file with these bytes, as the window opens it."""
    return open_document(Origin("maze", lambda: data, walls=walls), Progress()).build(Progress())


def search_of(maze, algorithm, **rules):
    """A search as the window has it."""
    document = open_document(Origin("", maze), Progress())
    document = replace(document, panes=(Pane(algorithm, Rules(**rules)),))
    [search] = run_searches(document, maze, {}, Progress())
    return search


class InlineRunner:
    """A Runner that does the work at once, so that models can be tested without threads."""

    def submit(self, kind, work, done, failed):
        try:
            result = work(Progress())
        except InputError as error:
            failed(error)
        else:
            done(result)

    def drop(self, kind):
        pass


def skip_unless_svg_can_be_drawn():
    if sys.platform == "win32" and not ctypes.util.find_library("bcryptprimitives"):
        pytest.skip("resvg needs bcryptprimitives.dll, which Windows has and Wine 8 lacks.")
