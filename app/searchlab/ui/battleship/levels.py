"""The switch between opponents, from the weakest to the strongest."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from searchlab.ui import theme
from searchlab.ui.battleship import marks
from searchlab.ui.widgets.buttons import Choice, Segmented
from searchlab.ui.widgets.text import markup_width

_BAR_WIDTH, _BAR_STEP, _BARS_BOTTOM = 4, 6, 25
_TEXT = 13


class LevelPicker(Segmented[str]):
    """Each level has one more signal bar than the one before."""

    def __init__(self, titles: dict[str, str], choose: Callable[[str], object]) -> None:
        super().__init__({}, choose)
        for strength, (key, title) in enumerate(titles.items(), start=1):
            self.buttons[key] = _Level(title, partial(choose, key), strength, len(titles))
            self.add(self.buttons[key])


class _Level(Choice):
    """A title under its signal bars."""

    def __init__(self, title: str, run: Callable[[], object], strength: int, bars: int) -> None:
        super().__init__(title, "", run, "segment")
        self._strength, self._bars = strength, bars

    def sizeHint(self) -> QSize:
        return QSize(markup_width(self.text(), _TEXT) + 6, 54)

    def _paint_content(self, painter: QPainter) -> None:
        lit = self._ink() if self.isChecked() or not self.isEnabled() else "muted"
        left = (self.width() - self._bars * _BAR_STEP + _BAR_STEP - _BAR_WIDTH) // 2
        for number in range(self._bars):
            height = 5 + 10 * number / max(self._bars - 1, 1)
            bar = QRectF(left + number * _BAR_STEP, _BARS_BOTTOM - height, _BAR_WIDTH, height)
            marks.fill(painter, bar, theme.colour(lit, 1 if number < self._strength else 0.25), 1.5)
        title = QRectF(0, _BARS_BOTTOM + 5, self.width(), 20)
        marks.write(painter, title, self.text(), theme.colour(self._ink()), _TEXT)
