"""`python -m tests.benchmarks.endurance` is the long run."""

from searchlab.maze.session import MazeSession
from searchlab.ui.maze import saving
from searchlab.ui.maze.views.grid import GridScene
from tests.ui.driver import Driver


def test_random_use_raises_nothing_and_loses_nothing(launch, tmp_path):
    app = launch().app
    with Driver(app, tmp_path, seed=0) as driver:
        for tab in range(len(app.window.tabs)):
            app.window.show_tab(app.window.tabs[tab])
            for _action in range(80):
                driver.act()
    assert not driver.faults, driver.faults[0]


def test_the_driver_notices_a_fault(qtbot, launch, tmp_path, monkeypatch):
    user = launch()
    with Driver(user.app, tmp_path, seed=0) as driver, monkeypatch.context() as patch:
        patch.setattr(GridScene, "paint", lambda *_: 1 / 0)
        user.maze.canvas.update()
        qtbot.waitUntil(lambda: bool(driver.faults))
    assert "ZeroDivisionError" in driver.faults[0]


def test_the_driver_notices_lost_painting(launch, tmp_path, monkeypatch):
    user = launch()
    monkeypatch.setattr(MazeSession, "is_modified", False)
    with Driver(user.app, tmp_path, seed=0) as driver:
        user.paint((3, 3))
        driver.wait(0)
        user.paste("#S E#")
        driver.wait(0)
    assert "unsaved painting is gone" in driver.faults[0]


def test_painting_that_is_undone_while_a_maze_opens_is_not_taken_for_lost(launch, tmp_path):
    user = launch()
    with Driver(user.app, tmp_path, seed=0) as driver:
        user.paint((3, 3))
        driver.wait(0)
        user.window.open(tmp_path / "simple.txt")
        user.window.undo.trigger()
        user.settle()
        driver.wait(0)
    assert user.maze.file_name == "simple.txt" and not driver.faults


def test_the_driver_notices_a_save_that_differs(launch, tmp_path, monkeypatch):
    user = launch()
    monkeypatch.setattr(saving, "write_saved", lambda *_: b"#S E#")
    monkeypatch.setattr("tests.ui.driver.SUFFIXES", [".json"])
    with Driver(user.app, tmp_path, seed=0) as driver:
        (tmp_path / "missing").mkdir()
        user.keys("Ctrl+S")
    assert "out00000.json: ends" in driver.faults[0]
