import sys

import pytest
from PySide6.QtGui import QFont, QFontDatabase

from searchlab.ui import language
from searchlab.ui.app import App, make_window
from searchlab.ui.battleship import board_view
from searchlab.ui.jobs import Jobs
from searchlab.ui.state import recovery
from tests.ui.user import COMPILING_MS, User


def _stop_work(window):
    window.hide()
    for jobs in window.findChildren(Jobs):
        jobs.close(wait=True)


@pytest.fixture(autouse=True, scope="session")
def _font_of_windows(qapp):
    """Offscreen, Qt would take the first font that it finds. Wine has only the second of these."""
    if sys.platform == "win32":
        family = next(filter(QFontDatabase.hasFamily, ["Segoe UI", "Liberation Sans"]))
        qapp.setFont(QFont(family))


@pytest.fixture(autouse=True)
def _no_animation(monkeypatch):
    """Its frames would take most of the time that the tests of Battleship need."""
    monkeypatch.setattr(board_view, "_ANIMATION_MS", 0)


@pytest.fixture
def window(qtbot):
    window = make_window()
    qtbot.addWidget(window, before_close_func=_stop_work)
    window.resize(1280, 720)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    return window


@pytest.fixture
def settle(qtbot, window):
    """Wait until no work is running."""
    return lambda: qtbot.waitUntil(
        lambda: not any(jobs.running for jobs in window.findChildren(Jobs)), timeout=COMPILING_MS
    )


@pytest.fixture
def launch(qtbot, home, monkeypatch):
    """Starts the whole app, with its settings and its recovery, as often as a test likes."""
    monkeypatch.setattr(recovery, "DELAY_MS", 10)
    users = []

    def start(file=None):
        users.append(User(qtbot, App(home, file)))
        return users[-1]

    yield start
    for user in users:
        user.crash()
        user.window.deleteLater()
    qtbot.wait(1)
    language.apply(None)
