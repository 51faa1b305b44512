import logging
import sys
import threading

import pytest
from PySide6.QtWidgets import QApplication

from searchlab.core import log as fault_log
from searchlab.ui import faults
from searchlab.ui.maze.views.grid import GridScene

MESSAGE = "That was a fault in SearchLab"


def fail(*_arguments):
    raise ValueError("<b>boom</b>")


@pytest.fixture
def log(person, home, monkeypatch):
    """Catches faults as a real launch does, in place of pytest."""
    for owner, hook in (sys, "excepthook"), (sys, "unraisablehook"), (threading, "excepthook"):
        monkeypatch.setattr(owner, hook, getattr(owner, hook))
    monkeypatch.setattr(logging, "raiseExceptions", True)
    monkeypatch.setattr(fault_log, "LOG_BYTES", 20_000)
    catcher = faults.Faults(lambda: person.tab.banner)
    handlers = logging.root.handlers.copy()
    fault_log.start_log()
    catcher.catch_all()
    yield home / "log.txt"
    for handler in set(logging.root.handlers) - set(handlers):
        logging.root.removeHandler(handler)
        handler.close()


def in_a_slot(person):
    person.window.undo_button.setEnabled(True)
    person.window.undo_button.clicked.connect(fail)
    person.press(person.window.undo_button)


def in_a_job(person):
    person.tab.jobs.submit("test", fail, print, person.tab.report)


def after_a_job(person):
    person.tab.jobs.submit("test", id, fail, person.tab.report)


def in_a_thread(_person):
    threading.Thread(target=fail).start()


@pytest.mark.parametrize("cause", [in_a_slot, in_a_job, after_a_job, in_a_thread])
def test_a_fault_is_said_logged_and_survived(person, log, cause):
    cause(person)
    person.qtbot.waitUntil(lambda: person.banner.startswith(MESSAGE))
    person.press(person.tab.banner.action)
    for text in QApplication.clipboard().text(), log.read_text("utf-8"):
        assert "SearchLab 0." in text and "in fail" in text and "ValueError: <b>boom</b>" in text
    person.key("Right")
    assert person.session.playback.step == 1 and person.tab.status.bar.isHidden()


def test_a_failing_paint_is_said_once(person, log, monkeypatch):
    paints = []
    monkeypatch.setattr(GridScene, "paint", lambda *_: fail(paints.append(1)))
    person.canvas.update()
    person.qtbot.waitUntil(lambda: person.banner.startswith(MESSAGE))
    before = len(paints)
    person.tab.banner.hide()
    person.canvas.update()
    person.qtbot.waitUntil(lambda: len(paints) > before)
    QApplication.processEvents()
    assert (person.banner, log.read_text("utf-8").count("Traceback")) == ("", 1)


def test_the_log_is_bounded(log):
    for _line in range(100):
        logging.warning("x" * 1000)
    assert 0 < sum(file.stat().st_size for file in log.parent.iterdir()) <= 2 * fault_log.LOG_BYTES


def test_a_log_that_cannot_be_written_is_no_further_fault(person, log):
    log.parent.rmdir()
    in_a_slot(person)
    person.qtbot.waitUntil(lambda: person.banner.startswith(MESSAGE))
