"""Choosing the contestants, and how long they run."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from searchlab.core.i18n import _, ngettext
from searchlab.experiments.names import own_names
from searchlab.maze.session import MazeSession
from searchlab.maze.settings import OWN
from searchlab.maze.strategies import STRATEGIES
from searchlab.ui.compare.lab import Lab
from searchlab.ui.widgets.buttons import Button, DropDown
from searchlab.ui.widgets.layout import Divider, Popover, column, row, scrolling
from searchlab.ui.widgets.switch import Switch

T = TypeVar("T")
_ROOM_FOR_THE_REST = 170  # The header and the toolbar above the list, and the button under it.


class Switches(QWidget):
    """A list of switches, of which at least one stays on."""

    def __init__(
        self,
        labels: Mapping[str, str],
        on: Iterable[str],
        choose: Callable[[tuple[str, ...]], object],
    ) -> None:
        super().__init__()
        self._choose = choose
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
            self._choose(self.chosen)


class Picker(DropDown[T]):
    """A drop-down for one field of the lab's Setup."""

    def __init__(self, lab: Lab, field: str, labels: Mapping[T, str]) -> None:
        super().__init__(labels, lambda value: lab.choose(**{field: value}))
        self._lab, self._field = lab, field
        lab.subscribe(self._on_changed)
        self._on_changed()

    def _on_changed(self) -> None:
        self.show_value(getattr(self._lab.setup, self._field))


class SearchOptions(QWidget):
    """Which algorithms are compared, and how often each is timed."""

    def __init__(self, lab: Lab, session: MazeSession, choose_own: QAction) -> None:
        super().__init__()
        self._lab, self._session, self._choose_own = lab, session, choose_own
        self.algorithms = Button(" ", "down", self._open, "menu")
        runs = {
            n: ngettext("{} run each", "{} runs each", n).format(n) for n in (3, 5, 10, 30, 100)
        }
        self.repeats = Picker(lab, "repeats", runs)
        self.setLayout(row(self.algorithms, self.repeats, gap=4))
        for subject in (lab, session.events.own_changed):
            subject.subscribe(self._on_changed)
        self._on_changed()

    def _on_changed(self) -> None:
        plan = self._lab.plan
        count = len(plan.keys) + len(plan.owns)
        self.algorithms.setText(ngettext("{} algorithm", "{} algorithms", count).format(count))

    def _open(self) -> None:
        def choose(keys: tuple[str, ...]) -> None:
            ours = tuple(key for key in keys if key in STRATEGIES)
            declined = tuple(own for key, own in owns.items() if key not in keys)
            self._lab.choose(algorithms=ours, declined=declined)

        plan = self._lab.plan
        owns = {f"{OWN}-{number}": own for number, own in enumerate(self._session.owns, 1)}
        labels = {key: _(strategy.label) for key, strategy in STRATEGIES.items()}
        labels.update(zip(owns, own_names(self._session.owns, list(STRATEGIES)), strict=True))
        on = [*plan.keys, *(key for key, own in owns.items() if own in plan.owns)]
        switches = Switches(labels, on, choose)
        if owns:
            switches.column.insertWidget(len(STRATEGIES), Divider())
        area, size = scrolling(switches), switches.sizeHint()  # A file may hold many searches.
        room = self.window().height() - _ROOM_FOR_THE_REST
        bar = area.verticalScrollBar().sizeHint().width() if size.height() > room else 0
        area.setFixedSize(size.width() + bar, min(size.height(), room))
        popover = Popover(self)
        popover.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_own = Button(self._choose_own.iconText(), "plus", popover.close)
        add_own.clicked.connect(self._choose_own.trigger)
        popover.setLayout(column(area, add_own, gap=4, margins=(16, 8, 14, 8)))
        popover.open_under(self.algorithms)
        if self.algorithms.hasFocus():
            popover.focusNextChild()
