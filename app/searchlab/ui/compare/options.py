"""Choosing the contestants, and how long they run."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from searchlab.core.i18n import _, ngettext
from searchlab.experiments.results import Plan
from searchlab.maze.document import OWN
from searchlab.maze.search.strategies import CLASSIC, STRATEGIES
from searchlab.maze.session import MazeSession
from searchlab.ui.widgets.buttons import Button, DropDown
from searchlab.ui.widgets.layout import Popover, column, row
from searchlab.ui.widgets.switch import Switch

T = TypeVar("T")


class Switches(QWidget):
    """At least one stays on."""

    def __init__(
        self, labels: Mapping[str, str], on: Iterable[str], changed: Callable[[], object]
    ) -> None:
        super().__init__()
        self._changed = changed
        self.switches = {
            key: Switch(text, partial(self._flip, key)) for key, text in labels.items()
        }
        for key in on:
            self.switches[key].setChecked(True)
        for switch in self.switches.values():
            switch.setMinimumWidth(switch.sizeHint().width() + 30)
        self.column = column(*self.switches.values(), gap=0)
        self.setLayout(self.column)

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(key for key, switch in self.switches.items() if switch.isChecked())

    def _flip(self, key: str) -> None:
        if self.chosen != (key,):
            self.switches[key].setChecked(key not in self.chosen)
            self._changed()


class Picker(DropDown[T]):
    """A drop-down that keeps its own value."""

    def __init__(self, labels: Mapping[T, str], value: T) -> None:
        super().__init__(labels, self._choose)
        self._choose(value)

    def _choose(self, value: T) -> None:
        self.value = value
        self.show_value(value)


class SearchOptions(QWidget):
    def __init__(self, session: MazeSession, choose_own: QAction) -> None:
        super().__init__()
        self._session, self._choose_own = session, choose_own
        self._keys: tuple[str, ...] = CLASSIC
        self._declined: object = None  # The student's algorithm, if it was switched off.
        self.algorithms = Button(" ", "down", self._open, "menu")
        runs = {
            n: ngettext("{} run each", "{} runs each", n).format(n) for n in (3, 5, 10, 30, 100)
        }
        self.repeats = Picker(runs, Plan.repeats)
        self.setLayout(row(self.algorithms, self.repeats, gap=4))
        session.subscribe(self.refresh)

    @property
    def plan(self) -> Plan:
        own = self._session.own
        return Plan(self._keys, self.repeats.value, None if own == self._declined else own)

    def refresh(self) -> None:
        count = len(self._keys) + (self.plan.own is not None)
        self.algorithms.setText(ngettext("{} algorithm", "{} algorithms", count).format(count))

    def _open(self) -> None:
        def changed() -> None:
            self._keys = tuple(key for key in switches.chosen if key != OWN)
            self._declined = None if OWN in switches.chosen else own
            self.refresh()

        own = self._session.own
        labels = {key: _(strategy.label) for key, strategy in STRATEGIES.items()}
        on = [*self._keys, OWN] if self.plan.own else self._keys
        switches = Switches(labels | ({OWN: own.label} if own else {}), on, changed)
        popover = Popover(self)
        popover.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        choose = Button(self._choose_own.iconText(), "plus", popover.close)
        choose.clicked.connect(self._choose_own.trigger)
        popover.setLayout(column(switches, choose, gap=4, margins=(16, 8, 14, 8)))
        popover.open_under(self.algorithms)
        if self.algorithms.hasFocus():
            popover.focusNextChild()
