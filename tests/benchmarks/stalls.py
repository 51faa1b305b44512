"""The longest that the window fails to answer, during each kind of long work."""

import tempfile
from pathlib import Path
from unittest.mock import patch

from searchlab.battleship.rules import RUSSIAN, Rules
from searchlab.maze.session.commands import PlaceEndCommand
from searchlab.ui.pauses import prepare_tabs
from tests.benchmarks.frames import open_generated
from tests.benchmarks.opening import write_graph, write_text
from tests.benchmarks.reporting import report
from tests.benchmarks.window import Driven


def save(app, action, file):
    from PySide6.QtWidgets import QFileDialog

    with (
        patch.object(QFileDialog, "getSaveFileName", return_value=(str(file), "")),
        app.watching(f"Saving {file.name}"),
    ):
        action.trigger()
        app.settle()
    assert file.exists()


def drag(app, moves=200):
    session, searches = app.session, set()
    session.events.searched.subscribe(
        lambda: searches.add(id(session.search) if session.search else None)
    )
    with app.watching(f"Dragging the exit by {moves} moves over 4001×4001"):
        for move in range(moves):
            place = 3999 - 2 * move, 3999
            session.edits.run(PlaceEndCommand(session, "exit", place, "drag"))
            app.wait_while(lambda: False)
        app.settle()
    assert session.search.maze.exit_at == place
    report("Searches that the drag ran", len(searches - {None}), "")


def use_files(app, folder):
    tab = app.tab
    huge = write_graph(folder, 1_000_000).rename(folder / "million.txt")
    for file in (huge, write_graph(folder), write_text(folder)):
        with app.watching(f"Opening {file.name}"):
            app.open(file)
    for name in ("2001.json", "2001.txt", "2001.png"):
        save(app, tab.save, folder / name)
    with app.watching("Opening 2001.json"):
        app.open(folder / "2001.json")
    save(app, tab.exports.view, folder / "search.gif")
    save(app, tab.exports.view, folder / "view.png")
    save(app, tab.exports.steps, folder / "steps.csv")


def main():
    app = Driven()
    with app.watching("Importing and building the other tabs, after the launch"):
        app.wait_while(prepare_tabs(app.window).isActive)
    with tempfile.TemporaryDirectory() as folder:
        use_files(app, Path(folder))
        with app.watching("Generating and solving 4001×4001"):
            open_generated(app, 4001)
        drag(app)
        _maze, battleship, compare = app.window.tabs
        for tab in (compare, battleship):
            with app.watching(f"Opening the {tab.title} tab for the first time"):
                app.window.show_tab(tab)
                app.settle()
        with app.watching("A new game of Battleship, with other rules"):
            battleship.session.new_game(Rules(12, 12, RUSSIAN.fleet))
            app.settle()
        app.window.show_tab(compare)
        compare.bench.mazes.mazes.add_open_maze()
        app.settle()
        with app.watching("Comparing, with the 4001×4001 maze, and writing the report"):
            compare.bench.run.click()
            app.settle()
            compare.bench.save(Path(folder))
            app.settle()
