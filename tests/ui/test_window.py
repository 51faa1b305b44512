import threading

from PySide6.QtWidgets import QApplication

from searchlab.ui.jobs import Jobs
from searchlab.ui.widgets import status
from searchlab.ui.widgets.text import Label


def test_keys_choose_the_tab_and_list_only_its_keys(qtbot, window, settle):
    def listed():
        qtbot.keySequence(window, "F1")
        popover = QApplication.activePopupWidget()
        texts = {label.text() for label in popover.findChildren(Label)}
        popover.close()
        return texts

    assert "Zoom in" in listed()
    qtbot.keySequence(window, "Ctrl+2")
    assert window.new_button.text() == "New game"
    assert "Zoom in" not in listed()


def test_every_tab_fits_a_projector(window, settle):
    window.resize(1024, 700)
    for tab in window.tabs:
        window.show_tab(tab)
        settle()
        QApplication.processEvents()
        assert window.size().toTuple() == (1024, 700)


def test_only_the_newest_job_of_a_kind_calls_back(qtbot, window):
    jobs, results, gate = Jobs(window), [], threading.Event()
    for number in range(3):
        jobs.submit(
            "kind", lambda _p, n=number: gate.wait(30) and n, results.append, results.append
        )
    gate.set()
    qtbot.waitUntil(lambda: not jobs.running)
    assert results == [2]


def test_only_the_clock_moves_the_progress_bar(qtbot, window, settle, monkeypatch):
    def work(progress):
        progress.begin("Working…", 2)
        progress.advance()
        begun.set()
        gate.wait(30)

    settle()
    monkeypatch.setattr(status, "_PATIENCE", -1)
    tab, begun, gate = window.tabs[0], threading.Event(), threading.Event()
    tab.jobs.submit("test", work, id, tab.report)
    begun.wait(30)
    tab.say("In the middle of a change")
    assert tab.status.bar.value() != 50
    qtbot.waitUntil(lambda: tab.status.bar.value() == 50)
    gate.set()
