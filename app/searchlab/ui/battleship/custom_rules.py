"""The pop-over in which the player makes up rules."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from searchlab.battleship.rules import MAX_SIDE, MIN_SIDE, Announce, Rules
from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.ui.widgets.buttons import Button, Segmented
from searchlab.ui.widgets.layout import Popover, column, row
from searchlab.ui.widgets.slider import LabelledSlider
from searchlab.ui.widgets.text import Label, Note

T = TypeVar("T")


class _Options(Segmented[T]):
    """A switch that keeps its own value, since nothing changes until the game is started."""

    def __init__(self, labels: Mapping[T, str]) -> None:
        super().__init__(labels, self.show_value, look="tight")

    @property
    def value(self) -> T:
        return next(value for value, button in self.buttons.items() if button.isChecked())


class _Side(LabelledSlider):
    """The number of rows or of columns."""

    def __init__(self, name: str) -> None:
        super().__init__(name, lambda cells, _gesture: self.show_cells(cells))

    def show_cells(self, cells: int) -> None:
        self.show_value(cells, MIN_SIDE, MAX_SIDE, str(cells))


class CustomGamePopover(Popover):
    """Asks for the size of the board, the ships, and the other rules of a custom game."""

    def __init__(self, parent: QWidget, choose: Callable[[Rules], object]) -> None:
        super().__init__(parent)
        self._choose = choose
        self.cols, self.rows = _Side(_("Columns")), _Side(_("Rows"))
        self.fleet = QLineEdit()
        self.fleet.setAccessibleName(_("Lengths of the ships"))
        self.fleet.returnPressed.connect(self._start)
        self.may_touch = _Options({False: _("Ships keep apart"), True: _("They may touch")})
        self.turns = _Options(
            {
                "again": _("A hit fires again"),
                "alternate": _("Turns alternate"),
                "salvo": _("Salvo"),
            }
        )
        self.turns.buttons["salvo"].setToolTip(_("A shot for each of your ships afloat"))
        self.announce = _Options(
            {
                Announce.SINKING: _("Sinkings"),
                Announce.NOTHING: _("Only hit or miss"),
                Announce.EVERY_HIT: _("Length at every hit"),
            }
        )
        self.problem = Note()
        self.start = Button(_("Start a game"), run=self._start, look="filled")
        layout = column(
            row(self.cols, self.rows, gap=20),
            column(Label(self.fleet.accessibleName()), self.fleet, gap=4),
            self.may_touch,
            self.turns,
            column(Label(_("What is announced")), self.announce, gap=4),
            self.problem,
            self.start,
            margins=(16, 14, 16, 16),
        )
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # It grows with a problem.
        self.setLayout(layout)

    def show_rules(self, rules: Rules) -> None:
        self.cols.show_cells(rules.cols)
        self.rows.show_cells(rules.rows)
        self.fleet.setText(" ".join(map(str, rules.fleet)))
        self.fleet.setFocus()
        self.may_touch.show_value(rules.may_touch)
        if rules.salvo:
            self.turns.show_value("salvo")
        else:
            self.turns.show_value("again" if rules.extra_shot else "alternate")
        self.announce.show_value(rules.announce)
        self.problem.hide()

    def _start(self) -> None:
        try:
            rules = Rules(
                self.rows.slider.value(),
                self.cols.slider.value(),
                self._lengths(),
                may_touch=self.may_touch.value,
                extra_shot=self.turns.value == "again",
                salvo=self.turns.value == "salvo",
                announce=self.announce.value,
            )
        except InputError as error:
            problem = str(error)
            self.problem.setText(problem[:1].upper() + problem[1:])
            self.problem.show()
        else:
            self.hide()
            self._choose(rules)

    def _lengths(self) -> tuple[int, ...]:
        words = re.findall(r"[^\s,;]+", self.fleet.text())
        if not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
            raise InputError(_("write one number for each ship, such as 4 3 3 2."))
        return tuple(map(int, words))
