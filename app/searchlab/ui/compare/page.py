"""The frame that every experiment shares: inputs at the left, the charts, and the table."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.experiments.reporting.tables import Figures
from searchlab.ui.compare.chart_row import ChartRow
from searchlab.ui.compare.invitation import Invitation
from searchlab.ui.compare.results_table import ResultsTable
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.layout import Card, column, row
from searchlab.ui.widgets.text import Label

Writer = Callable[[Path, Progress], Path]  # Writes a report into a folder, and gives its page.


class Page(QWidget):
    """One kind of experiment."""

    changed = Signal()

    options: QWidget  # Shown beside Run.
    question: str  # What the experiment answers.

    def __init__(self, tab: Tab, inputs: QLayout, titles: Sequence[str], empty: Figures) -> None:
        super().__init__()
        self.tab = tab
        self.charts, self.table = ChartRow(tab, titles), ResultsTable(_("Results"), empty)
        self.note = Label(pixels=13, ink="muted")
        self.footer = row(10, self.note, gap=4)
        self.footer.setStretch(1, 1)
        left = Card(inputs)
        left.setFixedWidth(222)
        self.right = column(
            self.charts, Card(column(self.table, self.footer, gap=2, margins=(11, 6, 11, 6)))
        )
        self.right.setStretch(0, 3)
        self.right.setStretch(1, 5)
        self.invitation, self.results = Invitation(), QWidget()
        self.results.setLayout(self.right)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.invitation)
        self._stack.addWidget(self.results)
        self.setLayout(row(left, self._stack))

    @property
    def has_results(self) -> bool:
        """Only results that match the settings count."""
        raise NotImplementedError

    @property
    def is_up_to_date(self) -> bool:
        """Whether it was run with exactly these settings. Only then may its report be saved."""
        return self.has_results

    @property
    def was_run(self) -> bool:
        """With these settings or with others."""
        raise NotImplementedError

    @property
    def task(self) -> str:
        """What Run would do now."""
        raise NotImplementedError

    @property
    def sentence(self) -> str:
        """Markup that says what was found, or what to do next."""
        raise NotImplementedError

    def run(self, then: Callable[[], object] = lambda: None) -> None:
        """Submit the experiment as the job "run", and call `then` once its results are kept."""
        raise NotImplementedError

    def writer(self) -> Writer:
        """For the results as they are now. The page must be up to date."""
        raise NotImplementedError

    def show_results_or_invitation(self) -> None:
        if self.was_run and not self.is_up_to_date:
            self.invitation.say(_("The last results do not match these settings"), self.task)
        else:
            self.invitation.say(self.question, self.task)
        self._stack.setCurrentWidget(self.results if self.has_results else self.invitation)
