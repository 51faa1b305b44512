"""In each language: nothing clipped, nothing unnamed, nothing left in English."""

import re
from random import Random

import pytest
from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAction,
    QFont,
    QFontDatabase,
    QFontInfo,
    QFontMetrics,
    QPainter,
)
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu, QMessageBox, QWidget

from searchlab.core import i18n, timing
from searchlab.ui import language
from searchlab.ui.battleship import tab as battleship_tab
from searchlab.ui.battleship.pages import play
from searchlab.ui.maze.panels.code_view import CodeView
from searchlab.ui.widgets import text as labels
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.window import Window
from tests.ui.tour import Tour

SMALLEST = QSize(960, 540)  # A full-HD screen at 200%.
NAMES = (
    "SearchLab|English|Python|IDDFS|[BD]FS|IDA|Berkeley|PDF|Letter|GIF|PNG|JSON|print|get_neighbors"
)
KEYS = "Ctrl|Shift|Enter|Esc|Home|End|PgUp|PgDown"
FILES_AND_MARKUP = r"[\w-]+\.(txt|jpg|png|py|json)|<[^>]*>"


@pytest.fixture(params=i18n.LANGUAGES, autouse=True)
def code(request, qapp, monkeypatch):
    monkeypatch.setattr(timing, "RESOLVED_SECONDS", 1e-6)
    monkeypatch.setattr(battleship_tab, "Random", lambda: Random(0))
    monkeypatch.setattr(play, "BOT_PAUSE_MS", 0)
    language.apply(request.param)
    yield request.param
    language.apply(None)


@pytest.fixture(params=["the system's font", "DejaVu Sans"])
def family(request, qapp, monkeypatch):
    """DejaVu Sans is the widest that we meet, and the one that the bootstrap installs."""
    usual = qapp.font()
    if request.param == "DejaVu Sans":
        if QFontInfo(usual).family() == request.param or not QFontDatabase.hasFamily(request.param):
            pytest.skip("It is the system's font, or is not installed.")
        qapp.setFont(QFont(request.param))
    labels._runs.cache_clear()
    yield
    qapp.setFont(usual)
    labels._runs.cache_clear()


def painted(front):
    """All the text that our own widgets paint, and what of it does not fit."""
    texts, cut, draw, elide = [], [], QPainter.drawText, QFontMetrics.elidedText

    def draw_text(painter, *arguments):
        box, text = arguments[0], arguments[-1]
        if not isinstance(painter.device(), CodeView):
            texts.append(text)
        if isinstance(box, QRect | QRectF) and box.width() and len(text) > 3:
            cut.extend([text] * (painter.fontMetrics().horizontalAdvance(text) > box.width() + 1))
        return draw(painter, *arguments)

    def elided(metrics, text, *arguments):
        shown = elide(metrics, text, *arguments)
        cut.extend([text] * (shown != text))
        return shown

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(QPainter, "drawText", draw_text)
        patch.setattr(QFontMetrics, "elidedText", elided)
        front.grab()
    return texts, cut


def shown(front):
    return [front, *(each for each in front.findChildren(QWidget) if each.isVisible())]


def shortened(front):
    """In a small window, a line may end with "…"."""
    return painted(front)[1]


def clipped(front):
    for each in shown(front)[1:]:
        parent = each.parentWidget()
        scrolls = parent.parent() and parent.parent().inherits("QAbstractScrollArea")
        if not (scrolls or each.isWindow() or parent.rect().contains(each.geometry())):
            yield f"{type(each).__name__} sticks out of {type(parent).__name__}"
        if isinstance(each, QLabel) and each.heightForWidth(each.width()) > each.height():
            yield each.text()
        if (
            isinstance(each, Button)
            and not each.icon_name
            and each.width() < each.sizeHint().width() - 20
        ):
            yield each.text()
        if each.inherits("QScrollArea") and each.widget().width() > each.viewport().width():
            yield each.parent()


def clipped_when_small(front):
    """A menu scrolls if it must. Anything else has to fit."""
    size = front.size()
    if isinstance(front, Window):
        front.resize(SMALLEST)
        lay_out()
    if front.size().boundedTo(SMALLEST) != front.size() and type(front) is not QMenu:
        yield front.size()
    yield from clipped(front)
    front.resize(size)
    lay_out()


def lay_out():
    for _level in range(6):  # One layout's change asks the next one to follow.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def english(front):
    texts = painted(front)[0] + [action.text() for action in front.findChildren(QAction)]
    for each in shown(front):
        texts += [each.toolTip(), each.accessibleName(), each.windowTitle()]
        texts += [each.text()] if isinstance(each, QLabel) else []
    for text in texts:
        if re.search("[A-Za-z]{3}", re.sub(f"{FILES_AND_MARKUP}|{NAMES}|{KEYS}", "", text)):
            yield text


def controls(front):
    for each in shown(front):
        takes_input = (
            isinstance(each, QAbstractButton) or each.focusPolicy() & Qt.FocusPolicy.TabFocus
        )
        if takes_input and each.isEnabled() and not each.focusProxy():
            yield each


def unnamed(front):
    for each in controls(front):
        if not QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name).strip():
            yield each


def unreachable(front):
    """By the Tab key."""
    missed, focused = set(controls(front)), front.focusWidget()
    for _ in range(len(missed) + 1):
        front.focusNextChild()
        missed.discard(front.focusWidget())
    if focused:
        focused.setFocus()
    return [] if isinstance(front, QMenu) else missed


def test_every_screen(code, family, qtbot, window, settle, tmp_path):
    checks = [shortened, clipped, unnamed, unreachable, clipped_when_small]
    if code != "en":
        checks.append(english)
    faults = {}
    for stop, front in Tour(qtbot, window, settle, tmp_path):
        for check in checks:
            faults.update({(check.__name__, str(fault)): stop for fault in check(front)})
    assert not faults, "\n".join(f"{stop}: {fault}" for fault, stop in faults.items())


def test_qts_own_buttons_change_language_too(code, qtbot):
    box = QMessageBox(standardButtons=QMessageBox.StandardButton.Cancel)
    qtbot.addWidget(box)
    assert box.buttons()[0].text().replace("&", "") == i18n._("Cancel")
