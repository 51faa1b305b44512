import pytest

from searchlab.ui.app import make_window
from searchlab.ui.jobs import Jobs

COMPILING_MS = 120_000  # The first test on a fresh clone waits for the kernels.


def _stop_work(window):
    window.hide()
    for jobs in window.findChildren(Jobs):
        jobs.close(wait=True)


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
