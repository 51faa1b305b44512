"""Asks how a new maze is to be generated."""

import secrets
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from searchlab.core.i18n import _
from searchlab.maze.generators import GENERATORS, MIN_SIDE, Recipe
from searchlab.maze.model import MAX_SIDE
from searchlab.ui.widgets.buttons import Button, DropDown
from searchlab.ui.widgets.layout import STRETCH, column, row
from searchlab.ui.widgets.slider import LabelledSlider
from searchlab.ui.widgets.text import Label, Paragraph

_SEEDS = 1_000_000


class RecipeForm(QWidget):
    """The fields for a Recipe: the method, the size, the loops and the seed."""

    def __init__(self, make: Callable[[Recipe], object]) -> None:
        super().__init__()
        self._make, self._method, self._percent = make, Recipe.method, 0
        labels = {key: _(each.label) for key, each in GENERATORS.items() if each.is_random}
        self.method = DropDown(labels, self._set_method)
        self._summary = Paragraph(muted=True)
        self.columns = _number(_("Width"), MIN_SIDE, MAX_SIDE, Recipe.width)
        self.rows = _number(_("Height"), MIN_SIDE, MAX_SIDE, Recipe.height)
        self.seed = _number(_("Seed"), 0, _SEEDS, 0)
        self.seed.setSpecialValueText(_("any"))
        self.loops = LabelledSlider(_("Loops"), self._set_loops)
        self.generate = Button(_("Generate"), "shuffle", lambda: self.make(self._method), "filled")
        self.setLayout(
            column(
                Label(_("<b>Generate a maze</b>")),
                row(Label(_("Size")), STRETCH, self.columns, Label("×"), self.rows, gap=6),
                row(Label(_("Method")), STRETCH, self.method, gap=0),
                self._summary,
                row(Label(_("Seed")), STRETCH, self.seed),
                self.loops,
                STRETCH,
                self.generate,
                gap=8,
                margins=(14, 8, 8, 8),
            )
        )
        self.setFixedWidth(270)
        self._set_method(self._method)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.generate.click()
        else:
            event.ignore()

    def _set_method(self, method: str) -> None:
        self._method = method
        self.method.show_value(method)
        self._summary.setText(_(GENERATORS[method].summary))
        self.loops.setVisible(GENERATORS[method].is_tree)
        self._set_loops(self._percent)

    def _set_loops(self, percent: int, _gesture: object = None) -> None:
        self._percent = percent
        self.loops.show_value(percent, 0, 100, f"{percent}%")

    def make(self, method: str) -> None:
        seed = self.seed.value() or 1 + secrets.randbelow(_SEEDS)
        size, loops = (self.columns.value(), self.rows.value()), self._percent / 100
        self._make(Recipe(method, *size, seed, loops, has_outer_wall=method != "blank"))


def _number(name: str, lowest: int, highest: int, value: int) -> QSpinBox:
    box = QSpinBox(minimum=lowest, maximum=highest, value=value)
    box.setAccessibleName(name)
    box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
    box.setAlignment(Qt.AlignmentFlag.AlignRight)
    return box
