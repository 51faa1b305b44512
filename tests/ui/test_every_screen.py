"""In each language and at 1280×720: nothing clipped, nothing unnamed, nothing left in English."""

import re
from random import Random

import pytest
from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QAccessible, QAction, QFontMetrics, QPainter
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu, QMessageBox, QWidget

from searchlab.core import i18n, timing
from searchlab.ui import language, theme
from searchlab.ui.battleship import tab as battleship_tab
from searchlab.ui.battleship.pages import play
from searchlab.ui.maze.panels.code_view import CodeView
from searchlab.ui.widgets.buttons import Button
from tests.ui.tour import Tour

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


def clipped(front):
    yield from painted(front)[1]
    if front.size().boundedTo(QSize(1280, 720)) != front.size():
        yield front.size()
    for each in shown(front):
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


def test_every_screen(code, qtbot, window, settle, tmp_path):
    # The layout is made for fonts like Noto Sans and Segoe UI. DejaVu Sans is a tenth wider.
    is_usual_font = QFontMetrics(theme.font()).horizontalAdvance("Осталось расстановок") < 160
    checks = [*[clipped] * is_usual_font, *[english] * (code != "en"), unnamed, unreachable]
    faults = {}
    for stop, front in Tour(qtbot, window, settle, tmp_path):
        for check in checks:
            faults.update({(check.__name__, str(fault)): stop for fault in check(front)})
    assert faults == {}


def test_qts_own_buttons_change_language_too(code, qtbot):
    box = QMessageBox(standardButtons=QMessageBox.StandardButton.Cancel)
    qtbot.addWidget(box)
    assert box.buttons()[0].text().replace("&", "") == i18n._("Cancel")
